"""The few ways in which a play changes its world."""

from typing import Any

from maneuvers.formulas.compiler import shifted, sized
from maneuvers.formulas.terms import Term
from maneuvers.ground import limits
from maneuvers.ground.errors import NoValue, TooComplex
from maneuvers.machine.log import Changed, Dealt, Gained, Lost
from maneuvers.machine.modifiers import clamp
from maneuvers.machine.reasons import Absent, MissingTrait, NothingToChange
from maneuvers.machine.world import Frame
from maneuvers.model.clauses import Ending
from maneuvers.model.declarations import Field, Gear, Names
from maneuvers.model.game import Game
from maneuvers.model.steps import ChangeKind
from maneuvers.scenes.state import Held, Sheet

# Changing a sheet is much more work than a part of a formula.
_COST = 10


def put(frame: Frame, who: str, sheet: Sheet) -> None:
    world = frame.world
    world.sheets[who] = world.rules.modified(world, who, sheet) if sheet.conditions else sheet
    world.picture = None


def value_at(game: Game, fields: Names[Field], values: dict[str, Any], path: tuple[str, ...]) -> Any:
    field = fields.by_slot[path[0]]
    value = values.get(path[0], field.default)
    return value if value is None or len(path) == 1 else value_at(game, game.gear[field.type.name], value, path[1:])


def with_value(
    game: Game, fields: Names[Field], values: dict[str, Any], path: tuple[str, ...], value: Any
) -> dict[str, Any]:
    slot = path[0]
    if len(path) > 1:
        field = fields.by_slot[slot]
        gear = values.get(slot, field.default)
        if gear is None:
            raise Absent(NothingToChange(field.label))
        value = Gear(with_value(game, game.gear[field.type.name], gear, path[1:], value))
    changed = dict(values)
    if value is None:
        changed.pop(slot, None)
    else:
        changed[slot] = value
    return changed


def change(frame: Frame, who: str | None, path: tuple[str, ...], field: Field, kind: ChangeKind, amount: Any) -> None:
    """Change a combatant's trait, or with no `who` the situation."""
    world = frame.world
    game = world.rules.game
    fields = game.situation if who is None else game.traits
    values = world.situation if who is None else world.sheets[who].values
    old = values.get(path[0], field.default) if len(path) == 1 else value_at(game, fields, values, path)
    if kind != "set":
        amount = _added(game, field, who, old, amount if kind == "add" else -amount)
    new = clamp(field, amount)
    if new == old:
        return
    is_simple = len(path) == 1 and new is not None
    changed = {**values, path[0]: new} if is_simple else with_value(game, fields, values, path, new)
    if who is None:
        world.situation = Gear(changed)
    else:
        put(frame, who, Sheet(changed, world.sheets[who].conditions))
    if world.log is not None:
        world.log.append(Changed(frame.depth, who, path, old, new))


def _added(game: Game, field: Field, who: str | None, old: Any, amount: Any) -> Any:
    if old is None:
        if field.required and who:
            raise MissingTrait(who, field.slot)
        raise Absent(NothingToChange(field.label))
    if field.type.kind == "word":
        return shifted(list(game.words[field.type.name]), old, amount)
    if field.type.item and len(old) + len(amount) > limits.LIST_LENGTH.most:
        raise TooComplex(limits.LIST_LENGTH.passed())
    return old + amount


def deal(frame: Frame, who: str, type: str, amount: int, how: Term) -> None:
    world = frame.world
    if world.log is not None:
        world.log.append(Dealt(frame.moment(), who, type, max(amount, 0), how))
    if amount <= 0 or world.sets_aside(who, type, sized(amount)):
        return
    game = world.rules.game
    kind = game.damage_types[type]
    change(frame, who, (kind.slot,), game.traits.by_slot[kind.slot], "add", kind.sign * amount)


def give(
    frame: Frame, who: str, name: str, giver: str, details: dict[str, Any], until: Ending | None, lasts: int | None
) -> None:
    conditions = frame.world.rules.game.conditions
    condition = conditions[name]
    if condition.pair and giver in ("", who):
        raise NoValue(f"`{condition.spelled}` is one of a pair, so it needs a giver other than its bearer")
    if lasts is not None and lasts < 1:
        return
    old = frame.sheets[who].find(name, giver)
    merged = {**old.details, **details} if old else details
    fields = condition.details.by_slot
    kept = Gear({slot: clamp(fields[slot], value) for slot, value in merged.items() if value is not None})
    _set(frame, who, Held(name, giver, kept, until, sized(lasts or condition.lasts)))
    if condition.pair:
        _set(frame, giver, Held(condition.pair, who, kept, None, conditions[condition.pair].lasts))


def _set(frame: Frame, who: str, held: Held) -> None:
    sheet = frame.sheets[who]
    frame.world.spend(_COST + len(sheet.conditions))
    if (old := sheet.find(held.name, held.giver)) != held:
        put(frame, who, sheet.replacing(held.name, held.giver, held))
        frame.world.note(Gained(frame.depth, who, held, again=old is not None))


def end(frame: Frame, who: str, name: str, giver: str | None) -> None:
    """End a condition from one giver, or from all, and with it its pair and whatever ends with it."""
    conditions = frame.world.rules.game.conditions
    for held in frame.sheets[who].held.get(name, ()):
        if giver not in (None, held.giver) or not frame.sheets[who].find(name, held.giver):
            continue
        frame.world.spend(_COST + len(frame.sheets[who].conditions))
        put(frame, who, frame.sheets[who].replacing(name, held.giver, None))
        frame.world.note(Lost(frame.depth, who, held))
        if conditions[name].pair and held.giver:
            end(frame, held.giver, conditions[name].pair, who)
        for other in frame.sheets[who].held:
            if name in conditions[other].ends_with:
                end(frame, who, other, held.giver if held.giver and conditions[other].has_giver else None)


def count_down(frame: Frame, who: str, held: Held) -> None:
    if held.lasts > 1:
        put(frame, who, frame.sheets[who].replacing(held.name, held.giver, held._replace(lasts=held.lasts - 1)))
    else:
        end(frame, who, held.name, held.giver)
