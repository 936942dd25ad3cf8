"""A selective alpha-beta search. Scores are for the side to move."""

from typing import Final

from psion_splitter.procs.ai.board import MAX_PLY, Board
from psion_splitter.procs.ai.codes import CODES, CROSSES, SURE_WIN, WIN
from psion_splitter.procs.ai.meter import Meter
from psion_splitter.procs.ai.notes import BEST_SPOTS, NOTE_STRIDE, NOTES, RATINGS, Notebook
from psion_splitter.procs.ai.ordering import CAPTURE, FIRST, KILLER, LIST_SIZE, SPOT_MASK, Ordering
from psion_splitter.procs.ai.prices import (
    WORK_TO_CHANGE,
    WORK_TO_ENTER,
    WORK_TO_FORGET,
    WORK_TO_RATE,
    WORK_TO_TRY,
)
from psion_splitter.procs.ai.race import Race
from psion_splitter.procs.ai.score import Scorer
from psion_splitter.procs.subset import Int, Long, array, div, inline, narrow, wide

# Depth is counted in parts of a ply, so that a move can lose some for being tried late.
PLY: Final = 8
QUIET_LATE: Final = 7  # for each quiet move before it
CAPTURE_LATE: Final = 10  # for each capture before it
WIDE_LATE: Final = 4  # for a move beyond the list
# Moves listed: more with more depth left, and only captures with none.
BASE_WIDTH: Final = 7
DEPTH_PER_WIDTH: Final = 3
MOST_WIDTH: Final = 11
# A move goes unsearched if it falls short by more than this for each part of a ply left.
EARLY_FUTILITY: Final = 15
LATE_FUTILITY: Final = 45
LATE_PERCENT: Final = 58  # from this full, cascades swing the score far more
# If every listed move ends so far below the position's own score, the rest are tried too.
DESPAIR: Final = 500
WIDEN_DEPTH: Final = 12


class Search:
    """The look-ahead. Our side moves on odd plies."""

    def __init__(
        self, meter: Meter, board: Board, scorer: Scorer, ordering: Ordering, race: Race
    ) -> None:
        self.meter = meter
        self.board = board
        self.scorer = scorer
        self.ordering = ordering
        self.notebook = Notebook()
        self.race = race
        self.killers: list[Int] = array(MAX_PLY)  # the last move to be best, by ply
        self.ply: Int = 0
        self.rating: Long = 0
        self.may_capture: bool = False  # full squares of both sides may be side by side
        self.futility: Int = 0

    def search(self, depth: Int, floor: Long, ceiling: Long, standing: Long) -> Long:
        """The best score for the side to move, who has `standing` as things are."""
        meter, scorer, ordering = self.meter, self.scorer, self.ordering
        ply = self.ply + 1
        self.ply = ply
        meter.work += WORK_TO_ENTER
        offset = 0 if ply & 1 else CROSSES
        tense = self.may_capture
        best = standing if depth <= 0 else ply - WIN
        alpha = max(floor, best)
        first = ply * LIST_SIZE + 1
        at = first
        last = first - 1
        favourite = 0
        if depth > 0:
            favourite = self.list_favourite(first, ply, offset)
            if favourite:
                last = first
        is_listed = False
        late = 0
        unlisted = 0
        while True:
            # The favourite often ends the search here, which saves listing the rest.
            if not is_listed and (at > last or (tense and ordering.listed[at] < CAPTURE)):
                width = min(BASE_WIDTH + div(depth, DEPTH_PER_WIDTH), MOST_WIDTH) if depth else 0
                last = ordering.list_moves(at, last, width, offset, favourite)
                is_listed = True
                if at == first:
                    tense = at <= last and ordering.listed[at] >= CAPTURE
            if at <= last:
                move = ordering.listed[at] & SPOT_MASK
                at += 1
            elif depth > WIDEN_DEPTH and best < 0 and best < standing - DESPAIR:
                # Pruning invents losses, so look at the rest before believing in one.
                unlisted = ordering.next_unlisted(unlisted, first, last, offset, ply == 2)
                if unlisted == 0:
                    break
                move = unlisted & SPOT_MASK
                late = WIDE_LATE
                meter.check_work()
            else:
                break
            self.may_capture = tense
            score = self.try_move(move, depth - PLY, late, alpha, ceiling, True)
            if meter.stopped:
                break
            if score > best:
                best = score
                if score > alpha:
                    alpha = score
                    if depth > 0:
                        self.killers[ply] = move
                        self.notebook.note(BEST_SPOTS, scorer.total, move)
                    if score >= ceiling or score > SURE_WIN:
                        break
            if ordering.priorities[scorer.crosses[self.board.layer + move] + offset] >= CAPTURE:
                late += CAPTURE_LATE
            else:
                late += QUIET_LATE
        self.ply = ply - 1
        return best

    @inline
    def list_favourite(self, head: Int, at_ply: Int, shift: Int) -> Int:
        """Start the list with the move that was best here before, or else the killer; or give 0."""
        scorer, ordering = self.scorer, self.ordering
        entry = FIRST
        liked = narrow(self.notebook.recall(BEST_SPOTS, scorer.total))
        if liked == 0:
            entry = KILLER
            liked = self.killers[at_ply]
            if liked == 0:
                return 0
        priority = ordering.priorities[scorer.crosses[self.board.layer + liked] + shift]
        if priority == 0:
            return 0
        ordering.listed[head] = liked + (FIRST if priority >= CAPTURE else entry)
        return liked

    @inline
    def try_move(self, spot: Int, left: Int, cut: Int, low: Long, high: Long, look: bool) -> Long:
        """A move's score. It is searched `cut` short of the depth left, unless it proves good."""
        ahead = left - cut
        hope = low - narrow(self.futility * ahead) if ahead > 0 else low
        key = self.scorer.total + wide(spot) * NOTE_STRIDE
        self.meter.work += WORK_TO_TRY
        known = self.notebook.recall(RATINGS, key)
        if known:
            if known <= hope or known > SURE_WIN:
                return known
        return self.visit(spot, key, hope, ahead, left, low, high, look)

    @inline
    def visit(
        self,
        spot: Int,
        key: Long,
        hope: Long,
        ahead: Int,
        left: Int,
        low: Long,
        high: Long,
        look: bool,
    ) -> Long:
        """Make a move, look beyond it if it is hopeful, and take it back."""
        board, scorer = self.board, self.scorer
        crosses = scorer.crosses
        own_total = scorer.total
        own_layer = board.layer
        centre = own_layer + spot
        own_code = board.cells[centre]
        north = crosses[centre - board.span]
        west = crosses[centre - 1]
        middle = crosses[centre]
        east = crosses[centre + 1]
        south = crosses[centre + board.span]
        self.play_and_rate(spot)
        rated = self.rating
        value = rated
        if look and rated > hope and rated < SURE_WIN and self.ply < MAX_PLY:
            value = self.look_ahead(ahead, left, low, high, rated)
        scorer.total = own_total
        if board.layer == own_layer:
            scorer.put_back(centre, own_code, north, west, middle, east, south)
        else:
            board.layer = own_layer
            self.notebook.note(RATINGS, key, rated)
        return value

    @inline
    def look_ahead(self, ahead: Int, left: Int, low: Long, high: Long, rated: Long) -> Long:
        """Search the replies `ahead` deep, and again to all the depth left if the move holds."""
        meter = self.meter
        if meter.stopped:
            return rated
        capturing = self.may_capture
        if ahead > 0 or capturing:
            reply = -self.search(max(ahead, 0), -high, -low, -rated)
        else:
            reply = rated
        if reply <= low or ahead == left or left <= 0 or meter.stopped:
            return reply
        self.may_capture = capturing
        return -self.search(left, -high, -low, -rated)

    @inline
    def play_and_rate(self, spot: Int) -> None:
        """Make a move on the search's board, and set the rating to its worth to the mover."""
        meter, board, scorer, race = self.meter, self.board, self.scorer, self.race
        ours = (self.ply & 1) == 1
        slot = board.layer + spot
        code = board.after_hit[board.cells[slot] + (0 if ours else CODES)]
        meter.work += WORK_TO_RATE
        if code:
            scorer.change_square(slot, code)
            meter.work += WORK_TO_CHANGE
            if self.ordering.priorities[scorer.crosses[slot] + (0 if ours else CROSSES)] >= CAPTURE:
                self.may_capture = True
        elif board.burst(spot, ours):
            self.rating = WIN - self.ply
            return
        elif not meter.stopped:
            scorer.project_score()
            self.may_capture = True
        self.rating = -scorer.score_for(not ours)
        if race.is_race and race.wins_race(self.ply, code == 0):
            self.rating = WIN - self.ply
        if meter.work >= meter.next_check:
            meter.check_work()

    def begin_search(self, is_late: bool) -> None:
        """Forget the last search, which must not sway this one."""
        self.ply = 1
        self.futility = LATE_FUTILITY if is_late else EARLY_FUTILITY
        for ply in range(1, MAX_PLY + 1):
            self.killers[ply] = 0
        self.notebook.forget_notes()
        self.meter.work += WORK_TO_FORGET * (NOTES + MAX_PLY)
