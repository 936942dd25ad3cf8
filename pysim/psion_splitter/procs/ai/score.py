"""A position's score: the sum of the learned values of its blocks of two squares by two."""

from psion_splitter.procs.ai.board import LAYER_SLOTS, Board
from psion_splitter.procs.ai.codes import BLOCKS, CODES, CONTACTS, HALF, TEMPO_BIAS
from psion_splitter.procs.ai.prices import (
    WORK_TO_ADD_ROW,
    WORK_TO_SCORE,
    WORK_TO_SCORE_FOUR,
    WORK_TO_SCORE_ROW,
)
from psion_splitter.procs.ai.tables import FALLING_PARTS, RISING_PARTS, VALUES
from psion_splitter.procs.subset import Int, Long, array, div, inline, narrow, table


class Scorer:
    """The total of all blocks, and of each row of them."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.layout = board.layout
        self.meter = board.meter
        self.total: Long = 0  # packed, as codes.py says
        self.row_totals: list[Long] = array(LAYER_SLOTS)  # by the first slot of the upper row
        self.upper_change: Long = 0  # what the last quiet move does to the blocks above it
        self.lower_change: Long = 0
        self.values: list[Long] = table(VALUES)
        self.stage_in_use: Int = 0
        self.rising_parts: list[Int] = table(RISING_PARTS)
        self.falling_parts: list[Int] = table(FALLING_PARTS)

    def score_afresh(self, stage: Int) -> None:
        """Score the first layer. A change of stage is not counted, as it depends on the past."""
        if stage != self.stage_in_use:
            shift = narrow((stage - self.stage_in_use) * BLOCKS)
            for pair in range(1, 2 * CODES + 1):
                self.falling_parts[pair] += shift
            self.stage_in_use = stage
        self.rescore(0, self.layout.last_spot)

    @inline
    def rescore_cascade(self) -> None:
        board, layout = self.board, self.layout
        self.rescore(board.first_burst - 3 * layout.span, board.last_burst + layout.span)

    @inline
    def rescore(self, above: Int, bottom: Int) -> None:
        """Score the rows that start between two slots, and take the rest from the layer before."""
        meter, layout = self.meter, self.layout
        span = layout.span
        start = self.board.layer + span + 2
        end = self.board.layer + layout.last_spot - span
        total: Long = TEMPO_BIAS * CONTACTS
        while start < end:
            if above < start <= bottom:
                part = self.score_row(start, span)
                meter.work += WORK_TO_SCORE_ROW
            else:
                part = self.row_totals[start - layout.last_spot]
                meter.work += WORK_TO_ADD_ROW
            self.row_totals[start] = part
            total += part
            start += span
        self.total = total

    @inline
    def score_row(self, start: Int, span: Int) -> Long:
        upper = start
        lower = start + span
        last = lower - 3
        row = self.block(upper, upper + 1, lower, lower + 1)
        while upper + 3 < last:
            row += self.two_blocks(upper, lower, 1)
            row += self.two_blocks(upper, lower, 3)
            upper += 4
            lower += 4
            self.meter.work += WORK_TO_SCORE_FOUR
        while upper < last:
            upper += 1
            lower += 1
            row += self.block(upper, upper + 1, lower, lower + 1)
            self.meter.work += WORK_TO_SCORE
        return row

    @inline
    def two_blocks(self, upper: Int, lower: Int, on: Int) -> Long:
        return self.block(upper + on, upper + (on + 1), lower + on, lower + (on + 1)) + self.block(
            upper + (on + 1), upper + (on + 2), lower + (on + 1), lower + (on + 2)
        )

    @inline
    def block(self, a: Int, b: Int, c: Int, d: Int) -> Long:
        """The value of four slots, in the order of reading."""
        cells = self.board.cells
        return self.values[
            self.rising_parts[cells[b] + cells[c]] + self.falling_parts[cells[a] + cells[d]]
        ]

    @inline
    def weigh_change(self, slot: Int, old: Int, new: Int) -> None:
        """Bring the total up to date for a new code on one square, but not yet the board."""
        cells = self.board.cells
        west = cells[slot - 1]
        east = cells[slot + 1]
        self.upper_change = self.change_beside(slot - self.layout.span, west, east, old, new)
        self.lower_change = self.change_beside(slot + self.layout.span, west, east, old, new)
        self.total += self.upper_change + self.lower_change

    @inline
    def change_beside(self, beyond: Int, west: Int, east: Int, old: Int, new: Int) -> Long:
        """A block is worth the same whichever of its diagonals is taken to be the rising one."""
        cells = self.board.cells
        left = self.rising_parts[cells[beyond] + west]
        right = self.rising_parts[cells[beyond] + east]
        far_left = cells[beyond - 1]
        far_right = cells[beyond + 1]
        return (
            self.values[left + self.falling_parts[new + far_left]]
            - self.values[left + self.falling_parts[old + far_left]]
            + self.values[right + self.falling_parts[new + far_right]]
            - self.values[right + self.falling_parts[old + far_right]]
        )

    @inline
    def shift_rows(self, start: Int, upper: Long, lower: Long) -> None:
        """Add to the totals above and below the row of squares that starts at a slot."""
        self.row_totals[start - self.layout.span] += upper
        self.row_totals[start] += lower

    @inline
    def score_for(self, ours: bool) -> Long:
        """The position's worth to a side, if it is that side's move."""
        if self.total >= 0:
            lead = div(self.total, HALF)
        else:
            lead = -div(HALF - 1 - self.total, HALF)
        if ours:
            return lead
        return div(self.total & (HALF - 1), CONTACTS) - TEMPO_BIAS - lead

    @inline
    def has_contact(self) -> bool:
        """Whether either side has a capture. One crowded position in sixteen is missed."""
        return (self.total & (CONTACTS - 1)) != 0
