"""Which moves the search tries, and in what order."""

from typing import Final

from psion_splitter.procs.ai.board import Board
from psion_splitter.procs.ai.codes import CAPTURE_RANK, CODES, MAX_PLY, PRIORITY_UNIT
from psion_splitter.procs.ai.prices import (
    WORK_TO_COVER,
    WORK_TO_INSERT,
    WORK_TO_LIST,
    WORK_TO_PASS,
    WORK_TO_RANK,
    WORK_TO_SCAN,
    WORK_TO_VISIT,
    WORK_TO_WIDEN,
)
from psion_splitter.procs.ai.tables import ARM_PARTS, AROUND_PARTS, CENTRE_PARTS, PRIORITIES
from psion_splitter.procs.subset import Int, array, inline, narrow, table

SPOT_MASK: Final = PRIORITY_UNIT - 1
CAPTURE: Final = CAPTURE_RANK * PRIORITY_UNIT
LIST_SIZE: Final = 24
WIDTH: Final = 10  # the most moves listed that are not captures
LEAST_RANK: Final = 14
# Below the root, a board of more squares than this has a shortlist of candidates.
WHOLE_AREA: Final = 40
SHORTLIST: Final = 22
NEIGHBOURS: Final = 8


class Ordering:
    """A list of moves for each ply, by the learned rank of each one's cross."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.layout = board.layout
        self.meter = board.meter
        self.priorities: list[Int] = table(PRIORITIES)
        self.centre_parts: list[Int] = table(CENTRE_PARTS)
        self.arm_parts: list[Int] = table(ARM_PARTS)
        self.around_parts: list[Int] = table(AROUND_PARTS)
        self.listed: list[Int] = array((MAX_PLY + 1) * LIST_SIZE)
        # For each side, from `hits` plus 1: the spots that are worth ranking below the root.
        self.candidates: list[Int] = array(CODES + WHOLE_AREA + NEIGHBOURS)
        self.candidate_count: Int = 0
        self.is_shortlisted: bool = False
        self.first_contact: Int = 0  # every capture is within a row of the spots between these
        self.last_contact: Int = 0

    @inline
    def priority_at(self, slot: Int, hits: Int) -> Int:
        """How promising a move is; 0 if it is illegal."""
        cells = self.board.cells
        return self.priorities[
            self.centre_parts[cells[slot] + hits]
            + self.around_parts[
                self.arm_parts[cells[slot - 1] + cells[slot + 1]]
                + self.arm_parts[cells[slot - self.layout.span] + cells[slot + self.layout.span]]
            ]
        ]

    def choose_candidates(self, hits: Int) -> None:
        """Sort a side's squares by rank, which makes later lists quick to sort."""
        meter, layout = self.meter, self.layout
        area = layout.rules.board_area()
        self.is_shortlisted = area > WHOLE_AREA
        count = SHORTLIST if self.is_shortlisted else area
        end = 0
        for spot in range(layout.last_spot, layout.span + 1, -1):
            if layout.square_by_spot[spot]:
                entry = self.priority_at(spot, hits) + spot
                if end < count:
                    end += 1
                    self.insert_move(entry, 1, end)
                elif entry > self.listed[end]:
                    self.insert_move(entry, 1, end)
        meter.work += narrow((WORK_TO_RANK + WORK_TO_VISIT) * area)
        for place in range(1, count + 1):
            self.candidates[hits + place] = self.listed[place] & SPOT_MASK
        self.candidate_count = count
        meter.work += narrow(WORK_TO_VISIT * count)
        meter.check_work()

    @inline
    def widen_contacts(self, first: Int, last: Int) -> None:
        self.first_contact = min(self.first_contact, first)
        self.last_contact = max(self.last_contact, last)

    @inline
    def list_one(self, spot: Int, head: Int, tail: Int, hits: Int) -> Int:
        """Add a remembered move with no rank, if it is legal and new. It gives the new end."""
        board = self.board
        if 0 < spot <= self.layout.last_spot:
            if board.is_open[board.cells[board.layer + spot] + hits]:
                if not self.is_among(spot, head, tail):
                    self.listed[tail + 1] = spot
                    return tail + 1
        return tail

    @inline
    def list_captures(self, head: Int, width: Int, hits: Int) -> Int:
        """Sort the best captures into the list, and narrow the contacts. It gives the new end."""
        meter, board, layout = self.meter, self.board, self.layout
        base = board.layer
        start = base + max(self.first_contact - layout.span, layout.span + 2)
        stop = base + min(self.last_contact + layout.span, layout.last_spot) + 1
        meter.work += narrow(WORK_TO_SCAN * (stop - start))
        self.first_contact = layout.last_spot
        self.last_contact = 0
        end = head - 1
        for slot in range(start, stop):
            if board.is_ready[board.cells[slot] + hits]:
                meter.work += WORK_TO_RANK
                entry = self.priority_at(slot, hits)
                if entry >= CAPTURE:
                    self.last_contact = slot - base
                    if end < head:
                        self.first_contact = self.last_contact
                    end += 1
                    self.insert_move(entry + self.last_contact, head, end)
                    end = min(end, head + width - 1)
        return end

    def list_others(self, head: Int, hits: Int, focus: Int) -> Int:
        """The same for moves that are not captures. One may be listed twice, side by side."""
        meter, board = self.meter, self.board
        count = self.candidate_count
        if self.is_shortlisted:
            count = self.add_neighbours(hits + count, focus) - hits
        base = board.layer
        room = head + WIDTH - 1
        end = head - 1
        bar = LEAST_RANK * PRIORITY_UNIT
        for place in range(hits + 1, hits + count + 1):
            slot = base + self.candidates[place]
            if board.is_open[board.cells[slot] + hits]:
                meter.work += WORK_TO_RANK
                entry = self.priority_at(slot, hits)
                if bar < entry < CAPTURE:
                    if end < room:
                        end += 1
                    self.insert_move(entry + (slot - base), head, end)
                    if end == room:
                        bar = self.listed[end]
        meter.work += narrow(WORK_TO_VISIT * count) + WORK_TO_LIST
        return end

    @inline
    def add_neighbours(self, tail: Int, centre: Int) -> Int:
        span = self.layout.span
        self.candidates[tail + 1] = centre - span - 1
        self.candidates[tail + 2] = centre - span
        self.candidates[tail + 3] = centre - span + 1
        self.candidates[tail + 4] = centre - 1
        self.candidates[tail + 5] = centre + 1
        self.candidates[tail + 6] = centre + span - 1
        self.candidates[tail + 7] = centre + span
        self.candidates[tail + 8] = centre + span + 1
        return tail + NEIGHBOURS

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
        self.meter.work += narrow(WORK_TO_INSERT * (bottom - place + 2))

    @inline
    def strike_out_covered(self, head: Int, tail: Int, hits: Int) -> None:
        """Clear the full squares that the next layer's cascade burst: theirs are part of it."""
        board = self.board
        for place in range(head, tail + 1):
            self.meter.work += WORK_TO_COVER
            slot = board.layer + (self.listed[place] & SPOT_MASK)
            if slot > board.layer and board.is_ready[board.cells[slot] + hits]:
                if board.is_ready[board.cells[slot + self.layout.last_spot] + hits] == 0:
                    self.listed[place] = 0

    def next_unlisted(self, after: Int, head: Int, tail: Int, hits: Int, quiet_too: bool) -> Int:
        """Step through the moves that are not in the list: from 0, and back to 0 at the end.

        Full squares come first, as their spots; then the others, as spots plus PRIORITY_UNIT.
        """
        meter, board, layout = self.meter, self.board, self.layout
        cursor = max(after, layout.span)
        meter.work += WORK_TO_WIDEN
        while True:
            cursor += 1
            meter.work += WORK_TO_PASS
            spot = cursor & SPOT_MASK
            wants_full = cursor < PRIORITY_UNIT
            code = board.cells[board.layer + spot] + hits
            if spot > layout.last_spot:
                if not (wants_full and quiet_too):
                    return 0
                cursor = PRIORITY_UNIT + layout.span
            elif board.is_open[code] and (board.is_ready[code] == 1) == wants_full:
                if not self.is_among(spot, head, tail):
                    return cursor

    @inline
    def is_among(self, sought: Int, top: Int, bottom: Int) -> bool:
        for place in range(top, bottom + 1):
            if (self.listed[place] & SPOT_MASK) == sought:
                return True
        return False
