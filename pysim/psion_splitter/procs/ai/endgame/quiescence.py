"""The endgame's quiescence: the mover stands pat, or gains what its best surge would capture.

It is one ply deep, and traces surges without playing them, so it needs no copy of the board.
"""

from typing import Final

from psion_splitter.procs.ai.bitboard.board import THEM, US
from psion_splitter.procs.ai.bitboard.surge import Surges
from psion_splitter.procs.ai.costs import (
    COST_QUIESCE,
    COST_SURGE_CAPTURES,
    COST_SURGE_GAIN,
    COST_SURGE_REACH,
    COST_SURGE_SOURCES,
)
from psion_splitter.procs.ai.geometry import MAX_WORDS
from psion_splitter.procs.ai.params import Params
from psion_splitter.procs.ai.scores import WIN
from psion_splitter.procs.subset import Int, Long, array, inline, narrow

# A full square with no full neighbour captures no full square. It is tried only if the opponent
# has no more squares than this, when it might win.
FEW_SQUARES: Final = 6


class Quiescence:
    """Scores the leaves of the endgame's search."""

    def __init__(self, surges: Surges, params: Params) -> None:
        self.surges = surges
        self.params = params
        self.bitboards = surges.bitboards
        self.geometry = surges.geometry
        self.budget = surges.budget
        self.sources: list[Long] = array(MAX_WORDS)  # full squares whose surges are yet to be tried
        # For each side, this is the square where its best surge last began. It is tried first.
        self.killer_words: list[Int] = array(2)
        self.killer_bits: list[Long] = array(2)

    @inline
    def forget_killers(self) -> None:
        for mover in range(1, 3):
            self.killer_words[mover] = 1
            self.killer_bits[mover] = 0

    def quiesce(self, ply: Int, stand_pat: Long, beta: Long, opponent_squares: Int) -> Long:
        """The score for the side to move."""
        budget, geometry, bitboards = self.budget, self.geometry, self.bitboards
        mover = (ply & 1) + 1
        side = US if ply & 1 else THEM
        top = bitboards.top
        words = geometry.word_count
        for each in range(1, words + 1):
            full = bitboards.full_at(top + each) & bitboards.held[top + each + side]
            if opponent_squares > FEW_SQUARES:
                twin = geometry.twins[each]
                full &= geometry.neighbours(twin, bitboards.full_at(top + twin))
            self.sources[each] = full
        budget.charge(COST_SURGE_SOURCES * words + COST_QUIESCE)
        best = stand_pat
        word = self.killer_words[mover]
        bit = self.killer_bits[mover] & self.sources[word]
        while not budget.stopped:
            if bit == 0:
                word = 1
                while word < words and self.sources[word] == 0:
                    word += 1
                bit = self.sources[word] & -self.sources[word]
                if bit == 0:
                    break
            self.surges.trace_surge(word, bit)
            captured = self.count_captures(top, top + THEM - side, words)
            if captured < 0:
                return WIN - ply
            score = stand_pat + narrow(self.params.capture_value * captured)
            if score > best:
                best = score
                self.killer_words[mover] = word
                self.killer_bits[mover] = bit
                if best >= beta:
                    break
            bit = 0
            budget.check_if_due()
        return best

    @inline
    def count_captures(self, top: Int, their_top: Int, words: Int) -> Int:
        """The opponent's full squares that the traced surge takes, or -1 if it takes everything."""
        bitboards, geometry, surges = self.bitboards, self.geometry, self.surges
        count = 0
        survives = False
        for word in range(1, words + 1):
            burst = surges.surging[word + 2]
            theirs = bitboards.held[their_top + word]
            if burst:
                # A square that bursts in this surge need not be tried, since its own is no larger.
                self.sources[word] &= -1 - burst
                count += geometry.popcount(burst & theirs & bitboards.full_at(top + word))
                self.budget.charge(COST_SURGE_CAPTURES)
            if not survives:
                survives = (theirs & surges.reached_in(word)) != theirs
                self.budget.charge(COST_SURGE_REACH)
        self.budget.charge(COST_SURGE_GAIN * words)
        return count if survives else -1
