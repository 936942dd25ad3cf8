"""The endgame's search below the root: a selective, fail-soft alpha-beta in negamax form."""

from typing import Final

from psion_splitter.procs.ai.bitboard.board import THEM, US
from psion_splitter.procs.ai.bitboard.cascade import Cascades
from psion_splitter.procs.ai.costs import COST_ENDGAME_MOVE, COST_ENDGAME_NODE, COST_PICK
from psion_splitter.procs.ai.endgame.eval import MaterialEval
from psion_splitter.procs.ai.endgame.movepicker import CHAINS, HASH_MOVE, REMAINING, MovePicker
from psion_splitter.procs.ai.endgame.quiescence import Quiescence
from psion_splitter.procs.ai.geometry import MAX_WORDS
from psion_splitter.procs.ai.params import Params
from psion_splitter.procs.ai.scores import MAX_PLY, PLY, SURE_WIN, WIN
from psion_splitter.procs.ai.tt import TranspositionTable
from psion_splitter.procs.subset import Int, Long, array, inline, narrow

LAST_PLY: Final = MAX_PLY - 1


class EndgameSearch:
    """Our side moves on odd plies, and the root is ply 1. Scores are for the side to move.

    It gives a position up for lost only after trying every move, so between two players the wins
    that it finds are real.
    """

    def __init__(self, cascades: Cascades, tt: TranspositionTable, params: Params) -> None:
        self.cascades = cascades
        self.tt = tt
        self.params = params
        self.surges = cascades.surges
        self.bitboards = cascades.bitboards
        self.geometry = cascades.geometry
        self.budget = cascades.budget
        self.endgame_eval = MaterialEval(self.bitboards, self.params)
        self.quiescence = Quiescence(self.surges, self.params)
        self.picker = MovePicker(self.surges)
        self.killers: list[Int] = array(MAX_PLY)  # by ply, the last move to raise alpha

    def reset(self) -> None:
        """Forget the last search, which must not sway this one."""
        for ply in range(1, MAX_PLY + 1):
            self.killers[ply] = 0
        self.quiescence.forget_killers()
        self.tt.clear_table()

    def search(self, ply: Int, depth: Int, alpha: Long, beta: Long, key: Long) -> Long:
        """The best score for the side to move."""
        budget, geometry, picker = self.budget, self.geometry, self.picker
        bitboards = self.bitboards
        # Step 1. Enter the node, and generate its moves.
        side = US if ply & 1 else THEM
        top = bitboards.top
        base = ply * MAX_WORDS
        budget.charge(COST_ENDGAME_NODE)
        picker.generate_moves(base, side)

        # Step 2. Start with the transposition table's move, or else the killer.
        lock = bitboards.held[top + 1 + US] + bitboards.held[top + 2 + THEM]
        spot = narrow(self.tt.probe(key, lock))
        if spot == 0:
            spot = self.killers[ply]
        stage = HASH_MOVE
        word = 0
        moves: Long = 0  # those left in this stage and word
        if spot:
            word = geometry.word_by_spot[spot]
            moves = geometry.bit_by_spot[spot] & picker.untried[base + word]
            if depth <= self.params.quiet_hash_depth:
                moves &= picker.unclaimed[base + word]

        move_top = top  # the position that the move is made in: this one, or a shared cascade
        move_word = 0
        links: Long = 0  # the moves left on the chain in hand, in move_word and in its twin
        twin_links: Long = 0
        best: Long = ply - WIN
        prune_at = depth + self.params.prune_margin
        lateness = 0  # the reduction that earlier quiet moves have built up
        reduction = 0  # that plus the stage's own
        while True:
            # Step 3. Pick a move. The links of the chain in hand come first.
            if links:
                bit = links & -links
                links -= bit
            elif twin_links:
                links = twin_links
                twin_links = 0
                move_word = geometry.twins[move_word]
                continue
            elif moves == 0 or self.is_pruned(reduction, prune_at, best):
                # Step 3a. Go on to the stage's next word, or to the next stage.
                if stage == HASH_MOVE or word == geometry.word_count:
                    if stage == REMAINING:
                        break
                    stage += 1
                    word = 0
                    reduction = lateness + self.params.stage_reductions[stage]
                moves = 0
                if self.is_pruned(reduction, prune_at, best):
                    word = geometry.word_count
                else:
                    word += 1
                    moves = picker.stage_moves(stage, word, top, base + word, THEM - side)
                continue
            else:
                # Step 3b. Take the stage's next move.
                move_word = word
                bit = moves & -moves
                moves -= bit
                move_top = top
                bitboards.top = top
                if HASH_MOVE < stage <= CHAINS and picker.claim_chain(word, bit, base):
                    # Step 3c. It is on a chain. Play the shared cascade, and try a few links on it.
                    if self.cascades.play_cascade(word, bit, THEM - side, True):
                        best = WIN - ply
                        self.killers[ply] = geometry.spot_at(word, bit)
                    if best > SURE_WIN or budget.stopped:
                        break
                    picker.claim_surge(base)
                    moves &= picker.unclaimed[base + word]
                    move_top = bitboards.top
                    links = picker.sample_links(word, self.surges.chain_links)
                    twin_links = picker.sample_links(geometry.twins[word], self.surges.twin_links)
                    continue

            # Step 4. Search the move.
            picker.mark_tried(base + move_word, bit)
            spot = geometry.spot_at(move_word, bit)
            budget.charge(COST_PICK)
            bitboards.top = move_top
            score = self.search_move(
                spot, ply, side, depth - PLY, reduction, max(alpha, best), beta, key
            )
            if budget.stopped:
                break

            # Step 5. A move that raises alpha becomes the killer and hash move, and may cut off.
            if score > best:
                best = score
                if score > alpha:
                    self.killers[ply] = spot
                    self.tt.store(key, lock, spot)
                    if score >= beta or score > SURE_WIN:
                        break

            # Step 6. After a quiet move, reduce the later moves further.
            if stage != HASH_MOVE and (bitboards.full_at(top + move_word) & bit) == 0:
                lateness += self.params.quiet_reduction
                reduction += self.params.quiet_reduction
        bitboards.top = top
        return best

    @inline
    def is_pruned(self, reduction: Int, prune_at: Int, best: Long) -> bool:
        """Late-move pruning, which does not apply while every move so far loses."""
        return reduction >= prune_at and best > -SURE_WIN

    @inline
    def search_move(
        self,
        spot: Int,
        ply: Int,
        side: Int,
        depth: Int,
        reduction: Int,
        alpha: Long,
        beta: Long,
        key: Long,
    ) -> Long:
        """The score of one move. The depth is what is left for the replies.

        A cascade is left on the stack, for the caller to drop.
        """
        budget, bitboards, evaluation = self.budget, self.bitboards, self.endgame_eval
        params = self.params
        # Step 4a. Make the move.
        word = self.geometry.word_by_spot[spot]
        bit = self.geometry.bit_by_spot[spot]
        index = bitboards.top + word
        held_before = bitboards.held[index + side]
        opponent = THEM - side
        is_burst = (bitboards.full_at(index) & bit) != 0
        budget.charge(COST_ENDGAME_MOVE)
        if not is_burst:
            bitboards.make_quiet(index, bit, side)
        elif self.cascades.play_cascade(word, bit, opponent, False):
            return WIN - ply
        budget.check_if_due()

        # Step 4b. Evaluate the position after it.
        static_eval = -evaluation.evaluate(opponent, side)
        own_squares = evaluation.opponent_squares

        # Step 4c. Search the replies at the reduced depth, and again in full if the move beats
        # alpha. A leaf gets quiescence, and a move that is too far below alpha is pruned as futile.
        score = static_eval
        reduced = depth - reduction
        while not budget.stopped:
            score = static_eval
            if reduced <= 0 or ply >= LAST_PLY:
                if static_eval > alpha:
                    score = -self.quiescence.quiesce(ply + 1, -static_eval, -alpha, own_squares)
            elif (
                static_eval + narrow(params.endgame_futility * reduced) > alpha or alpha > SURE_WIN
            ):
                new_key = self.tt.key_after(key, spot, ply)
                score = -self.search(ply + 1, reduced, -beta, -alpha, new_key)
            if score <= alpha or reduced == depth or depth <= 0:
                break
            reduced = depth

        # Step 4d. Unmake a quiet move.
        if not is_burst:
            bitboards.unmake_quiet(index, bit, side, held_before)
        return score
