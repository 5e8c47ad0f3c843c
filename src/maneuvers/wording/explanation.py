"""Tells a play as a person would at the table, from its log. Nothing is played again."""

from collections.abc import Iterable
from dataclasses import replace
from typing import assert_never

from maneuvers import events
from maneuvers.common.spelling import listed
from maneuvers.engine.compiler.engine import Engine
from maneuvers.engine.play.play import Play
from maneuvers.engine.runtime import log
from maneuvers.engine.runtime.log import Entry
from maneuvers.engine.runtime.world import Frame
from maneuvers.engine.scenes.state import Held
from maneuvers.engine.scenes.writer import plain_details
from maneuvers.events import Event, Line, LineKind
from maneuvers.rules.checking.values import plain
from maneuvers.rules.model.declarations import ENDED, OFF_HAND, WEAPON, Choice
from maneuvers.rules.model.hands import HAND, TARGET_HAND
from maneuvers.wording.grammar import capital, sentence, with_giver
from maneuvers.wording.refusals import in_words
from maneuvers.wording.roll_words import told_roll
from maneuvers.wording.value_words import shown
from maneuvers.wording.working import Explainer


def events_of(engine: Engine, entries: list[Entry]) -> list[Event]:
    """The events of a play so far."""
    narrator = _Narrator(engine)
    for entry in entries:
        narrator.add(entry)
    return narrator.events


def verdict(play: Play, success: bool) -> events.Verdict:
    """A maneuver that could only succeed needs no word that it did."""
    if success and not play.program.rolls and not play.program.performs:
        return events.Verdict((), success)
    whose = f"{play.defense.name}: " if play.for_defender and play.defense else ""
    line = Line("success", 0, f"{whose}Success.") if success else Line("failure", 0, f"{whose}Failure.")
    return events.Verdict((line,), success)


def lines_of(told: Iterable[Event]) -> list[Line]:
    return [line for event in told for line in event.lines]


def explanation(told: Iterable[Event]) -> str:
    return "\n".join(map(str, lines_of(told)))


def choice_prompt(who: str, choice: Choice) -> str:
    asked = f"{who} chooses {choice.label}"
    return f"{asked}: {sentence(choice.summary.strip())}" if choice.summary.strip() else asked


class _Narrator:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.game = engine.game
        self.explainer = Explainer(engine)
        self.events: list[Event] = []
        # For each frame that is under way, the position of its first event.
        self._opened: list[int] = []

    def add(self, entry: Entry) -> None:
        event: Event
        match entry:
            case log.Rolled():
                event = told_roll(self.explainer, entry)
            case log.Changed():
                event = self._changed(entry)
            case log.Began(frame):
                self._opened.append(len(self.events))
                event = self._began(frame)
            case log.Told():
                event = self._told(entry)
            case log.Passed():
                self.explainer.note_passed(entry)
                return
            case log.Dealt():
                event = self._dealt(entry)
            case log.Finished(frame):
                self._finished(frame)
                return
            case log.Gained():
                event = self._gained(entry)
            case log.Lost():
                event = self._lost(entry)
            case log.Chose():
                event = self._chose(entry)
            case log.Skipped(depth, program, why):
                reasons = tuple(in_words(self.engine, why))
                lines = _line("say", depth, f"No {program.name}: {' '.join(reasons)}")
                event = events.Skipped(lines, program.id, reasons)
            case _:
                assert_never(entry)
        for line in event.lines:
            self.explainer.world.spend(len(line.text))
        self.events.append(event)

    def _began(self, frame: Frame) -> Event:
        lines = (Line("title", frame.depth, _title(frame)),)
        chosen = self._choices_made_beforehand(frame)
        more = _line("say", frame.depth, f"Choices: {', '.join(chosen)}") if chosen else ()
        return events.Began(lines + more, frame.program.id or None, frame.actor, frame.targets)

    def _choices_made_beforehand(self, frame: Frame) -> list[str]:
        """Those that were given or worked out, unless they are off, 0 or the main hand."""
        choices = frame.choices
        values = {**choices.defaults, **choices.given}
        if choices.hands:
            values |= {
                slot: hand if hand == OFF_HAND else None
                for slot, hand in zip((HAND, TARGET_HAND), choices.hands, strict=True)
            }
        if not values:
            return []
        return [
            f"{name} = {shown(self.game, values[choice.slot], choice.type)}"
            for name, choice in frame.program.choices.items()
            if values.get(choice.slot) and not choice.mid_play
        ]

    def _finished(self, frame: Frame) -> None:
        """A condition that had nothing to say goes unmentioned."""
        start = self._opened.pop()
        if frame.program.rule is None and not any(event.lines for event in self.events[start + 1 :]):
            self.events[start] = replace(self.events[start], lines=())

    def _chose(self, entry: log.Chose) -> Event:
        choice, value = entry.choice, entry.value
        text = f"{entry.who} chooses {choice.name} = {shown(self.game, value, choice.type)}"
        lines = _line("say", entry.depth, text) if value else ()
        return events.Chose(lines, entry.who, choice.name, plain(self.game, value, choice.type))

    def _told(self, entry: log.Told) -> Event:
        frame = self.explainer.at(entry.moment)
        text = self.explainer.filled(frame, entry.words)
        if entry.who:
            text = f"{entry.who}: {text}"
        match entry.kind:
            case "say":
                return events.Said(_line("say", frame.depth, text), text)
            case "report":
                return events.Report(_line("change", frame.depth, text), text)
            case "ruling":
                return events.Ruling(_line("ruling", frame.depth, f"Ruling: {text}"), text)
            case _:
                assert_never(entry.kind)

    def _changed(self, entry: log.Changed) -> Event:
        game = self.game
        fields = game.traits if entry.who else game.situation
        names, labels = [], []
        for slot in entry.path:
            field = fields.by_slot[slot]
            names.append(fields.name_of(slot))
            labels.append(field.label)
            if field.type.kind == "gear":
                fields = game.gear[field.type.name]
        lines: tuple[Line, ...] = ()
        if not field.quiet:
            what = f"{entry.who}: {' '.join(labels)}" if entry.who else capital(" ".join(labels))
            text = f"{what} {shown(game, entry.old, field.type)} -> {shown(game, entry.new, field.type)}"
            lines = _line("change", entry.depth, text)
        old = plain(game, entry.old, field.type)
        new = plain(game, entry.new, field.type)
        return events.Change(lines, entry.who, ".".join(names), old, new)

    def _dealt(self, entry: log.Dealt) -> Event:
        frame = self.explainer.at(entry.moment)
        working, _ = self.explainer.phrase(frame, entry.how)
        text = f"{entry.who} takes {entry.amount or 'no'} {self.game.damage_types[entry.type].label}"
        if working != str(entry.amount):
            text += f" ({working})"
        return events.Damage(_line("damage", frame.depth, text), entry.who, entry.type, entry.amount)

    def _gained(self, entry: log.Gained) -> Event:
        held = entry.held
        condition = self.game.conditions[held.name]
        notes = self._which_weapon(held)
        for slot, value in held.details.items():
            field = condition.details.by_slot[slot]
            if not field.quiet and value is not False:
                notes.append(field.label if value is True else f"{field.label}: {shown(self.game, value, field.type)}")
        text = f"{entry.who} is {'still' if entry.again else 'now'} {with_giver(condition, held.giver)}"
        if notes:
            text += f" ({', '.join(notes)})"
        lines = () if condition.quiet else _line("change", entry.depth, text)
        details = plain_details(self.game, held)
        return events.Gained(lines, entry.who, condition.spelled, held.giver or None, details)

    def _which_weapon(self, held: Held) -> list[str]:
        return [] if held.weapon in ("", WEAPON) else [self.game.traits.by_slot[held.weapon].label]

    def _lost(self, entry: log.Lost) -> Event:
        held = entry.held
        condition = self.game.conditions[held.name]
        text = f"{entry.who} is no longer {with_giver(condition, held.giver)}"
        text += "".join(f" ({note})" for note in self._which_weapon(held))
        lines = () if condition.quiet or held.temporary else _line("change", entry.depth, text)
        return events.Lost(lines, entry.who, condition.spelled, held.giver or None)


def _line(kind: LineKind, depth: int, text: str) -> tuple[Line, ...]:
    """One line, under the title of a frame at this depth."""
    return (Line(kind, depth + 1, text),)


def _title(frame: Frame) -> str:
    program = frame.program
    if ENDED in frame.variables:
        return f"As {frame.actor} stops being {program.name}:"
    if program.rule is None:
        return f"{frame.actor} is {program.name}:"
    name = f"{program.name} ({program.id})"
    if frame.attack:
        return f"{frame.actor} defends with {name}"
    if frame.targets and (program.has_target or frame.defense or program.passes_defense):
        return f"{name}: {frame.actor} against {listed(dict.fromkeys(frame.targets))}"
    return name if program.rule.automatic else f"{name}: {frame.actor}"
