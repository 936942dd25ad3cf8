"""The review of the game in the history, a step at a time."""

from typing import Final

from psion_splitter.procs.ai.think import Thinker
from psion_splitter.procs.history import AT_MOVE, MAX_MOVES, History
from psion_splitter.procs.learn.coach import Coach
from psion_splitter.procs.learn.judge import CERTAIN, LEAST_ESTIMATE, MOST_ESTIMATE, Judge
from psion_splitter.procs.learn.verdicts import (
    ENDING_CROWDING,
    MISTAKE_DROP,
    SEEN_ENDED,
    SEEN_EXAMINED,
    SEEN_GLANCED,
    SLIP_DROP,
    UNKNOWN,
    Verdicts,
)
from psion_splitter.procs.rules import MAX_PLAYERS, TIMEOUT
from psion_splitter.procs.subset import Int, Long, array, div

# A long game is taken in stretches, the last first, since that is where it was decided.
STRETCH_SQUARES: Final = 96 * 36  # moves times the board's area: all of a 6x6 game
LEAST_STRETCH: Final = 16
MOVES_PER_POLL: Final = 16
SLIP_ATTEMPTS: Final = 9
MOST_EFFORT: Final = 1000000000
DOUBT_FACTOR: Final = 8  # a thorough review looks so much harder before it blames a move
QUICK_DOUBT_FACTOR: Final = 4  # and a quick one, before it blames a move for losing outright
LEAST_SUSPECT: Final = 230  # a game that looks worse at a glance is seldom even


class Review:
    """It glances at each position of a stretch, then goes back over the moves that look wrong."""

    def __init__(self, history: History, ai: Thinker, coach: Coach) -> None:
        self.history = history
        self.rules = history.rules
        self.preview = coach.preview
        self.reasons = coach.reasons
        self.judge = Judge(ai, coach)
        self.verdicts = Verdicts(history, self.judge)
        self.is_thorough: bool = False  # every move is gone over
        self.stretch_start: Int = 0
        self.next_glance: Int = 0
        self.next_doubt: Int = 0  # it is 0 when the review is complete
        self.steps_done: Int = 0  # of two for each move and two for the final position
        self.final_winner: Int = 0
        self.tallies: list[Int] = array(MAX_PLAYERS * (MAX_MOVES + 1))  # scores before each move
        self.feared_reply: list[Int] = array(MAX_MOVES + 1)  # to each move that was gone over
        self.faults: list[Int] = array(MAX_MOVES + 1)  # and how the move led to it

    def begin_review(self, work: Long, thorough: bool) -> None:
        """The work is for each position that is gone over, in cost units."""
        verdicts = self.verdicts
        self.judge.effort = work
        self.is_thorough = thorough
        self.steps_done = 0
        self.final_winner = 0
        self.next_doubt = self.history.move_total + 1
        verdicts.ending_from = self.next_doubt
        for number in range(1, self.next_doubt + 1):
            verdicts.seen[number] = 0
            verdicts.other_move[number] = 0
            verdicts.chance_after[number] = UNKNOWN
        self.begin_stretch()

    def begin_stretch(self) -> None:
        length = max(div(STRETCH_SQUARES, self.rules.board_area()), LEAST_STRETCH)
        self.stretch_start = max(self.next_doubt - length, 0) + 1
        self.next_glance = self.stretch_start

    def review_step(self) -> None:
        """Look at one position, which is left on the board. A step called off is done again."""
        if self.next_glance <= self.next_doubt:
            self.glance_at(self.next_glance)
            if not self.preview.called_off:
                self.next_glance += 1
                self.steps_done += 1
            return
        while self.next_doubt >= self.stretch_start:
            due = self.due_for(self.next_doubt)
            if due:
                self.examine(due)
                return
            self.next_doubt -= 1
            self.steps_done += 1
        self.begin_stretch()

    def due_for(self, number: Int) -> Int:
        """The position to go over next, to be sure of this move; or 0."""
        verdicts = self.verdicts
        if verdicts.seen[number] != SEEN_GLANCED or verdicts.chance_after[number] == CERTAIN:
            return 0
        if self.is_thorough:
            return number
        if verdicts.is_lapse(number, verdicts.chance_after[number]) or self.is_suspect(number):
            return self.first_to_examine(number)
        return 0

    def is_suspect(self, number: Int) -> bool:
        """Whether it may be the turning point, as a glance sees only a part of what a move cost."""
        verdicts = self.verdicts
        mover = self.history.movers[number]
        if self.final_winner == 0 or mover == self.final_winner or verdicts.contenders[number] > 2:
            return False
        before = verdicts.chance_before[number]
        if before < LEAST_SUSPECT or before - verdicts.chance_after[number] < SLIP_DROP:
            return False
        return verdicts.last_stand(mover) < number

    def first_to_examine(self, number: Int) -> Int:
        verdicts = self.verdicts
        # The move's own worth comes from the next position, which must be known as well.
        if verdicts.contenders[number] == 2 and verdicts.seen[number + 1] == SEEN_GLANCED:
            if verdicts.chance_after[number + 1] <= MOST_ESTIMATE:
                return number + 1
        return number

    def find_slip(self, loser: Int) -> Int:
        """For a game with no turning point: the loser's costliest move, once gone over; or 0."""
        attempts = SLIP_ATTEMPTS
        while attempts:
            attempts -= 1
            number = self.verdicts.costliest_move(loser)
            if number == 0 or self.verdicts.seen[number] == SEEN_EXAMINED:
                return number
            self.examine(self.first_to_examine(number))
            if self.preview.called_off:
                break
        return 0

    def seek(self, wanted: Int) -> None:
        """Set the board as it was after so many moves, minding the app all the while."""
        history, rules, preview = self.history, self.rules, self.preview
        base = history.checkpoint_before(wanted)
        start = 0 if base < 0 else history.checkpoints[base + AT_MOVE]
        if rules.abandoned or wanted < history.move_count or start > history.move_count:
            history.go_to_move(start)
        was_animating = rules.animate
        while history.move_count < wanted and not preview.called_off:
            move = history.moves[history.move_count + 1]
            rules.animate = was_animating and move != TIMEOUT and rules.hits_to_max(move) == 1
            history.redo_move()
            if rules.abandoned:
                preview.called_off = True
            elif (history.move_count & (MOVES_PER_POLL - 1)) == 0:
                preview.heed_app()
        rules.animate = was_animating

    def glance_at(self, number: Int) -> None:
        rules, judge, verdicts = self.rules, self.judge, self.verdicts
        self.seek(number - 1)
        if self.preview.called_off:
            return
        for player in range(1, MAX_PLAYERS + 1):
            self.tallies[(number - 1) * MAX_PLAYERS + player] = rules.score[player]
        verdicts.contenders[number] = judge.players_in()
        if rules.winner:
            self.close_game(number)
            return
        if number < verdicts.ending_from and judge.ai.levels.crowding() >= ENDING_CROWDING:
            verdicts.ending_from = number
        verdicts.other_chance[number] = judge.glance()
        if number <= self.history.move_total:
            move = self.history.moves[number]
            if move == TIMEOUT:
                verdicts.chance_after[number] = 0
            elif verdicts.contenders[number] > 2:
                verdicts.chance_after[number] = judge.chance_in_crowd(move)
                self.feared_reply[number] = judge.found_move
        if not self.preview.called_off:
            verdicts.seen[number] = SEEN_GLANCED
            verdicts.settle_from(number)

    def close_game(self, number: Int) -> None:
        """The final position has a winner, so the last move needs no estimate."""
        verdicts = self.verdicts
        self.final_winner = self.rules.winner
        has_won = self.history.movers[number - 1] == self.final_winner
        verdicts.chance_after[number - 1] = CERTAIN if has_won else 0
        verdicts.seen[number] = SEEN_ENDED
        verdicts.settle_from(number - 1)

    def examine(self, number: Int) -> None:
        """Find the best move other than the one played, and the reply to that one."""
        judge, verdicts = self.judge, self.verdicts
        self.seek(number - 1)
        if self.preview.called_off:
            return
        move = self.history.moves[number] if number <= self.history.move_total else TIMEOUT
        chance = judge.appraise(move)
        usual = judge.effort
        if self.is_mere_hope(number, chance):
            if self.is_thorough or verdicts.chance_after[number] <= LEAST_ESTIMATE:
                factor = DOUBT_FACTOR if self.is_thorough else QUICK_DOUBT_FACTOR
                judge.effort = min(usual, div(MOST_EFFORT, DOUBT_FACTOR)) * factor
                chance = judge.appraise(move)
        if self.is_mere_hope(number, chance):
            chance = judge.second_opinion(judge.found_move, chance)
        elif verdicts.contenders[number] > 2 and chance <= MOST_ESTIMATE:
            chance = judge.crowd_opinion(move, chance, verdicts.chance_after[number])
        judge.effort = usual
        if move == TIMEOUT:
            self.feared_reply[number] = 0
        elif verdicts.contenders[number] == 2:
            self.feared_reply[number] = verdicts.best_at(number + 1)
        self.faults[number] = self.reasons.fault_of(move, self.feared_reply[number])
        if not self.preview.called_off:
            verdicts.note_other(number, judge.found_move, chance)

    def is_mere_hope(self, number: Int, chance: Int) -> bool:
        """Whether the move just found would put the one played at fault, on an estimate alone."""
        after = self.verdicts.chance_after[number]
        if self.verdicts.contenders[number] > 2 or self.judge.found_move == 0 or after == UNKNOWN:
            return False
        return after + MISTAKE_DROP <= chance <= MOST_ESTIMATE
