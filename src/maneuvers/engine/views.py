"""A sheet as formulas see it: with its conditions' modifiers on traits and weapons applied."""

from contextlib import suppress
from functools import partial
from typing import Any

from maneuvers.engine import changes, modifiers
from maneuvers.engine.keys import ManeuverFormulas
from maneuvers.engine.state import Absent, Applied, Frame, Program, Rules, World, no_dice
from maneuvers.model.declarations import EMPTY
from maneuvers.model.steps import formulas_in
from maneuvers.scenes.state import Sheet


class Views:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.game = game = rules.game
        formulas = ManeuverFormulas(game, None)
        self.program = Program(None, formulas, [], 0)
        on_traits = {
            name: [each for each in found.modifiers if each.subject == "trait"]
            for name, found in game.conditions.items()
        }
        self._pending = {
            name: [(each.path, modifiers.pending(each, formulas.code)) for each in found]
            for name, found in on_traits.items()
            if found
        }
        terms = [formula.term for found in on_traits.values() for formula in formulas_in(tuple(found))]
        if any(term.uses("derived") for term in terms):
            terms += [field.formula.term for field in game.traits.by_slot.values() if field.formula]
        self._weights = {
            name: sum(10 + formula.term.size for formula in formulas_in(tuple(found)))
            for name, found in on_traits.items()
        }
        # The traits that some view depends on.
        self.inputs = {slot for term in terms for slot in term.named("trait")}

    def active(self, outer: World, name: str, sheet: Sheet) -> dict[tuple[str, ...], list[Applied]]:
        """The modifiers by what they change. Their formulas read the sheet as written."""
        found: dict[tuple[str, ...], list[Applied]] = {}
        waiting = [each for condition in sheet.held for each in self._pending.get(condition, ())]
        if waiting:
            world = World(self.rules, {name: Sheet(sheet.values, sheet.conditions)}, EMPTY, no_dice)
            world.fuel = outer.fuel - sum(self._weights[condition] for condition in sheet.held)
            frame = Frame(world, self.program, name, (), {})
            for path, modifier in waiting:
                with suppress(Absent):  # A modifier that reads a missing weapon has nothing to change.
                    if applied := modifier(frame):
                        found.setdefault(path, []).append(applied)
            outer.spend(outer.fuel - world.fuel)
        return found

    def modified(self, world: World, name: str, sheet: Sheet) -> Sheet:
        active = self.active(world, name, sheet)
        if not active:
            return sheet
        game, seen = self.game, sheet.values
        for path in sorted(active, key=len):
            base = partial(changes.value_at, game, game.traits, seen, path)
            value: Any = modifiers.apply(game, game.field_at(game.traits, path), base, active[path])
            with suppress(Absent):
                seen = changes.with_value(game, game.traits, seen, path, value)
        viewed = Sheet(sheet.values, sheet.conditions)
        viewed.seen = seen
        return viewed
