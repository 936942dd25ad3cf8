"""Where each square lies in the AI's two copies of the board. It changes only with the size.

The search knows a square by its spot. Spots run along the board's shorter side, and each row of
them starts with one wall.

The ending and the prover know it by a bit in a word. The board is cut into bands of whole rows,
and a band has two words: one for each colour of a chessboard, so that a square's neighbours are
all in words of the other. A board of up to 54 squares is one band.
"""

from typing import Final

from psion_splitter.procs.ai.codes import HALF_WORD, WORD_BITS
from psion_splitter.procs.ai.tables import BIT_COUNTS, BITS
from psion_splitter.procs.rules import SQUARES, STRIDE, Rules
from psion_splitter.procs.subset import Int, Long, array, div, inline, narrow, table

MAX_WORDS: Final = 14
SPOTS: Final = SQUARES + 3  # with the wall under the last row


class Layout:
    """Squares, spots and bits, each by the others."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.laid_out: Int = 0  # the board's last square
        self.span: Int = 0  # from one row of spots to the next
        self.last_spot: Int = 0  # the first is two more than the span
        self.square_by_spot: list[Int] = array(SPOTS)  # 0 for a wall
        self.spot_by_square: list[Int] = array(SQUARES)
        self.word_by_spot: list[Int] = array(SPOTS)
        self.bit_by_spot: list[Long] = array(SPOTS)
        self.spot_by_bit: list[Int] = array((MAX_WORDS + 1) * WORD_BITS)
        self.bits: list[Long] = table(BITS)
        self.bit_counts: list[Int] = table(BIT_COUNTS)
        self.word_count: Int = 0
        self.row_step: Long = 0  # a bit times this is the one in the row below
        self.band_step: Long = 0  # the same, from a band's first row to its last
        # By word. A square has one neighbour at its own bit, and may have one at the next.
        self.twins: list[Int] = array(MAX_WORDS)  # the band's other word
        self.all_squares: list[Long] = array(MAX_WORDS)
        self.reach_left: list[Long] = array(MAX_WORDS)
        self.reach_right: list[Long] = array(MAX_WORDS)
        self.reach_down: list[Long] = array(MAX_WORDS)  # within the band
        self.edges: list[Long] = array(MAX_WORDS)
        self.corners: list[Long] = array(MAX_WORDS)
        self.not_edges: list[Long] = array(MAX_WORDS)
        self.not_corners: list[Long] = array(MAX_WORDS)

    def map_squares(self) -> None:
        """Its work is not counted, or the AI's move would depend on what it was asked before."""
        rules = self.rules
        width = rules.board_width
        height = rules.board_height
        if self.laid_out == rules.square_at(width, height):
            return
        self.laid_out = rules.square_at(width, height)
        self.span = min(width, height) + 1
        self.last_spot = (width + 1) * (height + 1)
        for spot in range(1, self.last_spot + self.span + 2):
            self.square_by_spot[spot] = 0
        if self.bands_for(width, height) <= self.bands_for(height, width):
            self.deal_bits(width, height, 1, STRIDE)
        else:
            self.deal_bits(height, width, STRIDE, 1)

    def bands_for(self, across: Int, down: Int) -> Int:
        rows = div(WORD_BITS, div(across + 1, 2))
        return div(down + rows - 1, rows)

    def deal_bits(self, across: Int, down: Int, along: Int, onward: Int) -> None:
        """The last two are the steps between squares, in a row and from one row to the next."""
        lanes = div(across + 1, 2)
        last_start = (div(WORD_BITS, lanes) - 1) * lanes
        self.row_step = self.bits[lanes + 1]
        self.band_step = self.bits[last_start + 1]
        self.word_count = 0
        start = last_start
        for y in range(down):
            start += lanes
            if start > last_start:
                start = 0
                self.open_word(self.word_count + 2)
                self.open_word(self.word_count)
            for x in range(across):
                word = self.word_count - ((x + y) & 1)
                place = start + div(x, 2) + 1
                bit = self.bits[place]
                self.name_square(STRIDE + 1 + x * along + y * onward, word, place, bit)
                if x & 1:
                    if x + 1 < across:
                        self.reach_right[word] += bit
                elif x:
                    self.reach_left[word] += bit
                if start < last_start and y + 1 < down:
                    self.reach_down[word] += bit
        for word in range(1, self.word_count + 1):
            self.not_edges[word] = self.all_squares[word] - self.edges[word]
            self.not_corners[word] = self.all_squares[word] - self.corners[word]

    def open_word(self, twin: Int) -> None:
        self.word_count += 1
        word = self.word_count
        self.twins[word] = twin
        self.all_squares[word] = 0
        self.reach_left[word] = 0
        self.reach_right[word] = 0
        self.reach_down[word] = 0
        self.edges[word] = 0
        self.corners[word] = 0

    @inline
    def name_square(self, square: Int, word: Int, place: Int, bit: Long) -> None:
        rules = self.rules
        row = rules.row_of(square)
        column = square - row * STRIDE
        if rules.board_width <= rules.board_height:
            spot = row * self.span + column + 1
        else:
            spot = column * self.span + row + 1
        self.square_by_spot[spot] = square
        self.spot_by_square[square] = spot
        self.word_by_spot[spot] = word
        self.bit_by_spot[spot] = bit
        self.spot_by_bit[word * WORD_BITS + place] = spot
        self.all_squares[word] += bit
        if rules.limit[square] == 3:
            self.edges[word] += bit
        elif rules.limit[square] == 2:
            self.corners[word] += bit

    @inline
    def count_bits(self, mask: Long) -> Int:
        return (
            self.bit_counts[narrow(mask & (HALF_WORD - 1)) + 1]
            + self.bit_counts[narrow(div(mask, HALF_WORD)) + 1]
        )

    @inline
    def spot_at(self, word: Int, bit: Long) -> Int:
        return self.spot_by_bit[word * WORD_BITS + 1 + self.count_bits(bit - 1)]

    @inline
    def beside(self, word: Int, mask: Long) -> Long:
        """The squares of a word's twin that touch these. It may set bits that are no square."""
        return (
            mask
            | self.sideways(word, mask)
            | div(mask, self.row_step)
            | (mask & self.reach_down[word]) * self.row_step
        )

    @inline
    def sideways(self, word: Int, mask: Long) -> Long:
        return div(mask & self.reach_left[word], 2) + (mask & self.reach_right[word]) * 2
