"""A sheet as formulas see it: with its conditions' modifiers on traits and weapons applied."""

from contextlib import suppress
from functools import partial

from maneuvers.engine.runtime import modifiers, trait_changes
from maneuvers.engine.runtime.modifiers import Pending
from maneuvers.engine.runtime.program import Applied, Program
from maneuvers.engine.runtime.reasons import Absent
from maneuvers.engine.runtime.world import Choices, Frame, World
from maneuvers.engine.scenes.state import Sheet
from maneuvers.rules.model.declarations import EMPTY, Field
from maneuvers.rules.model.hands import trait_meant

Path = tuple[str, ...]
# The work of applying one, besides that of its formulas.
_COST = 20


class TraitModifiers:
    """`program` has no steps, and only compiles the modifiers' formulas."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.game = game = program.formulas.game
        self._by_condition: dict[str, list[tuple[Path, Pending]]] = {}
        for name, condition in game.conditions.items():
            if own := tuple(each for each in condition.modifiers if each.subject == "trait"):
                self._by_condition[name] = [(each.path, modifiers.pending(each, program.formulas.code)) for each in own]

    def active(self, outer: World, name: str, sheet: Sheet) -> dict[Path, list[Applied]]:
        """The modifiers by what they change. Their formulas read the sheet as written."""
        # A condition counts once, however many gave it, but once for each weapon that it is on.
        counted = dict.fromkeys(
            (held.name, held.weapon) for held in sheet.conditions if held.name in self._by_condition
        )
        in_order = sorted(counted, key=lambda each: self.game.order_of(each[0]))
        waiting = [(weapon, *each) for condition, weapon in in_order for each in self._by_condition[condition]]
        if not waiting:
            return {}
        world = World(outer.rules, {name: outer.layout.with_row(sheet)}, EMPTY)
        world.fuel = outer.fuel - _COST * len(waiting)
        frame = Frame(world, self.program, name, (), Choices())
        found: dict[Path, list[Applied]] = {}
        for weapon, path, modifier in waiting:
            frame.hand = weapon
            with suppress(Absent):  # A modifier that reads a missing weapon has nothing to change.
                if applied := modifier(frame):
                    found.setdefault((trait_meant(path[0], frame.hand), *path[1:]), []).append(applied)
        outer.fuel = world.fuel
        return found

    def most(self, outer: World, name: str, sheet: Sheet, trait: Field) -> int:
        """A trait's `max`. It reads the sheet as written, so that no saved scene is over it once a condition ends."""
        assert trait.most is not None
        world = World(outer.rules, {name: outer.layout.with_row(sheet)}, EMPTY)
        world.fuel = outer.fuel - _COST - trait.most.term.size
        found: int = self.program.formulas.code(trait.most.term)(Frame(world, self.program, name, (), Choices()))
        outer.spend(outer.fuel - world.fuel)
        return found

    def modified(self, world: World, name: str, sheet: Sheet) -> Sheet:
        """For a sheet whose row is as it is written."""
        active = self.active(world, name, sheet)
        if not active:
            return sheet
        game, seen = self.game, sheet.values
        # A whole piece of gear comes before the fields in it.
        for path in sorted(active, key=len):
            base = partial(trait_changes.value_at, game, game.traits, seen, path)
            field = game.field_at(game.traits, path)
            value = modifiers.apply(game, field, base, active[path])
            if field.most and value is not None:
                value = min(value, max(self.most(world, name, sheet, field), base() or 0))
            with suppress(Absent):
                seen = trait_changes.with_value(game, game.traits, seen, path, value)
        viewed = Sheet(sheet.values, sheet.conditions, sheet.row.copy())
        viewed.modified = {path[0]: seen.get(path[0]) for path in active}
        for slot in viewed.modified:
            viewed.row[world.layout.index[slot]] = seen.get(slot, game.traits.by_slot[slot].default)
        return viewed
