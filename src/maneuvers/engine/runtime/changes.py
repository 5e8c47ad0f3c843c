"""The few ways in which a play changes its world."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from maneuvers.common import limits
from maneuvers.common.errors import NoValue, TooComplex
from maneuvers.engine.runtime.layout import BITS, HELD, VALUES, HeldSet
from maneuvers.engine.runtime.log import Changed, Dealt, Gained, Lost, new
from maneuvers.engine.runtime.modifiers import clamp
from maneuvers.engine.runtime.reasons import Absent, MissingTrait, NothingToChange
from maneuvers.engine.runtime.world import Frame
from maneuvers.engine.scenes.state import Held, HeldKey, Sheet, in_order
from maneuvers.formulas.compiler import shifted, sized
from maneuvers.formulas.slots import Local
from maneuvers.formulas.terms import Term
from maneuvers.rules.model.declarations import ON_END, USES, WEAPON, Field, Gear, Names
from maneuvers.rules.model.game import Game
from maneuvers.rules.model.steps import ChangeKind, Give

# Changing a sheet is much more work than a part of a formula.
_COST = 10


# The conditions with `uses` that a maneuver has used so far, each with its bearer. Each loses one when it is over.
USED = Local("conditions used")


def sized_or_none(value: Any) -> Any:
    return value if value is None else sized(value)


def _put(frame: Frame, who: str, sheet: Sheet) -> None:
    """A sheet that has no row yet is given one, with its modifiers applied."""
    world = frame.world
    if sheet.row[BITS] is None:
        sheet = world.rules.modified(world, who, sheet)
    world.sheets[who] = sheet
    world.bits_met |= sheet.row[BITS]
    world.touched.add(who)
    world.picture = None


def _put_value(frame: Frame, who: str, slot: str, values: dict[str, Any]) -> None:
    """Only the trait in `slot` has changed, so the old row mostly serves."""
    old, layout = frame.sheets[who], frame.world.layout
    frame.world.fuel -= len(old.conditions)
    sheet = Sheet(values, old.conditions)
    if slot in values and not (old.row[BITS] & layout.modifying and slot in layout.affects_modifiers):
        sheet.modified = old.modified
        sheet.row = row = old.row.copy()
        row[VALUES], row[layout.index[slot]] = values, values[slot]
    _put(frame, who, sheet)


def _exchange(frame: Frame, who: str, old: Held | None, held: Held | None) -> None:
    """Add a condition, take one away, or put one in another's place."""
    world = frame.world
    sheet, layout = frame.sheets[who], world.layout
    before: HeldSet = sheet.row[HELD]
    if (known := None if old and held else before.after.get(id(old or held))) is not None:
        after = known[0]
    else:
        after = layout.exchanged(before, old, held)
    if known is None or not world.owns_sheets:
        world.spend(_COST + len(sheet.conditions))
    if (either := before.bits | after.bits) & layout.modifying:
        _put(frame, who, Sheet(sheet.values, after.conditions))
        return
    if not world.owns_sheets:
        sheet = world.sheets[who] = Sheet(sheet.values, (), sheet.row.copy())
        world.picture = None
    sheet.conditions, sheet.held = after.conditions, after.by_name
    sheet.row[BITS], sheet.row[HELD] = after.bits, after
    world.bits_met |= either
    if either & layout.conditions_read_by_down:
        world.touched.add(who)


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
    if world.watches_damage and who:
        world.before_using(path[0])
    fields = game.situation if who is None else game.traits
    values = world.situation if who is None else world.sheets[who].values
    old = values.get(path[0], field.default) if len(path) == 1 else value_at(game, fields, values, path)
    if kind == "set" and amount == old and not field.most and field.type.kind != "number":
        return
    if kind != "set":
        amount = _added(game, field, who, old, amount if kind == "add" else -amount)
    value = clamp(field, amount)
    if field.most and who and value is not None and (old is None or value > old):
        # One that a scene has put above its `max` is not pulled down by being raised.
        most = world.rules.most(world, who, field)
        value = clamp(field, min(value, most if old is None else max(most, old)))
    if value == old:
        return
    caps = _caps(frame, who) if who and path[0] in world.layout.read_by_caps else None
    is_simple = len(path) == 1 and value is not None
    changed = {**values, path[0]: value} if is_simple else with_value(game, fields, values, path, value)
    if who is None:
        world.situation = Gear(changed)
    else:
        _put_value(frame, who, path[0], changed)
    if world.log is not None:
        world.log.append(Changed(frame.depth, who, path, old, value))
    elif not field.quiet:
        world.changed(who, path[0])
    if who and caps:
        _pull_down(frame, who, caps)
    if who is not None and world.sheets[who].conditions:
        if len(path) == 1:
            _end_those_on(frame, who, path[0])
        end_lapsed(frame, who)


def set_trait(frame: Frame, who: str, path: tuple[str], place: int, field: Field, value: Any) -> None:
    """What `change` comes to for a trait that no cap and no condition of theirs depends on."""
    world, (slot,) = frame.world, path
    old = world.sheets[who]
    row = old.row.copy()
    before, row[place] = row[place], value
    row[VALUES] = values = old.values.copy()
    values[slot] = value
    sheet = world.sheets[who] = Sheet(values, (), row)
    if old.conditions:
        sheet.conditions, sheet.held, sheet.modified = old.conditions, old.held, old.modified
    world.picture = None
    if world.log is not None:
        world.log.append(new(Changed, (frame.depth, who, path, before, value)))
    elif not field.quiet:
        world.changed(who, slot)


def change_weapon(
    frame: Frame, who: str, amount: Any, owner: Term, path: tuple[str, ...], field: Field, kind: ChangeKind
) -> None:
    """`weapon` is whichever one the maneuver has in view."""
    change(frame, who, (frame.hand_of(owner) or WEAPON, *path[1:]), field, kind, amount)


def _caps(frame: Frame, who: str) -> dict[Field, int]:
    """The `max` of each of their traits that has another for one, as far as their sheet gives it."""
    found = {}
    for trait in frame.world.rules.game.capped:
        with suppress(Absent, MissingTrait, NoValue):
            found[trait] = frame.world.rules.most(frame.world, who, trait)
    return found


def _pull_down(frame: Frame, who: str, before: dict[Field, int]) -> None:
    """A trait whose `max` has moved must fit under it."""
    for trait, most in _caps(frame, who).items():
        if most != before.get(trait):
            frame.world.before_using(trait.slot)
            value = frame.sheets[who].values.get(trait.slot, trait.default)
            if value is not None and value > most:
                change(frame, who, (trait.slot,), trait, "set", most)


def _end_those_on(frame: Frame, who: str, weapon: str) -> None:
    """A weapon that is lost or replaced takes its conditions with it."""
    for held in frame.sheets[who].conditions:
        if held.weapon == weapon:
            _end(frame, who, held)


def swap(frame: Frame, holder: str, other_holder: str, weapon: Term, other_weapon: Term) -> None:
    """Two weapons change places, each with the conditions that are on it."""
    one, other = (holder, frame.weapon_meant(weapon)), (other_holder, frame.weapon_meant(other_weapon))
    before = {place: frame.sheets[place[0]] for place in (one, other)}
    game = frame.world.rules.game
    weapons = {place: value_at(game, game.traits, sheet.values, place[1:]) for place, sheet in before.items()}
    for source, (who, slot) in ((one, other), (other, one)):
        sheet = frame.sheets[who]
        frame.world.spend(_COST + len(sheet.conditions))
        kept = [held for held in sheet.conditions if held.weapon != slot]
        moved = [held._replace(weapon=slot) for held in before[source].conditions if held.weapon == source[1]]
        old, value = weapons[who, slot], weapons[source]
        _put(frame, who, Sheet(with_value(game, game.traits, sheet.values, (slot,), value), in_order(kept + moved)))
        if value != old:
            frame.world.note(Changed(frame.depth, who, (slot,), old, value))
            frame.world.changed(who, slot)
    end_lapsed(frame, holder)
    end_lapsed(frame, other_holder)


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


def note_damage(frame: Frame, who: str, type: str, amount: int, how: Term) -> bool:
    """Gives whether there is any to put on their sheet."""
    world = frame.world
    if world.log is not None:
        world.log.append(new(Dealt, (frame.moment(), who, type, amount if amount > 0 else 0, how)))
    if amount <= 0:
        return False
    if world.watches_damage and world.sets_aside(who, type, sized(amount)):
        end_lapsed(frame, who)  # If a condition's `while` reads the damage, this tells the world to stop doing so.
        return False
    return True


def deal(frame: Frame, who: str, type: str, amount: int, how: Term) -> None:
    if note_damage(frame, who, type, amount, how):
        game = frame.world.rules.game
        kind = game.damage_types[type]
        change(frame, who, (kind.slot,), game.traits.by_slot[kind.slot], "add", kind.sign * sized(amount))


def give_step(frame: Frame, who: str, values: tuple[Any, ...], step: Give, to: Term) -> None:
    """`values` are the giver, how long it lasts, and then its details."""
    condition, (giver, lasts, *given) = frame.world.rules.game.conditions[step.condition], values
    other_side = frame.target if who == frame.actor else frame.actor
    giver = (giver or other_side) if condition.has_giver else ""
    details = Gear({slot: value for (slot, _), value in zip(step.details, given, strict=True)})
    times = condition.lasts if lasts is None else sized(lasts)
    weapon = (frame.hand_of(to) or WEAPON) if condition.on_weapon else ""
    held = Held(condition.name, giver, details, step.until, times, weapon=weapon)
    give(frame, who, held)
    if condition.uses:  # It is given afresh, so this maneuver has not used it.
        frame.variables[USED] = frame.variables.get(USED, frozenset()) - {(who, held.key)}


def give(frame: Frame, who: str, given: Held) -> None:
    """Details that are not given anew are kept, and those that are given as None are dropped."""
    conditions = frame.world.rules.game.conditions
    condition, giver = conditions[given.name], given.giver
    if condition.pair and giver in ("", who):
        raise NoValue(f"`{condition.spelled}` is one of a pair, so it needs a giver other than its bearer")
    if given.lasts < 1:
        return
    held = given
    if fields := condition.details.by_slot:
        old = frame.sheets[who].find(given.key)
        afresh = {USES: condition.uses} if condition.uses else {}
        merged = {**(old.details if old else {}), **afresh, **given.details}
        if condition.uses and merged[USES] < 1:
            return
        kept = {slot: clamp(fields[slot], value) for slot, value in merged.items() if value is not None}
        held = given._replace(details=Gear(kept))
    put_on(frame, who, held, then_lapse=not condition.pair)
    if condition.pair:
        put_on(frame, giver, held.other_half(frame.world.rules.game, who))
        end_lapsed(frame, who)


def put_on(frame: Frame, who: str, held: Held, *, then_lapse: bool = True) -> None:
    """Set a condition just as it is given."""
    world, sheet = frame.world, frame.sheets[who]
    old = sheet.find(held.key) if held.name in sheet.held else None
    if old != held:
        _exchange(frame, who, old, held)
        if world.log is not None:
            world.log.append(Gained(frame.depth, who, held, again=old is not None))
    if then_lapse and world.bits_met & world.layout.lapsing:
        end_lapsed(frame, who)


def end_step(frame: Frame, who: str, giver: str | None, name: str, to: Term) -> None:
    if found := frame.sheets[who].held.get(name):
        end(frame, who, name, giver, frame.hand_of(to) if found[0].weapon else "")


def end(frame: Frame, who: str, name: str, giver: str | None, hand: str = "") -> None:
    """End a condition from one giver, or from all. Given a `hand`, it stays on any other weapon."""
    for held in frame.sheets[who].held.get(name, ()):
        if giver in (None, held.giver) and (not hand or held.weapon in ("", hand)):
            _end(frame, who, held)


def _end(frame: Frame, who: str, held: Held, *, ran_out: bool = False) -> None:
    """Its pair ends too, and whatever ends with it."""
    world = frame.world
    if (now := frame.sheets[who].as_now(held)) is None:
        return
    _exchange(frame, who, now, None)
    if world.log is not None:
        world.log.append(Lost(frame.depth, who, held))
    if held.name in world.layout.with_sequels:
        _follow_an_end(frame, who, held, ran_out)
    if world.bits_met & world.layout.lapsing:
        end_lapsed(frame, who)


def _follow_an_end(frame: Frame, who: str, held: Held, ran_out: bool) -> None:
    conditions = frame.world.rules.game.conditions
    if ON_END in conditions[held.name].each:
        frame.world.endings += ((who, held, ran_out),)
    if (pair := conditions[held.name].pair) and held.giver:
        for other_side in frame.sheets[held.giver].held.get(pair, ()):
            if other_side.giver == who:
                _end(frame, held.giver, other_side, ran_out=ran_out)
    for other in frame.sheets[who].held:
        if held.name in conditions[other].ends_with:
            end(frame, who, other, held.giver if held.giver and conditions[other].has_giver else None, held.weapon)


def end_lapsed(frame: Frame, who: str) -> None:
    """End each of their conditions whose `while` is no longer true."""
    world = frame.world
    while frame.sheets[who].row[BITS] & world.layout.lapsing and (held := world.rules.lapsed(world, who)):
        _end(frame, who, held)


def count_down(frame: Frame, who: str, held: Held) -> None:
    if held.lasts > 1:
        _exchange(frame, who, held, held._replace(lasts=held.lasts - 1))
    else:
        _end(frame, who, held, ran_out=True)


def note_used(frame: Frame, find: Callable[[Frame], set[tuple[str, HeldKey]]]) -> None:
    frame.variables[USED] = frame.variables.get(USED, frozenset()) | find(frame)


def use_up(frame: Frame) -> None:
    for who, key in sorted(frame.variables.pop(USED, ())):
        _use_once(frame, who, key)


def _use_once(frame: Frame, who: str, key: HeldKey) -> None:
    """One use, of a condition that may have ended meanwhile."""
    if held := frame.sheets[who].find(key):
        left = held.details[USES] - 1
        if left > 0:
            put_on(frame, who, held._replace(details=Gear({**held.details, USES: left})))
        else:
            _end(frame, who, held, ran_out=True)
