"""The first ply of the search, where every legal move gets a look and a score."""

from typing import Final

from psion_splitter.procs.ai.codes import SURE_WIN, WALL, WIN
from psion_splitter.procs.ai.dice import Dice
from psion_splitter.procs.ai.ordering import CAPTURE
from psion_splitter.procs.ai.prices import (
    WORK_TO_ADD,
    WORK_TO_CHOOSE,
    WORK_TO_PROMOTE,
    WORK_TO_SORT,
    WORK_TO_SURVEY,
)
from psion_splitter.procs.ai.search import PLY, Search
from psion_splitter.procs.rules import MAX_AREA, SQUARES
from psion_splitter.procs.subset import Int, Long, array, inline, narrow

# The sorts of move, in the order that they are first rated.
SORT_CAPTURE: Final = 1
SORT_QUIET: Final = 2
SORT_BURST: Final = 3
SORT_COVERED: Final = 4

RANKED: Final = 24  # only so many choices are kept in order, as sorting them all is slow
ROOT_FULL: Final = 7  # choices searched to the full depth
ROOT_LATE: Final = 2  # depth lost for each place below those
ROOT_MAX_CUT: Final = 12
ROOT_WIDTH: Final = 12  # those below are searched again only if their old score would lead
# If a pass is cut short with the best so far this much below the next one's old score, play that.
DOUBT: Final = 120


class Root:
    """The moves to choose from, as spots, best first."""

    def __init__(self, search: Search, dice: Dice) -> None:
        self.search = search
        self.dice = dice
        self.meter = search.meter
        self.board = search.board
        self.scorer = search.scorer
        self.ordering = search.ordering
        self.choices: list[Int] = array(MAX_AREA)
        self.choice_count: Int = 0
        self.choice_scores: list[Long] = array(SQUARES)  # by spot; at most this, but for the best
        self.luck: list[Int] = array(SQUARES)  # by spot; added to its score, to vary the games
        self.is_tense: bool = False  # whether we have a capture

    def likeliest_spot(self) -> Int:
        """The move to play without looking ahead. Also forgets which squares were covered."""
        board = self.board
        likeliest = 0
        highest = 0
        for spot in range(board.span + 1, board.layer_size):
            board.is_covered[spot] = False
            if self.priority_of(spot) > highest and spot != board.barred_spot:
                highest = self.priority_of(spot)
                likeliest = spot
        self.meter.work += narrow(WORK_TO_SURVEY * board.layer_size)
        self.is_tense = highest >= CAPTURE
        return likeliest

    @inline
    def priority_of(self, place: Int) -> Int:
        return self.ordering.priorities[self.scorer.crosses[place]]

    def only_choice(self, spot: Int, score: Long) -> None:
        self.choice_count = 1
        self.choices[1] = spot
        self.choice_scores[spot] = score

    def add_choices(self, sort: Int, noise: Int, sight: Int) -> None:
        """List the legal moves of one sort, noticing only `sight` in a hundred."""
        meter, board = self.meter, self.board
        before = self.choice_count
        for spot in range(board.span + 1, board.layer_size):
            if board.cells[spot] < WALL:
                if self.sort_of(spot) == sort and spot != board.barred_spot:
                    if sight < 100 and self.dice.random_below(100) >= sight:
                        continue
                    self.choice_count += 1
                    self.choices[self.choice_count] = spot
                    self.choice_scores[spot] = -WIN
                    self.luck[spot] = self.dice.random_below(noise + 1)
        meter.work += narrow(WORK_TO_SORT * board.layer_size)
        meter.work += narrow(WORK_TO_ADD * (self.choice_count - before))

    @inline
    def sort_of(self, legal: Int) -> Int:
        board = self.board
        if not board.is_ready[board.cells[legal]]:
            return SORT_QUIET
        if board.is_covered[legal]:
            return SORT_COVERED
        return SORT_CAPTURE if self.priority_of(legal) >= CAPTURE else SORT_BURST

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
            while True:
                search.may_capture = self.is_tense
                score = search.try_move(spot, depth - PLY, cut, low, high, depth > 0)
                if score < high or score > SURE_WIN or meter.stopped:
                    break
                high = WIN
                cut = 0
            if meter.stopped:
                if place > 1 and self.choice_scores[spot] - DOUBT > best:
                    self.promote(place, WIN)
                break
            if abs(score) < SURE_WIN:
                score += self.luck[spot]
            self.choice_scores[spot] = score
            best = max(best, score)
            self.promote(place, score)
        meter.work += narrow(WORK_TO_SURVEY * self.choice_count)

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
