"""The first ply of the search, where every legal move gets a look and a score."""

from typing import Final

from psion_splitter.procs.codes import WALL
from psion_splitter.procs.ordering import CAPTURE
from psion_splitter.procs.rules import MAX_AREA, SQUARES
from psion_splitter.procs.search import PLY, SURE_WIN, WIN, Search
from psion_splitter.procs.subset import Int, Long, array, div, flags, inline, narrow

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

WORK_TO_SURVEY: Final = 23  # a slot
WORK_TO_ADD: Final = 80
WORK_TO_CHOOSE: Final = 150
WORK_TO_PROMOTE: Final = 30  # a place


class Root(Search):
    """The moves to choose from, as spots, best first."""

    def __init__(self) -> None:
        super().__init__()
        self.choices: list[Int] = array(MAX_AREA)
        self.choice_count: Int = 0
        self.choice_scores: list[Long] = array(SQUARES)  # by spot; at most this, but for the best
        self.luck: list[Int] = array(SQUARES)  # by spot; added to its score, to vary the games
        self.is_covered: list[bool] = flags(SQUARES)  # another's cascade does all that its does
        self.is_tense: bool = False  # whether we have a capture
        self.random_state: Long = 0

    def likeliest_spot(self) -> Int:
        """The move to play without looking ahead. Also forgets which squares were covered."""
        likeliest = 0
        highest = 0
        for spot in range(self.span + 1, self.frame_size):
            self.is_covered[spot] = False
            if self.priority_of(spot) > highest:
                highest = self.priority_of(spot)
                likeliest = spot
        self.work += narrow(WORK_TO_SURVEY * self.frame_size)
        self.is_tense = highest >= CAPTURE
        return likeliest

    @inline
    def priority_of(self, place: Int) -> Int:
        return self.priorities[self.crosses[place]]

    def find_win(self, captures: bool) -> Int:
        """A spot whose cascade wins at once, among the captures or among the rest; or 0."""
        self.work += narrow(WORK_TO_SURVEY * self.frame_size)
        for spot in range(self.span + 1, self.frame_size):
            if not self.is_ready[self.cells[spot]]:
                continue
            if self.is_covered[spot] or (self.priority_of(spot) >= CAPTURE) != captures:
                continue
            self.check_work()
            if self.stopped:
                break
            won = self.burst(spot, True)
            if self.is_race and not self.stopped:
                won = won or self.count_our_marbles() >= self.target_score
            self.frame = 0
            if won:
                return spot
            self.cover_others(spot)
        return 0

    def cover_others(self, tried: Int) -> None:
        """Mark the squares that a cascade left no longer full: theirs cannot reach further."""
        for spot in range(self.span + 1, self.frame_size):
            if self.is_ready[self.cells[spot]]:
                if not self.is_ready[self.cells[spot + self.frame_size]] and spot != tried:
                    self.is_covered[spot] = True
        self.work += narrow(WORK_TO_SURVEY * self.frame_size)

    def add_choices(self, sort: Int, noise: Int) -> None:
        """List the legal moves of one sort."""
        before = self.choice_count
        for spot in range(self.span + 1, self.frame_size):
            if self.cells[spot] < WALL:
                if self.sort_of(spot) == sort:
                    self.choice_count += 1
                    self.choices[self.choice_count] = spot
                    self.choice_scores[spot] = -WIN
                    self.luck[spot] = self.random_below(noise + 1)
        self.work += narrow(WORK_TO_SURVEY * self.frame_size)
        self.work += narrow(WORK_TO_ADD * (self.choice_count - before))

    @inline
    def sort_of(self, legal: Int) -> Int:
        if not self.is_ready[self.cells[legal]]:
            return SORT_QUIET
        if self.is_covered[legal]:
            return SORT_COVERED
        return SORT_CAPTURE if self.priority_of(legal) >= CAPTURE else SORT_BURST

    @inline
    def random_below(self, bound: Int) -> Int:
        self.random_state = (self.random_state * 25173 + 13849) & 65535
        return narrow(div(self.random_state * bound, 65536))

    def deepen(self, depth: Int) -> None:
        """Score the choices afresh; at depth 0, without so much as a reply.

        The last best goes first, so whenever this stops, the first choice is the one to play.
        """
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
                self.may_capture = self.is_tense
                score = self.try_move(spot, depth - PLY, cut, low, high, depth > 0)
                if score < high or score > SURE_WIN or self.stopped:
                    break
                high = WIN
                cut = 0
            if self.stopped:
                if place > 1 and self.choice_scores[spot] - DOUBT > best:
                    self.promote(place, WIN)
                break
            if abs(score) < SURE_WIN:
                score += self.luck[spot]
            self.choice_scores[spot] = score
            best = max(best, score)
            self.promote(place, score)
        self.work += narrow(WORK_TO_SURVEY * self.choice_count)

    @inline
    def promote(self, start: Int, merit: Long) -> None:
        """Move a choice up past those that scored less."""
        rising = self.choices[start]
        at = start
        self.work += WORK_TO_CHOOSE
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
            self.work += WORK_TO_PROMOTE
        self.choices[at] = rising
