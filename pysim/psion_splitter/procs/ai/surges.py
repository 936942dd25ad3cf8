"""A surge is as much of a cascade as happens before any square bursts twice.

Its squares can be found without changing the board, in any order.
"""

from psion_splitter.procs.ai.layout import MAX_WORDS
from psion_splitter.procs.ai.planes import Planes
from psion_splitter.procs.ai.prices import (
    WORK_TO_ADD_WORD,
    WORK_TO_CLEAR,
    WORK_TO_FLOOD,
    WORK_TO_KEEP_WORD,
    WORK_TO_LINK,
    WORK_TO_SPILL,
)
from psion_splitter.procs.subset import Int, Long, array, div, inline, narrow


class Surges:
    """Traces chains and surges on the top tier of the planes."""

    def __init__(self, planes: Planes) -> None:
        self.planes = planes
        self.layout = planes.layout
        self.meter = planes.meter
        self.surging: list[Long] = array(MAX_WORDS + 4)  # by word plus 2, between empty bands
        self.near_links: Long = 0  # of the last chain traced, in its first square's word
        self.far_links: Long = 0  # and in the twin

    @inline
    def trace_chain(self, word: Int, bit: Long) -> None:
        """Find the full squares that a full square touches, and so on, within its band."""
        planes, layout = self.planes, self.layout
        twin = layout.twins[word]
        full = planes.full_at(planes.tier + word)
        far_full = planes.full_at(planes.tier + twin)
        near = bit
        far: Long = 0
        while True:
            self.meter.work += WORK_TO_LINK
            grown = far_full & layout.beside(word, near)
            if grown == far:
                break
            far = grown
            self.meter.work += WORK_TO_LINK
            grown = full & layout.beside(twin, far)
            if grown == near:
                break
            near = grown
        self.near_links = near
        self.far_links = far

    @inline
    def trace_surge(self, word: Int, bit: Long) -> None:
        """Find the squares that burst in a full square's first surge."""
        layout = self.layout
        for each in range(3, layout.word_count + 5):
            self.surging[each] = 0
        self.meter.work += narrow(WORK_TO_CLEAR * layout.word_count)
        self.surging[word + 2] = bit
        if layout.word_count == 2:
            self.flood_band(word, 3 - word, 0, 0, 0, 0)
        else:
            band = word - 1 + (word & 1)
            self.flood_bands(band, layout.bits[band])

    @inline
    def flood_bands(self, start: Int, bands: Long) -> None:
        """Flood these bands, and each one that they spill into, until none does."""
        layout, meter = self.layout, self.meter
        word = start
        waiting = bands
        unspilt = bands
        while waiting:
            if waiting & layout.bits[word]:
                meter.work += WORK_TO_SPILL
                waiting -= layout.bits[word]
                before = self.surging[word + 2]
                far_before = self.surging[word + 3]
                above = self.from_above(word + 1)
                below = self.from_below(word + 1)
                far_above = self.from_above(word)
                far_below = self.from_below(word)
                if before | far_before | self.ignites(word, above | below, far_above | far_below):
                    self.flood_band(word, word + 1, above, below, far_above, far_below)
                    if unspilt & layout.bits[word]:
                        unspilt -= layout.bits[word]
                        before = 0
                        far_before = 0
                    fresh = self.surging[word + 2] - before | self.surging[word + 3] - far_before
                    if word > 1 and fresh & (layout.row_step - 1):
                        waiting |= layout.bits[word - 2]
                    if word + 1 < layout.word_count and fresh >= layout.band_step:
                        waiting |= layout.bits[word + 2]
            word = word + 2 if word + 1 < layout.word_count else 1

    @inline
    def ignites(self, word: Int, spilt: Long, far_spilt: Long) -> Long:
        """The full squares of a band that get a marble from another."""
        planes = self.planes
        place = planes.tier + word
        return spilt & planes.full_at(place) | far_spilt & planes.full_at(place + 1)

    def surge_together(self) -> None:
        """Find the squares that burst once all those marked as surging do."""
        self.flood_bands(1, div(self.layout.bits[self.layout.word_count + 1] - 1, 3))

    @inline
    def reached_in(self, word: Int) -> Long:
        """The squares of a word that touch a surging one. It may set bits that are no square."""
        twin = self.layout.twins[word]
        return (
            self.layout.beside(twin, self.surging[twin + 2])
            | self.from_above(twin)
            | self.from_below(twin)
        )

    @inline
    def from_above(self, twin: Int) -> Long:
        """The marbles that a word gets from the last row of the band before."""
        return div(self.surging[twin], self.layout.band_step)

    @inline
    def from_below(self, twin: Int) -> Long:
        return (self.surging[twin + 4] & (self.layout.row_step - 1)) * self.layout.band_step

    @inline
    def flood_band(
        self, word: Int, twin: Int, above: Long, below: Long, far_above: Long, far_below: Long
    ) -> None:
        planes, meter = self.planes, self.meter
        low = planes.lows[planes.tier + word]
        high = planes.highs[planes.tier + word]
        far_low = planes.lows[planes.tier + twin]
        far_high = planes.highs[planes.tier + twin]
        near = self.surging[word + 2]
        far_seeds = self.surging[twin + 2]
        far: Long = -1
        while True:
            meter.work += WORK_TO_FLOOD
            grown = far_seeds | self.overflow(word, near, far_low, far_high, far_above, far_below)
            if grown == far:
                break
            far = grown
            meter.work += WORK_TO_FLOOD
            grown = near | self.overflow(twin, far, low, high, above, below)
            if grown == near:
                break
            near = grown
        self.surging[word + 2] = near
        self.surging[twin + 2] = far

    @inline
    def overflow(
        self, sender: Int, sent: Long, low: Long, high: Long, above: Long, below: Long
    ) -> Long:
        """The squares that burst when their neighbours in one word do."""
        planes, layout = self.planes, self.layout
        second = layout.sideways(sender, sent)
        third = div(sent, layout.row_step) + below
        fourth = (sent & layout.reach_down[sender]) * layout.row_step + above
        carry = planes.majority(low, sent, second)
        more = planes.majority(low + sent + second - carry - carry, third, fourth)
        return planes.majority(high, carry, more)

    def burst_surge(self, after: Int, source: Int, rival: Int) -> Long:
        """Play the traced surge into a tier, without the marble that starts it.

        The result is what burst in the source's word. With no full neighbour, it cannot itself.
        """
        planes, layout, meter = self.planes, self.layout, self.meter
        result: Long = 0
        for word in range(1, layout.word_count + 1):
            twin = layout.twins[word]
            sent = self.surging[twin + 2]
            third = self.from_below(twin)
            fourth = self.from_above(twin)
            low = planes.lows[planes.tier + word]
            high = planes.highs[planes.tier + word]
            prey = planes.held[planes.tier + word + rival]
            meter.work += WORK_TO_KEEP_WORD
            if sent | third | fourth:
                meter.work += WORK_TO_ADD_WORD
                first = sent & layout.all_squares[word]
                second = layout.sideways(twin, sent)
                third += div(sent, layout.row_step)
                fourth += (sent & layout.reach_down[twin]) * layout.row_step
                prey -= prey & (first | second | third | fourth)
                carry = planes.majority(low, first, second)
                low += first + second - carry - carry
                more = planes.majority(low, third, fourth)
                low += third + fourth - more - more
                wave = planes.majority(high, carry, more)
                kept = low & wave & layout.edges[word]
                low += (wave & layout.edges[word]) - kept - kept
                high += carry + more + kept - wave - (wave & layout.not_corners[word])
                if word == source:
                    result = wave
            planes.store_word(after + word, word, low, high, prey, rival)
        planes.tier = after
        return result
