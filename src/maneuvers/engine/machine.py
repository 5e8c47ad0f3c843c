"""Compiles a game's programs as they are first needed, and runs them."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from maneuvers.engine.assembler import Assembler
from maneuvers.engine.dice import Mechanic
from maneuvers.engine.keys import ManeuverFormulas
from maneuvers.engine.requirements import Requirements
from maneuvers.engine.state import STOP, Absent, MissingTrait, Program, World
from maneuvers.engine.views import Views
from maneuvers.ground import limits
from maneuvers.ground.errors import ManeuverError, NoValue, Refused, TooComplex, invalid
from maneuvers.ground.places import Place
from maneuvers.ground.spelling import quoted
from maneuvers.model.declarations import RollKind
from maneuvers.model.game import Game
from maneuvers.scenes.state import Cast, Sheet

FAULTS = (Absent, MissingTrait, NoValue, RecursionError)


class Engine:
    """Its caches only ever gain finished entries, so threads can share it."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._programs: dict[tuple[str, object], Program] = {}
        self._mechanics: dict[tuple[RollKind, object], Mechanic] = {}

    @cached_property
    def views(self) -> Views:
        return Views(self)

    def program(self, id: str, plain: bool = False) -> Program:
        try:
            return self._programs.get((id, plain)) or self._programs.setdefault((id, plain), self._compile(id, plain))
        except RecursionError:
            raise _too_deep(self.game.rules[id].draft.at) from None

    def _compile(self, id: str, plain: bool) -> Program:
        rule = self.game.rules[id]
        formulas = ManeuverFormulas(self.game, rule, plain)
        for slot in rule.keys:
            formulas.key_term(slot)
        assembler = Assembler(formulas)
        program = assembler.program(rule.steps)
        program.refusals = Requirements(program, rule, formulas, assembler.reads).refusals
        if rule.default_defense and program.takes_defense:
            program.default_defense = formulas.code(rule.default_defense.term, True)
        return program

    def reaction(self, condition: str, event: str) -> Program:
        if (condition, event) not in self._programs:
            found = self.game.conditions[condition]
            program = Assembler(ManeuverFormulas(self.game, None)).program(found.each[event])
            program.name = found.label
            self._programs[condition, event] = program
        return self._programs[condition, event]

    def modified(self, world: World, name: str, sheet: Sheet) -> Sheet:
        return self.views.modified(world, name, sheet)

    def mechanic(self, kind: RollKind, results: tuple[int, ...] | None = None) -> Mechanic:
        key = kind, results
        return self._mechanics.get(key) or self._mechanics.setdefault(key, Mechanic(self, kind, results))


def run(world: World) -> None:
    """Run until the play ends, or until its roller declines a roll."""
    while True:
        frame = world.frame
        code, pc = frame.program.code, frame.pc
        try:
            while pc >= 0:
                pc = code[pc](frame)
        except Absent as gap:
            if frame.program.rule and not world.rolled:
                raise
            # It is too late to refuse once dice are rolled, and time passing is never refused.
            message = f"{gap.args[0].rstrip('.')}, and this step needs it; ask first with `has(...)`"
            raise NoValue(message, frame.program.ops[pc].at) from None
        except NoValue as error:
            error.at = error.at or frame.program.ops[pc].at
            raise
        if pc == STOP:
            return


def explained(fault: BaseException, cast: Cast, at: Place) -> ManeuverError:
    """The error that callers see for one of `FAULTS`."""
    if isinstance(fault, Absent):
        return Refused(fault.args)
    if isinstance(fault, MissingTrait):
        name = next(name for name, field in cast.game.traits.by_name.items() if field.slot == fault.slot)
        message = f"{quoted(fault.who)} has no `{name}`, and this play needs it; add it to that character"
        return invalid(cast.places[fault.who], "missing-trait", message)
    if isinstance(fault, NoValue):
        return invalid(fault.at or at, "no-value", str(fault))
    return _too_deep(at)


def _too_deep(at: Place) -> TooComplex:
    return TooComplex(f"{at}: formulas depend on each other too deeply; {limits.FORMULA_DEPTH.passed()}")


@contextmanager
def explaining(cast: Cast, at: Place) -> Iterator[None]:
    try:
        yield
    except FAULTS as fault:
        raise explained(fault, cast, at) from None
