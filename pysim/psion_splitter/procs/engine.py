"""The computer's choice of a move: its levels, and how much work each may do."""

from typing import Final

from psion_splitter.procs.root import SORT_CAPTURE, SORT_COVERED, Root
from psion_splitter.procs.rules import SQUARES, STRIDE
from psion_splitter.procs.scoring import MAX_PLY
from psion_splitter.procs.search import PLY, SURE_WIN, WIN
from psion_splitter.procs.subset import Int, Long, div, inline, table, wide

MAX_LEVEL: Final = 6
# By level: thousands of cost units for a late move on 6x6, the most plies, and the most luck.
BUDGETS: Final = (60, 60, 160, 520, 1860, 9500)
DEPTHS: Final = (0, 1, MAX_PLY, MAX_PLY, MAX_PLY, MAX_PLY)
NOISES: Final = (650, 120, 15, 3, 3, 3)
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
DEEPEN: Final = 9  # parts of a ply from one pass to the next

# For timed games: half of the 5mx's estimated cost units a second, and seconds not to touch.
ASSUMED_SPEED: Final = 150000
RESERVE_SECONDS: Final = 3
SPARE_MOVES: Final = 10
WORK_TO_BEGIN: Final = 250  # a square; with less time than that, any move must do
WORK_TO_SEARCH: Final = 20000  # with less left than that, the likeliest move must do
MOST_REFUSALS: Final = 6  # exposed squares that such a hurried move passes over


class Engine(Root):
    """The whole engine. py2opl starts from here."""

    def __init__(self) -> None:
        super().__init__()
        self.best_move: Int = 0
        self.depth_reached: Int = 0  # plies, in the last pass that was finished
        self.budgets: list[Int] = table(BUDGETS)
        self.depths: list[Int] = table(DEPTHS)
        self.noises: list[Int] = table(NOISES)
        self.time_cap: Long = 0  # on the next think's work; 0 for none

    def think(self, level: Int, seed: Int) -> None:
        """Set the best move, from position, level and seed alone; 0 if the game is over."""
        self.begin_thinking(level, seed)
        if self.turn == 0:
            self.best_move = 0
        elif self.work_limit < wide(WORK_TO_BEGIN) * self.board_area():
            self.best_move = self.any_move()
        else:
            self.load_position()
            self.check_work()
            self.enter_race()
            spot = self.choose_spot(level)
            self.best_move = self.square_of(spot)

    def share_time(self, seconds_left: Long) -> None:
        """Cap the next think at its share of the mover's clock."""
        # Games end with the board about three quarters full.
        marbles_left = max(div(self.board_room() * 3, 4) - self.marbles_played(), 0)
        moves_left = div(marbles_left, self.player_count)
        seconds = min(max(seconds_left - RESERVE_SECONDS, 0), 10000)
        self.time_cap = div(seconds * ASSUMED_SPEED, moves_left + SPARE_MOVES) + 1

    def begin_thinking(self, level: Int, seed: Int) -> None:
        """Seed the luck, and set the most work that this move may take."""
        self.work = 0
        self.next_check = 0
        self.stopped = False
        self.choice_count = 0
        self.depth_reached = 0
        self.random_state = (wide(seed) * 31421 + wide(self.marbles_played()) * 6927) & 65535
        self.work_limit = max(WORK_CAP, wide(self.budgets[level]) * 1000)
        if level <= INSTANT_LEVEL and self.board_area() <= HOME_AREA:
            self.work_limit = INSTANT_CAP
        if self.time_cap:
            self.work_limit = min(self.work_limit, self.time_cap)
            self.time_cap = 0

    @inline
    def board_area(self) -> Int:
        return self.board_width * self.board_height

    def any_move(self) -> Int:
        """A legal square, for when there is no time even to copy the board."""
        square = self.square_at(self.random_below(self.board_width) + 1, 1)
        square += self.random_below(self.board_height) * STRIDE
        refusals = 0
        while True:
            if self.limit[square] and (self.owner[square] == 0 or self.owner[square] == self.turn):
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
        return self.hits_to_max(beside) == 1 and self.owner[beside] != self.turn

    def enter_race(self) -> None:
        """If a target is within the search's reach, have it count marbles."""
        self.is_race = 0 < self.target_score <= self.marbles_played() + MAX_PLY
        rival = 0
        for player in range(1, self.player_count + 1):
            if player != self.turn and not self.is_out[player]:
                rival = max(rival, self.score[player])
        self.our_marbles[1] = self.score[self.turn]
        self.contested = self.score[self.turn] + rival

    def choose_spot(self, level: Int) -> Int:
        """Take a win, or else search deeper and deeper until the budget is spent."""
        likeliest = self.likeliest_spot()
        # A win in one is worth more than the level's usual budget.
        winning = self.find_win(True)
        if winning == 0:
            winning = self.find_win(False)
        if winning:
            return self.only_choice(winning, WIN - 1)
        if self.stopped or self.work_limit - self.work < WORK_TO_SEARCH:
            return self.only_choice(likeliest, -WIN)
        self.begin_search()
        for sort in range(SORT_CAPTURE, SORT_COVERED + 1):
            self.add_choices(sort, self.noises[level])
            self.check_work()
        self.work_limit = min(self.work_limit, self.work + self.budget_for(level))
        self.next_check = min(self.next_check, self.work_limit)
        depth = 0
        while depth <= self.depths[level] * PLY and not self.stopped:
            self.deepen(depth)
            if not self.stopped:
                self.depth_reached = max(div(depth, PLY), 1)
            if self.choice_count == 1 or abs(self.choice_scores[self.choices[1]]) > SURE_WIN:
                break
            depth += DEEPEN if depth else PLY
        return likeliest if self.choice_scores[self.choices[1]] == -WIN else self.choices[1]

    def only_choice(self, spot: Int, score: Long) -> Int:
        self.choice_count = 1
        self.choices[1] = spot
        self.choice_scores[spot] = score
        self.depth_reached = 1
        return spot

    def budget_for(self, level: Int) -> Long:
        """The level's work for this move: more on a large board, less while it is empty."""
        area = self.board_area()
        budget = wide(self.budgets[level]) * div(1000 * wide(area + HOME_AREA), 2 * HOME_AREA)
        percent = self.percent_full()
        if percent < OPENING_PERCENT:
            budget = div(budget, OPENING_DIVISOR)
        elif percent < MIDDLE_PERCENT and area <= HOME_AREA:
            budget = div(budget, MIDDLE_DIVISOR)
        return max(budget, wide(area) * FIRST_PASS)
