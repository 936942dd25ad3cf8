"""A selective alpha-beta search. Scores are for the side to move, in hundredths of log-odds."""

from typing import Final

from psion_splitter.procs.codes import (
    CODES,
    KILLER_RANK,
    OURS_1,
    PATTERNS,
    PRIORITY_UNIT,
    THEIRS_1,
)
from psion_splitter.procs.position import MAX_PLY, Position
from psion_splitter.procs.subset import Int, Long, array, div, inline, narrow, table, wide
from psion_splitter.procs.tables import PRIORITIES

WIN: Final = 1000000  # less the ply on which it comes
SURE_WIN: Final = WIN - MAX_PLY - 1
SPOT_MASK: Final = PRIORITY_UNIT - 1
KILLER: Final = KILLER_RANK * PRIORITY_UNIT
CAPTURE: Final = KILLER + PRIORITY_UNIT
LIST_SIZE: Final = 16

# Depth is counted in parts of a ply, so that likely moves can use up less of it.
PLY: Final = 8
CAPTURE_STEP: Final = 8
LATE_STEP: Final = 2  # more for each move already tried
BASE_WIDTH: Final = 3  # moves listed with no depth left
DEPTH_PER_WIDTH: Final = 8
MAX_WIDTH_LISTED: Final = 7
LEAF_WIDTH: Final = 2
FUTILITY: Final = 6  # for each part of a ply, how far ahead a side must be to go unsearched
BURST_BIAS: Final = 0

WORK_TO_RATE: Final = 430
WORK_TO_ENTER: Final = 400
WORK_TO_SCAN: Final = 17  # a slot
WORK_TO_DROP: Final = 40  # a move
WORK_TO_LIST: Final = 80


class Search(Position):
    """The look-ahead. Our side moves on odd plies."""

    def __init__(self) -> None:
        super().__init__()
        self.priorities: list[Int] = table(PRIORITIES)
        self.listed: list[Int] = array((MAX_PLY + 1) * LIST_SIZE)
        self.killers: list[Int] = array(MAX_PLY)  # the last move to refute another, by ply
        self.ply: Int = 0
        self.rating: Long = 0
        self.may_capture: bool = False  # full squares of both sides may be side by side
        self.race_weight: Int = 0  # a marble's worth; 0 unless a target is in sight
        self.our_marbles: list[Int] = array(MAX_PLY + 1)  # before each ply, in a race
        self.contested: Int = 0  # our marbles and the leading rival's, before the first ply

    def search(self, depth: Int, floor: Long, ceiling: Long, standing: Long) -> Long:
        """The best score for the side to move, who has `standing` as things are."""
        ply = self.ply + 1
        self.ply = ply
        self.work += WORK_TO_ENTER
        tense = self.may_capture
        offset = (0 if ply & 1 else PATTERNS) - self.phase_start
        best = standing if depth <= 0 else ply - WIN
        alpha = max(floor, best)
        at = ply * LIST_SIZE + 1
        last = at - 1
        killer = self.killers[ply] if depth > 0 else 0
        if killer:
            if 0 < self.priorities[self.patterns[self.frame + killer] + offset] < CAPTURE:
                self.listed[at] = KILLER + killer
                last = at
            else:
                killer = 0
        # A killer often ends the search here, which saves listing the rest.
        complete = False
        late = 0
        while True:
            if not complete:
                if tense or at > last:
                    last = self.list_moves(at, last, depth, offset, killer)
                    complete = True
                    tense = at <= last and self.listed[at] >= CAPTURE
            if at > last:
                break
            move = self.listed[at]
            at += 1
            step = CAPTURE_STEP if move >= CAPTURE else PLY
            move &= SPOT_MASK
            frame = self.frame
            self.may_capture = tense
            score = self.try_move(move, ply, depth - step, late, alpha, ceiling)
            if self.stopped:
                break
            if score > best:
                best = score
                if score >= ceiling or score > SURE_WIN:
                    if depth > 0:
                        self.killers[ply] = move
                    break
                if score > alpha:
                    alpha = score
                    if depth > 0:
                        self.killers[ply] = move
            late += LATE_STEP
            if self.cells[frame + move] == (OURS_1 if ply & 1 else THEIRS_1):
                last = self.drop_chain(at, last, move)
        self.ply = ply - 1
        return best

    @inline
    def list_moves(self, head: Int, tail: Int, left: Int, shift: Int, skip: Int) -> Int:
        """Sort the likeliest moves into the list; the result is its new end."""
        end = tail
        if left > 0:
            room = min(head + BASE_WIDTH + div(left, DEPTH_PER_WIDTH), head + MAX_WIDTH_LISTED) - 1
            bar = 0
        else:
            room = head + LEAF_WIDTH - 1
            bar = CAPTURE - 1
        base = self.frame
        for slot in range(base + self.span + 1, base + self.frame_size):
            if self.priorities[self.patterns[slot] + shift] > bar:
                entry = self.priorities[self.patterns[slot] + shift]
                if slot - base == skip or (entry < CAPTURE and self.continues_chain(slot)):
                    continue
                entry += slot - base
                if end < room:
                    end += 1
                place = end
                while place > head:
                    if self.listed[place - 1] > entry:
                        break
                    self.listed[place] = self.listed[place - 1]
                    place -= 1
                self.listed[place] = entry
                if end == room:
                    bar = self.listed[end]
                self.work += WORK_TO_LIST
        self.work += narrow(WORK_TO_SCAN * (self.frame_size - self.span))
        return end

    @inline
    def continues_chain(self, link: Int) -> bool:
        """Whether a full square has one of its side's to its left or above, which will do."""
        code = self.cells[link]
        if code == OURS_1 or code == THEIRS_1:
            return self.cells[link - 1] == code or self.cells[link - self.span] == code
        return False

    @inline
    def drop_chain(self, head: Int, tail: Int, tried: Int) -> Int:
        """Unlist the full squares that the cascade just tried set off, as they do much the same."""
        end = head - 1
        full = self.cells[self.frame + tried]
        for place in range(head, tail + 1):
            slot = self.frame + (self.listed[place] & SPOT_MASK)
            if self.cells[slot] != full or self.cells[slot + self.frame_size] == full:
                end += 1
                self.listed[end] = self.listed[place]
        self.work += narrow(WORK_TO_DROP * (tail - head + 1))
        return end

    @inline
    def try_move(self, spot: Int, at_ply: Int, left: Int, cut: Int, low: Long, high: Long) -> Long:
        """Make a move, search what follows, and take it back. Unlikely moves get a short look."""
        own_frame = self.frame
        own_total = self.total
        centre = own_frame + spot
        own_code = self.cells[centre]
        north = self.patterns[centre - self.span]
        west = self.patterns[centre - 1]
        middle = self.patterns[centre]
        east = self.patterns[centre + 1]
        south = self.patterns[centre + self.span]
        self.rate_move(spot)
        value = self.rating
        rated = value
        if value < SURE_WIN and at_ply < MAX_PLY and not self.stopped:
            capturing = self.may_capture
            ahead = left - cut
            while True:
                value = rated
                if ahead > 0:
                    if rated + narrow(FUTILITY * ahead) > low:
                        value = -self.search(ahead, -high, -low, -rated)
                elif capturing and rated > low:
                    value = -self.search(0, -high, -low, -rated)
                if value <= low or ahead == left or left <= 0 or self.stopped:
                    break
                ahead = left
                self.may_capture = capturing
        self.total = own_total
        if self.frame == own_frame:
            self.cells[centre] = own_code
            self.patterns[centre - self.span] = north
            self.patterns[centre - 1] = west
            self.patterns[centre] = middle
            self.patterns[centre + 1] = east
            self.patterns[centre + self.span] = south
        self.frame = own_frame
        return value

    @inline(keep=True)
    def rate_move(self, spot: Int) -> None:
        """Make a move on the search's board, and set the rating to its worth to the mover."""
        ours = (self.ply & 1) == 1
        slot = self.frame + spot
        code = self.after_hit[self.cells[slot] + (0 if ours else CODES)]
        self.work += WORK_TO_RATE
        if self.work >= self.next_check:
            self.check_work()
        if code:
            self.cells[slot] = code
            self.rescore(slot)
            self.rescore(slot - self.span)
            self.rescore(slot - 1)
            self.rescore(slot + 1)
            self.rescore(slot + self.span)
            shift = (0 if ours else PATTERNS) - self.phase_start
            if self.priorities[self.patterns[slot] + shift] >= CAPTURE:
                self.may_capture = True
        elif self.burst(spot, ours):
            self.rating = WIN - self.ply
            return
        else:
            self.project_score()
            self.may_capture = True
        self.rating = -self.score_for(not ours)
        if self.race_weight:
            self.rate_race(ours, code == 0)

    def rate_race(self, ours: bool, cascaded: bool) -> None:
        """Add to the rating how the race to the target stands."""
        if cascaded:
            mine = self.count_our_marbles()
        else:
            mine = self.our_marbles[self.ply] + (1 if ours else 0)
        self.our_marbles[self.ply + 1] = mine
        self.work += 200
        rivals = self.contested + self.ply - mine
        if (mine if ours else rivals) >= self.target_score:
            self.rating = WIN - self.ply
        else:
            self.rating += wide(mine - rivals if ours else rivals - mine) * self.race_weight
