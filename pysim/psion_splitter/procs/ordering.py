"""Which moves the search tries, and in what order."""

from typing import Final

from psion_splitter.procs.codes import CODES, KILLER_RANK, PRIORITY_UNIT, TOP_RANK
from psion_splitter.procs.position import Position
from psion_splitter.procs.scoring import MAX_PLY
from psion_splitter.procs.subset import Int, array, inline, narrow, table
from psion_splitter.procs.tables import PRIORITIES

SPOT_MASK: Final = PRIORITY_UNIT - 1
KILLER: Final = KILLER_RANK * PRIORITY_UNIT
CAPTURE: Final = KILLER + PRIORITY_UNIT  # a full square beside a full one of the other side
FIRST: Final = TOP_RANK * PRIORITY_UNIT
LIST_SIZE: Final = 16
LEAF_WIDTH: Final = 2  # captures listed when there is no depth left

WORK_TO_SCAN: Final = 17  # a slot
WORK_TO_LIST: Final = 135  # a move
WORK_TO_WIDEN: Final = 400
WORK_TO_PASS: Final = 40  # a spot


class Ordering(Position):
    """A list of moves for each ply. `shift` picks the mover's half of the priorities."""

    def __init__(self) -> None:
        super().__init__()
        self.priorities: list[Int] = table(PRIORITIES)
        self.listed: list[Int] = array((MAX_PLY + 1) * LIST_SIZE)

    @inline
    def list_moves(self, head: Int, tail: Int, width: Int, shift: Int, skip: Int) -> Int:
        """Sort the likeliest moves into the list, with captures over and above the width.

        The result is the list's new end.
        """
        end = tail
        room = head + (width if width else LEAF_WIDTH) - 1
        bar = 0 if width else CAPTURE - 1
        base = self.frame
        for slot in range(base + self.span + 1, base + self.frame_size):
            if self.priorities[self.crosses[slot] + shift] > bar:
                self.work += WORK_TO_LIST
                entry = self.priorities[self.crosses[slot] + shift]
                if slot - base == skip:
                    continue
                if entry >= CAPTURE:
                    if width and room < head + LIST_SIZE - 2:
                        room += 1
                if end < room:
                    end += 1
                self.insert_move(entry + (slot - base), head, end)
                if end == room:
                    bar = self.listed[end]
        self.work += narrow(WORK_TO_SCAN * (self.frame_size - self.span))
        return end

    @inline
    def insert_move(self, listing: Int, top: Int, bottom: Int) -> None:
        """Put a move in its place, over whatever is at the bottom."""
        place = bottom
        while place > top:
            if self.listed[place - 1] > listing:
                break
            self.listed[place] = self.listed[place - 1]
            place -= 1
        self.listed[place] = listing

    def next_unlisted(self, after: Int, head: Int, tail: Int, shift: Int, quiet_too: bool) -> Int:
        """Step through the moves that are not in the list: from 0, and back to 0 at the end.

        Full squares come first, as their spots; then the others, as spots plus PRIORITY_UNIT.
        """
        hits = CODES if shift else 0
        cursor = max(after, self.span)
        self.work += WORK_TO_WIDEN
        while True:
            cursor += 1
            self.work += WORK_TO_PASS
            spot = cursor & SPOT_MASK
            wants_full = cursor < PRIORITY_UNIT
            if spot == self.frame_size:
                if not (wants_full and quiet_too):
                    return 0
                cursor = PRIORITY_UNIT + self.span
            elif (self.is_ready[self.cells[self.frame + spot] + hits] == 1) == wants_full:
                if self.priorities[self.crosses[self.frame + spot] + shift]:
                    if not self.is_among(spot, head, tail):
                        return cursor

    @inline
    def is_among(self, sought: Int, top: Int, bottom: Int) -> bool:
        for place in range(top, bottom + 1):
            if (self.listed[place] & SPOT_MASK) == sought:
                return True
        return False
