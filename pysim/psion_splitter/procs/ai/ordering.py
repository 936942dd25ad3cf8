"""Which moves the search tries, and in what order."""

from typing import Final

from psion_splitter.procs.ai.board import MAX_PLY, Board
from psion_splitter.procs.ai.codes import CODES, KILLER_RANK, PRIORITY_UNIT, TOP_RANK
from psion_splitter.procs.ai.meter import Meter
from psion_splitter.procs.ai.prices import WORK_TO_LIST, WORK_TO_PASS, WORK_TO_SCAN, WORK_TO_WIDEN
from psion_splitter.procs.ai.score import Scorer
from psion_splitter.procs.ai.tables import PRIORITIES
from psion_splitter.procs.subset import Int, array, inline, narrow, table

SPOT_MASK: Final = PRIORITY_UNIT - 1
KILLER: Final = KILLER_RANK * PRIORITY_UNIT
CAPTURE: Final = KILLER + PRIORITY_UNIT  # a full square beside a full one of the other side
FIRST: Final = TOP_RANK * PRIORITY_UNIT
LIST_SIZE: Final = 16
LEAF_WIDTH: Final = 2  # captures listed when there is no depth left


class Ordering:
    """A list of moves for each ply. `shift` picks the mover's half of the priorities."""

    def __init__(self, meter: Meter, board: Board, scorer: Scorer) -> None:
        self.meter = meter
        self.board = board
        self.scorer = scorer
        self.priorities: list[Int] = table(PRIORITIES)
        self.listed: list[Int] = array((MAX_PLY + 1) * LIST_SIZE)

    @inline
    def list_moves(self, head: Int, tail: Int, width: Int, shift: Int, skip: Int) -> Int:
        """Sort the likeliest moves into the list, with captures over and above the width.

        The result is the list's new end.
        """
        meter, board = self.meter, self.board
        crosses = self.scorer.crosses
        end = tail
        room = head + (width if width else LEAF_WIDTH) - 1
        bar = 0 if width else CAPTURE - 1
        base = board.layer
        for slot in range(base + board.span + 1, base + board.layer_size):
            if self.priorities[crosses[slot] + shift] > bar:
                meter.work += WORK_TO_LIST
                entry = self.priorities[crosses[slot] + shift]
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
        meter.work += narrow(WORK_TO_SCAN * (board.layer_size - board.span))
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
        meter, board = self.meter, self.board
        hits = CODES if shift else 0
        cursor = max(after, board.span)
        meter.work += WORK_TO_WIDEN
        while True:
            cursor += 1
            meter.work += WORK_TO_PASS
            spot = cursor & SPOT_MASK
            wants_full = cursor < PRIORITY_UNIT
            if spot == board.layer_size:
                if not (wants_full and quiet_too):
                    return 0
                cursor = PRIORITY_UNIT + board.span
            elif (board.is_ready[board.cells[board.layer + spot] + hits] == 1) == wants_full:
                if self.priorities[self.scorer.crosses[board.layer + spot] + shift]:
                    if not self.is_among(spot, head, tail):
                        return cursor

    @inline
    def is_among(self, sought: Int, top: Int, bottom: Int) -> bool:
        for place in range(top, bottom + 1):
            if (self.listed[place] & SPOT_MASK) == sought:
                return True
        return False
