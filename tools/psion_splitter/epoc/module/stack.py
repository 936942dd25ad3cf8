"""What a procedure's code does to the value stack, and how deep the real translator counts it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from psion_splitter.epoc.binary import FormatError
from psion_splitter.epoc.module.frame import FrameLayout
from psion_splitter.epoc.module.opo import Procedure
from psion_splitter.epoc.module.qcode import (
    OPS,
    STACK_BYTES,
    TYPES,
    Instruction,
    branches,
    targets,
    type_of,
)
from psion_splitter.support.errors import printable

# Given a place in the OPX table and an ordinal: the letters popped and the letter pushed,
# which the code does not record. None if the function is not known.
OpxSignature = Callable[[int, int], tuple[str, str] | None]


_FIXED_EFFECTS = {
    name: (op.pops(), op.result)
    for name, op in OPS.items()
    if op.operand not in ("callee", "by_name", "opx", "qualifier") and name != "RETURN"
}


class StackStep(NamedTuple):
    """An instruction with the letters (ilfs, ILFS) that it pops, deepest first, and pushes.

    A call pops each argument and then an integer that names its type; CALL_BY_NAME pops
    the name before them all. `pops` is None from a call of an unknown OPX function to the
    end of that statement.
    """

    instruction: Instruction
    pops: str | None
    pushes: str


class StackTrace(NamedTuple):
    steps: list[StackStep]
    max_stack: int


def trace_stack(
    procedure: Procedure,
    instructions: Sequence[Instruction],
    frame: FrameLayout,
    opx_signature: OpxSignature,
    name: str,
) -> StackTrace:
    """Type every instruction, refusing code that misuses the stack or understates its depth.

    The stack must be empty at every branch and every branch target, as in all translated code.
    """
    tracer = _Tracer(procedure, frame, opx_signature, name)
    labels = {target for branch in branches(instructions) for target in targets(branch)}
    steps = [tracer.step(instruction, instruction.offset in labels) for instruction in instructions]
    if tracer.deepest > procedure.max_stack:
        depths = f"{procedure.max_stack} bytes, but its code needs {tracer.deepest}"
        raise tracer.error(f"its stack depth is {depths}")
    return StackTrace(steps, tracer.deepest)


class _Tracer:
    def __init__(
        self, procedure: Procedure, frame: FrameLayout, opx: OpxSignature, name: str
    ) -> None:
        self._procedure = procedure
        self._frame = frame
        self._opx_signature = opx
        self._name = name
        self._letters: list[str] = []
        self._pushers: list[Instruction] = []
        self._depth = 0
        self._lost = False
        self.deepest = 0

    def error(self, reason: str) -> FormatError:
        return FormatError(printable(f"{self._name}: procedure {self._procedure.name}: {reason}"))

    def step(self, instruction: Instruction, is_label: bool) -> StackStep:
        op = instruction.op
        if is_label and (self._letters or self._lost):
            raise self.error(f"a branch lands at {instruction.offset}, inside a statement")
        effect = None if self._lost else self._effect(instruction)
        if effect is None:
            self._lost = bool(op.result) or op.name.startswith("CALL") or op.name == "TRAP"
            self._letters, self._pushers, self._depth = [], [], 0
            return StackStep(instruction, None, "")
        pops, pushes = self._pop(effect[0], instruction), effect[1]
        if pushes:
            self._letters.append(pushes)
            self._pushers.append(instruction)
            self._depth += STACK_BYTES[pushes]
            self.deepest = max(self.deepest, self._depth)
        elif self._letters and op.name != "TRAP":
            raise self.error(f"{op.name} at {instruction.offset} leaves values on the stack")
        return StackStep(instruction, pops, pushes)

    def _effect(self, instruction: Instruction) -> tuple[str, str] | None:
        _, op, operand, _ = instruction
        if fixed := _FIXED_EFFECTS.get(op.name):
            return fixed
        if op.operand == "callee":
            callee = self._frame.callees[operand]
            return self._arguments(callee.argument_count, instruction), type_of(callee.name)
        if op.operand == "by_name":
            return "s" + self._arguments(operand[0], instruction), operand[1]
        if op.operand == "opx":
            return self._opx_signature(*operand)
        if op.name == "RETURN":
            return type_of(self._procedure.name), ""
        return op.pops(operand), op.result

    def _arguments(self, count: int, call: Instruction) -> str:
        tags = self._pushers[len(self._pushers) - 2 * count + 1 :: 2] if count else []
        if len(self._pushers) < 2 * count or not all(
            tag.op.name == "BYTE_AS_INT" and 0 <= tag.operand < len(TYPES) for tag in tags
        ):
            raise self.error(f"the call at {call.offset} does not have its {count} arguments")
        return "".join(TYPES[tag.operand] + "i" for tag in tags)

    def _pop(self, wanted: str, instruction: Instruction) -> str:
        if not wanted:
            return ""
        found = "".join(self._letters[-len(wanted) :])
        if found != wanted and not (wanted == "N" and found in ("I", "L", "F")):
            where = f"{instruction.op.name} at {instruction.offset}"
            raise self.error(f"{where} needs '{wanted}' on the stack but finds '{found}'")
        del self._letters[-len(found) :], self._pushers[-len(found) :]
        self._depth -= sum(map(STACK_BYTES.__getitem__, found))
        return found
