"""One play, from its settled arguments to the next scene."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from maneuvers.engine.compiler.engine import Engine
from maneuvers.engine.runtime.aiming import declare
from maneuvers.engine.runtime.condition_changes import end_lapsed
from maneuvers.engine.runtime.layout import BITS, LAYOUT
from maneuvers.engine.runtime.log import FrameBegan, new
from maneuvers.engine.runtime.program import Applied, Program
from maneuvers.engine.runtime.reasons import Absent, NotAllowed, Reason
from maneuvers.engine.runtime.running import run
from maneuvers.engine.runtime.world import NOTHING_DECLARED, Choices, DeclaredDefenses, Frame, World
from maneuvers.engine.scenes.state import Held, SceneState, Sheet
from maneuvers.rules.model.declarations import SUCCESS

W = TypeVar("W", bound=World)
_NOTHING: Mapping[str, Any] = {}


class Play(NamedTuple):
    """Everything that is decided before the dice. It never changes, so it can be started any number of times."""

    engine: Engine
    scene: SceneState
    program: Program
    actor: str
    targets: tuple[str, ...]
    declared: DeclaredDefenses = NOTHING_DECLARED
    # Whether the caller named the targets, or left that to the scene.
    names_target: bool = False
    # These go by slot. The `inner` ones are for maneuvers that are themselves choices.
    choices: Mapping[str, Any] = _NOTHING
    inner_choices: Mapping[str, Mapping[str, Any]] = _NOTHING
    modifiers: tuple[Applied, ...] = ()
    # Conditions that are lent for this play, each with its bearer.
    using: tuple[tuple[str, Held], ...] = ()
    # The play was asked of the defense, so it succeeds when the attack does not.
    for_defender: bool = False

    @property
    def defense(self) -> Program | None:
        """The one that was named for the first target."""
        return dict(self.declared.named).get(next(iter(self.targets), ""), self.declared.usual)

    @property
    def id(self) -> str:
        return self.defense.id if self.for_defender and self.defense else self.program.id

    def open(self, kind: type[W]) -> W:
        """A world of this kind with the first frame in it, before anything is checked."""
        engine, scene, program, actor, targets, declared, _, choices, inner, modifiers, using, _ = self
        sheets = scene.sheets.copy()
        for who, held in using:
            sheets[who] = sheets[who].replacing(held.key, held)
        world, layout = kind(engine, sheets, scene.situation), engine.layout
        for name, sheet in sheets.items():
            if sheet.conditions or sheet.row[LAYOUT] is not layout:
                if sheet.row[LAYOUT] is not layout or not sheet.modified:
                    sheet = sheets[name] = engine.modified(world, name, sheet)
                world.bits_met |= sheet.row[BITS]
        world.frame = frame = Frame(world, program, actor, targets, Choices(choices, inner), None, modifiers)
        if world.bits_met & layout.lapsing:
            for name in sheets:
                end_lapsed(frame, name)
        declare(frame, declared)
        return world

    def preview(self) -> Frame:
        """The first frame, to ask questions of. Nothing is checked or rolled."""
        world = self.open(World)
        world.checking = True
        return world.frame

    def start(self, kind: type[W]) -> W:
        """A world that is ready to run, unless the play is refused."""
        world = self.open(kind)
        if reasons := self.program.requirements.refusals(world.frame):
            raise NotAllowed(reasons)
        world.begin(world.frame)
        if world.log and len(world.log) > 1:
            # Conditions that had lapsed already are told under the title.
            world.log.sort(key=lambda entry: not isinstance(entry, FrameBegan))
        return world

    def refusals(self) -> list[Reason]:
        """Run as far as the first roll."""
        try:
            run(self.start(World))
        except NotAllowed as refusal:
            return refusal.reasons
        except Absent as gap:
            return [gap.reason]
        return []

    def succeeded(self, world: World) -> bool:
        return bool(world.frame.variables.get(SUCCESS, True) != self.for_defender)

    def sheets_after(self, world: World) -> dict[str, Sheet]:
        """The sheets without the conditions that were lent for this play."""
        if not self.using:
            return world.sheets
        sheets = world.sheets.copy()
        for who, lent in self.using:
            held = sheets[who].find(lent.key)
            if held and held.temporary:
                before = self.scene.sheets[who].find(lent.key)
                sheets[who] = sheets[who].replacing(lent.key, before)
        return sheets

    def scene_after(self, world: World) -> SceneState:
        return new(
            SceneState, (self.scene.cast, self.sheets_after(world) if self.using else world.sheets, world.situation)
        )
