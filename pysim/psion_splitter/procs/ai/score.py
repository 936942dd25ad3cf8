"""A position's score: the sum of the learned values of its patterns."""

from psion_splitter.procs.ai.board import LAYER_SLOTS, Board
from psion_splitter.procs.ai.codes import CODES, HALF, LOW_BIAS, MAX_TOTAL, WALL, WALL_CROSS
from psion_splitter.procs.ai.meter import Meter
from psion_splitter.procs.ai.prices import WORK_TO_SCORE
from psion_splitter.procs.ai.tables import (
    ARM_PARTS,
    AROUND_PARTS,
    CENTRE_PARTS,
    FALLING_PARTS,
    RISING_PARTS,
    VALUES,
)
from psion_splitter.procs.subset import Int, Long, array, div, inline, narrow, table


class Scorer:
    """Each square's cross, and the total of all patterns."""

    def __init__(self, meter: Meter, board: Board) -> None:
        self.meter = meter
        self.board = board
        self.crosses: list[Int] = array(LAYER_SLOTS)
        self.total: Long = 0  # both scores of the position, packed
        self.values: list[Long] = table(VALUES)
        self.centre_parts: list[Int] = table(CENTRE_PARTS)
        self.arm_parts: list[Int] = table(ARM_PARTS)
        self.around_parts: list[Int] = table(AROUND_PARTS)
        self.rising_parts: list[Int] = table(RISING_PARTS)
        self.falling_parts: list[Int] = table(FALLING_PARTS)

    def project_score(self) -> None:
        """Score the whole layer afresh."""
        board = self.board
        cells = self.board.cells
        below = board.span + 1
        self.total = LOW_BIAS
        slot = board.layer + below
        while slot < board.layer + board.layer_size:
            row_end = slot + board.span - 1
            while True:
                # A square's east and south neighbours serve both its cross and its block.
                rising = cells[slot + 1] * CODES + cells[slot + board.span]
                cross = self.cross_at(slot, rising)
                self.crosses[slot] = cross
                self.total += (
                    self.values[cross]
                    + self.values[
                        self.rising_parts[rising]
                        + self.falling_parts[cells[slot] * CODES + cells[slot + below]]
                    ]
                )
                slot += 1
                if slot == row_end:
                    break
            self.crosses[slot] = WALL_CROSS
            slot += 1
            self.hold_total()
        self.meter.work += narrow(WORK_TO_SCORE * (board.layer_size - board.span))

    @inline
    def cross_at(self, centre: Int, east_south: Int) -> Int:
        cells = self.board.cells
        return (
            self.centre_parts[cells[centre]]
            + self.around_parts[
                self.arm_parts[east_south]
                + self.arm_parts[cells[centre - 1] * CODES + cells[centre - self.board.span]]
            ]
        )

    @inline
    def hold_total(self) -> None:
        if self.total > MAX_TOTAL:
            self.total = MAX_TOTAL - HALF + 1
        elif self.total < -MAX_TOTAL:
            self.total = HALF - 1 - MAX_TOTAL

    @inline
    def change_square(self, changed: Int, new_code: Int) -> None:
        """Set one square, and bring the crosses and the total up to date."""
        board = self.board
        cells = self.board.cells
        was = cells[changed] * CODES
        now = new_code * CODES
        cells[changed] = new_code
        self.recross(changed)
        self.recross(changed - board.span)
        self.recross(changed - 1)
        self.recross(changed + 1)
        self.recross(changed + board.span)
        if changed > board.span + 1:  # nothing lies beyond the first layer's first corner
            self.reblock(changed - board.span, changed - 1, changed - board.span - 1, was, now)
        self.reblock(changed - board.span, changed + 1, changed - board.span + 1, was, now)
        self.reblock(changed + board.span, changed - 1, changed + board.span - 1, was, now)
        self.reblock(changed + board.span, changed + 1, changed + board.span + 1, was, now)
        self.hold_total()

    @inline
    def put_back(
        self, centre: Int, code: Int, north: Int, west: Int, middle: Int, east: Int, south: Int
    ) -> None:
        """Undo change_square, given the square's old code and its five old crosses."""
        board = self.board
        board.cells[centre] = code
        self.crosses[centre - board.span] = north
        self.crosses[centre - 1] = west
        self.crosses[centre] = middle
        self.crosses[centre + 1] = east
        self.crosses[centre + board.span] = south

    @inline
    def recross(self, at: Int) -> None:
        cells = self.board.cells
        if cells[at] != WALL:
            new = self.cross_at(at, cells[at + 1] * CODES + cells[at + self.board.span])
            self.total += self.values[new] - self.values[self.crosses[at]]
            self.crosses[at] = new

    @inline
    def reblock(self, upright: Int, beside: Int, opposite: Int, old: Int, new: Int) -> None:
        """A block is worth the same whichever of its diagonals is taken to be the rising one."""
        cells = self.board.cells
        row = self.rising_parts[cells[upright] * CODES + cells[beside]]
        far = cells[opposite]
        self.total += (
            self.values[row + self.falling_parts[new + far]]
            - self.values[row + self.falling_parts[old + far]]
        )

    @inline
    def score_for(self, ours: bool) -> Long:
        """The position's worth to a side, if it is that side's move."""
        if not ours:
            return (self.total & (HALF - 1)) - LOW_BIAS
        if self.total >= 0:
            return div(self.total, HALF)
        return -div(HALF - 1 - self.total, HALF)
