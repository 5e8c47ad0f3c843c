"""Reads and writes what a scene says of its fight: the sides, their tactics, and how far it has got."""

import copy
import json
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from maneuvers.common.spelling import fold, hint, quoted
from maneuvers.engine.scenes.history import NO_HISTORY, History, read_history
from maneuvers.formulas.types import COMBATANT, TEXT, WHOLE
from maneuvers.rules.checking.checker import Checker
from maneuvers.rules.checking.fight_checker import check_tactic
from maneuvers.rules.checking.values import BAD, ValueReader
from maneuvers.rules.model.fight_rules import Tactic, Tactics
from maneuvers.rules.reading.nodes import Map, Node, Text, as_list, is_none, to_python
from maneuvers.rules.records.base import by_known_key, entries_of
from maneuvers.rules.records.file_records import PROGRESS, TacticRecord, TacticsRecord


class Progress(NamedTuple):
    """How far a fight has got."""

    round: int = 1
    order: tuple[str, ...] = ()
    up: str | None = None
    # The sides whose dice are rolled for them.
    rolls_own: tuple[str, ...] = ()
    # The paths of its house rules. None, unless a fight wrote this file.
    rules: tuple[str, ...] | None = None
    history: History = NO_HISTORY


class Lineup(NamedTuple):
    """What a scene says of its fight. Whoever is on none of the `sides` is a side of their own."""

    sides: Mapping[str, tuple[str, ...]] = {}
    # By combatant or by side, as checked and as written.
    tactics: Mapping[str, Tactics] = {}
    written_tactics: Mapping[str, Any] = {}
    progress: Progress | None = None


NO_LINEUP = Lineup()


def read_lineup(given: Mapping[str, Node], values: ValueReader) -> Lineup:
    """`given` is the scene's keys, and `values` knows its combatants."""
    reader = _LineupReader(values)
    sides = reader.sides(given.get("sides"))
    names = [*values.combatants.values(), *sides]
    written = {reader.one_of(key, names): node for key, node in entries_of(given.get("tactics"), values.report).items()}
    tactics = {name: reader.tactics(node) for name, node in written.items()}
    progress = reader.progress(given["progress"], names) if "progress" in given else None
    return Lineup(sides, tactics, {name: to_python(node) for name, node in written.items()}, progress)


def write_lineup(lineup: Lineup) -> dict[str, Any]:
    """Only what the scene has."""
    written: dict[str, Any] = {}
    if lineup.sides:
        written["sides"] = {side: list(members) for side, members in lineup.sides.items()}
    if lineup.written_tactics:
        written["tactics"] = copy.deepcopy(dict(lineup.written_tactics))
    if progress := lineup.progress:
        own: dict[str, Any] = {"round": progress.round, "order": list(progress.order), "up": progress.up}
        own |= {"rolls_own": list(progress.rolls_own)} if progress.rolls_own else {}
        own |= {} if progress.rules is None else {"rules": list(progress.rules)}
        own |= {key: list(map(json.loads, lines)) for key, lines in progress.history.as_json().items()}
        written["progress"] = own
    return written


def all_sides(lineup: Lineup, combatants: Iterable[str]) -> dict[str, tuple[str, ...]]:
    placed = {who for members in lineup.sides.values() for who in members}
    return {**lineup.sides, **{who: (who,) for who in combatants if who not in placed}}


def lineup_without(lineup: Lineup, gone: str) -> Lineup:
    """The lineup once a combatant has left. If they were up, the next in the order is."""
    left = {side: tuple(who for who in members if who != gone) for side, members in lineup.sides.items()}
    sides = {side: members for side, members in left.items() if members}
    lost = {gone, *left} - set(sides)
    written = {
        name: {kind: _not_aimed_at(gone, entries) for kind, entries in own.items()}
        for name, own in lineup.written_tactics.items()
        if name not in lost
    }
    tactics = {
        name: Tactics(*(each and tuple(one for one in each if one.target != gone) for each in lineup.tactics[name]))
        for name in written
    }
    if progress := lineup.progress:
        later = progress.order[progress.order.index(gone) + 1 :] if progress.up == gone else (progress.up,)
        order = tuple(who for who in progress.order if who != gone)
        rolls_own = tuple(side for side in progress.rolls_own if side not in lost)
        progress = progress._replace(order=order, up=next(iter(later), None), rolls_own=rolls_own)
    return Lineup(sides, tactics, written, progress)


def _not_aimed_at(gone: str, entries: Any) -> Any:
    def is_aimed(entry: Any) -> bool:
        pairs = entry.items() if isinstance(entry, dict) else ()
        return any((fold(key), fold(str(value))) == ("target", fold(gone)) for key, value in pairs)

    if isinstance(entries, list):
        return [entry for entry in entries if not is_aimed(entry)]
    return [] if is_aimed(entries) else entries


class _LineupReader:
    def __init__(self, values: ValueReader) -> None:
        self.values = values
        self.game = values.game
        self.report = values.report

    def one_of(self, node: Node, names: list[str]) -> str:
        """A combatant or a side."""
        text = self.values.value(node, TEXT, "a name")
        known = None if text is BAD else next((name for name in names if fold(name) == fold(text)), None)
        if known is None and text is not BAD:
            message = f"no combatant or side is called {quoted(text)}{hint(text, names)}"
            self.report.error(node.at, "unknown-name", message)
        return known or ""

    def people(self, node: Node, label: str) -> list[tuple[str, Node]]:
        """A list of combatants. Without its brackets, that is one text with commas in it."""
        nodes = as_list(node)
        if isinstance(node, Text) and fold(node) not in self.values.combatants:
            nodes = [Text.of(name.strip(), node.at) for name in node.split(",")]
        found = ((self.values.value(each, COMBATANT, label), each) for each in nodes)
        return [(who, each) for who, each in found if who is not BAD]

    def sides(self, node: Node | None) -> dict[str, tuple[str, ...]]:
        errors, given = self.report.errors, entries_of(node, self.report)
        side_of: dict[str, Text] = {}
        for side, members in given.items():
            if members == []:
                self.report.error(members.at, "bad-value", f"{quoted(side)} has nobody on it")
            for who, each in self.people(members, f"the side {quoted(side)}"):
                if side_of.setdefault(who, side) != side:
                    self.report.error(each.at, "duplicate", f"{quoted(who)} is already on {quoted(side_of[who])}")
        if isinstance(node, Map) and given and self.report.errors == errors:
            self.check_loners(node, (who for who in self.values.combatants.values() if who not in side_of))
        return {str(side): tuple(who for who in side_of if side_of[who] == side) for side in given}

    def check_loners(self, given: Map, alone: Iterable[str]) -> None:
        for who in alone:
            if namesake := next((side for side in given if fold(side) == fold(who)), None):
                message = f"{quoted(who)} is a combatant who is not on this side; add them, or rename it"
                self.report.error(namesake.at, "duplicate", message)
            else:
                self.report.warn(given.at, "no-side", f"{quoted(who)} is on no side, and so fights everyone")

    def tactics(self, node: Node) -> Tactics:
        record = TacticsRecord.read(node, self.report)
        return Tactics(self.listed(record.attack, defends=False), self.listed(record.defend, defends=True))

    def listed(self, records: tuple[TacticRecord, ...] | None, *, defends: bool) -> tuple[Tactic, ...] | None:
        if records is None:
            return None
        return tuple(filter(None, (self.tactic(record, defends) for record in records)))

    def tactic(self, record: TacticRecord, defends: bool) -> Tactic | None:
        tactic = check_tactic(Checker(self.game, self.report), record, "")
        if tactic is None:
            return None
        if record.maneuver is None and not record.spoiled:
            self.report.error(record.at, "missing-key", "say which `maneuver` to try")
        elif record.maneuver and tactic.maneuver:
            self.check_use(record.maneuver, tactic.maneuver, defends)
        if record.target is None:
            return tactic
        return tactic._replace(target=self.values.combatant(record.target))

    def check_use(self, name: Text, id: str, defends: bool) -> None:
        rule = self.game.rules[id]
        if rule.draft.template:
            self.report.error(name.at, "bad-value", f"{quoted(name)} is only a template; name one of its children")
        elif rule.automatic:
            self.report.error(name.at, "bad-value", f"{quoted(name)} happens by itself, so nobody can choose it")
        elif not rule.may_face_an_attack if defends else rule.answers:
            what, where = ("a defense", "defend") if rule.answers else ("not an answer to one attack", "attack")
            self.report.error(name.at, "bad-value", f"{quoted(name)} is {what}, so it belongs under `{where}`")
        elif self.game.ban_on(rule):
            self.report.warn(name.at, "always-skipped", f"{quoted(name)} is banned, so it will never be played")

    def progress(self, node: Node, names: list[str]) -> Progress:
        given = by_known_key(node, PROGRESS, self.report)
        round = self.values.value(given["round"], WHOLE, "the round") if "round" in given else 1
        if round is not BAD and round < 1:
            self.report.error(given["round"].at, "bad-value", "rounds count from 1 up")
        order = [who for who, _ in self.people(given["order"], "the order")] if "order" in given else []
        up = None
        if written := given.get("up"):
            is_nobody = is_none(written) and not self.values.is_a_value(written, COMBATANT)
            up = None if is_nobody else self.values.value(written, COMBATANT, "whoever is up")
        if up and up not in order:
            order.append(up)
        rolls_own = tuple(self.one_of(each, names) for each in as_list(given.get("rolls_own")))
        rules = self.values.items(given["rules"], TEXT, "a rulebook's path") if "rules" in given else None
        history = read_history(given.get("undo"), given.get("log"), self.report)
        return Progress(round, tuple(dict.fromkeys(order)), up, rolls_own, rules, history)
