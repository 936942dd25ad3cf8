"""The midgame's search below the root: a selective, fail-soft alpha-beta in negamax form.

At depth 0 it is the quiescence search, which stands pat or tries a few captures.
"""

from typing import Final

from psion_splitter.procs.ai.costs import (
    COST_DESCEND,
    COST_EVAL_UPDATE,
    COST_MIDGAME_MOVE,
    COST_MIDGAME_NODE,
)
from psion_splitter.procs.ai.midgame.eval import PatternEval
from psion_splitter.procs.ai.midgame.ordering import CAPTURE, LIST_SIZE, SPOT_MASK, MoveOrdering
from psion_splitter.procs.ai.midgame.patterns import CODES
from psion_splitter.procs.ai.midgame.race import Race
from psion_splitter.procs.ai.scores import MAX_PLY, PLY, SURE_WIN, WIN
from psion_splitter.procs.ai.tt import TranspositionTable
from psion_splitter.procs.subset import Int, Long, array, inline, mod, narrow

# The stages of move generation. Each runs only if the moves before it gave no cutoff.
GEN_CAPTURES: Final = 1
GEN_KILLER: Final = 2
GEN_QUIETS: Final = 3
GEN_UNLISTED: Final = 4

UNLISTED_REDUCTION: Final = 2  # in eighths of a ply, for a move that was not listed


class MidgameSearch:
    """Our side moves on odd plies, and the root is ply 1. Scores are for the side to move."""

    def __init__(
        self, evaluation: PatternEval, ordering: MoveOrdering, tt: TranspositionTable, race: Race
    ) -> None:
        self.evaluation = evaluation
        self.ordering = ordering
        self.tt = tt
        self.race = race
        self.params = ordering.params
        self.board = evaluation.board
        self.geometry = evaluation.geometry
        self.budget = evaluation.budget
        self.killers: list[Int] = array(MAX_PLY)  # by ply, the last move to raise alpha
        self.ply: Int = 0
        self.has_cascade: bool = False  # the last move searched left its cascade in the next copy

    def reset(self) -> None:
        """Forget the last search, which must not sway this one."""
        self.ply = 1
        self.ordering.first_contact = 0
        self.ordering.last_contact = self.geometry.last_spot
        for ply in range(1, MAX_PLY + 1):
            self.killers[ply] = 0
        self.tt.clear_table()

    def search(
        self, depth: Int, old_alpha: Long, beta: Long, static_eval: Long, key: Long, last_move: Int
    ) -> Long:
        """The best score for the side to move."""
        budget, evaluation, ordering = self.budget, self.evaluation, self.ordering
        params = self.params
        # Step 1. Enter the node, with an empty list of moves from `head` to `tail`.
        ply = self.ply + 1
        self.ply = ply
        budget.charge(COST_MIDGAME_NODE)
        side = 0 if ply & 1 else CODES
        head = ply * LIST_SIZE + 1
        at = head
        tail = head - 1

        # Step 2. In quiescence, stand pat. Otherwise, probe the transposition table for a move.
        best = static_eval
        hash_move = 0
        if depth:
            best = ply - WIN
            hash_move = narrow(self.tt.probe(key, evaluation.accumulator) & SPOT_MASK)
            tail = ordering.list_one(hash_move, head, tail, side)
        alpha = max(old_alpha, best)

        stage = GEN_CAPTURES
        killer = 0
        reduction = 0
        unlisted = 0
        entry = 0
        while True:
            # Step 3. Pick the next listed move. When there is none, generate the next stage.
            if at <= tail:
                previous = entry
                entry = ordering.listed[at]
                at += 1
                move = entry & SPOT_MASK
                if entry == 0 or entry == previous:
                    continue
                if entry != move and (move == hash_move or move == killer):
                    continue
            elif stage == GEN_CAPTURES:
                stage = GEN_KILLER
                if evaluation.has_contact():
                    most = params.most_captures if depth else params.quiescence_captures
                    tail = ordering.list_captures(at, most, side)
                continue
            elif depth == 0:
                break
            elif stage == GEN_KILLER:
                stage = GEN_QUIETS
                killer = self.killers[ply]
                tail = ordering.list_one(killer, head, tail, side)
                continue
            elif stage == GEN_QUIETS:
                stage = GEN_UNLISTED
                tail = ordering.list_quiets(at, side, last_move)
                continue
            elif best < -SURE_WIN or (
                depth > params.widen_depth and best < min(static_eval - params.widen_margin, 0)
            ):
                # Pruning invents losses, so try the unlisted moves before believing in one.
                quiet_too = ply == 2 or best < -SURE_WIN
                unlisted = ordering.next_unlisted(unlisted, head, tail, side, quiet_too)
                if unlisted == 0:
                    break
                move = unlisted & SPOT_MASK
                reduction = UNLISTED_REDUCTION
            else:
                break

            # Step 4. Search the move.
            score = self.search_move(move, side, depth - PLY, reduction, alpha, beta, key, True)
            if budget.stopped:
                break

            # Step 5. A move that raises alpha becomes the killer and hash move, and may cut off.
            if score > best:
                best = score
                if score > alpha:
                    alpha = score
                    if depth:
                        self.killers[ply] = move
                        self.tt.store(key, evaluation.accumulator, move)
                    if score >= beta or score > SURE_WIN:
                        break

            # Step 6. Reduce the later moves further, and prune the bursts that this one covered.
            reduction += params.capture_reduction if entry >= CAPTURE else params.move_reduction
            if self.has_cascade and depth <= params.covered_depth:
                ordering.prune_covered(at, tail, side)
        self.ply = ply - 1
        return best

    @inline
    def search_move(
        self,
        spot: Int,
        side: Int,
        depth: Int,
        reduction: Int,
        alpha: Long,
        beta: Long,
        key: Long,
        sees_replies: bool,
    ) -> Long:
        """The score of one move. The depth is what is left for the replies."""
        budget, board, evaluation, tt = self.budget, self.board, self.evaluation, self.tt
        params = self.params
        reduced = max(depth - reduction, 0)
        own_sum = evaluation.accumulator
        new_key = tt.key_after(key, spot, self.ply)
        budget.charge(COST_MIDGAME_MOVE)

        # Step 4a. Skip the move if the table's bound, with a margin for any more depth, fails low.
        bound = tt.probe_bound(new_key, own_sum)
        if bound:
            score = tt.bound_score(bound)
            deeper = max(reduced - tt.bound_depth(bound), 0)
            if score + narrow(params.midgame_futility * deeper) <= alpha:
                self.has_cascade = False
                return score

        # Step 4b. Evaluate the position after the move. A new code of 0 means that it bursts.
        own_base = board.base
        old = board.cells[own_base + spot]
        new = board.after_hit[old + side]
        if new:
            evaluation.update_for_quiet(own_base + spot, old, new)
            budget.charge(COST_EVAL_UPDATE)
            score = -evaluation.evaluate(side != 0)
        elif board.play_cascade(spot, side):
            score = WIN - self.ply
        else:
            evaluation.update_for_cascade()
            score = -evaluation.evaluate(side != 0)
        if self.race.is_race and self.race.wins_race(self.ply, new == 0):
            score = WIN - self.ply
        budget.check_if_due()

        # Step 4c. Search the replies, unless futility pruning applies or there can be none.
        if (
            score + narrow(params.midgame_futility * reduced) > alpha
            and sees_replies
            and (depth > 0 or evaluation.has_contact())
        ):
            if score < SURE_WIN and self.ply < MAX_PLY and not budget.stopped:
                score = self.descend(spot, old, new, reduced, depth, alpha, beta, score, new_key)
                if score <= alpha:
                    tt.store_bound(new_key, own_sum, score, reduced)
        elif new == 0:
            # The bound saves playing this cascade again.
            tt.store_bound(new_key, own_sum, score, 0)

        # Step 4d. Unmake the move.
        evaluation.accumulator = own_sum
        board.base = own_base
        self.has_cascade = new == 0
        return score

    @inline
    def descend(
        self,
        spot: Int,
        old: Int,
        new: Int,
        reduced: Int,
        depth: Int,
        alpha: Long,
        beta: Long,
        static_eval: Long,
        key: Long,
    ) -> Long:
        """Search the replies at the reduced depth, and again in full if the move beats alpha.

        A quiet move is put on the board only here, since most are pruned before they get this far.
        """
        budget, board = self.budget, self.board
        evaluation, ordering = self.evaluation, self.ordering
        budget.charge(COST_DESCEND)
        span = self.geometry.span
        own_first = ordering.first_contact
        own_last = ordering.last_contact
        upper = evaluation.upper_change
        lower = evaluation.lower_change
        row = board.base + spot - mod(spot - 2, span)
        if new:
            board.cells[board.base + spot] = new
            evaluation.add_to_rows(row, upper, lower)
            ordering.widen_contacts(spot, spot)
        else:
            first = board.first_burst - board.base - span
            ordering.widen_contacts(first, board.last_burst - board.base + span)
        result = static_eval
        if reduced or evaluation.has_contact():
            result = -self.search(reduced, -beta, -alpha, -static_eval, key, spot)
        if result > alpha and reduced < depth and not budget.stopped:
            result = -self.search(depth, -beta, -alpha, -static_eval, key, spot)
        ordering.first_contact = own_first
        ordering.last_contact = own_last
        if new:
            board.cells[board.base + spot] = old
            evaluation.add_to_rows(row, -upper, -lower)
        return result
