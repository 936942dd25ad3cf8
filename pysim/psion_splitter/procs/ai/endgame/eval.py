"""The endgame's static evaluation: the squares and the full squares that each side holds."""

from typing import Final

from psion_splitter.procs.ai.bitboard.board import Bitboards
from psion_splitter.procs.ai.costs import COST_EVAL_WORD
from psion_splitter.procs.ai.params import Params
from psion_splitter.procs.subset import Int, Long, inline

FULL_VALUE: Final = 35  # of a full square, on top of its value as a square


class MaterialEval:
    """Counts material on the bitboards. quiescence.py adds what the mover can take next."""

    def __init__(self, bitboards: Bitboards, params: Params) -> None:
        self.bitboards = bitboards
        self.params = params
        self.geometry = bitboards.geometry
        self.budget = bitboards.budget
        self.opponent_squares: Int = 0  # as the last evaluation counted them

    @inline
    def evaluate(self, side: Int, opponent: Int) -> Long:
        """The score for the side to move."""
        bitboards, geometry = self.bitboards, self.geometry
        own_squares = 0
        their_squares = 0
        full_lead = 0
        for index in range(bitboards.top + 1, bitboards.top + geometry.word_count + 1):
            own = bitboards.held[index + side]
            theirs = bitboards.held[index + opponent]
            full = bitboards.full_at(index)
            own_squares += geometry.popcount(own)
            their_squares += geometry.popcount(theirs)
            full_lead += geometry.popcount(own & full) - geometry.popcount(theirs & full)
        self.opponent_squares = their_squares
        self.budget.charge(COST_EVAL_WORD * geometry.word_count)
        material = self.params.square_value * (own_squares - their_squares) + FULL_VALUE * full_lead
        return material + self.params.tempo
