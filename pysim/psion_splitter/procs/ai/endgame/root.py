"""The endgame's iterative deepening, and its principal variation search of the root moves."""

from psion_splitter.procs.ai.bitboard.board import US
from psion_splitter.procs.ai.costs import COST_ENDGAME_ROOT_MOVE, COST_EVAL_UPDATE
from psion_splitter.procs.ai.endgame.chains import MOST_CHAINS, RootChains
from psion_splitter.procs.ai.endgame.search import LAST_PLY, EndgameSearch
from psion_splitter.procs.ai.midgame.eval import PatternEval
from psion_splitter.procs.ai.proof.verify import Verifier
from psion_splitter.procs.ai.root_moves import RootMoves
from psion_splitter.procs.ai.scores import PLY, SURE_WIN, WIN
from psion_splitter.procs.subset import Int, Long, array, div, inline, narrow, wide


class EndgameRoot:
    """Sorts the root moves by the endgame's search."""

    def __init__(
        self, root: RootMoves, endgame: EndgameSearch, midgame_eval: PatternEval, verifier: Verifier
    ) -> None:
        self.root = root
        self.endgame = endgame
        self.midgame_eval = midgame_eval
        self.verifier = verifier
        self.budget = root.budget
        self.board = root.board
        self.params = endgame.params
        self.bitboards = endgame.bitboards
        self.chains = RootChains(endgame.cascades, root.board)
        # These count the moves of each kind so far in this iteration, for late-move reductions.
        self.fills_seen: Int = 0
        self.quiets_seen: Int = 0
        self.distant_bursts_seen: Int = 0  # on chains that touch no opponent
        # The moves on one chain differ little, so each is reduced for the earlier ones on its
        # chain. A *lateness* is the reduction that has built up so far, in 1/32 ply.
        self.settled_lateness: list[Int] = array(MOST_CHAINS)
        self.bursting_lateness: list[Int] = array(MOST_CHAINS)

    def iterate(self, verifies_each: bool) -> None:
        """Search deeper and deeper, until the budget is spent or the move is decided.

        If each iteration's best move is verified, the next one can replace it if it loses.
        """
        budget, root = self.budget, self.root
        self.endgame.reset()
        self.chains.clear_chains()
        self.add_pattern_bonuses()
        depth = 1
        while depth < LAST_PLY * PLY and not budget.stopped:
            self.search_root(depth)
            if not budget.stopped:
                root.depth_reached = div(depth, PLY) + 1
                if verifies_each:
                    self.verifier.skip_losses_in_one()
            if root.is_decided():
                break
            depth += self.params.depth_step

    def add_pattern_bonuses(self) -> None:
        """Add a part of the midgame's evaluation to each move's bonus, and sort the moves by it.

        The endgame's own evaluation cannot tell most quiet moves apart. Among the bursts, those on
        the chains that touch the opponent most are put first.
        """
        budget, root, board, patterns = self.budget, self.root, self.board, self.midgame_eval
        chains, params = self.chains, self.params
        root_sum = patterns.accumulator
        best: Long = -WIN
        for place in range(1, root.list_length + 1):
            spot = root.move_list[place]
            code = board.cells[spot]
            if board.is_full[code] == 0:
                patterns.update_for_quiet(spot, code, board.after_hit[code])
                root.move_scores[spot] = -patterns.evaluate(False)
                best = max(best, root.move_scores[spot])
                patterns.accumulator = root_sum
                budget.charge(COST_EVAL_UPDATE)
                budget.check_if_due()
                if budget.told_to_stop:
                    root.keep_only(root.best_spot(), -WIN)
                    return
        for place in range(1, root.list_length + 1):
            spot = root.move_list[place]
            if board.is_full[board.cells[spot]]:
                root.move_bonus[spot] -= params.burst_penalty
                promise = wide(params.contact_value) * chains.contacts[chains.chain_of(spot)]
            else:
                deficit = best - root.move_scores[spot]
                root.move_bonus[spot] -= narrow(div(deficit * params.pattern_percent, 100))
                promise = 0
            root.move_scores[spot] = root.move_bonus[spot] + promise
            root.promote(place, root.move_scores[spot])
            budget.charge(COST_ENDGAME_ROOT_MOVE)
            budget.check_if_due()
            if budget.told_to_stop:
                return

    def search_root(self, depth: Int) -> None:
        """One iteration. A move that is known to lose keeps its score, and is not searched."""
        budget, root, bitboards = self.budget, self.root, self.bitboards
        prune_at = depth + self.params.root_prune_margin
        best: Long = -WIN
        self.forget_lateness()
        for place in range(1, root.list_length + 1):
            budget.charge(COST_ENDGAME_ROOT_MOVE)
            bitboards.top = 0
            spot = root.move_list[place]
            score = root.move_scores[spot]
            if score > -SURE_WIN:
                # Step 1. Reduce or prune a late move, unless every move so far loses.
                reduction = self.reduction_of(spot, prune_at)
                alpha: Long = -SURE_WIN
                if best < -SURE_WIN:
                    reduction = 0
                elif reduction >= prune_at:
                    root.move_scores[spot] = min(score, best - 1)
                    budget.check_if_due()
                    if budget.stopped:
                        break
                    continue
                else:
                    alpha = best - root.move_bonus[spot]

                # Step 2. Search with a null window, and again in full if the move fails high.
                score = self.search_root_move(spot, depth, reduction, alpha)

                # Step 3. If the budget ran out, play this unfinished move if it failed high, or if
                # all the moves before it lose.
                if budget.stopped:
                    if score > alpha or best < -SURE_WIN:
                        root.move_scores[spot] = max(root.move_scores[spot], best + 1)
                        root.promote(place, WIN)
                    break
                if abs(score) < SURE_WIN:
                    score += root.move_bonus[spot]

            # Step 4. Record the score, and sort the move into place.
            root.move_scores[spot] = score
            best = max(best, score)
            root.promote(place, score)
            if score > SURE_WIN:
                break
        bitboards.top = 0

    @inline
    def forget_lateness(self) -> None:
        self.fills_seen = 0
        self.quiets_seen = 0
        self.distant_bursts_seen = 0
        for chain in range(1, self.chains.chain_count + 1):
            self.settled_lateness[chain] = 0
            self.bursting_lateness[chain] = 0

    @inline
    def reduction_of(self, spot: Int, prune_at: Int) -> Int:
        """A move is reduced for each one of its kind that came before it."""
        board, params, chains = self.board, self.params, self.chains
        chain = chains.chain_by_spot[spot]
        lateness = 0
        if chain:
            if chains.contacts[chain] == 0:
                lateness = params.distant_burst_reduction * self.distant_bursts_seen
                self.distant_bursts_seen += 1
            if lateness < 4 * prune_at:  # or else the chain's cascade need not even be played
                if chains.bursts_again(spot):
                    lateness += self.bursting_lateness[chain]
                    self.bursting_lateness[chain] += params.bursting_link_reduction
                else:
                    lateness += self.settled_lateness[chain]
                    self.settled_lateness[chain] += params.settled_link_reduction
        elif board.is_full[board.after_hit[board.cells[spot]]]:
            lateness = params.fill_reduction * self.fills_seen
            self.fills_seen += 1
        else:
            lateness = params.root_quiet_reduction * self.quiets_seen
            self.quiets_seen += 1
        return div(lateness, 4)

    @inline
    def search_root_move(self, spot: Int, depth: Int, first_reduction: Int, alpha: Long) -> Long:
        """The move's score from its last finished search, or alpha if none finished."""
        budget, bitboards = self.budget, self.bitboards
        self.chains.push_shared_cascade(spot)
        top = bitboards.top
        reduction = first_reduction
        finished = alpha
        beta = alpha + 1 if depth > PLY and alpha > -SURE_WIN else WIN
        while not budget.stopped:
            bitboards.top = top
            score = self.endgame.search_move(spot, 1, US, depth - PLY, reduction, alpha, beta, 0)
            if budget.stopped:
                break
            finished = score
            if score < beta or score > SURE_WIN:
                break
            beta = WIN
            reduction = 0
        return finished
