"""The layout of a procedure's frame, which a Psion trusts without looking.

After 18 fixed bytes come the tables of globals and callees, a two-byte slot for each parameter
and external, and the variables. An array starts with its length (two bytes) and a string with
its capacity (one byte); a variable's offset is that of what follows them.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from psion_splitter.epoc.binary import FormatError
from psion_splitter.epoc.module.opo import FIXED_FRAME_BYTES, Callee, External, Procedure
from psion_splitter.epoc.module.qcode import STACK_BYTES, TYPE_NAMES, Instruction
from psion_splitter.support.errors import printable

SLOT_BYTES = 2


class Storage(NamedTuple):
    """A LOCAL or GLOBAL. `length` is 0 unless it is an array, `capacity` unless a string."""

    type: str
    length: int = 0
    capacity: int = 0

    @property
    def lead(self) -> int:
        """The bytes before its offset."""
        return (2 if self.length else 0) + (self.type == "s")

    @property
    def element_size(self) -> int:
        return STACK_BYTES[self.type] or self.capacity + 1

    @property
    def size(self) -> int:
        """The bytes from its offset on."""
        return self.element_size * (self.length or 1)


class FrameLayout(NamedTuple):
    """What each operand in a procedure's code means, by frame offset.

    `slots` holds a parameter's position, from 0, or an external. `variables` holds every
    GLOBAL, and every LOCAL that the code uses.
    """

    callees: dict[int, Callee]
    slots: dict[int, int | External]
    variables: dict[int, Storage]


def table_offsets(
    global_names: Iterable[str], callee_names: Iterable[str]
) -> tuple[list[int], int]:
    """The offset of each callee's entry, and of the first slot."""
    offset = FIXED_FRAME_BYTES + sum(len(name) + 4 for name in global_names)
    entries = []
    for name in callee_names:
        entries.append(offset)
        offset += len(name) + 2
    return entries, offset


def check_frame(
    procedure: Procedure, instructions: Sequence[Instruction], name: str
) -> FrameLayout:
    """Refuse operands, fixups or a frame size that would make a Psion corrupt its memory."""
    try:
        return _Check(procedure).run(instructions)
    except _FrameError as fault:
        raise FormatError(printable(f"{name}: procedure {procedure.name}: {fault}")) from None


class _FrameError(Exception):
    pass


class _Check:
    def __init__(self, procedure: Procedure) -> None:
        self._procedure = procedure
        self._capacities = dict(procedure.string_fixups)
        self._lengths = dict(procedure.array_fixups)
        entries, first_slot = table_offsets(
            (entry.name for entry in procedure.globals), (entry.name for entry in procedure.callees)
        )
        slots: list[int | External] = [*range(len(procedure.parameters)), *procedure.externals]
        self._tables_end = first_slot + SLOT_BYTES * len(slots)
        self._frame = FrameLayout(
            dict(zip(entries, procedure.callees, strict=True)),
            dict(zip(range(first_slot, self._tables_end, SLOT_BYTES), slots, strict=True)),
            {},
        )

    def run(self, instructions: Sequence[Instruction]) -> FrameLayout:
        for entry in self._procedure.globals:
            self._use_variable(entry.offset, entry.type, entry.is_array)
        for at, op, operand, _ in instructions:
            if op.operand == "variable":
                self._use_variable(operand, op.type, "ELEMENT" in op.family)
            elif op.operand == "slot" and self._slot(operand) != (op.type, "ELEMENT" in op.family):
                raise _FrameError(f"{op.name} at {at} names no parameter or external of its type")
            elif op.operand == "callee" and operand not in self._frame.callees:
                raise _FrameError(f"the call at {at} names no entry in the table of callees")
        self._check_extents()
        return self._frame

    def _slot(self, offset: int) -> tuple[str, bool] | None:
        slot = self._frame.slots.get(offset)
        if isinstance(slot, int):
            return self._procedure.parameters[slot], False
        return slot and (slot.type, slot.is_array)

    def _use_variable(self, offset: int, type_: str, is_array: bool) -> None:
        capacity = length = 0
        if type_ == "s" and not (capacity := self._capacities.get(offset - 1, 0)):
            raise _FrameError(f"the string at frame offset {offset} has no fixup for its capacity")
        if is_array and not (length := self._lengths.get(offset - 2 - (type_ == "s"), 0)):
            raise _FrameError(f"the array at frame offset {offset} has no fixup for its length")
        variable = Storage(type_, length, capacity)
        if self._frame.variables.setdefault(offset, variable) != variable:
            raise _FrameError(f"frame offset {offset} is used as two different variables")

    def _check_extents(self) -> None:
        extents, variables = [], self._frame.variables
        for offset, variable in variables.items():
            kind = TYPE_NAMES[variable.type].lower()
            extents.append((offset - variable.lead, offset + variable.size, f"the {kind}"))
        # An unused LOCAL shows only in its fixups, which are written all the same.
        capacities = {at - 1 for at, variable in variables.items() if variable.capacity}
        lengths = {at - variable.lead for at, variable in variables.items() if variable.length}
        extents += [(at, at + 1, "the fixup") for at in self._capacities.keys() - capacities]
        extents += [(at, at + 2, "the fixup") for at in self._lengths.keys() - lengths]
        end = self._tables_end
        for start, next_end, what in sorted(extents):
            if start < end:
                raise _FrameError(f"{what} at frame offset {start} overlaps what comes before it")
            end = next_end
        if end > self._procedure.frame_size:
            size = self._procedure.frame_size
            raise _FrameError(f"its frame size is {size} bytes, but its variables need {end}")
