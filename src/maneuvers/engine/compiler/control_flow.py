"""How a program's operations divide into functions and blocks, and what that shows about its variables."""

from functools import cached_property

from maneuvers.engine.compiler.maneuver_formulas import ManeuverFormulas
from maneuvers.engine.compiler.name_writer import may_be_none
from maneuvers.engine.runtime.operations import (
    OPS_IN_A_FUNCTION,
    Assign,
    Branch,
    Enter,
    NextPass,
    Op,
    RollDice,
    RuntimeCall,
    Say,
)
from maneuvers.formulas.formula_writer import DEEPEST
from maneuvers.formulas.slots import Slot


class ControlFlow:
    """Code that works `in_place` never stops, and so needs fewer blocks."""

    def __init__(self, formulas: ManeuverFormulas, ops: list[Op], *, in_place: bool) -> None:
        self.formulas = formulas
        self.ops = ops
        self.in_place = in_place
        self.is_one_function = len(ops) <= OPS_IN_A_FUNCTION

    def function_of(self, pc: int) -> tuple[range, set[int]]:
        """The operations of a function that can go on from `pc`, and those at which its blocks start."""
        first = pc - pc % OPS_IN_A_FUNCTION
        numbers = range(first, min(first + OPS_IN_A_FUNCTION, len(self.ops)))
        # Only a mid-play choice stops a play in the middle of a block.
        return numbers, self._block_starts.intersection(numbers) if pc in self._block_starts else set(numbers)

    @cached_property
    def _block_starts(self) -> set[int]:
        """A branch with none of these inside it becomes a plain `if`."""
        starts = set(range(0, len(self.ops), OPS_IN_A_FUNCTION))
        for number, (action, _, next, *_) in enumerate(self.ops):
            if isinstance(action, NextPass) and not self.is_plain_for(number, action):
                starts |= {number, *next}
            elif isinstance(action, RollDice | Enter) and not self.in_place:
                starts |= {number, *next} if isinstance(action, Enter) and action.repeats else set(next)
        for number, (action, *_) in reversed(list(enumerate(self.ops))):
            if isinstance(action, Branch) and not self.is_plain_if(number, action, starts):
                starts |= {number + 1, action.otherwise, action.end}
        return starts

    def is_plain_if(self, number: int, branch: Branch, starts: set[int]) -> bool:
        last = number - number % OPS_IN_A_FUNCTION + OPS_IN_A_FUNCTION
        if branch.end > last or not starts.isdisjoint(range(number + 1, branch.end)):
            return False
        inside = self.ops[number + 1 : branch.end]
        return all(op.next[0] > number for op in inside)  # It is not the way back of a loop.

    def is_plain_for(self, number: int, loop: NextPass) -> bool:
        """Code that never stops has no need of blocks for an inner loop that makes all of its passes."""
        if not self.in_place or (number - 1) // OPS_IN_A_FUNCTION != loop.end // OPS_IN_A_FUNCTION:
            return False
        body = self.ops[number + 1 : loop.end - 1]
        ends_early = any(loop.end in op.next for op in body)
        return not (ends_early or self.formulas.dice_of_keys or any(isinstance(op.action, NextPass) for op in body))

    @cached_property
    def sure_to_run_until(self) -> list[int]:
        """For each operation, the first later one that a play can reach without having run it."""
        found, waiting = [], [len(self.ops)]
        for number, op in enumerate(self.ops):
            waiting = [each for each in waiting if each > number]
            found.append(min(waiting))
            waiting += [each for each in op.next if each > number + 1]
        return found

    @cached_property
    def has_loops(self) -> bool:
        return any(isinstance(op.action, NextPass) for op in self.ops)

    @cached_property
    def may_be_unset(self) -> set[Slot]:
        """The variables that some step may set to `none` or forget."""
        actions = (op.action for op in self.ops)
        none = {each.slot for each in actions if isinstance(each, Assign) and may_be_none(each.value)}
        return none.union(self.formulas.dice_of_keys)

    def private_variables(self) -> list[Slot]:
        """Those that only the program's own code touches, if that is one function which never stops."""
        if not self.in_place or not self.is_one_function:
            return []
        shared: set[Slot] = set(self.formulas.dice_of_keys)
        for op in self.ops:
            formulas = op.action.checked if isinstance(op.action, Say) else op.formulas
            if any(term.depth >= DEEPEST for term in formulas):
                return []  # Its deepest part is a function of its own.
            if isinstance(op.action, RuntimeCall | Enter):
                shared |= op.reads | op.writes | op.may_write
        actions = (op.action for op in self.ops)
        written = [each.slot for each in actions if isinstance(each, NextPass) and each.slot]
        written += [slot for op in self.ops for slot in op.writes]
        # Results are read by other frames, and are the slots that are text.
        return [slot for slot in dict.fromkeys(written) if slot not in shared and not isinstance(slot, str)]

    @cached_property
    def variables_needed(self) -> set[Slot]:
        """Those that are read in place, where nothing is told and nothing is asked afterwards."""
        said = (term for op in self.ops if isinstance(op.action, Say) for term in op.action.checked)
        return self.formulas.variables_read(said).union(*(op.reads for op in self.ops))
