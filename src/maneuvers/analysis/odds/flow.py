"""What a program's variables are needed for. The less that a state must keep, the more states merge."""

from functools import lru_cache

from maneuvers.engine.runtime.operations import Assign, DealDamage, Op, Say
from maneuvers.engine.runtime.program import Program
from maneuvers.formulas.slots import Slot
from maneuvers.formulas.terms import Constant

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
    for _ in range(10):  # Each pass may free the values that the last one's were made from.
        live = live_before(program, wanted)
        ops = [
            Op(None, op.at, op.next) if _only_names(op) and op.writes.isdisjoint(live[index + 1]) else op
            for index, op in enumerate(program.ops)
        ]
        if all(new is old for new, old in zip(ops, program.ops, strict=True)):
            break
        program = program.with_ops(ops)
    return program


def _only_names(op: Op) -> bool:
    """Whether all that it does is write its variables, or add to the log."""
    return isinstance(op.action, Assign | Say)


@lru_cache(maxsize=256)
def damage_fed_by(program: Program, start: int, variable: Slot, wanted: Slots) -> frozenset[str] | None:
    """The damage types that a variable's value flows into from `start` on, or None if it affects anything else."""
    carriers: dict[int, Slots] = {start: frozenset({variable})}
    waiting, types = [start], set()
    while waiting:
        index = waiting.pop()
        op, carried = program.ops[index], carriers[index]
        feeds = not carried.isdisjoint(op.reads if op.next else wanted)
        if feeds and isinstance(op.action, DealDamage) and isinstance(op.action.type, Constant):
            types.add(op.action.type.value)
        elif feeds and not _only_names(op):
            return None
        carried = carried | op.writes if feeds else carried - op.writes
        for each in op.next:
            if not carried <= carriers.get(each, frozenset()):
                carriers[each] = carried.union(carriers.get(each, ()))
                waiting.append(each)
    return frozenset(types)
