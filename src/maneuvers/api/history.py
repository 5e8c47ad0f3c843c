"""How to take a step of a fight back. It is plain data, so that it can be saved with the scene.

Only what a step changed is kept: the old value of each key that differs, or None for a key that was not there.
"""

from collections.abc import Mapping
from typing import Any

# Scene, combatants, one sheet. Below that a value is kept whole.
_LEVELS = 3


def way_back(before: Mapping[str, Any], after: Mapping[str, Any], levels: int = _LEVELS) -> dict[str, Any]:
    found = {}
    for key in {**before, **after}:
        old, new = before.get(key), after.get(key)
        if old != new:
            is_deeper = levels > 1 and isinstance(old, dict) and isinstance(new, dict)
            found[key] = way_back(before[key], after[key], levels - 1) if is_deeper else old
    return found


def taken_back(after: Mapping[str, Any], way: Mapping[str, Any], levels: int = _LEVELS) -> dict[str, Any]:
    found = dict(after)
    for key, old in way.items():
        if old is None:
            found.pop(key, None)
        elif levels > 1 and isinstance(old, dict) and isinstance(after.get(key), dict):
            found[key] = taken_back(after[key], old, levels - 1)
        else:
            found[key] = old
    return found
