"""What is known of each move of a game, and the verdicts that follow from it."""

from typing import Final

from psion_splitter.procs.history import MAX_MOVES, History
from psion_splitter.procs.learn.judge import CERTAIN, LEAST_ESTIMATE, MOST_ESTIMATE, Judge
from psion_splitter.procs.subset import Int, array, div, inline

UNKNOWN: Final = -1
VERDICT_GOOD: Final = 0
VERDICT_MISTAKE: Final = 1
VERDICT_BLUNDER: Final = 2
# Chances given up, for two players. With more, a fair share is smaller, and so are these.
SLIP_DROP: Final = 40
MISTAKE_DROP: Final = 150
BLUNDER_DROP: Final = 300
# A game is even from the first of these, and has been given up below the second.
STILL_EVEN: Final = 330
GIVEN_UP: Final = 450
# On a board this crowded, a lesser hope beside a move that loses nearly always loses too.
ENDING_CROWDING: Final = 85
REAL_HOPE: Final = 400
# How well a position has been looked at. 0 is not at all.
SEEN_GLANCED: Final = 1
SEEN_EXAMINED: Final = 2
SEEN_ENDED: Final = 3  # it has a winner


class Verdicts:
    """Each list goes by move number. One past the last move stands for the final position."""

    def __init__(self, history: History, judge: Judge) -> None:
        self.history = history
        self.judge = judge
        self.seen: list[Int] = array(MAX_MOVES + 1)
        self.contenders: list[Int] = array(MAX_MOVES + 1)  # players still in, before the move
        self.other_chance: list[Int] = array(MAX_MOVES + 1)  # the glance; then, of the other move
        self.other_move: list[Int] = array(MAX_MOVES + 1)  # the best that was not played
        self.chance_before: list[Int] = array(MAX_MOVES + 1)  # the mover's, with the best move
        self.chance_after: list[Int] = array(MAX_MOVES + 1)  # and with the one played
        self.ending_from: Int = 0  # the first move that is known to be in the ending

    def settle_from(self, latest: Int) -> None:
        """Carry news of a position back through the game, since hindsight beats any search."""
        number = latest
        while number > 0:
            if self.seen[number] == 0:
                return
            if self.contenders[number] == 2 and number <= self.history.move_total:
                if 0 < self.seen[number + 1] < SEEN_ENDED:
                    theirs = self.chance_before[number + 1]
                    self.chance_after[number] = self.judge.turned_round(theirs)
            chance = max(self.other_chance[number], self.chance_after[number])
            if chance == self.chance_before[number] and number < latest:
                return
            self.chance_before[number] = chance
            number -= 1

    def note_other(self, number: Int, move: Int, chance: Int) -> None:
        """Take in the best move that was not played."""
        self.other_chance[number] = chance
        self.other_move[number] = move
        self.seen[number] = SEEN_EXAMINED
        self.settle_from(number)

    @inline
    def drop_to(self, lapse: Int, left: Int) -> Int:
        """The chance given up by a move that leaves so much, as it would be between two players."""
        return div(max(self.chance_before[lapse] - left, 0) * (self.contenders[lapse] + 2), 4)

    def is_lapse(self, number: Int, after: Int) -> bool:
        """Whether it is a fault to leave that chance, if the best move is as good as it seems."""
        before = self.chance_before[number]
        if after == UNKNOWN or after >= MOST_ESTIMATE:
            return False
        # Missing a win in 1, or allowing one, is wrong unless the game is as good as decided.
        if before == CERTAIN or (after == 0 and before > LEAST_ESTIMATE):
            return True
        return self.drop_to(number, after) >= MISTAKE_DROP

    def verdict_on(self, number: Int) -> Int:
        """A move is good until a better one has been found."""
        after = self.chance_after[number]
        if self.other_move[number] == 0 or not self.is_lapse(number, after):
            return VERDICT_GOOD
        if number >= self.ending_from and after <= LEAST_ESTIMATE:
            if self.contenders[number] == 2 and self.chance_before[number] < REAL_HOPE:
                return VERDICT_GOOD
        return VERDICT_BLUNDER if self.drop_to(number, after) >= BLUNDER_DROP else VERDICT_MISTAKE

    def would_do(self, number: Int, chance: Int) -> bool:
        """Whether a move with that chance is no fault, and nearer the best than the one played."""
        if self.is_lapse(number, chance):
            return False
        return 2 * chance >= self.chance_before[number] + self.chance_after[number]

    def costliest_move(self, player: Int) -> Int:
        """The player's move that seems to have given up most, or 0. Even games come first."""
        costliest = 0
        most = SLIP_DROP
        number = self.history.move_total
        while number > 0 and self.seen[number] > 0:
            if self.history.movers[number] == player and self.chance_after[number] != UNKNOWN:
                drop = self.drop_to(number, self.chance_after[number])
                if drop >= SLIP_DROP and self.was_even(number):
                    drop += CERTAIN
                if drop >= most and (self.seen[number] == SEEN_GLANCED or self.other_move[number]):
                    most = drop
                    costliest = number
            number -= 1
        return costliest

    @inline
    def was_even(self, asked: Int) -> bool:
        """Or better, before that move."""
        return self.chance_before[asked] * self.contenders[asked] >= 2 * STILL_EVEN

    def best_at(self, number: Int) -> Int:
        """The best move that is known: the one played, unless another is better."""
        if self.other_move[number] and self.other_chance[number] > self.chance_after[number]:
            return self.other_move[number]
        return self.history.moves[number] if number <= self.history.move_total else 0

    def turning_point(self, loser: Int) -> Int:
        """The player's last move that gave up a won or even game, or 0."""
        number = self.last_stand(loser)
        if number == 0 or not self.has_given_up(number):
            return 0
        return number

    def last_stand(self, loser: Int) -> Int:
        """The turning point, or a later move that left the player's game even; or 0."""
        number = self.history.move_total
        while number > 0 and self.seen[number] > 0:
            if self.history.movers[number] == loser:
                if self.has_given_up(number):
                    if self.other_move[number] > 0 and self.was_even(number):
                        if self.verdict_on(number) > VERDICT_GOOD:
                            return number
                elif self.contenders[number] == 2:
                    return number
            number -= 1
        return 0

    @inline
    def has_given_up(self, played: Int) -> bool:
        return self.chance_after[played] * self.contenders[played] < 2 * GIVEN_UP
