"""What a program's variables are needed for. The less that a state must keep, the more states merge."""

import copy
from functools import lru_cache

from maneuvers.engine.runtime.program import Op, Program
from maneuvers.formulas.slots import Slot

Slots = frozenset[Slot]


@lru_cache(maxsize=256)
def live_before(program: Program, wanted: Slots) -> list[Slots]:
    """For each operation, the variables that it or a later one may read. `wanted` are read after the last."""
    live: list[Slots] = [frozenset()] * len(program.ops)
    changed = True
    while changed:
        changed = False
        for index, op in reversed(list(enumerate(program.ops))):
            after = frozenset().union(*[live[each] for each in op.next]) if op.next else wanted
            if (before := op.reads | (after - op.writes)) != live[index]:
                live[index], changed = before, True
    return live


@lru_cache(maxsize=256)
def pruned(program: Program, wanted: Slots) -> Program:
    """The program without the values that it names and never needs."""
    dropped: set[int] = set()
    for _ in range(10):  # Each pass may free the values that the last one's were made from.
        live = live_before(program, wanted)
        idle = {
            index for index, op in enumerate(program.ops) if op.only_names and op.writes.isdisjoint(live[index + 1])
        }
        if not idle:
            break
        program = copy.copy(program)
        program.ops = [Op(op.run, op.at, op.next) if index in idle else op for index, op in enumerate(program.ops)]
        program.code = code = program.code.copy()
        dropped |= idle
        for index in sorted(dropped, reverse=True):
            code[index] = code[index + 1]  # Each operation names its own successor, so the next can stand in.
    return program


@lru_cache(maxsize=256)
def damage_fed_by(program: Program, start: int, variable: Slot, wanted: Slots) -> frozenset[str] | None:
    """The damage types that a variable's value flows into from `start` on, or None if it affects anything else."""
    carriers: dict[int, Slots] = {start: frozenset({variable})}
    waiting, types = [start], set()
    while waiting:
        index = waiting.pop()
        op, carried = program.ops[index], carriers[index]
        feeds = not carried.isdisjoint(op.reads if op.next else wanted)
        if feeds and op.deals:
            types.add(op.deals)
        elif feeds and not op.only_names:
            return None
        carried = carried | op.writes if feeds else carried - op.writes
        for each in op.next:
            if not carried <= carriers.get(each, frozenset()):
                carriers[each] = carried.union(carriers.get(each, ()))
                waiting.append(each)
    return frozenset(types)
