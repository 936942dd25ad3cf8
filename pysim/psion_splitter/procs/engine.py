"""The computer's choice of a move: its levels, and how much work each may do."""

from typing import Final

from psion_splitter.procs.position import MAX_PLY
from psion_splitter.procs.root import SORT_CAPTURE, SORT_COVERED, Root
from psion_splitter.procs.rules import SQUARES, STRIDE
from psion_splitter.procs.search import PLY, SURE_WIN, WIN
from psion_splitter.procs.subset import Int, Long, div, table, wide

MAX_LEVEL: Final = 6
B2: Final = 60
B3: Final = 110
B4: Final = 450
B5: Final = 1900
N1: Final = 300
N2: Final = 40
N3: Final = 10
N5: Final = 4
# By level: thousands of cost units for a late move on 6x6, the most plies, and the most luck.
BUDGETS: Final = (60, B2, B3, B4, B5, 9500)
DEPTHS: Final = (0, 1, MAX_PLY, MAX_PLY, MAX_PLY, MAX_PLY)
NOISES: Final = (N1, N2, N3, N5, N5, N5)
HOME_AREA: Final = 36
# No move costs more: these leave room for the last step and for the app's ShouldStop.
INSTANT_LEVEL: Final = 2
INSTANT_CAP: Final = 88000  # up to that level, on a board no larger than the home one
WORK_CAP: Final = 1900000
# The ending decides the game, so the budget is cut until the board is this full.
EARLY_PERCENT: Final = 40
EARLY_DIVISOR: Final = 8
DEEPEN: Final = 8

# For timed games: half of the 5mx's estimated cost units a second, and seconds not to touch.
ASSUMED_SPEED: Final = 150000
RESERVE_SECONDS: Final = 3
SPARE_MOVES: Final = 8
WORK_TO_BEGIN: Final = 250  # a square; with less time than that, any move must do
RACE_WEIGHT: Final = 200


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
        elif self.work_limit < wide(self.board_width) * self.board_height * WORK_TO_BEGIN:
            self.best_move = self.any_move()
        else:
            self.load_position()
            self.enter_race()
            spot = self.choose_spot(level)
            self.best_move = self.square_of(spot)

    def share_time(self, seconds_left: Long) -> None:
        """Cap the next think at its share of the mover's clock."""
        moves_left = div(max(self.board_room() - self.marbles_played(), 0), self.player_count)
        seconds = min(max(seconds_left - RESERVE_SECONDS, 0), 10000)
        self.time_cap = div(seconds * ASSUMED_SPEED, moves_left + SPARE_MOVES) + 1

    def begin_thinking(self, level: Int, seed: Int) -> None:
        """Forget the last search, and set the most work that this one may do."""
        self.work = 0
        self.next_check = 0
        self.stopped = False
        self.ply = 1
        self.choice_count = 0
        self.depth_reached = 0
        for ply in range(1, MAX_PLY + 1):
            self.killers[ply] = 0
        self.random_state = (wide(seed) * 31421 + wide(self.marbles_played()) * 6927) & 65535
        self.work_limit = max(WORK_CAP, wide(self.budgets[level]) * 1000)
        if level <= INSTANT_LEVEL and self.board_width * self.board_height <= HOME_AREA:
            self.work_limit = INSTANT_CAP
        if self.time_cap:
            self.work_limit = min(self.work_limit, self.time_cap)
            self.time_cap = 0

    def any_move(self) -> Int:
        square = self.square_at(self.random_below(self.board_width) + 1, 1)
        square += self.random_below(self.board_height) * STRIDE
        while self.limit[square] == 0 or (self.owner[square] and self.owner[square] != self.turn):
            square = 1 if square == SQUARES else square + 1
        return square

    def enter_race(self) -> None:
        """If a target is within the search's reach, make marbles count: more so as it nears."""
        self.race_weight = 0
        if self.target_score == 0 or self.marbles_played() + MAX_PLY < self.target_score:
            return
        rival = 0
        for player in range(1, self.player_count + 1):
            if player != self.turn and not self.is_out[player]:
                rival = max(rival, self.score[player])
        ours = self.score[self.turn]
        self.our_marbles[1] = ours
        self.contested = ours + rival
        self.race_weight = div(RACE_WEIGHT, self.target_score - max(ours, rival) + 3) + 1

    def choose_spot(self, level: Int) -> Int:
        likeliest = self.likeliest_spot()
        # A win in one is worth more than the level's usual budget.
        winning = self.find_win(True)
        if winning == 0:
            winning = self.find_win(False)
        if winning:
            return self.only_choice(winning, WIN - 1)
        if self.stopped:
            return self.only_choice(likeliest, -WIN)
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
            if self.choice_count == 1 or abs(self.choice_scores[self.choices[1]]) >= SURE_WIN:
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
        area = self.board_width * self.board_height
        budget = wide(self.budgets[level]) * div(1000 * wide(area + HOME_AREA), 2 * HOME_AREA)
        if level > INSTANT_LEVEL and self.percent_full() < EARLY_PERCENT:
            return max(div(budget, EARLY_DIVISOR), wide(area) * 1500)
        return budget
