"""Tells a play as a person would at the table. It listens to a replay, so that playing itself costs no words."""

from typing import Any, NamedTuple

from maneuvers.engine.dice import Scorer
from maneuvers.engine.display import filled, shown, value_of
from maneuvers.engine.machine import Engine
from maneuvers.engine.state import Frame, Throw
from maneuvers.engine.working import Working
from maneuvers.formulas.terms import Term
from maneuvers.formulas.types import NUMBERS, TRUTH
from maneuvers.ground.spelling import listed, spaced
from maneuvers.model.declarations import Condition
from maneuvers.model.plain import plain
from maneuvers.scenes.state import Held


class Line(NamedTuple):
    depth: int
    kind: str  # title, roll, faces, say, damage, change, ruling, success or failure
    text: str


class Narrator:
    def __init__(self, engine: Engine) -> None:
        self.game = engine.game
        self.working = Working(engine)
        self.lines: list[Line] = []
        self.rolls: list[dict[str, Any]] = []
        self.changes: list[str] = []
        self.rulings: list[str] = []
        self._opened: list[int] = []

    def _line(self, frame: Frame, kind: str, text: str, deeper: int = 1) -> None:
        frame.world.spend(len(text))
        self.lines.append(Line(frame.depth + deeper, kind, text))

    def _change(self, frame: Frame, text: str, kind: str = "change") -> None:
        self.changes.append(text)
        self._line(frame, kind, text)

    def began(self, frame: Frame) -> None:
        program = frame.program
        self._opened.append(len(self.lines))
        if program.rule is None:
            self._line(frame, "title", f"{frame.actor} is {program.name}:", 0)
            return
        name = f"{program.name} ({program.rule.draft.id if '@' in program.id else program.id})"
        if frame.attack:
            title = f"{frame.actor} defends with {name}"
        elif program.has_target or frame.defense or (program.passes_defense and frame.target):
            title = f"{name}: {frame.actor} against {listed(dict.fromkeys(frame.targets))}"
        else:
            title = name if program.rule.automatic else f"{name}: {frame.actor}"
        self._line(frame, "title", title, 0)
        made = [(key, frame.choices.get(choice.slot), choice) for key, choice in program.choices.items()]
        if chosen := [f"{key} = {shown(self.game, value, choice.type)}" for key, value, choice in made if value]:
            self._line(frame, "say", f"Choices: {', '.join(chosen)}")

    def finished(self, frame: Frame) -> None:
        # A condition that had nothing to do goes unmentioned.
        if self._opened.pop() == len(self.lines) - 1 and frame.program.rule is None:
            self.lines.pop()

    def skipped(self, frame: Frame, what: str, reasons: list[str]) -> None:
        self._line(frame, "say", f"No {what}: {' '.join(reasons)}")

    def passed(self, frame: Frame, slot: str, term: Term) -> None:
        self.working.passed[id(frame), slot] = self.working.phrase(frame, term)

    def told(self, frame: Frame, kind: str, words: Term, who: str | None) -> None:
        text = (f"{who}: " if who else "") + filled(frame, words, self.working.equation)
        if kind == "report":
            self._change(frame, text)
        elif kind == "say":
            self._line(frame, kind, text)
        else:
            self.rulings.append(text)
            self._line(frame, kind, f"Ruling: {text}")

    def changed(self, frame: Frame, who: str | None, path: tuple[str, ...], old: Any, new: Any) -> None:
        fields = self.game.traits if who else self.game.situation
        along = [self.game.field_at(fields, path[: index + 1]) for index in range(len(path))]
        if not along[-1].quiet:
            before, after = (shown(self.game, value, along[-1].type) for value in (old, new))
            what = " ".join(field.label for field in along)
            self._change(frame, f"{f'{who}: {what}' if who else what[:1].upper() + what[1:]} {before} -> {after}")

    def dealt(self, frame: Frame, who: str, type: str, amount: int, how: Term) -> None:
        working, _ = self.working.phrase(frame, how)
        note = "" if working == str(amount) else f" ({working})"
        self._line(frame, "damage", f"{who} takes {amount or 'no'} {self.game.damage_types[type].label}{note}")

    def gained(self, frame: Frame, who: str, held: Held, again: bool) -> None:
        condition = self.game.conditions[held.name]
        if not condition.quiet:
            fields = condition.details.by_slot
            notes = [
                fields[slot].label + ("" if value is True else f": {shown(self.game, value, fields[slot].type)}")
                for slot, value in held.details.items()
                if not fields[slot].quiet and value is not False
            ]
            self._change(
                frame,
                f"{who} is {'still' if again else 'now'} {_with_giver(condition, held.giver)}"
                + (f" ({', '.join(notes)})" if notes else ""),
            )

    def lost(self, frame: Frame, who: str, held: Held) -> None:
        condition = self.game.conditions[held.name]
        if not condition.quiet and not held.temporary:
            self._change(frame, f"{who} is no longer {_with_giver(condition, held.giver)}")

    def rolled(
        self, frame: Frame, throw: Throw, who: str, count: int, scorer: Scorer, faces: list[int], packed: int
    ) -> None:
        kind, working = throw.kind, self.working
        result, *further = scorer.results(packed, count, frame.world)
        also = dict(zip((name for name, _ in kind.also), further, strict=True))
        own = scorer.frame(frame.world, scorer.tallied(packed, count) | also | {"result": result})
        inputs = dict(zip(kind.inputs.by_slot, throw.inputs, strict=True))
        explained = set()
        working.roller = who

        def worked(_: Frame, term: Term) -> str:
            explained.add(term.value)
            return (
                working.equation(frame, inputs[term.value])
                if term.op == "variable" and term.value in inputs
                else working.equation(own, term)
            )

        if kind.dice is not None:
            dice = f"{count}d{scorer.sides}"
        else:
            dice = f"{working.equation(frame, throw.dice)} {'die' if value_of(frame, throw.dice) == '1' else 'dice'}"
        says = filled(own, kind.says.term, worked) if kind.says else ""
        told = [f"{dice}{'' if says[:1] in ('', ',') else ' '}{says}"]
        for slot, term in inputs.items():
            field = kind.inputs.by_slot[slot]
            if (
                term.type in NUMBERS
                and slot not in explained
                and not field.quiet
                and (text := working.equation(frame, term)) != value_of(frame, term)
            ):
                told.append(f"{field.label}: {text}")
        working.roller = None
        flags = [spaced(name) for name, formula in kind.also if formula.term.type == TRUTH and also[name]]
        reads = filled(own, kind.reads.term, worked) if kind.reads else str(result)
        if faces:
            self._line(frame, "roll", f"{who} rolls {spaced(kind.name)}: {told[0]}")
            for text in told[1:]:
                self._line(frame, "say", text, 2)
            thrown = ", then ".join(" ".join(map(str, part)) for part in (faces[:count], faces[count:]) if part)
            self._line(frame, "faces", f"[{thrown}] {', '.join([reads, *flags])}", 2)
        else:
            self._line(frame, "roll", f"{who} has no {spaced(kind.name)} roll: {dice}")
        needs = {
            name: plain(self.game, scorer.inputs[field.slot], field.type) for name, field in kind.inputs.by_name.items()
        }
        entry = {"name": kind.name, "by": who, "dice": list(faces), "result": result, "sides": scorer.sides}
        self.rolls.append(entry | {"inputs": needs, "flags": flags, "working": "; ".join(told)})


def _with_giver(condition: Condition, giver: str) -> str:
    """`held by ann`, `holding bo`, or `on fire (from ann)`."""
    label = condition.label
    if not giver:
        return label
    return (
        f"{label} by {giver}"
        if label.endswith("ed")
        else f"{label} {giver}"
        if label.endswith("ing") and condition.pair
        else f"{label} (from {giver})"
    )
