"""The table of levels, and how much work a level may spend on a move."""

from typing import Final

from psion_splitter.procs.ai.midgame.patterns import STAGE_PERCENT, STAGES
from psion_splitter.procs.ai.params import Params
from psion_splitter.procs.ai.scores import SMALL_AREA
from psion_splitter.procs.subset import Int, Long, div, inline, narrow, table, wide

MAX_LEVEL: Final = 7
LEVEL_NAMES: Final = "1 Beginner,2 Casual,3 Keen,4 Strong,5 Expert,6 Master,7 Champion"

BUDGET_UNIT: Final = 10000
# The table of levels. The fields of Levels say what each line means.
# fmt: off
#                          1   2   3    4    5     6     7
BUDGETS: Final =         ( 8,  8, 12,  30, 190, 1200, 9500)
DEPTHS: Final =          ( 0,  0, 16,  16,  16,   16,   16)
QUIET_SIGHTS: Final =    (30, 65, 85, 100, 100,  100,  100)
BURST_SIGHTS: Final =    ( 7, 40, 85, 100, 100,  100,  100)
NOISES: Final =          (30, 30,  8,   2,   2,    2,    2)
USES_ENDGAME: Final =    ( 0,  0,  0,   1,   1,    1,    1)
USES_PROVER: Final =     ( 0,  0,  0,   1,   1,    1,    1)
SEEKS_WINS: Final =      ( 0,  0,  0,   0,   1,    1,    1)
PROVES_FULLY: Final =    ( 0,  0,  0,   0,   0,    1,    1)
# fmt: on
LEAST_NOISE: Final = 2
FIRST_FULL_LEVEL: Final = 4  # the lowest that overlooks no move
# The more opponents move between two turns, and the smaller the board, the less a deeper search can
# foresee. On up to so many squares, more work than that level's wins hardly any more games.
LEVEL_5_AREA_FOR_THREE: Final = 16
LEVEL_5_AREA_FOR_FOUR: Final = 36
LEVEL_6_AREA_FOR_FOUR: Final = 64

# No move passes its level's cap. The caps leave room for the step that is under way when the
# budget runs out, and for the app's ShouldStop.
WORK_CAP: Final = 1900000  # for the levels whose budget is less than this
LARGE_WORK_CAP: Final = 3900000  # the same on a board larger than SMALL_AREA
CAP_MARGIN: Final = 400  # per square: on a large board, that last step needs more room
# Up to INSTANT_LEVEL, on a board no larger than 6x6, a move should seem instant.
INSTANT_LEVEL: Final = 2
DEFAULT_AREA: Final = 36
INSTANT_CAP: Final = 85000

# A move gets a percentage of the budget, its *share*, which peaks late in the game. A game on a
# large board is decided by its last few cascades, so those get more than the budget.
LARGE_PEAK: Final = 200
# Cascades run less far on a long, thin board, so its game lasts longer: by this many percent for
# each time that its width goes into its length, after the first.
STRETCH_PERCENT: Final = 4

# These estimate a level's mean cost, which New game shows as a time.
MEAN_SHARE: Final = 47
SMALL_MELEE_MEAN_SHARE: Final = 29
SETUP_PER_SQUARE: Final = 450
INSTANT_PER_SQUARE: Final = 340
INSTANT_PER_SIGHT: Final = 8


class Levels:
    """What each level does and may spend."""

    def __init__(self, params: Params) -> None:
        self.params = params
        self.rules = params.rules
        self.budgets: list[Int] = table(BUDGETS)  # for a late move on 6x6, in BUDGET_UNITs
        self.depths: list[Int] = table(DEPTHS)  # the midgame's greatest depth, in plies
        # A weak level overlooks moves. It notices these percentages of its quiet moves and bursts.
        self.quiet_sights: list[Int] = table(QUIET_SIGHTS)
        self.burst_sights: list[Int] = table(BURST_SIGHTS)
        self.noises: list[Int] = table(NOISES)  # the largest random bonus of a root move
        self.uses_endgame: list[Int] = table(USES_ENDGAME)  # or else the midgame search throughout
        self.uses_prover: list[Int] = table(USES_PROVER)  # to verify the search's move
        # It looks for a win in 2 before it searches, and may spend up to its cap on proofs after.
        self.seeks_wins: list[Int] = table(SEEKS_WINS)
        # On a small board, it finishes the look for a win in 2, and checks for a loss in 2.
        self.proves_fully: list[Int] = table(PROVES_FULLY)

    def likely_work(self, asked_level: Int, players: Int, width: Int, height: Int) -> Long:
        """Roughly the cost of the level's mean move in such a game."""
        area = wide(width) * height
        level = self.useful_level(asked_level, players, area)
        if level <= INSTANT_LEVEL:
            return area * (INSTANT_PER_SQUARE + INSTANT_PER_SIGHT * wide(self.quiet_sights[level]))
        share = SMALL_MELEE_MEAN_SHARE if players > 2 and area <= SMALL_AREA else MEAN_SHARE
        return div(self.budget_on(level, area), 100) * share + area * SETUP_PER_SQUARE

    def longest_work(self, asked_level: Int, players: Int, width: Int, height: Int) -> Long:
        """Roughly the cost of its longest move."""
        area = wide(width) * height
        level = self.useful_level(asked_level, players, area)
        if area <= SMALL_AREA:
            return self.budget_on(level, area)
        most = div(self.budget_on(level, area), 100) * LARGE_PEAK
        return min(most, max(self.level_cap(level), LARGE_WORK_CAP))

    def budget_on(self, level: Int, area: Long) -> Long:
        """The budget of a low level grows with the board."""
        default = wide(self.budgets[level]) * BUDGET_UNIT
        scaled = div(default, 2 * DEFAULT_AREA) * (area + DEFAULT_AREA)
        return min(scaled, self.level_cap(level))

    def crowding(self) -> Long:
        """The marbles on the board, as a percentage of `endless_marbles`.

        Most games end at about 108, or later on a long, thin board.
        """
        return div(wide(self.rules.marbles_played()) * 100, self.endless_marbles())

    @inline
    def endless_marbles(self) -> Int:
        """The fewest that could burst for ever: one for each pair of neighbours."""
        rules = self.rules
        return 2 * rules.board_area() - rules.board_width - rules.board_height

    def stage(self) -> Int:
        """The stage of the game, from 0, which picks the evaluation's set of weights."""
        return narrow(min(max(div(self.crowding(), STAGE_PERCENT) - 1, 0), STAGES - 1))

    def search_work(self, level: Int) -> Long:
        """The work that the level means to spend on this move."""
        return div(self.budget_on(level, self.rules.board_area()), 100) * self.move_share()

    def move_share(self) -> Int:
        """The percentage of the budget that this stage of the game gets."""
        rules, params = self.rules, self.params
        length = max(rules.board_width, rules.board_height)
        width = min(rules.board_width, rules.board_height)
        stretch = div(STRETCH_PERCENT * (length - width), width)
        progress = div(self.crowding() * 100, 100 + wide(stretch))
        # The share rises with the cube of the percentage of the ramp that lies behind.
        ahead = min(max(params.peak_crowding - progress, 0), params.ramp_length)
        behind = 100 - div(100 * ahead, params.ramp_length)
        rise = div(behind * behind * behind * (self.peak_share() - params.opening_share), 1000000)
        return params.opening_share + narrow(rise)

    @inline
    def peak_share(self) -> Int:
        return LARGE_PEAK if self.rules.board_area() > SMALL_AREA else 100

    def useful_level(self, level: Int, players: Int, area: Long) -> Int:
        """The level that a game of this many players is really played at."""
        if players == 3 and area <= LEVEL_5_AREA_FOR_THREE:
            return min(level, 5)
        if players == 4 and area <= LEVEL_6_AREA_FOR_FOUR:
            return min(level, 5 if area <= LEVEL_5_AREA_FOR_FOUR else 6)
        return level

    @inline
    def level_within(self, asked_level: Int, work: Long) -> Int:
        """The level to play at when the clock allows only this much work.

        A high level would spend it all on proofs that it cannot finish. So it steps down for as
        long as the level below could use more work than there is.
        """
        area = self.rules.board_area()
        level = asked_level
        while level > FIRST_FULL_LEVEL and work < self.budget_on(level - 1, area):
            level -= 1
        return level

    @inline
    def level_cap(self, level: Int) -> Long:
        return max(WORK_CAP, wide(self.budgets[level]) * BUDGET_UNIT)

    @inline
    def move_cap(self, level: Int) -> Long:
        """The most work that a move may take on this board, unless the clock allows less."""
        area = self.rules.board_area()
        if area > SMALL_AREA:
            return max(self.level_cap(level), LARGE_WORK_CAP) - wide(CAP_MARGIN) * area
        if level <= INSTANT_LEVEL and area <= DEFAULT_AREA:
            return INSTANT_CAP
        return self.level_cap(level)
