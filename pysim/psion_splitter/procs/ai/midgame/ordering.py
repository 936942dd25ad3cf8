"""The midgame's move generation and move ordering, by the learned rank of each move pattern."""

from typing import Final

from psion_splitter.procs.ai.costs import (
    COST_CANDIDATE,
    COST_CAPTURE_SCAN,
    COST_COVERED,
    COST_INSERT,
    COST_LIST_QUIETS,
    COST_RANK,
    COST_UNLISTED,
    COST_UNLISTED_SCAN,
)
from psion_splitter.procs.ai.midgame.board import Board
from psion_splitter.procs.ai.midgame.patterns import CAPTURE_RANK, CODES, PRIORITY_UNIT
from psion_splitter.procs.ai.midgame.tables import ARM_PARTS, AROUND_PARTS, CENTRE_PARTS, PRIORITIES
from psion_splitter.procs.ai.params import Params
from psion_splitter.procs.ai.scores import MAX_PLY
from psion_splitter.procs.subset import Int, array, inline, table

SPOT_MASK: Final = PRIORITY_UNIT - 1
CAPTURE: Final = CAPTURE_RANK * PRIORITY_UNIT  # the least priority of a capture
LIST_SIZE: Final = 24  # the room for each ply's moves
# On a board larger than WHOLE_AREA, it costs too much to rank every square at every node. So the
# candidates are a shortlist made at the root, and the eight squares around the last move.
WHOLE_AREA: Final = 40
SHORTLIST: Final = 22
SURROUNDING: Final = 8


class MoveOrdering:
    """Keeps a list of moves for each ply. An entry is a move's priority plus its spot.

    `head` and `tail` are the first and last places of a list. Each list_ method returns the tail.
    """

    def __init__(self, board: Board, params: Params) -> None:
        self.board = board
        self.params = params
        self.geometry = board.geometry
        self.budget = board.budget
        self.priorities: list[Int] = table(PRIORITIES)  # by move pattern
        self.centre_parts: list[Int] = table(CENTRE_PARTS)
        self.arm_parts: list[Int] = table(ARM_PARTS)
        self.around_parts: list[Int] = table(AROUND_PARTS)
        self.listed: list[Int] = array((MAX_PLY + 1) * LIST_SIZE)
        # From side + 1 on, these are the spots that are worth ranking for that side.
        self.candidates: list[Int] = array(CODES + WHOLE_AREA + SURROUNDING)
        self.candidate_count: Int = 0
        self.is_shortlisted: bool = False
        # Every capture lies between these two spots, give or take a row, which shortens the scan.
        self.first_contact: Int = 0
        self.last_contact: Int = 0

    @inline
    def priority_at(self, slot: Int, side: Int) -> Int:
        """How promising a move is, or 0 if it is illegal."""
        cells, geometry = self.board.cells, self.geometry
        return self.priorities[
            self.centre_parts[cells[slot] + side]
            + self.around_parts[
                self.arm_parts[cells[slot - 1] + cells[slot + 1]]
                + self.arm_parts[cells[slot - geometry.span] + cells[slot + geometry.span]]
            ]
        ]

    def choose_candidates(self, side: Int) -> None:
        """Pick a side's candidates at the root, best first, so that later lists sort quickly."""
        budget, geometry = self.budget, self.geometry
        area = geometry.rules.board_area()
        self.is_shortlisted = area > WHOLE_AREA
        count = SHORTLIST if self.is_shortlisted else area
        tail = 0
        for spot in range(geometry.last_spot, geometry.span + 1, -1):
            if geometry.square_by_spot[spot]:
                entry = self.priority_at(spot, side) + spot
                if tail < count:
                    tail += 1
                    self.insert_move(entry, 1, tail)
                elif entry > self.listed[tail]:
                    self.insert_move(entry, 1, tail)
        budget.charge((COST_RANK + COST_CANDIDATE) * area)
        for place in range(1, count + 1):
            self.candidates[side + place] = self.listed[place] & SPOT_MASK
        self.candidate_count = count
        budget.charge(COST_CANDIDATE * count)
        budget.check_work()

    @inline
    def widen_contacts(self, first: Int, last: Int) -> None:
        self.first_contact = min(self.first_contact, first)
        self.last_contact = max(self.last_contact, last)

    @inline
    def list_one(self, spot: Int, head: Int, tail: Int, side: Int) -> Int:
        """Add the hash move or the killer, with no priority, if it is legal and not yet listed."""
        board = self.board
        if 0 < spot <= self.geometry.last_spot:
            if board.is_playable[board.cells[board.base + spot] + side]:
                if not self.is_listed_in(spot, head, tail):
                    self.listed[tail + 1] = spot
                    return tail + 1
        return tail

    @inline
    def list_captures(self, head: Int, most: Int, side: Int) -> Int:
        """List the best captures in order, and narrow the contacts to those that were found."""
        budget, board, geometry = self.budget, self.board, self.geometry
        base = board.base
        start = base + max(self.first_contact - geometry.span, geometry.span + 2)
        stop = base + min(self.last_contact + geometry.span, geometry.last_spot) + 1
        budget.charge(COST_CAPTURE_SCAN * (stop - start))
        self.first_contact = geometry.last_spot
        self.last_contact = 0
        end = head - 1
        for slot in range(start, stop):
            if board.is_full[board.cells[slot] + side]:
                budget.charge(COST_RANK)
                entry = self.priority_at(slot, side)
                if entry >= CAPTURE:
                    self.last_contact = slot - base
                    if end < head:
                        self.first_contact = self.last_contact
                    end += 1
                    self.insert_move(entry + self.last_contact, head, end)
                    end = min(end, head + most - 1)
        return end

    def list_quiets(self, head: Int, side: Int, last_move: Int) -> Int:
        """List the best moves that are not captures. One may appear twice in a row."""
        budget, board = self.budget, self.board
        count = self.candidate_count
        if self.is_shortlisted:
            count = self.add_surrounding(side + count, last_move) - side
        base = board.base
        last_place = head + self.params.most_quiets - 1
        tail = head - 1
        threshold = self.params.least_rank * PRIORITY_UNIT
        for place in range(side + 1, side + count + 1):
            slot = base + self.candidates[place]
            if board.is_playable[board.cells[slot] + side]:
                budget.charge(COST_RANK)
                entry = self.priority_at(slot, side)
                if threshold < entry < CAPTURE:
                    if tail < last_place:
                        tail += 1
                    self.insert_move(entry + (slot - base), head, tail)
                    if tail == last_place:
                        threshold = self.listed[tail]
        budget.charge(COST_CANDIDATE * count + COST_LIST_QUIETS)
        return tail

    @inline
    def add_surrounding(self, end: Int, centre: Int) -> Int:
        span = self.geometry.span
        self.candidates[end + 1] = centre - span - 1
        self.candidates[end + 2] = centre - span
        self.candidates[end + 3] = centre - span + 1
        self.candidates[end + 4] = centre - 1
        self.candidates[end + 5] = centre + 1
        self.candidates[end + 6] = centre + span - 1
        self.candidates[end + 7] = centre + span
        self.candidates[end + 8] = centre + span + 1
        return end + SURROUNDING

    @inline
    def insert_move(self, entry: Int, head: Int, tail: Int) -> None:
        """One step of an insertion sort. Whatever was at the tail is lost."""
        place = tail
        while place > head:
            if self.listed[place - 1] > entry:
                break
            self.listed[place] = self.listed[place - 1]
            place -= 1
        self.listed[place] = entry
        self.budget.charge(COST_INSERT * (tail - place + 2))

    @inline
    def prune_covered(self, head: Int, tail: Int, side: Int) -> None:
        """Drop the full squares that the last move burst. Its cascade already included theirs."""
        board = self.board
        for place in range(head, tail + 1):
            self.budget.charge(COST_COVERED)
            slot = board.base + (self.listed[place] & SPOT_MASK)
            if slot > board.base and board.is_full[board.cells[slot] + side]:
                # The last move's copy of the board is still there, just above this one.
                if board.is_full[board.cells[slot + self.geometry.last_spot] + side] == 0:
                    self.listed[place] = 0

    def next_unlisted(self, after: Int, head: Int, tail: Int, side: Int, quiet_too: bool) -> Int:
        """Step a cursor through the legal moves that are not listed. It starts and ends at 0.

        Full squares come first, as their spots. The others follow, as spots plus PRIORITY_UNIT.
        """
        budget, board, geometry = self.budget, self.board, self.geometry
        cursor = max(after, geometry.span)
        budget.charge(COST_UNLISTED)
        while True:
            cursor += 1
            budget.charge(COST_UNLISTED_SCAN)
            spot = cursor & SPOT_MASK
            wants_full = cursor < PRIORITY_UNIT
            code = board.cells[board.base + spot] + side
            if spot > geometry.last_spot:
                if not (wants_full and quiet_too):
                    return 0
                cursor = PRIORITY_UNIT + geometry.span
            elif board.is_playable[code] and (board.is_full[code] == 1) == wants_full:
                if not self.is_listed_in(spot, head, tail):
                    return cursor

    @inline
    def is_listed_in(self, spot: Int, head: Int, tail: Int) -> bool:
        for place in range(head, tail + 1):
            if (self.listed[place] & SPOT_MASK) == spot:
                return True
        return False
