"""A selective alpha-beta search with the learned score. Scores are for the side to move."""

from typing import Final

from psion_splitter.procs.ai.codes import CODES, MAX_PLY, PLY, SURE_WIN, WIN
from psion_splitter.procs.ai.notes import Notebook
from psion_splitter.procs.ai.ordering import CAPTURE, LIST_SIZE, SPOT_MASK, Ordering
from psion_splitter.procs.ai.prices import (
    WORK_TO_CHANGE,
    WORK_TO_DESCEND,
    WORK_TO_ENTER,
    WORK_TO_TRY,
)
from psion_splitter.procs.ai.race import Race
from psion_splitter.procs.ai.score import Scorer
from psion_splitter.procs.subset import Int, Long, array, inline, mod, narrow

# Parts of a ply that a move loses for being tried late.
QUIET_LATE: Final = 5  # for each quiet move before it
CAPTURE_LATE: Final = 4  # for each capture before it
WIDE_LATE: Final = 2  # for a move beyond the list
# Captures listed. With no depth left, they are the only moves.
LEAF_CAPTURES: Final = 4
MOST_CAPTURES: Final = 6
SIFT_DEPTH: Final = 18  # with no more left, a burst goes untried if an earlier one covered it
# A move goes unsearched if it falls short by more than this for each part of a ply left.
FUTILITY: Final = 20
# With more depth than this, if every listed move ends so far below the position's own score,
# the rest are tried too.
WIDEN_DEPTH: Final = 36
DESPAIR: Final = 500

# The parts of a ply's list, each made only if those before it did not end the search.
NEXT_CAPTURES: Final = 1
NEXT_KILLER: Final = 2
NEXT_OTHERS: Final = 3
NEXT_UNLISTED: Final = 4


class Search:
    """The look-ahead. Our side moves on odd plies."""

    def __init__(self, scorer: Scorer, ordering: Ordering, notebook: Notebook, race: Race) -> None:
        self.scorer = scorer
        self.ordering = ordering
        self.notebook = notebook
        self.race = race
        self.board = scorer.board
        self.layout = scorer.layout
        self.meter = scorer.meter
        self.killers: list[Int] = array(MAX_PLY)  # the last move to be best, by ply
        self.ply: Int = 0
        self.has_cascade: bool = False  # whether the next layer holds the last move tried

    def search(
        self, depth: Int, floor: Long, ceiling: Long, standing: Long, line: Long, focus: Int
    ) -> Long:
        """The best score for the mover, who has `standing` after a move on the `focus`."""
        meter, scorer, ordering = self.meter, self.scorer, self.ordering
        ply = self.ply + 1
        self.ply = ply
        meter.work += WORK_TO_ENTER
        hits = 0 if ply & 1 else CODES
        first = ply * LIST_SIZE + 1
        at = first
        last = first - 1
        best = standing
        favourite = 0
        if depth:
            best = ply - WIN
            favourite = narrow(self.notebook.recall(line, scorer.total) & SPOT_MASK)
            last = ordering.list_one(favourite, first, last, hits)
        alpha = max(floor, best)
        part = NEXT_CAPTURES
        killer = 0
        late = 0
        unlisted = 0
        entry = 0
        while True:
            if at <= last:
                before = entry
                entry = ordering.listed[at]
                at += 1
                move = entry & SPOT_MASK
                if entry == 0 or entry == before:
                    continue
                if entry != move and (move == favourite or move == killer):
                    continue
            elif part == NEXT_CAPTURES:
                part = NEXT_KILLER
                if scorer.has_contact():
                    width = MOST_CAPTURES if depth else LEAF_CAPTURES
                    last = ordering.list_captures(at, width, hits)
                continue
            elif depth == 0:
                break
            elif part == NEXT_KILLER:
                part = NEXT_OTHERS
                killer = self.killers[ply]
                last = ordering.list_one(killer, first, last, hits)
                continue
            elif part == NEXT_OTHERS:
                part = NEXT_UNLISTED
                last = ordering.list_others(at, hits, focus)
                continue
            elif best < -SURE_WIN or (depth > WIDEN_DEPTH and best < min(standing - DESPAIR, 0)):
                # Pruning invents losses, so look at the rest before believing in one.
                quiet_too = ply == 2 or best < -SURE_WIN
                unlisted = ordering.next_unlisted(unlisted, first, last, hits, quiet_too)
                if unlisted == 0:
                    break
                move = unlisted & SPOT_MASK
                late = WIDE_LATE
            else:
                break
            score = self.try_move(move, hits, depth - PLY, late, alpha, ceiling, line, True)
            if meter.stopped:
                break
            if score > best:
                best = score
                if score > alpha:
                    alpha = score
                    if depth:
                        self.killers[ply] = move
                        self.notebook.note(line, scorer.total, move)
                    if score >= ceiling or score > SURE_WIN:
                        break
            late += CAPTURE_LATE if entry >= CAPTURE else QUIET_LATE
            if self.has_cascade and depth <= SIFT_DEPTH:
                ordering.strike_out_covered(at, last, hits)
        self.ply = ply - 1
        return best

    @inline
    def try_move(
        self,
        spot: Int,
        hits: Int,
        left: Int,
        cut: Int,
        low: Long,
        high: Long,
        line: Long,
        look: bool,
    ) -> Long:
        """A move's score. It is searched `cut` short of the depth left, unless it proves good."""
        meter, board, scorer, race = self.meter, self.board, self.scorer, self.race
        ahead = max(left - cut, 0)
        own_total = scorer.total
        onward = self.notebook.line_after(line, spot, self.ply)
        meter.work += WORK_TO_TRY
        known = self.notebook.recall_bound(onward, own_total)
        if known:
            score = self.notebook.score_in(known)
            if score + narrow(FUTILITY * max(ahead - self.notebook.depth_in(known), 0)) <= low:
                self.has_cascade = False
                return score
        own_layer = board.layer
        was = board.cells[own_layer + spot]
        code = board.after_hit[was + hits]
        if code:
            scorer.weigh_change(own_layer + spot, was, code)
            meter.work += WORK_TO_CHANGE
            score = -scorer.score_for(hits != 0)
        elif board.burst(spot, hits):
            score = WIN - self.ply
        else:
            scorer.rescore_cascade()
            score = -scorer.score_for(hits != 0)
        if race.is_race and race.wins_race(self.ply, code == 0):
            score = WIN - self.ply
        if meter.work >= meter.next_check:
            meter.check_work()
        if score + narrow(FUTILITY * ahead) > low and look and (left > 0 or scorer.has_contact()):
            if score < SURE_WIN and self.ply < MAX_PLY and not meter.stopped:
                score = self.look_ahead(spot, was, code, ahead, left, low, high, score, onward)
                if score <= low:
                    self.notebook.note_bound(onward, own_total, score, ahead)
        elif code == 0:
            self.notebook.note_bound(onward, own_total, score, 0)
        scorer.total = own_total
        board.layer = own_layer
        self.has_cascade = code == 0
        return score

    @inline
    def look_ahead(
        self,
        spot: Int,
        was: Int,
        code: Int,
        ahead: Int,
        left: Int,
        low: Long,
        high: Long,
        rated: Long,
        line: Long,
    ) -> Long:
        """Search the replies `ahead` deep, and again to all the depth left if the move holds.

        Only now is a quiet move put on the board, as its new `code`.
        """
        meter, board, scorer, ordering = self.meter, self.board, self.scorer, self.ordering
        meter.work += WORK_TO_DESCEND
        span = self.layout.span
        own_first = ordering.first_contact
        own_last = ordering.last_contact
        upper = scorer.upper_change
        lower = scorer.lower_change
        row = board.layer + spot - mod(spot - 2, span)
        if code:
            board.cells[board.layer + spot] = code
            scorer.shift_rows(row, upper, lower)
            ordering.widen_contacts(spot, spot)
        else:
            first = board.first_burst - board.layer - span
            ordering.widen_contacts(first, board.last_burst - board.layer + span)
        reply = rated
        if ahead or scorer.has_contact():
            reply = -self.search(ahead, -high, -low, -rated, line, spot)
        if reply > low and ahead < left and not meter.stopped:
            reply = -self.search(left, -high, -low, -rated, line, spot)
        ordering.first_contact = own_first
        ordering.last_contact = own_last
        if code:
            board.cells[board.layer + spot] = was
            scorer.shift_rows(row, -upper, -lower)
        return reply

    def begin_search(self) -> None:
        """Forget the last search, which must not sway this one."""
        self.ply = 1
        self.ordering.first_contact = 0
        self.ordering.last_contact = self.layout.last_spot
        for ply in range(1, MAX_PLY + 1):
            self.killers[ply] = 0
        self.notebook.forget_notes()
