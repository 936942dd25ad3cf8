"""The ending's score: what each side holds, and the most that the mover could take next."""

from typing import Final

from psion_splitter.procs.ai.codes import WIN
from psion_splitter.procs.ai.layout import MAX_WORDS
from psion_splitter.procs.ai.manner import FULL_WORTH, Manner
from psion_splitter.procs.ai.planes import THEM, US
from psion_splitter.procs.ai.prices import (
    WORK_TO_HAUL,
    WORK_TO_POUNCE,
    WORK_TO_RECKON,
    WORK_TO_SPOIL,
    WORK_TO_SUSPECT,
)
from psion_splitter.procs.ai.surges import Surges
from psion_splitter.procs.subset import Int, Long, array, inline, narrow

FEW_SQUARES: Final = 6  # a full square with no full neighbour matters only against so few


class Reckoner:
    """Counts squares on the planes."""

    def __init__(self, surges: Surges, manner: Manner) -> None:
        self.manner = manner
        self.surges = surges
        self.planes = surges.planes
        self.layout = surges.layout
        self.meter = surges.meter
        self.rival_squares: Int = 0  # as last counted
        self.sources: list[Long] = array(MAX_WORDS)  # full squares whose surges are yet to trace
        # For each side, where its best surge last began.
        self.source_words: list[Int] = array(2)
        self.source_bits: list[Long] = array(2)

    @inline
    def forget_sources(self) -> None:
        for turn in range(1, 3):
            self.source_words[turn] = 1
            self.source_bits[turn] = 0

    @inline
    def lead_of(self, side: Int, rival: Int) -> Long:
        """For the side to move."""
        planes, layout = self.planes, self.layout
        own_squares = 0
        squares = 0
        fulls = 0
        for place in range(planes.tier + 1, planes.tier + layout.word_count + 1):
            own = planes.held[place + side]
            other = planes.held[place + rival]
            full = planes.full_at(place)
            own_squares += layout.count_bits(own)
            squares += layout.count_bits(other)
            fulls += layout.count_bits(own & full) - layout.count_bits(other & full)
        self.rival_squares = squares
        self.meter.work += narrow(WORK_TO_RECKON * layout.word_count)
        lead = self.manner.square_worth * (own_squares - squares) + FULL_WORTH * fulls
        return lead + self.manner.tempo

    def pounce(self, ply: Int, standing: Long, ceiling: Long, prey: Int) -> Long:
        """The mover's lead, and its best surge. The prey is the other side's squares."""
        meter, layout, planes, surges = self.meter, self.layout, self.planes, self.surges
        turn = (ply & 1) + 1
        side = US if ply & 1 else THEM
        tier = planes.tier
        words = layout.word_count
        for each in range(1, words + 1):
            full = planes.full_at(tier + each) & planes.held[tier + each + side]
            if prey > FEW_SQUARES:
                twin = layout.twins[each]
                full &= layout.beside(twin, planes.full_at(tier + twin))
            self.sources[each] = full
        meter.work += narrow(WORK_TO_SUSPECT * words) + WORK_TO_POUNCE
        best = standing
        word = self.source_words[turn]
        bit = self.source_bits[turn] & self.sources[word]
        while not meter.stopped:
            if bit == 0:
                word = 1
                while word < words and self.sources[word] == 0:
                    word += 1
                bit = self.sources[word] & -self.sources[word]
                if bit == 0:
                    break
            surges.trace_surge(word, bit)
            taken = self.take_spoils(tier, tier + THEM - side, words)
            if taken < 0:
                return WIN - ply
            score = standing + narrow(self.manner.spoils_worth * taken)
            if score > best:
                best = score
                self.source_words[turn] = word
                self.source_bits[turn] = bit
                if best >= ceiling:
                    break
            bit = 0
            if meter.work >= meter.next_check:
                meter.check_work()
        return best

    @inline
    def take_spoils(self, tier: Int, rivals: Int, words: Int) -> Int:
        """The full squares that the traced surge captures, or -1 if it leaves the rival nothing."""
        planes, layout, surges = self.planes, self.layout, self.surges
        taken = 0
        is_spared = False
        for word in range(1, words + 1):
            # A square that bursts in this surge has a smaller one of its own.
            burst = surges.surging[word + 2]
            self.sources[word] &= -1 - burst
            prey = planes.held[rivals + word]
            taken += layout.count_bits(burst & prey & planes.full_at(tier + word))
            if not is_spared:
                is_spared = (prey & surges.reached_in(word)) != prey
                self.meter.work += WORK_TO_SPOIL
        self.meter.work += narrow(WORK_TO_HAUL * words)
        return taken if is_spared else -1
