"""The search's own board, and its score: the sum of the learned values of its patterns."""

from typing import Final

from psion_splitter.procs.codes import CODES, HALF, LOW_BIAS, MAX_TOTAL, WALL, WALL_CROSS
from psion_splitter.procs.history import History
from psion_splitter.procs.rules import MAX_HEIGHT, STRIDE
from psion_splitter.procs.subset import Int, Long, array, div, inline, narrow, table
from psion_splitter.procs.tables import (
    ARM_PARTS,
    AROUND_PARTS,
    CENTRE_PARTS,
    FALLING_PARTS,
    RISING_PARTS,
    VALUES,
)

MAX_PLY: Final = 16
# A cascade is played on a copy of the board, called a frame. Frames lie end to end, each
# sharing its top wall with the one before, and each row ends in one wall square.
# A slot is a place in the arrays; a spot is a place within a frame.
FRAME_SLOTS: Final = (MAX_PLY + 1) * (MAX_HEIGHT + 1) * STRIDE + 2 * STRIDE

# Work is counted in cost units. Each WORK_TO is a step's price in the emulator, rounded up.
WORK_TO_SCORE: Final = 70  # a slot


class Scoring(History):
    """A board for two sides, with each square's cross and the total of all patterns."""

    def __init__(self) -> None:
        super().__init__()
        self.cells: list[Int] = array(FRAME_SLOTS)
        self.crosses: list[Int] = array(FRAME_SLOTS)
        self.frame: Int = 0  # a spot plus this is a slot
        self.frame_size: Int = 0
        self.span: Int = 0  # from one row to the next
        self.total: Long = 0  # both scores of the position, packed
        self.values: list[Long] = table(VALUES)
        self.centre_parts: list[Int] = table(CENTRE_PARTS)
        self.arm_parts: list[Int] = table(ARM_PARTS)
        self.around_parts: list[Int] = table(AROUND_PARTS)
        self.rising_parts: list[Int] = table(RISING_PARTS)
        self.falling_parts: list[Int] = table(FALLING_PARTS)
        self.work: Long = 0

    def project_score(self) -> None:
        """Score the whole frame afresh."""
        below = self.span + 1
        self.total = LOW_BIAS
        slot = self.frame + below
        while slot < self.frame + self.frame_size:
            row_end = slot + self.span - 1
            while True:
                # A square's east and south neighbours serve both its cross and its block.
                rising = self.cells[slot + 1] * CODES + self.cells[slot + self.span]
                cross = self.cross_at(slot, rising)
                self.crosses[slot] = cross
                self.total += (
                    self.values[cross]
                    + self.values[
                        self.rising_parts[rising]
                        + self.falling_parts[self.cells[slot] * CODES + self.cells[slot + below]]
                    ]
                )
                slot += 1
                if slot == row_end:
                    break
            self.crosses[slot] = WALL_CROSS
            slot += 1
            self.hold_total()
        self.work += narrow(WORK_TO_SCORE * (self.frame_size - self.span))

    @inline
    def cross_at(self, centre: Int, east_south: Int) -> Int:
        return (
            self.centre_parts[self.cells[centre]]
            + self.around_parts[
                self.arm_parts[east_south]
                + self.arm_parts[self.cells[centre - 1] * CODES + self.cells[centre - self.span]]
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
        was = self.cells[changed] * CODES
        now = new_code * CODES
        self.cells[changed] = new_code
        self.recross(changed)
        self.recross(changed - self.span)
        self.recross(changed - 1)
        self.recross(changed + 1)
        self.recross(changed + self.span)
        if changed > self.span + 1:  # nothing lies beyond the first frame's first corner
            self.reblock(changed - self.span, changed - 1, changed - self.span - 1, was, now)
        self.reblock(changed - self.span, changed + 1, changed - self.span + 1, was, now)
        self.reblock(changed + self.span, changed - 1, changed + self.span - 1, was, now)
        self.reblock(changed + self.span, changed + 1, changed + self.span + 1, was, now)
        self.hold_total()

    @inline
    def recross(self, at: Int) -> None:
        if self.cells[at] != WALL:
            new = self.cross_at(at, self.cells[at + 1] * CODES + self.cells[at + self.span])
            self.total += self.values[new] - self.values[self.crosses[at]]
            self.crosses[at] = new

    @inline
    def reblock(self, upright: Int, beside: Int, opposite: Int, old: Int, new: Int) -> None:
        """A block is worth the same whichever of its diagonals is taken to be the rising one."""
        row = self.rising_parts[self.cells[upright] * CODES + self.cells[beside]]
        far = self.cells[opposite]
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
