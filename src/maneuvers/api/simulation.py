"""What came of a simulated fight, as callers hold it."""

import math
from collections.abc import Container, Iterator
from contextlib import suppress
from typing import Any

from maneuvers.analysis.simulation.choosing import tactics_of
from maneuvers.analysis.simulation.options import Option, as_told
from maneuvers.analysis.simulation.simulator import Count
from maneuvers.api.fight_state import FightState
from maneuvers.common.errors import NoValue
from maneuvers.common.places import Source
from maneuvers.common.spelling import listed, one_line
from maneuvers.engine.runtime.reasons import AbsentTooLate, MissingTrait
from maneuvers.rules.model.game import Game
from maneuvers.wording.refusals import in_words
from maneuvers.wording.value_words import percent


class Simulation:
    """`wins`, `draws`, `stalemates` and `down` are shares of the runs. `rounds`, `used` and `idle` are means."""

    def __init__(self, start: FightState, count: Count, most_rounds: int, house_rules: Container[Source]) -> None:
        turns, runs = start.turns, count.runs
        self.runs: int = runs
        self.wins: dict[str, float] = {side: count.wins[side] / runs for side in turns.sides}
        self.draws: float = count.wins[None] / runs
        # The draws that were called at the limit. In the rest, everyone was down.
        self.stalemates: float = count.stalemates / runs
        self.round_limit: int = most_rounds
        self.round_name: str = turns.rules.round_name
        self.rounds: float = count.rounds / runs
        self.down: dict[str, float] = {who: count.down[who] / runs for who in turns.fighters}
        self.used: dict[str, dict[str, float]] = {who: {} for who in turns.fighters}
        for (who, id), times in sorted(count.used.items(), key=lambda each: (-each[1], each[0])):
            if id:
                self.used[who][id] = times / runs
        # The turns in which they did nothing.
        self.idle: dict[str, float] = {who: count.used[who, ""] / runs for who in turns.fighters}
        self.chose: dict[str, dict[str, str]] = {
            who: {part: _how(told) for part, told in tactics_of(turns, start.position.scene, who)._asdict().items()}
            for who in turns.fighters
        }
        # The ids of the house rules that nobody played in any fight.
        self.unplayed: list[str] = _unplayed(turns.engine.game, count.played, house_rules)
        self.notices: list[str] = ["The fight is over before it begins."] if start.position.is_over else []
        self.notices += [] if start.position.is_over else _never_played(start, self.used)
        # The same fight without the house rules, if that was asked for.
        self.book: Simulation | None = None

    @property
    def margin_of_error(self) -> float:
        """How far any one share may be off, 19 times in 20."""
        return 0.98 / math.sqrt(self.runs)

    def to_dict(self) -> dict[str, Any]:
        return {
            "runs": self.runs,
            "wins": dict(self.wins),
            "draws": self.draws,
            "margin_of_error": self.margin_of_error,
            "rounds": self.rounds,
            "down": dict(self.down),
            "stalemates": self.stalemates,
            "round_limit": self.round_limit,
            "used": {who: dict(own) for who, own in self.used.items()},
            "idle": dict(self.idle),
            "unplayed": list(self.unplayed),
            "chose": {who: dict(own) for who, own in self.chose.items()},
        } | ({"book": self.book.to_dict()} if self.book else {})

    def __str__(self) -> str:
        wins = "; ".join(f"{side} wins {percent(share)}" for side, share in self.wins.items())
        unplayed = f"nobody played {listed(self.unplayed)}; " if self.unplayed else ""
        return f"{unplayed}{wins}; {percent(self.draws)} are draws"

    def __repr__(self) -> str:
        return f"<Simulation {self}>"


def _unplayed(game: Game, played: set[str], house_rules: Container[Source]) -> list[str]:
    """A replacement counts in each maneuver that inherits from it."""
    rules = [game.rules[id] for id in played if id in game.rules]
    counted = {each.draft.id for rule in rules for each in rule.ancestry() if each is rule or each.draft.replaces}
    drafts = (game.rules[id].draft for id in game.listed() if not game.ban_on(game.rules[id]))
    return list(dict.fromkeys(each.id for each in drafts if each.at.source in house_rules and each.id not in counted))


def _never_played(start: FightState, used: dict[str, dict[str, float]]) -> Iterator[str]:
    """Attacks in the tactics that no fight allowed, with what stood against each at the start."""
    turns, scene = start.turns, start.position.scene
    for who in (each for each in turns.fighters if each not in start.position.down):
        for tactic in tactics_of(turns, scene, who).attack or ():
            if not tactic.maneuver or turns.engine.game.rules[tactic.maneuver].draft.id in used[who]:
                continue
            target = tactic.target or turns.enemies(start.position, who)[0]
            reasons = ["It is aimed at themselves."] * (target == who)
            with suppress(MissingTrait, NoValue, AbsentTooLate):
                frame = Option(tactic.maneuver).play(turns.overruled, scene, who, target).preview()
                if not reasons and (option := as_told(tactic, frame)):
                    reasons = in_words(turns.engine, option.play(turns.overruled, scene, who, target).refusals())
            if reasons:
                yield one_line(f"{who} never played {tactic.maneuver}. {reasons[0]}")


def _how(told: tuple[object, ...] | None) -> str:
    return "odds" if told is None else "tactics" if told else "none"
