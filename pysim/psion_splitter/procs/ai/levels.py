"""The levels, and how much work each may do."""

from typing import Final

from psion_splitter.procs.ai.board import MAX_PLY
from psion_splitter.procs.rules import Rules
from psion_splitter.procs.subset import Int, Long, div, inline, table, wide

MAX_LEVEL: Final = 7
LEVEL_NAMES: Final = "1 Beginner,2 Casual,3 Keen,4 Strong,5 Expert,6 Master,7 Champion"
# By level: thousands of cost units for a late move on 6x6, the most plies, and the most luck.
BUDGETS: Final = (60, 60, 160, 520, 1860, 9500, 30000)
DEPTHS: Final = (0, 1, MAX_PLY, MAX_PLY, MAX_PLY, MAX_PLY, MAX_PLY)
NOISES: Final = (650, 120, 15, 3, 3, 3, 3)
HOME_AREA: Final = 36
# No move costs more: these leave room for the last step and for the app's ShouldStop.
INSTANT_LEVEL: Final = 2
INSTANT_CAP: Final = 85000  # up to that level, on a board no larger than the home one
WORK_CAP: Final = 1860000
# The ending matters most. The opening gets an eighth of the budget, and a small board's middle
# game a part too, which keeps the mean over a 6x6 game to half the cap.
OPENING_PERCENT: Final = 20
OPENING_DIVISOR: Final = 8
MIDDLE_PERCENT: Final = 48
MIDDLE_DIVISOR: Final = 4
FIRST_PASS: Final = 1500  # a square: enough to rate every move, which even the opening may spend

# For timed games: cost units a second, under half the 5mx's estimate, and seconds not to touch.
ASSUMED_SPEED: Final = 80000
RESERVE_SECONDS: Final = 3
SPARE_MOVES: Final = 10


class Levels:
    """Each level's budget, depth and luck, and a timed move's share of the clock."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.budgets: list[Int] = table(BUDGETS)
        self.depths: list[Int] = table(DEPTHS)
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
        return most if level <= INSTANT_LEVEL else div(most, 2)

    def longest_work(self, level: Int, width: Int, height: Int) -> Long:
        """About the cost units of its longest move."""
        budget = wide(self.budgets[level]) * div(1000 * (wide(width) * height + HOME_AREA), 72)
        return min(budget, max(WORK_CAP, wide(self.budgets[level]) * 1000))

    def budget_for(self, level: Int) -> Long:
        """The level's work for this move: more on a large board, less while it is empty."""
        rules = self.rules
        area = rules.board_area()
        budget = wide(self.budgets[level]) * div(1000 * wide(area + HOME_AREA), 2 * HOME_AREA)
        percent = rules.percent_full()
        if percent < OPENING_PERCENT:
            budget = div(budget, OPENING_DIVISOR)
        elif percent < MIDDLE_PERCENT and area <= HOME_AREA:
            budget = div(budget, MIDDLE_DIVISOR)
        return max(budget, wide(area) * FIRST_PASS)

    @inline
    def cap_for(self, level: Int) -> Long:
        """The most work that this move may take. It uses up the share of the clock."""
        cap = max(WORK_CAP, wide(self.budgets[level]) * 1000)
        if level <= INSTANT_LEVEL and self.rules.board_area() <= HOME_AREA:
            cap = INSTANT_CAP
        if self.time_cap:
            cap = min(cap, self.time_cap)
            self.time_cap = 0
        return cap
