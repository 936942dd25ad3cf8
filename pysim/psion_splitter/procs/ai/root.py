"""The first ply of the search, where every legal move gets a look and a score."""

from typing import Final

from psion_splitter.procs.ai.codes import PLY, SURE_WIN, WALL, WIN
from psion_splitter.procs.ai.dice import Dice
from psion_splitter.procs.ai.layout import SPOTS
from psion_splitter.procs.ai.ordering import CAPTURE
from psion_splitter.procs.ai.prices import (
    WORK_TO_ADD,
    WORK_TO_CHOOSE,
    WORK_TO_PROMOTE,
    WORK_TO_SORT,
    WORK_TO_SURVEY,
)
from psion_splitter.procs.ai.search import Search
from psion_splitter.procs.ai.wins import Wins
from psion_splitter.procs.rules import MAX_AREA
from psion_splitter.procs.subset import Int, Long, array, div, inline, narrow

# The sorts of move, in the order that they are first rated.
SORT_CAPTURE: Final = 1
SORT_QUIET: Final = 2
SORT_BURST: Final = 3
SORT_COVERED: Final = 4

RANKED: Final = 24  # only so many choices are kept in order, as sorting them all is slow
ROOT_FULL: Final = 9  # choices searched to the full depth
ROOT_LATE: Final = 1  # depth lost for each place below those
ROOT_MAX_CUT: Final = 12
ROOT_WIDTH: Final = 23  # those below are searched again only if their old score would lead
# If a pass is cut short with the best so far this much below the next one's old score, play that.
DOUBT: Final = 160
# Later passes take this percentage of what a choice lacked in an early one, up to a limit.
LEAN_PERCENT: Final = 38
MOST_LACK: Final = 125


class Root:
    """The moves to choose from, as spots, best first."""

    def __init__(self, search: Search, wins: Wins, dice: Dice) -> None:
        self.search = search
        self.dice = dice
        self.meter = search.meter
        self.board = search.board
        self.layout = search.layout
        self.wins = wins
        self.ordering = search.ordering
        self.choices: list[Int] = array(MAX_AREA)
        self.choice_count: Int = 0
        self.choice_scores: list[Long] = array(SPOTS)  # by spot; at most this, but for the best
        self.luck: list[Int] = array(SPOTS)  # by spot; added to its score, to vary the games
        self.sorts: list[Int] = array(SPOTS)  # by spot; 0 if it is not a move

    def likeliest_spot(self) -> Int:
        """The move to play without looking ahead."""
        layout = self.layout
        likeliest = 0
        highest = 0
        for spot in range(layout.span + 2, layout.last_spot + 1):
            self.sorts[spot] = 0
            if self.board.cells[spot] < WALL and spot != self.wins.barred_spot:
                priority = self.ordering.priority_at(spot, 0)
                if priority > highest:
                    highest = priority
                    likeliest = spot
                if priority >= CAPTURE:
                    self.sorts[spot] = SORT_CAPTURE
                elif self.board.is_ready[self.board.cells[spot]]:
                    self.sorts[spot] = SORT_BURST
                else:
                    self.sorts[spot] = SORT_QUIET
        self.meter.work += narrow(WORK_TO_SURVEY * layout.last_spot)
        return likeliest

    def only_choice(self, spot: Int, score: Long) -> None:
        self.choice_count = 1
        self.choices[1] = spot
        self.choice_scores[spot] = score

    def add_choices(self, sort: Int, noise: Int, sight: Int) -> None:
        """List the legal moves of one sort, noticing only `sight` in a hundred."""
        meter, layout = self.meter, self.layout
        before = self.choice_count
        for spot in range(layout.span + 2, layout.last_spot + 1):
            if self.sorts[spot] == sort:
                if sort != SORT_QUIET and sort != SORT_COVERED and self.is_covered(spot):
                    self.sorts[spot] = SORT_COVERED
                elif sight == 100 or self.dice.random_below(100) < sight:
                    self.choice_count += 1
                    self.choices[self.choice_count] = spot
                    self.choice_scores[spot] = -WIN
                    self.luck[spot] = self.dice.random_below(noise + 1)
        meter.work += narrow(WORK_TO_SORT * layout.last_spot)
        meter.work += narrow(WORK_TO_ADD * (self.choice_count - before))

    @inline
    def is_covered(self, full: Int) -> bool:
        """Whether another square's cascade does all that its does."""
        layout = self.layout
        if layout.word_count > 2:
            return False  # there was no need to find out
        return (self.wins.uncovered[layout.word_by_spot[full]] & layout.bit_by_spot[full]) == 0

    def deepen(self, depth: Int) -> None:
        """Score the choices afresh; at depth 0, without so much as a reply.

        The last best goes first, so whenever this stops, the first choice is the one to play.
        """
        meter, search = self.meter, self.search
        best: Long = -WIN
        for place in range(1, self.choice_count + 1):
            spot = self.choices[place]
            if depth and place > (ROOT_WIDTH if depth > PLY else 1):
                if self.choice_scores[spot] <= best:
                    continue
            cut = min(max(place - ROOT_FULL, 0) * ROOT_LATE, ROOT_MAX_CUT)
            low = best - self.luck[spot]
            # Most choices need only be shown to be no better than the best.
            high = low + 1 if place > 1 and depth > PLY else WIN
            is_better = False
            while True:
                score = search.try_move(spot, 0, depth - PLY, cut, low, high, 0, depth > 0)
                if score < high or score > SURE_WIN or meter.stopped:
                    break
                is_better = cut == 0
                high = WIN
                cut = 0
            if meter.stopped:
                if is_better:
                    self.choice_scores[spot] = best + 1
                if is_better or (place > 1 and self.choice_scores[spot] - DOUBT > best):
                    self.promote(place, WIN)
                break
            if abs(score) < SURE_WIN:
                score += self.luck[spot]
            self.choice_scores[spot] = score
            best = max(best, score)
            self.promote(place, score)
        meter.work += narrow(WORK_TO_SORT * self.choice_count)

    def lean_on_scores(self) -> None:
        """Let this pass count for a part of all later ones, as their errors differ."""
        best = self.choice_scores[self.choices[1]]
        for place in range(1, self.choice_count + 1):
            spot = self.choices[place]
            lack = min(max(best - self.choice_scores[spot], 0), MOST_LACK)
            lean = narrow(div(lack * LEAN_PERCENT, 100))
            self.luck[spot] -= lean
            self.choice_scores[spot] -= lean
        self.meter.work += narrow(WORK_TO_CHOOSE * self.choice_count)

    def demote_first(self, score: Long) -> None:
        sinking = self.choices[1]
        self.choice_scores[sinking] = score
        for place in range(1, self.choice_count):
            self.choices[place] = self.choices[place + 1]
        self.choices[self.choice_count] = sinking
        self.meter.work += narrow(WORK_TO_PROMOTE * self.choice_count)

    @inline
    def promote(self, start: Int, merit: Long) -> None:
        """Move a choice up past those that scored less."""
        meter = self.meter
        rising = self.choices[start]
        at = start
        meter.work += WORK_TO_CHOOSE
        if at > RANKED:
            if self.choice_scores[self.choices[RANKED]] >= merit:
                return
            self.choices[at] = self.choices[RANKED]
            at = RANKED
        while at > 1:
            if self.choice_scores[self.choices[at - 1]] >= merit:
                break
            self.choices[at] = self.choices[at - 1]
            at -= 1
            meter.work += WORK_TO_PROMOTE
        self.choices[at] = rising
