"""The endgame's move ordering: the stages in which moves are tried, each as a bitboard."""

from typing import Final

from psion_splitter.procs.ai.bitboard.surge import Surges
from psion_splitter.procs.ai.costs import (
    COST_CLAIM_CHAIN,
    COST_CLAIM_WORD,
    COST_GENERATE,
    COST_PICKER_STAGE,
)
from psion_splitter.procs.ai.geometry import MAX_WORDS
from psion_splitter.procs.ai.scores import MAX_PLY
from psion_splitter.procs.subset import Int, Long, array, inline

HASH_MOVE: Final = 0  # or the killer, if the table has no move
CAPTURES: Final = 1  # full squares beside a full square of the opponent
CHAINS: Final = 2  # full squares beside any full square
LONE_BURSTS: Final = 3  # full squares beside any square of the opponent
SAFE_FILLS: Final = 4  # quiet moves that make a square full, away from the opponent's full squares
OTHER_BURSTS: Final = 5  # the remaining full squares, such as the untried links of a chain
SAFE_QUIETS: Final = 6  # other quiet moves away from the opponent's full squares
REMAINING: Final = 7


class MovePicker:
    """Keeps the moves that each ply has left to try, as masks at the ply's `base` plus the word.

    The moves on one chain lead to much the same position. So the search tries only a few of them
    early, and *claims* the whole chain, which leaves its other squares to the OTHER_BURSTS stage.
    """

    def __init__(self, surges: Surges) -> None:
        self.surges = surges
        self.bitboards = surges.bitboards
        self.geometry = surges.geometry
        self.budget = surges.budget
        self.untried: list[Long] = array((MAX_PLY + 1) * MAX_WORDS)
        # These are the untried full squares that no chain has claimed.
        self.unclaimed: list[Long] = array((MAX_PLY + 1) * MAX_WORDS)
        # These squares are beside a full square of the opponent. The CAPTURES stage finds them.
        self.attacked: list[Long] = array((MAX_PLY + 1) * MAX_WORDS)

    @inline
    def generate_moves(self, base: Int, side: Int) -> None:
        bitboards, geometry = self.bitboards, self.geometry
        for word in range(1, geometry.word_count + 1):
            legal = bitboards.legal_moves(side, word)
            self.untried[base + word] = legal
            self.unclaimed[base + word] = legal & bitboards.full_at(bitboards.top + word)
        self.budget.charge(COST_GENERATE * geometry.word_count)

    @inline
    def mark_tried(self, at: Int, bit: Long) -> None:
        self.untried[at] -= bit
        self.unclaimed[at] &= self.untried[at]

    @inline
    def stage_moves(self, stage: Int, word: Int, top: Int, at: Int, opponent: Int) -> Long:
        """A stage's moves in one word. Neighbours in other bands are ignored, for speed."""
        geometry, bitboards = self.geometry, self.bitboards
        twin = geometry.twins[word]
        self.budget.charge(COST_PICKER_STAGE)
        if stage == CAPTURES:
            threats = bitboards.full_at(top + twin) & bitboards.held[top + twin + opponent]
            self.attacked[at] = geometry.neighbours(twin, threats)
            return self.unclaimed[at] & self.attacked[at]
        if stage == CHAINS:
            return self.unclaimed[at] & geometry.neighbours(twin, bitboards.full_at(top + twin))
        if stage == LONE_BURSTS:
            return self.unclaimed[at] & geometry.neighbours(
                twin, bitboards.held[top + twin + opponent]
            )
        if stage == OTHER_BURSTS:
            return self.untried[at] & bitboards.full_at(top + word)
        if stage == REMAINING:
            return self.untried[at]
        safe = self.untried[at] & (-1 - (self.attacked[at] | bitboards.full_at(top + word)))
        return safe if stage == SAFE_QUIETS else safe & bitboards.highs[top + word]

    @inline
    def claim_chain(self, word: Int, bit: Long, base: Int) -> bool:
        """Trace a square's chain, and claim the mover's links. True if it has more than one."""
        surges = self.surges
        twin = self.geometry.twins[word]
        surges.trace_chain(word, bit)
        surges.chain_links &= self.unclaimed[base + word]
        surges.twin_links &= self.unclaimed[base + twin]
        self.unclaimed[base + word] -= surges.chain_links
        self.unclaimed[base + twin] -= surges.twin_links
        self.budget.charge(COST_CLAIM_CHAIN)
        return surges.chain_links != bit or surges.twin_links != 0

    @inline
    def claim_surge(self, base: Int) -> None:
        """After a shared cascade in bands, claim all that it burst, as its chain may go on."""
        words = self.geometry.word_count
        if words > 2:
            for word in range(1, words + 1):
                self.unclaimed[base + word] &= -1 - self.surges.surging[word + 2]
            self.budget.charge(COST_CLAIM_WORD * words)

    @inline
    def sample_links(self, word: Int, links: Long) -> Long:
        """After a shared cascade, pick one link that the move's marble bursts, and one other."""
        bursting = links & self.bitboards.full_at(self.bitboards.top + word)
        settled = links - bursting
        return bursting & -bursting | settled & -settled
