"""Verifies the best root move with the prover, since a search that prunes can overlook a loss."""

from typing import Final

from psion_splitter.procs.ai.bitboard.board import US
from psion_splitter.procs.ai.proof.prover import Prover
from psion_splitter.procs.ai.root_moves import RootMoves
from psion_splitter.procs.ai.scores import SURE_WIN, WIN
from psion_splitter.procs.subset import Int, div, narrow, wide

MOST_VERIFIED: Final = 4  # the longest win or loss that it tries to prove, in the winner's moves


class Verifier:
    """It serves two players only. Whichever move it decides on goes first among the root moves."""

    def __init__(self, root: RootMoves, prover: Prover) -> None:
        self.root = root
        self.prover = prover
        self.budget = root.budget
        self.safe_spot: Int = 0  # a move that does not lose in 1, or 0 if none is known

    def find_safe_spot(self) -> None:
        self.safe_spot = self.prover.solve(2, US)

    def takes_win(self, most: Int) -> bool:
        """Choose the quickest forced win of up to this many moves, if one can be proven."""
        moves = self.prover.soonest_win(0, most)
        if moves > 0:
            self.root.keep_only(self.prover.proof_spot, WIN + 1 - 2 * wide(moves))
        return moves > 0

    def avoid_loss_in_two(self) -> None:
        """Skip the root moves that are proven to lose in 2, for as long as the budget lasts."""
        root = self.root
        for place in range(1, root.list_length + 1):
            spot = root.move_list[place]
            if self.prover.succeeds(spot, 4, US) or self.budget.stopped:
                root.promote(place, WIN)
                return
            root.move_scores[spot] = min(root.move_scores[spot], 4 - WIN)

    def avoid_loss_in_one(self) -> None:
        """Choose the best move that does not lose in 1, or the safe one if the budget runs out."""
        self.skip_losses_in_one()
        if self.safe_spot and self.safe_spot != self.root.best_spot():
            self.root.keep_only(self.safe_spot, -WIN)

    def skip_losses_in_one(self) -> None:
        """Put first the best move that is not proven to lose in 1, and note it if it is safe."""
        root = self.root
        for place in range(1, root.list_length + 1):
            spot = root.move_list[place]
            if root.move_scores[spot] != 2 - WIN:
                if spot == self.safe_spot or self.prover.succeeds(spot, 2, US):
                    self.safe_spot = spot
                if spot == self.safe_spot or self.budget.stopped:
                    root.promote(place, WIN)
                    return
                root.move_scores[spot] = 2 - WIN

    def check_outcome(self) -> None:
        """If the search saw a win, find the quickest. If it saw a loss, find the slowest.

        When the second move loses, the first may only be one that the search had no time to refute.
        """
        root = self.root
        score = root.best_score()
        runner_up = root.move_scores[root.move_list[min(root.list_length, 2)]]
        if score > SURE_WIN:
            self.takes_win(min(narrow(div(WIN + 1 - score, 2)), MOST_VERIFIED))
        elif -WIN < score < -SURE_WIN or 2 - WIN < runner_up < -SURE_WIN:
            self.find_longest_defence()

    def find_longest_defence(self) -> None:
        root, prover = self.root, self.prover
        for moves in range(2, MOST_VERIFIED + 1):
            if not prover.succeeds(root.best_spot(), 2 * moves, US):
                escape = prover.solve(2 * moves, US)
                if escape == 0:
                    return
                root.keep_only(escape, 2 * wide(moves) + 2 - WIN)
