"""A selective alpha-beta search. Scores are for the side to move."""

from typing import Final

from psion_splitter.procs.codes import CODES, CROSSES
from psion_splitter.procs.ordering import CAPTURE, FIRST, KILLER, LIST_SIZE, SPOT_MASK, Ordering
from psion_splitter.procs.scoring import MAX_PLY
from psion_splitter.procs.subset import Int, Long, array, div, inline, narrow, wide

WIN: Final = 1000000  # less the ply on which it comes
SURE_WIN: Final = WIN - MAX_PLY - 1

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

# What has been found is noted under the position's total, which serves as its hash.
BOOK_SIZE: Final = 256
BEST_SPOTS: Final = 1
RATINGS: Final = BEST_SPOTS + BOOK_SIZE
NOTES: Final = 2 * BOOK_SIZE
NOTE_STRIDE: Final = 1000003  # times a spot, sets a move's key apart from its position's

WORK_TO_ENTER: Final = 480
WORK_TO_TRY: Final = 150
WORK_TO_RATE: Final = 170
WORK_TO_CHANGE: Final = 425
WORK_TO_RACE: Final = 200
WORK_TO_FORGET: Final = 16  # a note


class Search(Ordering):
    """The look-ahead. Our side moves on odd plies."""

    def __init__(self) -> None:
        super().__init__()
        self.killers: list[Int] = array(MAX_PLY)  # the last move to be best, by ply
        self.note_keys: list[Long] = array(NOTES)
        self.notes: list[Long] = array(NOTES)  # a position's best spot, or a cascade's rating
        self.ply: Int = 0
        self.rating: Long = 0
        self.may_capture: bool = False  # full squares of both sides may be side by side
        self.futility: Int = 0
        self.is_race: bool = False  # a target is within reach
        self.our_marbles: list[Int] = array(MAX_PLY + 1)  # before each ply, in a race
        self.contested: Int = 0  # our marbles and the leading rival's, before the first ply

    def search(self, depth: Int, floor: Long, ceiling: Long, standing: Long) -> Long:
        """The best score for the side to move, who has `standing` as things are."""
        ply = self.ply + 1
        self.ply = ply
        self.work += WORK_TO_ENTER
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
            if not is_listed and (at > last or (tense and self.listed[at] < CAPTURE)):
                width = min(BASE_WIDTH + div(depth, DEPTH_PER_WIDTH), MOST_WIDTH) if depth else 0
                last = self.list_moves(at, last, width, offset, favourite)
                is_listed = True
                if at == first:
                    tense = at <= last and self.listed[at] >= CAPTURE
            if at <= last:
                move = self.listed[at] & SPOT_MASK
                at += 1
            elif depth > WIDEN_DEPTH and best < 0 and best < standing - DESPAIR:
                # Pruning invents losses, so look at the rest before believing in one.
                unlisted = self.next_unlisted(unlisted, first, last, offset, ply == 2)
                if unlisted == 0:
                    break
                move = unlisted & SPOT_MASK
                late = WIDE_LATE
                self.check_work()
            else:
                break
            self.may_capture = tense
            score = self.try_move(move, depth - PLY, late, alpha, ceiling, True)
            if self.stopped:
                break
            if score > best:
                best = score
                if score > alpha:
                    alpha = score
                    if depth > 0:
                        self.killers[ply] = move
                        self.note(BEST_SPOTS, self.total, move)
                    if score >= ceiling or score > SURE_WIN:
                        break
            if self.priorities[self.crosses[self.frame + move] + offset] >= CAPTURE:
                late += CAPTURE_LATE
            else:
                late += QUIET_LATE
        self.ply = ply - 1
        return best

    @inline
    def list_favourite(self, head: Int, at_ply: Int, shift: Int) -> Int:
        """Start the list with the move that was best here before, or else the killer; or give 0."""
        entry = FIRST
        liked = narrow(self.recall(BEST_SPOTS, self.total))
        if liked == 0:
            entry = KILLER
            liked = self.killers[at_ply]
            if liked == 0:
                return 0
        priority = self.priorities[self.crosses[self.frame + liked] + shift]
        if priority == 0:
            return 0
        self.listed[head] = liked + (FIRST if priority >= CAPTURE else entry)
        return liked

    @inline
    def try_move(self, spot: Int, left: Int, cut: Int, low: Long, high: Long, look: bool) -> Long:
        """A move's score. It is searched `cut` short of the depth left, unless it proves good."""
        ahead = left - cut
        hope = low - narrow(self.futility * ahead) if ahead > 0 else low
        own_total = self.total
        key = own_total + wide(spot) * NOTE_STRIDE
        self.work += WORK_TO_TRY
        value = self.recall(RATINGS, key)
        if value:
            if value <= hope or value > SURE_WIN:
                return value
        own_frame = self.frame
        centre = own_frame + spot
        own_code = self.cells[centre]
        north = self.crosses[centre - self.span]
        west = self.crosses[centre - 1]
        middle = self.crosses[centre]
        east = self.crosses[centre + 1]
        south = self.crosses[centre + self.span]
        self.rate_move(spot)
        rated = self.rating
        value = rated
        if look and rated > hope and rated < SURE_WIN and self.ply < MAX_PLY:
            capturing = self.may_capture
            while not self.stopped:
                if ahead > 0 or capturing:
                    value = -self.search(max(ahead, 0), -high, -low, -rated)
                if value <= low or ahead == left or left <= 0:
                    break
                ahead = left
                self.may_capture = capturing
        self.total = own_total
        if self.frame == own_frame:
            self.cells[centre] = own_code
            self.crosses[centre - self.span] = north
            self.crosses[centre - 1] = west
            self.crosses[centre] = middle
            self.crosses[centre + 1] = east
            self.crosses[centre + self.span] = south
        else:
            self.frame = own_frame
            self.note(RATINGS, key, rated)
        return value

    @inline(keep=True)
    def rate_move(self, spot: Int) -> None:
        """Make a move on the search's board, and set the rating to its worth to the mover."""
        ours = (self.ply & 1) == 1
        slot = self.frame + spot
        code = self.after_hit[self.cells[slot] + (0 if ours else CODES)]
        self.work += WORK_TO_RATE
        if code:
            self.change_square(slot, code)
            self.work += WORK_TO_CHANGE
            if self.priorities[self.crosses[slot] + (0 if ours else CROSSES)] >= CAPTURE:
                self.may_capture = True
        elif self.burst(spot, ours):
            self.rating = WIN - self.ply
            return
        elif not self.stopped:
            self.project_score()
            self.may_capture = True
        self.rating = -self.score_for(not ours)
        if self.is_race:
            self.rate_race(ours, code == 0)
        if self.work >= self.next_check:
            self.check_work()

    def rate_race(self, ours: bool, cascaded: bool) -> None:
        """Rate the move just made as a win if it reaches the target."""
        if cascaded:
            mine = self.count_our_marbles()
        else:
            mine = self.our_marbles[self.ply] + (1 if ours else 0)
        self.our_marbles[self.ply + 1] = mine
        self.work += WORK_TO_RACE
        # The leading rival is taken to gain all that their side does.
        rivals = self.contested + self.ply - mine
        if (mine if ours else rivals) >= self.target_score:
            self.rating = WIN - self.ply

    @inline
    def note(self, book: Int, under: Long, finding: Long) -> None:
        place = narrow(under & (BOOK_SIZE - 1)) + book
        self.note_keys[place] = under
        self.notes[place] = finding

    @inline
    def recall(self, book: Int, under: Long) -> Long:
        """What was noted under a key, or 0."""
        place = narrow(under & (BOOK_SIZE - 1)) + book
        return self.notes[place] if self.note_keys[place] == under else 0

    def begin_search(self) -> None:
        """Forget the last search, which must not sway this one."""
        self.ply = 1
        self.futility = LATE_FUTILITY if self.percent_full() >= LATE_PERCENT else EARLY_FUTILITY
        for ply in range(1, MAX_PLY + 1):
            self.killers[ply] = 0
        for place in range(1, NOTES + 1):
            self.notes[place] = 0
        self.work += WORK_TO_FORGET * (NOTES + MAX_PLY)
