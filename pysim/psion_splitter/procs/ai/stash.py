"""The shared cascades of the chains on the game's board, kept from one pass to the next."""

from typing import Final

from psion_splitter.procs.ai.cascades import Cascades
from psion_splitter.procs.ai.layout import SPOTS
from psion_splitter.procs.ai.planes import SPARE_TIERS, THEM, TIER_WORDS
from psion_splitter.procs.ai.prices import WORK_TO_LINK, WORK_TO_OPEN, WORK_TO_WIPE
from psion_splitter.procs.rules import MAX_AREA
from psion_splitter.procs.subset import Int, Long, array, inline, narrow

NO_CHAIN: Final = -1


class Stash:
    """Chains are numbered from 1 as they are met."""

    def __init__(self, cascades: Cascades) -> None:
        self.cascades = cascades
        self.surges = cascades.surges
        self.planes = cascades.planes
        self.layout = cascades.layout
        self.meter = cascades.meter
        self.chain_by_spot: list[Int] = array(SPOTS)  # 0 if it is yet to be traced
        self.chain_count: Int = 0
        self.settled_seen: list[Int] = array(MAX_AREA)  # by chain, in this pass

    def empty_stash(self) -> None:
        layout = self.layout
        self.chain_count = 0
        for spot in range(1, layout.last_spot + 1):
            self.chain_by_spot[spot] = 0
        self.meter.work += narrow(WORK_TO_WIPE * layout.last_spot)

    @inline
    def begin_pass(self) -> None:
        for chain in range(1, self.chain_count + 1):
            self.settled_seen[chain] = 0

    def share_cascade(self, spot: Int) -> Int:
        """If a full square is in a chain, put its shared cascade on top.

        If the marble then sets off nothing more, the result is how many such links came before.
        """
        layout, planes = self.layout, self.planes
        word = layout.word_by_spot[spot]
        bit = layout.bit_by_spot[spot]
        self.meter.work += WORK_TO_OPEN
        chain = self.chain_by_spot[spot]
        if chain == 0:
            chain = self.stash_chain(spot)
        elif chain != NO_CHAIN:
            planes.tier = layout.word_count
            planes.copy_tier(self.tier_of(chain), planes.tier)
        if chain == NO_CHAIN or planes.full_at(planes.tier + word) & bit:
            return 0
        self.settled_seen[chain] += 1
        return self.settled_seen[chain] - 1

    def stash_chain(self, spot: Int) -> Int:
        """Number a new chain, and play its shared cascade; or give NO_CHAIN."""
        layout, planes, surges = self.layout, self.planes, self.surges
        word = layout.word_by_spot[spot]
        bit = layout.bit_by_spot[spot]
        self.meter.work += WORK_TO_OPEN
        surges.trace_chain(word, bit)
        if surges.far_links == 0 or self.tier_of(self.chain_count + 2) > TIER_WORDS:
            self.chain_by_spot[spot] = NO_CHAIN
            return NO_CHAIN
        self.chain_count += 1
        self.settled_seen[self.chain_count] = 0
        self.number_links(word, surges.near_links)
        self.number_links(layout.twins[word], surges.far_links)
        self.cascades.set_off(word, bit, THEM, True)
        planes.copy_tier(planes.tier, self.tier_of(self.chain_count))
        return self.chain_count

    @inline
    def number_links(self, word: Int, links: Long) -> None:
        left = links
        while left:
            self.chain_by_spot[self.layout.spot_at(word, left & -left)] = self.chain_count
            left &= left - 1
            self.meter.work += WORK_TO_LINK

    @inline
    def tier_of(self, chain: Int) -> Int:
        return SPARE_TIERS + (chain - 1) * self.layout.word_count
