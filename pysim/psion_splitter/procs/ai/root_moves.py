"""The root moves: the list that THINK chooses from, which the searches and the verifier sort."""

from typing import Final

from psion_splitter.procs.ai.costs import (
    COST_ADD_ROOT_MOVE,
    COST_CLASSIFY,
    COST_PROMOTE,
    COST_ROOT_MOVE,
    COST_ROOT_SCAN,
)
from psion_splitter.procs.ai.geometry import SPOTS
from psion_splitter.procs.ai.midgame.ordering import CAPTURE, MoveOrdering
from psion_splitter.procs.ai.midgame.patterns import WALL
from psion_splitter.procs.ai.proof.win_in_one import WinInOne
from psion_splitter.procs.ai.rng import Rng
from psion_splitter.procs.ai.scores import SURE_WIN, WIN
from psion_splitter.procs.rules import MAX_AREA
from psion_splitter.procs.subset import Int, Long, array, inline

# The types of root move, in the order in which they are first listed.
TYPE_CAPTURE: Final = 1  # a full square beside a full one of the other side
TYPE_QUIET: Final = 2
TYPE_BURST: Final = 3  # any other full square
TYPE_COVERED: Final = 4  # a burst whose cascade is part of another move's

SORTED_MOVES: Final = 24  # only this many are kept in order, since sorting them all is slow


class RootMoves:
    """Whenever THINK is stopped, the first of these is the move to play."""

    def __init__(self, ordering: MoveOrdering, win_in_one: WinInOne, rng: Rng) -> None:
        self.ordering = ordering
        self.win_in_one = win_in_one
        self.rng = rng
        self.budget = ordering.budget
        self.board = ordering.board
        self.geometry = ordering.geometry
        self.move_list: list[Int] = array(MAX_AREA)  # spots, best first
        self.list_length: Int = 0
        # The next three are by spot. Any score but the best may be only an upper bound.
        self.move_scores: list[Long] = array(SPOTS)
        # A bonus is added to the move's score. It starts as noise, which varies the games.
        self.move_bonus: list[Int] = array(SPOTS)
        self.move_types: list[Int] = array(SPOTS)  # 0 if the spot is not a legal move
        self.fallback: Int = 0  # the spot that move ordering ranks first; 0 if there is none
        self.depth_reached: Int = 0  # in plies, by the last iteration that was finished

    @inline
    def best_spot(self) -> Int:
        return self.move_list[1]

    @inline
    def best_score(self) -> Long:
        return self.move_scores[self.move_list[1]]

    @inline
    def is_decided(self) -> bool:
        """Whether a deeper search could not change the choice."""
        return self.list_length == 1 or abs(self.best_score()) > SURE_WIN

    def classify_moves(self) -> None:
        """Give each legal move its type, and find the fallback move."""
        geometry, board = self.geometry, self.board
        self.fallback = 0
        highest = 0
        for spot in range(geometry.span + 2, geometry.last_spot + 1):
            self.move_types[spot] = 0
            if board.cells[spot] < WALL and spot != self.win_in_one.barred_spot:
                priority = self.ordering.priority_at(spot, 0)
                if priority > highest:
                    highest = priority
                    self.fallback = spot
                if priority >= CAPTURE:
                    self.move_types[spot] = TYPE_CAPTURE
                elif board.is_full[board.cells[spot]]:
                    self.move_types[spot] = TYPE_BURST
                else:
                    self.move_types[spot] = TYPE_QUIET
        self.budget.charge(COST_CLASSIFY * geometry.last_spot)

    def keep_only(self, spot: Int, score: Long) -> None:
        self.list_length = 1
        self.move_list[1] = spot
        self.move_scores[spot] = score

    def list_moves(self, noise: Int, quiet_sight: Int, burst_sight: Int) -> None:
        """List the legal moves. A sight is the percentage of them that is noticed."""
        self.list_length = 0
        for move_type in range(TYPE_CAPTURE, TYPE_COVERED + 1):
            sight = quiet_sight if move_type == TYPE_QUIET else burst_sight
            self.add_moves(move_type, noise, sight)
            self.budget.check_work()
        if self.list_length == 0:
            self.keep_only(self.fallback, -WIN)

    @inline
    def add_moves(self, wanted: Int, noise: Int, sight: Int) -> None:
        budget, geometry = self.budget, self.geometry
        before = self.list_length
        for spot in range(geometry.span + 2, geometry.last_spot + 1):
            if self.move_types[spot] == wanted:
                if wanted != TYPE_QUIET and wanted != TYPE_COVERED and self.is_covered(spot):
                    self.move_types[spot] = TYPE_COVERED
                elif sight == 100 or self.rng.random_below(100) < sight:
                    self.list_length += 1
                    self.move_list[self.list_length] = spot
                    self.move_scores[spot] = -WIN
                    self.move_bonus[spot] = self.rng.random_below(noise + 1)
        budget.charge(COST_ROOT_SCAN * geometry.last_spot)
        budget.charge(COST_ADD_ROOT_MOVE * (self.list_length - before))

    @inline
    def is_covered(self, spot: Int) -> bool:
        """Whether the look for a win in 1 found this burst's cascade to be part of another's."""
        geometry, uncovered = self.geometry, self.win_in_one.uncovered
        if geometry.word_count > 2:
            return False  # on a large board, that look rules moves out without playing them
        return (uncovered[geometry.word_by_spot[spot]] & geometry.bit_by_spot[spot]) == 0

    @inline
    def promote(self, start: Int, score: Long) -> None:
        """Move the one at `start` up the list, past those that scored less than this."""
        budget = self.budget
        rising = self.move_list[start]
        at = start
        budget.charge(COST_ROOT_MOVE)
        if at > SORTED_MOVES:
            if self.move_scores[self.move_list[SORTED_MOVES]] >= score:
                return
            self.move_list[at] = self.move_list[SORTED_MOVES]
            at = SORTED_MOVES
        while at > 1:
            if self.move_scores[self.move_list[at - 1]] >= score:
                break
            self.move_list[at] = self.move_list[at - 1]
            at -= 1
            budget.charge(COST_PROMOTE)
        self.move_list[at] = rising
