"""The plan for one move: which of THINK's steps apply, and how its work is shared among them."""

from typing import Final

from psion_splitter.procs.ai.budget import Budget
from psion_splitter.procs.ai.levels import Levels
from psion_splitter.procs.ai.midgame.race import Race
from psion_splitter.procs.ai.scores import SMALL_AREA
from psion_splitter.procs.subset import Int, Long, div, inline, wide

# A win in 2 must leave the reply no safe square, so its cascades must reach nearly the whole board.
# They hardly ever do while the board holds over this many marbles fewer than `endless_marbles`.
NO_ESCAPE_MARBLES: Final = 12
FEW_MARBLES: Final = 8  # against no more than these, the proof of a win in 2 is short
# The look for a win in 2 may take these percentages of the cap.
SEEK_PERCENT: Final = 50
LOPSIDED_SEEK_PERCENT: Final = 90
MOST_FOR_PROOF: Final = 45000000  # for a full proof of a win in 2; under half the top level's cap

VERIFY_RESERVE: Final = 1500  # per square, kept back to check the move for a loss in 1
FULL_VERIFY_SHARE: Final = 4  # one part in this many is kept back to check for a loss in 2

# These are per square. A search is not begun with less work left than it needs to list its moves.
LEAST_FOR_MIDGAME: Final = 150
LEAST_FOR_ENDGAME: Final = 550
FIRST_ITERATION: Final = 500  # enough to evaluate every move, which even the opening may spend


class Plan:
    """It is made afresh for each move, from the table of levels and the position."""

    def __init__(self, levels: Levels, budget: Budget, race: Race) -> None:
        self.levels = levels
        self.rules = levels.rules
        self.budget = budget
        self.race = race
        self.hard_limit: Long = 0  # the work that no step may pass
        self.soft_limit: Long = 0  # the work at which the search stops
        self.reserve: Long = 0  # the work kept back from the search, to verify its move
        self.in_endgame: bool = False
        self.verifies: bool = False  # the level uses the prover, and only two players have marbles
        self.verifies_all: bool = False  # and the board is so small that it can check every move
        self.is_exhaustive: bool = False  # and the level proves fully

    @inline
    def make_plan(self, level: Int, is_duel: bool) -> None:
        levels = self.levels
        self.hard_limit = self.budget.work_limit
        self.soft_limit = min(levels.search_work(level), self.hard_limit)
        # The endgame's evaluation does not count marbles, so it cannot race to a target.
        self.in_endgame = (
            levels.uses_endgame[level] != 0 and self.has_reached_endgame() and not self.race.is_race
        )
        self.verifies = levels.uses_prover[level] != 0 and is_duel
        self.verifies_all = self.verifies and self.rules.board_area() <= SMALL_AREA
        self.is_exhaustive = self.verifies_all and levels.proves_fully[level] != 0
        self.reserve = 0
        if self.verifies:
            wanted = wide(VERIFY_RESERVE) * self.rules.board_area()
            self.reserve = min(wanted, div(self.hard_limit, 8))

    @inline
    def has_reached_endgame(self) -> bool:
        return self.levels.crowding() >= self.levels.params.endgame_crowding

    @inline
    def may_pass_cap(self, level: Int) -> bool:
        """Whether the proof of a win in 2 may run to its end, which it cannot on a short clock."""
        return self.is_exhaustive and self.hard_limit == self.levels.level_cap(level)

    @inline
    def make_room_after_proof(self) -> None:
        """Leave the search at least half of its work, however long the proof took."""
        work = self.budget.work
        self.hard_limit = max(self.hard_limit, work + div(self.hard_limit, 2))
        self.soft_limit = max(self.soft_limit, work + div(self.soft_limit, 2))

    @inline
    def percent_to_seek(self, level: Int) -> Int:
        """The share of the cap that the look for a win in 2 may take."""
        rules, levels = self.rules, self.levels
        if self.race.is_race:
            return SEEK_PERCENT
        played = rules.marbles_played()
        if played + NO_ESCAPE_MARBLES < levels.endless_marbles():
            return 0
        if levels.proves_fully[level]:
            return SEEK_PERCENT
        theirs = played - rules.score[rules.turn]
        if rules.board_area() > SMALL_AREA:
            return SEEK_PERCENT if theirs <= FEW_MARBLES else 0  # more would outrun the budget
        few = max(FEW_MARBLES, div(played, 3))
        if not self.has_reached_endgame():
            return SEEK_PERCENT if theirs <= few else 0
        # When one side has nearly everything, cascades are long and a search has little to add.
        return LOPSIDED_SEEK_PERCENT if min(theirs, played - theirs) <= few else SEEK_PERCENT

    @inline
    def can_afford_search(self) -> bool:
        least = LEAST_FOR_ENDGAME if self.in_endgame else LEAST_FOR_MIDGAME
        left = self.hard_limit - self.reserve - self.budget.work
        return left >= wide(least) * self.rules.board_area()

    @inline
    def fund_search(self) -> None:
        """Settle the soft limit, and let the search run up to it."""
        budget = self.budget
        cap = self.hard_limit
        wanted = self.soft_limit
        if self.is_exhaustive:
            wanted = min(wanted, cap - div(max(cap - budget.work, 0), FULL_VERIFY_SHARE))
        least = budget.work + wide(FIRST_ITERATION) * self.rules.board_area()
        self.soft_limit = min(max(wanted, least), cap - self.reserve)
        self.allow_up_to(self.soft_limit)

    @inline
    def restore_reserve(self, level: Int) -> None:
        """On a short clock, the search's last step can use up the reserve, so borrow it back."""
        wanted = min(self.budget.work + self.reserve, self.levels.move_cap(level))
        self.hard_limit = max(self.hard_limit, wanted)

    @inline
    def allow_up_to(self, total: Long) -> None:
        self.budget.allow_work(self.hard_limit, total)
