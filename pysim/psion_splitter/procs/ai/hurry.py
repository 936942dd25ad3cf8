"""A move for when the clock has all but run out."""

from typing import Final

from psion_splitter.procs.ai.dice import Dice
from psion_splitter.procs.rules import SQUARES, STRIDE, Rules
from psion_splitter.procs.subset import Int, inline

MOST_REFUSALS: Final = 6  # exposed squares that such a hurried move passes over


class Hurry:
    """Chooses on the game's own board, with no search."""

    def __init__(self, rules: Rules, dice: Dice) -> None:
        self.rules = rules
        self.dice = dice

    def any_move(self) -> Int:
        """A legal square, for when there is no time even to copy the board."""
        rules, dice = self.rules, self.dice
        square = rules.square_at(dice.random_below(rules.board_width) + 1, 1)
        square += dice.random_below(rules.board_height) * STRIDE
        refusals = 0
        while True:
            if rules.limit[square] and (
                rules.owner[square] == 0 or rules.owner[square] == rules.turn
            ):
                if refusals == MOST_REFUSALS or not self.is_exposed(square):
                    return square
                refusals += 1
            square = 1 if square == SQUARES else square + 1

    def is_exposed(self, square: Int) -> bool:
        """Whether another player has a full square beside this one."""
        if self.is_threat(square - STRIDE) or self.is_threat(square - 1):
            return True
        return self.is_threat(square + 1) or self.is_threat(square + STRIDE)

    @inline
    def is_threat(self, beside: Int) -> bool:
        rules = self.rules
        return rules.hits_to_max(beside) == 1 and rules.owner[beside] != rules.turn
