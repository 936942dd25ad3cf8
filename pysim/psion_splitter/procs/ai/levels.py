"""The levels, and how much work each may do."""

from typing import Final

from psion_splitter.procs.ai.codes import MAX_PLY, STAGE_PERCENT, STAGES, SURE_AREA
from psion_splitter.procs.rules import Rules
from psion_splitter.procs.subset import Int, Long, div, inline, narrow, table, wide

MAX_LEVEL: Final = 7
LEVEL_NAMES: Final = "1 Beginner,2 Casual,3 Keen,4 Strong,5 Expert,6 Master,7 Champion"
# By level: the work for a late move on 6x6, in BUDGET_UNITs; the most plies; the percentage of
# its own quiet moves that it notices, and of its bursts; and the most luck.
BUDGET_UNIT: Final = 10000
BUDGETS: Final = (8, 8, 12, 30, 190, 1200, 9500)
DEPTHS: Final = (0, 0, MAX_PLY, MAX_PLY, MAX_PLY, MAX_PLY, MAX_PLY)
SIGHTS: Final = (30, 65, 85, 100, 100, 100, 100)
BURST_SIGHTS: Final = (7, 40, 85, 100, 100, 100, 100)
NOISES: Final = (30, 30, 8, 2, 2, 2, 2)
LEAST_NOISE: Final = 2
CAREFUL_LEVEL: Final = 4  # from this one, the ending has its own search and the prover checks it
KEEN_EYED_LEVEL: Final = 5  # from this one, it looks for a win in 2 before it searches
THOROUGH_LEVEL: Final = 6  # from this one, however long that takes

HOME_AREA: Final = 36
INSTANT_LEVEL: Final = 2
# These caps leave room for the last step and for the app's ShouldStop.
INSTANT_CAP: Final = 85000  # up to that level, on a board no larger than the home one
WORK_CAP: Final = 1900000
LAST_STEP: Final = 400  # a square: on a large board, it needs this much more room
# The ending matters most. Until the board is so crowded, a move gets this percentage of the budget.
# A large or a narrow board has a long ending, which leaves less.
NARROW: Final = 4
OPENING_PERCENT: Final = 31
OPENING_SHARE: Final = 20
LONG_OPENING_SHARE: Final = 10
MIDDLE_PERCENT: Final = 54
MIDDLE_SHARE: Final = 30
LONG_MIDDLE_SHARE: Final = 16
TENSE_PERCENT: Final = 77
TENSE_SHARE: Final = 55
LONG_TENSE_SHARE: Final = 50
OVERTIME_PERCENT: Final = 109  # from this crowded, a large board has had all that its mean allows
OVERTIME_SHARE: Final = 45
FIRST_PASS: Final = 500  # a square: enough to rate every move, which even the opening may spend
# For estimates: the mean share over a game, and the cost units a square that come on top.
MEAN_SHARE: Final = 47
SETTING_OUT: Final = 450
INSTANT_BASE: Final = 340
INSTANT_PER_SIGHT: Final = 8

# For timed games: cost units a second, under half the 5mx's estimate, and seconds not to touch.
ASSUMED_SPEED: Final = 80000
RESERVE_SECONDS: Final = 3
SPARE_MOVES: Final = 10


class Levels:
    """Each level's budget, depth, sight and luck, and a timed move's share of the clock."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.budgets: list[Int] = table(BUDGETS)
        self.depths: list[Int] = table(DEPTHS)
        self.sights: list[Int] = table(SIGHTS)
        self.burst_sights: list[Int] = table(BURST_SIGHTS)
        self.noises: list[Int] = table(NOISES)
        self.time_cap: Long = 0  # on the next think's work; 0 for none

    def share_time(self, seconds_left: Long) -> None:
        """Cap the next think at its share of the mover's clock."""
        rules = self.rules
        # Games end with the board about three quarters full.
        marbles_left = max(div(rules.board_room() * 3, 4) - rules.marbles_played(), 0)
        moves_left = div(marbles_left, rules.player_count)
        seconds = min(max(seconds_left - RESERVE_SECONDS, 0), 10000)
        self.time_cap = div(seconds * ASSUMED_SPEED, moves_left + SPARE_MOVES) + 1

    def likely_work(self, level: Int, width: Int, height: Int) -> Long:
        """About the cost units of the level's mean move on such a board."""
        most = self.longest_work(level, width, height)
        area = wide(width) * height
        if level <= INSTANT_LEVEL:
            return area * (INSTANT_BASE + INSTANT_PER_SIGHT * wide(self.sights[level]))
        return min(div(most, 100) * MEAN_SHARE + area * SETTING_OUT, most)

    def longest_work(self, level: Int, width: Int, height: Int) -> Long:
        """About the cost units of its longest move: more on a larger board, up to the cap."""
        home = wide(self.budgets[level]) * BUDGET_UNIT
        return min(
            div(home, 2 * HOME_AREA) * (wide(width) * height + HOME_AREA), self.cap_of(level)
        )

    def crowding(self) -> Long:
        """The marbles, as a percentage of the fewest that could burst for ever.

        Games on boards of every shape end at about 108.
        """
        rules = self.rules
        pairs = 2 * rules.board_area() - rules.board_width - rules.board_height
        return div(wide(rules.marbles_played()) * 100, pairs)

    def stage(self) -> Int:
        """From 0: which of the learned values to use."""
        return narrow(min(max(div(self.crowding(), STAGE_PERCENT) - 1, 0), STAGES - 1))

    def budget_for(self, level: Int) -> Long:
        """The level's work for this move: less while the board is empty."""
        rules = self.rules
        percent = self.crowding()
        is_narrow = min(rules.board_width, rules.board_height) <= NARROW
        is_short = rules.board_area() <= SURE_AREA and not is_narrow
        share = 100
        if percent < OPENING_PERCENT:
            share = OPENING_SHARE if is_short else LONG_OPENING_SHARE
        elif percent < MIDDLE_PERCENT:
            share = MIDDLE_SHARE if is_short else LONG_MIDDLE_SHARE
        elif percent < TENSE_PERCENT:
            share = TENSE_SHARE if is_short else LONG_TENSE_SHARE
        elif percent >= OVERTIME_PERCENT and rules.board_area() > SURE_AREA:
            share = OVERTIME_SHARE
        most = self.longest_work(level, rules.board_width, rules.board_height)
        return div(most, 100) * share

    @inline
    def cap_of(self, rung: Int) -> Long:
        return max(WORK_CAP, wide(self.budgets[rung]) * BUDGET_UNIT)

    @inline
    def cap_for(self, level: Int) -> Long:
        """The most work that this move may take. It uses up the share of the clock."""
        cap = self.cap_of(level)
        if level <= INSTANT_LEVEL and self.rules.board_area() <= HOME_AREA:
            cap = INSTANT_CAP
        elif self.rules.board_area() > SURE_AREA:
            cap -= wide(LAST_STEP) * self.rules.board_area()
        if self.time_cap:
            cap = min(cap, self.time_cap)
            self.time_cap = 0
        return cap
