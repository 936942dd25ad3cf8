"""The kinds of move that the ending tries in turn, as masks of the planes."""

from typing import Final

from psion_splitter.procs.ai.codes import MAX_PLY
from psion_splitter.procs.ai.layout import MAX_WORDS
from psion_splitter.procs.ai.prices import WORK_TO_GROUP, WORK_TO_MARK, WORK_TO_SHARE
from psion_splitter.procs.ai.surges import Surges
from psion_splitter.procs.subset import Int, Long, array, inline, narrow, table

FAVOURITE: Final = 0  # the move that was best before
CAPTURES: Final = 1  # full squares beside a full one of the other side
CHAINS: Final = 2  # or beside any full one
LONE_BURSTS: Final = 3  # or beside anything of the other side's
FILLS: Final = 4  # moves that make a square full, out of the other side's reach
COVERED: Final = 5  # full squares for which others have stood
IDLE: Final = 6  # other moves out of reach
REST: Final = 7
# By kind, the parts of a ply that its moves lose.
KIND_CUTS: Final = (0, 9, 2, 4, 20, 6, 25)


class Kinds:
    """What is left to try. A ply's masks are at its `base` plus the word."""

    def __init__(self, surges: Surges) -> None:
        self.surges = surges
        self.planes = surges.planes
        self.layout = surges.layout
        self.meter = surges.meter
        self.kind_cuts: list[Int] = table(KIND_CUTS)
        self.untried: list[Long] = array((MAX_PLY + 1) * MAX_WORDS)
        self.unshared: list[Long] = array((MAX_PLY + 1) * MAX_WORDS)  # full, in no chain so far
        self.menaced: list[Long] = array((MAX_PLY + 1) * MAX_WORDS)

    @inline
    def mark_moves(self, base: Int, side: Int) -> None:
        planes, layout = self.planes, self.layout
        for word in range(1, layout.word_count + 1):
            legal = planes.open_to(side, word)
            self.untried[base + word] = legal
            self.unshared[base + word] = legal & planes.full_at(planes.tier + word)
        self.meter.work += narrow(WORK_TO_MARK * layout.word_count)

    @inline
    def mark_tried(self, at: Int, bit: Long) -> None:
        self.untried[at] -= bit
        self.unshared[at] &= self.untried[at]

    @inline
    def moves_of_kind(self, kind: Int, word: Int, tier: Int, at: Int, rival: Int) -> Long:
        """Captures must be asked for first. Neighbours in other bands are overlooked."""
        layout, planes = self.layout, self.planes
        twin = layout.twins[word]
        self.meter.work += WORK_TO_GROUP
        if kind == CAPTURES:
            threats = planes.full_at(tier + twin) & planes.held[tier + twin + rival]
            self.menaced[at] = layout.beside(twin, threats)
            return self.unshared[at] & self.menaced[at]
        if kind == CHAINS:
            return self.unshared[at] & layout.beside(twin, planes.full_at(tier + twin))
        if kind == LONE_BURSTS:
            return self.unshared[at] & layout.beside(twin, planes.held[tier + twin + rival])
        if kind == COVERED:
            return self.untried[at] & planes.full_at(tier + word)
        if kind == REST:
            return self.untried[at]
        safe = self.untried[at] & (-1 - (self.menaced[at] | planes.full_at(tier + word)))
        return safe if kind == IDLE else safe & planes.highs[tier + word]  # FILLS

    @inline
    def claim_chain(self, word: Int, bit: Long, base: Int) -> bool:
        """Trace a square's chain, and keep the links that may be played. True if there are more."""
        surges = self.surges
        twin = self.layout.twins[word]
        surges.trace_chain(word, bit)
        surges.near_links &= self.unshared[base + word]
        surges.far_links &= self.unshared[base + twin]
        self.unshared[base + word] -= surges.near_links
        self.unshared[base + twin] -= surges.far_links
        self.meter.work += WORK_TO_SHARE
        return surges.near_links != bit or surges.far_links != 0

    @inline
    def stand_ins(self, word: Int, links: Long) -> Long:
        """After a shared cascade, one link where the marble sets off more, and one where not."""
        lively = links & self.planes.full_at(self.planes.tier + word)
        settled = links - lively
        return lively & -lively | settled & -settled
