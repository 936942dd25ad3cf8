"""The midgame's iterative deepening, and its principal variation search of the root moves."""

from typing import Final

from psion_splitter.procs.ai.costs import COST_ROOT_MOVE, COST_ROOT_SCAN
from psion_splitter.procs.ai.midgame.patterns import CODES
from psion_splitter.procs.ai.midgame.search import MidgameSearch
from psion_splitter.procs.ai.root_moves import RootMoves
from psion_splitter.procs.ai.scores import PLY, SURE_WIN, WIN
from psion_splitter.procs.subset import Int, Long, div, narrow

MAX_ROOT_REDUCTION: Final = 12  # in eighths of a ply


class MidgameRoot:
    """Sorts the root moves by the midgame's search."""

    def __init__(self, root: RootMoves, midgame: MidgameSearch) -> None:
        self.root = root
        self.midgame = midgame
        self.budget = root.budget
        self.params = midgame.params

    def iterate(self, max_plies: Int) -> None:
        """Search one ply deeper at a time, until the budget is spent or the move is decided."""
        budget, root, midgame = self.budget, self.root, self.midgame
        midgame.reset()
        depth = 0
        while depth <= max_plies * PLY and not budget.stopped:
            if depth == 2 * PLY:  # the first iteration that lists quiet replies
                midgame.ordering.choose_candidates(0)
                midgame.ordering.choose_candidates(CODES)
            self.search_root(depth)
            if not budget.stopped:
                root.depth_reached = max(div(depth, PLY), 1)
            if root.is_decided():
                break
            if depth == PLY and not budget.stopped:
                self.blend_scores()
            depth += PLY
        if root.best_score() == -WIN:
            root.keep_only(root.fallback, -WIN)

    def search_root(self, depth: Int) -> None:
        """One iteration. At depth 0, each move gets its static evaluation, with no quiescence."""
        budget, root, midgame, params = self.budget, self.root, self.midgame, self.params
        best: Long = -WIN
        for place in range(1, root.list_length + 1):
            # Step 1. Prune a late move whose old score is no better than the best so far.
            spot = root.move_list[place]
            if depth and place > (params.root_width if depth > PLY else 1):
                if root.move_scores[spot] <= best:
                    continue

            # Step 2. Search with a null window, and again in full if the move fails high.
            reduction = min(max(place - params.unreduced_moves, 0), MAX_ROOT_REDUCTION)
            alpha = best - root.move_bonus[spot]
            beta = alpha + 1 if place > 1 and depth > PLY else WIN
            failed_high = False
            while True:
                score = midgame.search_move(
                    spot, 0, depth - PLY, reduction, alpha, beta, 0, depth > 0
                )
                if score < beta or score > SURE_WIN or budget.stopped:
                    break
                failed_high = reduction == 0
                beta = WIN
                reduction = 0

            # Step 3. If the budget ran out, decide whether to play this unfinished move.
            if budget.stopped:
                if failed_high:
                    root.move_scores[spot] = best + 1
                was_better = place > 1 and root.move_scores[spot] - params.fail_low_margin > best
                if failed_high or was_better:
                    root.promote(place, WIN)
                break

            # Step 4. Record the score, and sort the move into place.
            if abs(score) < SURE_WIN:
                score += root.move_bonus[spot]
            root.move_scores[spot] = score
            best = max(best, score)
            root.promote(place, score)
        budget.charge(COST_ROOT_SCAN * root.list_length)

    def blend_scores(self) -> None:
        """Blend the one-ply scores into all deeper ones, since the two err in different ways."""
        root, params = self.root, self.params
        best = root.best_score()
        for place in range(1, root.list_length + 1):
            spot = root.move_list[place]
            deficit = min(max(best - root.move_scores[spot], 0), params.most_deficit)
            penalty = narrow(div(deficit * params.blend_percent, 100))
            root.move_bonus[spot] -= penalty
            root.move_scores[spot] -= penalty
        self.budget.charge(COST_ROOT_MOVE * root.list_length)
