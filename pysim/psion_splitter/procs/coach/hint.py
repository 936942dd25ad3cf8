"""The hint: the AI's move, checked so that it never loses at once if another move is safe."""

from typing import Final

from psion_splitter.procs.ai.proof.prover import MOST_PROOF_MOVES
from psion_splitter.procs.ai.think import Thinker
from psion_splitter.procs.coach.coach import Coach
from psion_splitter.procs.coach.reasons import MERIT_FORCES_WIN, MERIT_STOPS_WIN, MERIT_WINS
from psion_splitter.procs.review.solver import Solver
from psion_splitter.procs.rules import STRIDE
from psion_splitter.procs.subset import Int, Long

# The hint plays at the highest of these levels whose longest move fits THINK_SECONDS.
LEAST_HINT_LEVEL: Final = 4
MOST_HINT_LEVEL: Final = 6
# The most seconds that each part of a hint may take
THINK_SECONDS: Final = 3
SOLVE_SECONDS: Final = 4
SAFETY_SECONDS: Final = 40
REASON_SECONDS: Final = 5
MOST_SPEED: Final = 50000000  # A faster machine just answers sooner.

# Two merits that only a hint can have
MERIT_AVOIDS_LOSS: Final = 18  # The AI's own choice, merit_square, would lose at once.
MERIT_HOPELESS: Final = 19  # Every move loses at once.


class Hint:
    """A move loses at once if the next player can then win, or take the mover's last marble."""

    def __init__(self, ai: Thinker, coach: Coach, solver: Solver) -> None:
        self.ai = ai
        self.rules = ai.rules
        self.prover = ai.prover
        self.preview = coach.preview
        self.threats = coach.threats
        self.trial = coach.trial
        self.reasons = coach.reasons
        self.solver = solver
        self.hint_move: Int = 0  # 0 if no safe move was found in time
        self.hint_merit: Int = 0

    def find_hint(self, speed: Long) -> None:
        """Find a move and its merit, for a machine that does so many cost units a second."""
        preview, reasons = self.preview, self.reasons
        second = min(speed, MOST_SPEED)
        self.ai.think(self.hint_level(second * THINK_SECONDS), 1)
        choice = self.ai.best_move
        preview.poll_app()
        self.hint_move = choice
        self.hint_merit = 0
        if preview.called_off or self.finds_win(second):
            return
        if self.prover.is_duel:
            self.keep_safe_in_duel(second * SAFETY_SECONDS)
        else:
            self.keep_safe_among_several(second * SAFETY_SECONDS)
        preview.poll_app()
        if self.hint_move and self.hint_merit == 0:
            preview.allowance = second * REASON_SECONDS
            self.hint_merit = reasons.rate_move(self.hint_move)
            if self.hint_move != choice and self.hint_merit > MERIT_STOPS_WIN:
                self.hint_merit = MERIT_AVOIDS_LOSS
                reasons.merit_square = choice

    def hint_level(self, work: Long) -> Int:
        rules, levels = self.rules, self.ai.levels
        players = rules.player_count
        level = MOST_HINT_LEVEL
        while level > LEAST_HINT_LEVEL:
            if levels.longest_work(level, players, rules.board_width, rules.board_height) <= work:
                break
            level -= 1
        return level

    def finds_win(self, second: Long) -> bool:
        """Whether the AI's choice is proven to win, or a move is found that is."""
        prover = self.prover
        moves = prover.move_wins_in(self.hint_move, MOST_PROOF_MOVES, second)
        if moves <= 0:
            moves = 0
            if self.solver.solve_position(second * SOLVE_SECONDS) <= 0:
                return False
            self.hint_move = self.solver.solved_move
        self.reasons.merit_count = moves
        self.hint_merit = MERIT_WINS if moves == 1 else MERIT_FORCES_WIN
        return True

    def keep_safe_in_duel(self, work: Long) -> None:
        prover = self.prover
        outcome = prover.move_loses_in(self.hint_move, 1, work)
        if outcome > 0:
            outcome = prover.loss_in(1, work - self.ai.budget.work)
            if outcome > 0:
                self.hint_merit = MERIT_HOPELESS
            else:
                self.hint_move = prover.proof_move
        if outcome < 0:
            self.hint_move = 0

    def keep_safe_among_several(self, work: Long) -> None:
        """The prover knows only two sides, so this surveys the next player's threats instead."""
        rules, preview = self.rules, self.preview
        preview.allowance = work
        choice = self.hint_move
        if self.is_safe_move(choice):
            return
        # A burst is the likeliest defence, so those are tried in a first pass.
        last = rules.square_at(rules.board_width, rules.board_height)
        for quiet in range(2):
            for square in range(STRIDE + 1, last + 1):
                if preview.allowance < 0 or preview.called_off:
                    self.hint_move = 0
                    return
                if rules.is_legal(square) and square != choice:
                    if min(rules.hits_to_max(square) - 1, 1) == quiet and self.is_safe_move(square):
                        self.hint_move = square
                        return
        if preview.allowance < 0:
            self.hint_move = 0
        self.hint_merit = MERIT_HOPELESS

    def is_safe_move(self, square: Int) -> bool:
        rules, preview = self.rules, self.preview
        mover = rules.turn
        self.trial.begin_trial(square)
        is_safe = preview.would_win
        if not is_safe:
            self.threats.find_threats(rules.turn, mover)
            is_safe = preview.allowance >= 0 and not self.threats.is_fatal()
        self.trial.end_trial()
        return is_safe
