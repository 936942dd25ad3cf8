"""The board as words of bits, so that one sum serves many squares.

A square counts its marbles in two bits, from where it needs four more: so an empty edge counts 1,
an empty corner 2, and any full square 3. OPL has no XOR, so the low bit of a sum is the sum less
twice its carry. A square that bursts has carried 4 out, so an edge gets 1 back and a corner 2.
"""

from typing import Final

from psion_splitter.procs.ai.codes import MAX_PLY
from psion_splitter.procs.ai.layout import MAX_WORDS, Layout
from psion_splitter.procs.ai.meter import Meter
from psion_splitter.procs.ai.prices import WORK_TO_COUNT_WORD, WORK_TO_PACK, WORK_TO_STASH
from psion_splitter.procs.subset import Int, Long, array, inline, narrow

# A cascade is played on a copy of the words, called a tier. Tiers lie end to end, up to two for a
# ply. Those from SPARE_TIERS on are for the stash.
SPARE_TIERS: Final = (2 * MAX_PLY + 4) * MAX_WORDS
TIER_WORDS: Final = SPARE_TIERS + 24 * MAX_WORDS
# A side is what to add to a word's place to find the squares that it holds.
US: Final = 0
THEM: Final = TIER_WORDS


class Planes:
    """A copy of the game, for two sides, that the ending and the prover play on."""

    def __init__(self, layout: Layout, meter: Meter) -> None:
        self.layout = layout
        self.rules = layout.rules
        self.meter = meter
        self.tier: Int = 0  # a word plus this is its place
        self.lows: list[Long] = array(TIER_WORDS)
        self.highs: list[Long] = array(TIER_WORDS)
        self.held: list[Long] = array(2 * TIER_WORDS)
        self.live: list[Long] = array(MAX_WORDS)  # by word: all but those whose time ran out

    def load_planes(self) -> None:
        """Copy the game into the first tier, with the player to move as our side."""
        layout, meter = self.layout, self.meter
        self.tier = 0
        for word in range(1, layout.word_count + 1):
            self.lows[word] = 0
            self.highs[word] = 0
            self.held[word + US] = 0
            self.held[word + THEM] = 0
            self.live[word] = layout.all_squares[word]
        for spot in range(layout.span + 2, layout.last_spot + 1):
            square = layout.square_by_spot[spot]
            if square:
                self.pack_square(square, layout.word_by_spot[spot], layout.bit_by_spot[spot])
        meter.work += narrow(WORK_TO_PACK * layout.last_spot)
        meter.check_work()

    @inline
    def pack_square(self, square: Int, word: Int, bit: Long) -> None:
        rules = self.rules
        count = rules.marbles[square] + 4 - rules.limit[square]
        if count & 1:
            self.lows[word] += bit
        if count & 2:
            self.highs[word] += bit
        holder = rules.owner[square]
        if holder == rules.turn:
            self.held[word + US] += bit
        elif holder:
            self.held[word + THEM] += bit
            if rules.is_out[holder]:
                self.live[word] -= bit

    @inline
    def full_at(self, place: Int) -> Long:
        return self.lows[place] & self.highs[place]

    @inline
    def open_to(self, side: Int, word: Int) -> Long:
        return self.layout.all_squares[word] - self.held[self.tier + word + THEM - side]

    @inline
    def drop_marble(self, place: Int, bit: Long, side: Int) -> None:
        """Play on a square that is not full. `lift_marble` undoes it."""
        if self.lows[place] & bit:
            self.lows[place] -= bit
            self.highs[place] += bit
        else:
            self.lows[place] += bit
        self.held[place + side] |= bit

    @inline
    def lift_marble(self, place: Int, bit: Long, side: Int, holding: Long) -> None:
        if self.lows[place] & bit:
            self.lows[place] -= bit
        else:
            self.lows[place] += bit
            self.highs[place] -= bit
        self.held[place + side] = holding

    @inline
    def is_wiped_out(self, side: Int) -> bool:
        for word in range(1, self.layout.word_count + 1):
            if self.held[self.tier + word + side] & self.live[word]:
                return False
        return True

    @inline
    def live_squares(self, side: Int) -> Int:
        squares = 0
        for word in range(1, self.layout.word_count + 1):
            squares += self.layout.count_bits(self.held[self.tier + word + side] & self.live[word])
        return squares

    @inline
    def majority(self, a: Long, b: Long, c: Long) -> Long:
        """The carry from adding three bits."""
        return a & b | (a | b) & c

    @inline
    def occupied(self, word: Int, low: Long, high: Long) -> Long:
        return low & self.layout.not_edges[word] | high & self.layout.not_corners[word]

    @inline
    def store_word(
        self, place: Int, word: Int, low: Long, high: Long, prey: Long, rival: Int
    ) -> None:
        self.lows[place] = low
        self.highs[place] = high
        self.held[place + rival] = prey
        self.held[place + THEM - rival] = self.occupied(word, low, high) - prey

    def copy_tier(self, source: Int, target: Int) -> None:
        for word in range(1, self.layout.word_count + 1):
            self.lows[target + word] = self.lows[source + word]
            self.highs[target + word] = self.highs[source + word]
            self.held[target + word + US] = self.held[source + word + US]
            self.held[target + word + THEM] = self.held[source + word + THEM]
        self.meter.work += narrow(WORK_TO_STASH * self.layout.word_count)

    def marbles_of(self, side: Int) -> Int:
        layout = self.layout
        marbles = 0
        for word in range(1, layout.word_count + 1):
            own = self.held[self.tier + word + side]
            low = own & self.lows[self.tier + word]
            high = own & self.highs[self.tier + word] & layout.not_corners[word]
            marbles += layout.count_bits(low) + 2 * layout.count_bits(high)
            marbles -= layout.count_bits(own & layout.edges[word])
        self.meter.work += narrow(WORK_TO_COUNT_WORD * layout.word_count)
        return marbles
