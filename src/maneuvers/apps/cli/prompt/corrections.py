"""`set`, `give` and `end`: what the game master changes by hand."""

import re
from typing import Any

from maneuvers import Fight, ManeuverError, Scene, typed
from maneuvers.api.scene import sheet_of
from maneuvers.apps.cli.prompt.typed_lines import BadInput, FightNames
from maneuvers.common.spelling import fold, quoted


def with_values(fight: Fight, names: FightNames, words: list[str]) -> tuple[Scene, list[str]]:
    """The scene, and a line for each change, so that a mistake is seen at once."""
    scene, changes = fight.scene, []
    values: dict[str, Any] = {}
    for written, text in _assignments(words):
        sign = {"+": 1, "-": -1}.get(written[-1:])
        path = _path(names, written[:-1].strip() if sign else written)
        old = _value(scene, path, fight.up)
        if sign and not (type(old) is int and re.fullmatch("[0-9]{1,9}", text)):
            raise BadInput(f"{written[-1]}= needs a whole number on both sides")
        values[path] = old + sign * int(text) if sign else typed(text, "set")
        changes.append((path, old))
    if not values:
        raise BadInput("write `set WHO.TRAIT=VALUE`")
    scene = scene.with_values(values, actor=fight.up)
    return scene, [f"{path}: {_said(old)} -> {_said(_value(scene, path, fight.up))}" for path, old in changes]


def with_condition(scene: Scene, names: FightNames, words: list[str]) -> Scene:
    who, name, giver = _condition(names, words, "give")
    details = {key: typed(value, "give") for key, value in _assignments([each for each in words if "=" in each])}
    changed = scene.with_condition(who, name, giver=giver, details=details)
    if giver is None and any(fold(each.name) == fold(name) and each.giver for each in changed.conditions(who)):
        raise BadInput(f"say who gives it, as in `give {who} {name} GIVER`")
    return changed


def without_condition(scene: Scene, names: FightNames, words: list[str]) -> Scene:
    who, name, giver = _condition(names, words, "end")
    changed = scene.without_condition(who, name, giver=giver)
    if changed == scene:
        raise BadInput(f"that changes nothing, since {who} does not have {quoted(name)}")
    return changed


def _condition(names: FightNames, words: list[str], command: str) -> tuple[str, str, str | None]:
    plain = [word for word in words if "=" not in word]
    who = names.first_fighter(plain) if plain else None
    name = names.first_condition(plain) if plain else None
    giver = names.first_fighter(plain) if plain else None
    if who is None or name is None or plain:
        raise BadInput(f"write `{command} WHO CONDITION`, and then any giver")
    return who, name, giver


def _path(names: FightNames, written: str) -> str:
    who, dot, trait = written.partition(".")
    if dot and fold(who) not in ("situation", *names.fighters) and "." not in trait:
        written = f"{names.fighter(who)}.{trait}"
    return str(typed(written, "set", literal=True))


def _value(scene: Scene, path: str, up: str | None) -> Any:
    """As it is written, without any modifier. A mistake in the path is told when it is set."""
    who = next((each for each in scene.combatants if path.lower().startswith(f"{each.lower()}.")), None)
    trait = path[len(who) + 1 :] if who else path
    written = sheet_of(scene, who) if who else {}
    try:
        return written[fold(trait)] if fold(trait) in written else scene.evaluate(trait, actor=who or up)
    except ManeuverError:
        return None


def _said(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value.get("name", "...") if isinstance(value, dict) else value)


def _assignments(words: list[str]) -> list[tuple[str, str]]:
    """A name may have spaces in it, so plain words belong to the name that follows."""
    found, start = [], ""
    for word in words:
        name, equals, value = word.partition("=")
        if equals and value:
            found.append((start + name, value))
        start = "" if equals and value else f"{start}{word} "
    if start:
        raise BadInput(f"write NAME=VALUE, not {quoted(start)}")
    return found
