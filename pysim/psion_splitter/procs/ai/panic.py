"""A move for when the clock has all but run out."""

from typing import Final

from psion_splitter.procs.ai.rng import Rng
from psion_splitter.procs.rules import SQUARES, STRIDE, Rules
from psion_splitter.procs.subset import Int, Long, inline

MOST_SKIPPED: Final = 6  # after skipping this many exposed squares, it takes any legal one
OPEN_CROWDING: Final = 100  # from here on, any cascade may run over the whole board
MANY_MARBLES: Final = 100  # before that, one hardly ever takes so many marbles
MANY_SHELTERED: Final = 3  # or so many sheltered squares


class Panic:
    """Chooses on the game's own board, since there is no time even to copy it."""

    def __init__(self, rules: Rules, rng: Rng) -> None:
        self.rules = rules
        self.rng = rng

    def may_have_win(self, crowding: Long) -> bool:
        """A quick guess at whether a win in 1 is worth the time of a look."""
        rules = self.rules
        if crowding >= OPEN_CROWDING or 0 < rules.target_score <= rules.marbles_played() + 1:
            return True
        if rules.marbles_played() - rules.score[rules.turn] >= MANY_MARBLES:
            return False
        sheltered = 0
        for square in range(STRIDE + 1, rules.square_at(rules.board_width, rules.board_height) + 1):
            holder = rules.owner[square]
            if holder:
                if holder != rules.turn and not rules.is_out[holder] and self.is_sheltered(square):
                    sheltered += 1
                    if sheltered == MANY_SHELTERED:
                        return False
        return True

    @inline
    def is_sheltered(self, square: Int) -> bool:
        """Whether every neighbour needs at least three more marbles to burst."""
        if self.is_nearly_full(square - STRIDE) or self.is_nearly_full(square - 1):
            return False
        return not (self.is_nearly_full(square + 1) or self.is_nearly_full(square + STRIDE))

    @inline
    def is_nearly_full(self, neighbour: Int) -> bool:
        return 0 < self.rules.limit[neighbour] - self.rules.marbles[neighbour] < 3

    def panic_move(self) -> Int:
        """The first legal square after a random one that is not exposed to capture."""
        rules, rng = self.rules, self.rng
        square = rules.square_at(rng.random_below(rules.board_width) + 1, 1)
        square += rng.random_below(rules.board_height) * STRIDE
        skipped = 0
        while True:
            if rules.limit[square] and (
                rules.owner[square] == 0 or rules.owner[square] == rules.turn
            ):
                if skipped == MOST_SKIPPED or not self.is_exposed(square):
                    return square
                skipped += 1
            square = 1 if square == SQUARES else square + 1

    def is_exposed(self, square: Int) -> bool:
        """Whether another player has a full square beside this one."""
        if self.is_threat(square - STRIDE) or self.is_threat(square - 1):
            return True
        return self.is_threat(square + 1) or self.is_threat(square + STRIDE)

    @inline
    def is_threat(self, neighbour: Int) -> bool:
        rules = self.rules
        return rules.hits_to_max(neighbour) == 1 and rules.owner[neighbour] != rules.turn
