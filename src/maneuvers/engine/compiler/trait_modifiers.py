"""A sheet as formulas see it: with its conditions' modifiers on traits and weapons applied."""

from contextlib import suppress
from functools import partial
from typing import Any

from maneuvers.common.lazy_dict import LazyDict
from maneuvers.engine.runtime import modifiers, trait_changes
from maneuvers.engine.runtime.layout import HELD, HeldSet
from maneuvers.engine.runtime.modifiers import Pending
from maneuvers.engine.runtime.program import Applied, Program
from maneuvers.engine.runtime.reasons import Absent
from maneuvers.engine.runtime.world import Choices, Frame, World
from maneuvers.engine.scenes.state import Sheet
from maneuvers.rules.model.declarations import EMPTY, Field
from maneuvers.rules.model.hands import trait_meant
from maneuvers.rules.model.steps import formulas_in
from maneuvers.rules.model.trait_uses import traits_behind

Path = tuple[str, ...]
# The work of applying one, besides that of its formulas.
_COST = 20
_KEPT = 4096


class TraitModifiers:
    """`program` has no steps, and only compiles the modifiers' formulas."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.game = game = program.formulas.game
        self._by_condition: dict[str, list[tuple[Path, Pending]]] = {}
        for name, condition in game.conditions.items():
            if own := tuple(each for each in condition.modifiers if each.subject == "trait"):
                self._by_condition[name] = [(each.path, modifiers.pending(each, program.formulas.code)) for each in own]
        self._read_by = LazyDict(self._traits_read, _KEPT)
        # A fight meets the same few again and again. Each is kept with its work, which is charged every time.
        self._found: dict[tuple[Any, ...], tuple[dict[str, Any], int]] = {}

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

    def apply(self, world: World, name: str, sheet: Sheet) -> None:
        """Bring up to date the row of a sheet that nothing else shares."""
        row, values, layout = sheet.row, sheet.values, world.layout
        held = row[HELD]
        key = name, held, *map(values.get, self._read_by[held])
        if (found := self._found.get(key)) is None:
            if len(self._found) > _KEPT:
                self._found.clear()
            fuel, modified = world.fuel, self._modified(world, name, Sheet(values, held.conditions))
            found, world.fuel = self._found.setdefault(key, (modified, fuel - world.fuel)), fuel
        for slot in sheet.modified:
            row[layout.index[slot]] = values[slot] if slot in values else layout.default_of(slot)
        sheet.modified, work = found
        for slot, value in sheet.modified.items():
            row[layout.index[slot]] = layout.default_of(slot) if value is None else value
        world.fuel -= work

    def _traits_read(self, held: HeldSet) -> list[str]:
        """All that their modifiers' results depend on."""
        game, layout = self.game, self.program.formulas.layout
        own = tuple(
            each for name in held.by_name for each in game.conditions[name].modifiers if each.subject == "trait"
        )
        slots = traits_behind(game, (each.term for each in formulas_in(own))) | {each.path[0] for each in own}
        weapons = () if slots.isdisjoint(layout.by_hand) else game.weapon_traits().values()
        return [*slots, *weapons, *layout.read_by_caps]

    def _modified(self, world: World, name: str, sheet: Sheet) -> dict[str, Any]:
        """The traits that the modifiers change, with their new values."""
        game, seen, active = self.game, sheet.values, self.active(world, name, sheet)
        # A whole piece of gear comes before the fields in it.
        for path in sorted(active, key=len):
            base = partial(trait_changes.value_at, game, game.traits, seen, path)
            field = game.field_at(game.traits, path)
            value = modifiers.apply(game, field, base, active[path])
            if field.most and value is not None:
                value = min(value, max(self.most(world, name, sheet, field), base() or 0))
            with suppress(Absent):
                seen = trait_changes.with_value(game, game.traits, seen, path, value)
        return {path[0]: seen.get(path[0]) for path in active}
