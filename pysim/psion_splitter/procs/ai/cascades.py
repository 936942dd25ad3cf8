"""Cascades on the planes."""

from psion_splitter.procs.ai.planes import THEM
from psion_splitter.procs.ai.prices import WORK_TO_SET_OFF, WORK_TO_START_BANDS, WORK_TO_WAVE
from psion_splitter.procs.ai.surges import Surges
from psion_splitter.procs.subset import Int, Long, div, inline


class Cascades:
    """A cascade is played in a new tier, and gives True if it takes the rival's last marble.

    A *chain* is full squares that touch, whoever holds them. A `shared` cascade bursts a chain of
    two or more without the added marble. A move on any of its squares is then that, and one marble.
    """

    def __init__(self, surges: Surges) -> None:
        self.surges = surges
        self.planes = surges.planes
        self.layout = surges.layout
        self.meter = surges.meter

    @inline
    def set_off(self, word: Int, bit: Long, rival: Int, shared: bool) -> bool:
        if self.layout.word_count > 2:
            return self.set_off_in_bands(word, bit, rival, shared)
        return self.set_off_in_one(word, bit, rival, shared)

    @inline
    def set_off_in_one(self, word: Int, bit: Long, rival: Int, shared: bool) -> bool:
        """Wave by wave. Each bursts one colour, and the next the other.

        The sums are written out for each colour, as only locals are quick enough.
        """
        planes, layout, meter = self.planes, self.layout, self.meter
        twin = 3 - word
        near = planes.tier + word
        far = planes.tier + twin
        owed: Long = 0
        if shared:
            # It gives a marble too many. An inner square borrows 4 for that, and must not burst.
            owed = bit & layout.not_edges[word] & layout.not_corners[word]
            low = planes.lows[near] - (bit & layout.edges[word])
            high = planes.highs[near] - bit + owed
        else:
            low = planes.lows[near] - (bit & layout.not_edges[word])
            high = planes.highs[near] - (bit & layout.not_corners[word])
        prey = planes.held[near + rival]
        # In the first wave, no square gets more than one marble.
        first = layout.beside(word, bit) & layout.all_squares[twin]
        carry = planes.lows[far] & first
        wave = planes.highs[far] & carry
        far_low = planes.lows[far] + first - carry - carry + (wave & layout.edges[twin])
        far_high = planes.highs[far] + carry - wave - (wave & layout.not_corners[twin])
        far_prey = planes.held[far + rival]
        far_prey -= far_prey & first
        while wave:
            meter.work += WORK_TO_WAVE
            first = wave & layout.all_squares[word]
            second = layout.sideways(twin, wave)
            third = div(wave, layout.row_step)
            fourth = (wave & layout.reach_down[twin]) * layout.row_step
            prey -= prey & (first | second | third | fourth)
            carry = planes.majority(low, first, second)
            low += first + second - carry - carry
            more = planes.majority(low, third, fourth)
            low += third + fourth - more - more
            wave = planes.majority(high, carry, more)
            if wave == 0:
                high += carry + more
                break
            kept = low & wave & layout.edges[word]
            low += (wave & layout.edges[word]) - kept - kept
            high += carry + more + kept - wave - (wave & layout.not_corners[word])
            wave -= owed
            owed = 0

            meter.work += WORK_TO_WAVE
            first = wave & layout.all_squares[twin]
            second = layout.sideways(word, wave)
            third = div(wave, layout.row_step)
            fourth = (wave & layout.reach_down[word]) * layout.row_step
            far_prey -= far_prey & (first | second | third | fourth)
            if (prey | far_prey) == 0:
                break
            carry = planes.majority(far_low, first, second)
            far_low += first + second - carry - carry
            more = planes.majority(far_low, third, fourth)
            far_low += third + fourth - more - more
            wave = planes.majority(far_high, carry, more)
            kept = far_low & wave & layout.edges[twin]
            far_low += (wave & layout.edges[twin]) - kept - kept
            far_high += carry + more + kept - wave - (wave & layout.not_corners[twin])
        meter.work += WORK_TO_SET_OFF
        planes.tier += 2
        planes.store_word(near + 2, word, low, high, prey, rival)
        planes.store_word(far + 2, twin, far_low, far_high, far_prey, rival)
        return (prey & planes.live[word] | far_prey & planes.live[twin]) == 0

    def set_off_in_bands(self, word: Int, bit: Long, rival: Int, shared: bool) -> bool:
        """Surge by surge, as each can then be followed within one band at a time."""
        planes, layout, meter, surges = self.planes, self.layout, self.meter, self.surges
        after = planes.tier + layout.word_count
        place = after + word
        meter.work += WORK_TO_START_BANDS
        while True:
            surges.trace_surge(word, bit)
            is_lone = (surges.burst_surge(after, word, rival) & bit) == 0
            if planes.is_wiped_out(rival):
                return True
            if is_lone:
                planes.lows[place] -= bit & layout.not_edges[word]
                planes.highs[place] -= bit & layout.not_corners[word]
                planes.held[place + THEM - rival] -= bit
                return False
            if meter.work >= meter.next_check:
                meter.check_work()
            if shared or meter.stopped:
                return False
            if (planes.full_at(place) & bit) == 0:
                planes.drop_marble(place, bit, THEM - rival)
                return False
