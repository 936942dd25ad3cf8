"""The first ply of the ending's search."""

from typing import Final

from psion_splitter.procs.ai.codes import SURE_WIN, WIN
from psion_splitter.procs.ai.ending import Ending
from psion_splitter.procs.ai.prices import WORK_TO_JUDGE
from psion_splitter.procs.ai.root import Root
from psion_splitter.procs.ai.search import PLY
from psion_splitter.procs.rules import SQUARES
from psion_splitter.procs.subset import Int, Long, array, div, inline, narrow

# The ending's score cannot tell most quiet moves apart, so each loses this percentage of what
# the learned score has it lack beside the best of them. A burst loses a fixed amount.
STYLE_PERCENT: Final = 22
BURST_TAX: Final = 25
WIN_IN_TWO: Final = WIN - 3
ALL_BUT_WON: Final = 2500  # the score of one that the prover refutes
IDLE_PER_PLY: Final = 2  # idle moves are much alike, so only a few are tried while any move is safe


class Finale:
    """Puts the root's choices in order, as Root does earlier in the game."""

    def __init__(self, root: Root, ending: Ending) -> None:
        self.root = root
        self.ending = ending
        self.prover = ending.waves.prover
        self.meter = root.meter
        self.board = root.board
        self.search = root.search
        self.replies: list[Int] = array(SQUARES)  # by spot: its best reply in the last pass

    def judge_style(self) -> None:
        """Add what the learned score thinks of each choice to its luck, and sort by that."""
        meter, root, board = self.meter, self.root, self.board
        best: Long = -WIN
        for place in range(1, root.choice_count + 1):
            spot = root.choices[place]
            self.replies[spot] = 0
            if board.is_ready[board.cells[spot]] == 0:
                score = self.search.try_move(spot, -PLY, 0, -WIN, WIN, False)
                if meter.stopped:
                    return
                root.choice_scores[spot] = score
                best = max(best, score)
        for place in range(1, root.choice_count + 1):
            spot = root.choices[place]
            if board.is_ready[board.cells[spot]]:
                root.luck[spot] -= BURST_TAX
            else:
                lack = best - root.choice_scores[spot]
                root.luck[spot] -= narrow(div(lack * STYLE_PERCENT, 100))
            root.choice_scores[spot] = root.luck[spot]
            root.promote(place, root.choice_scores[spot])
            meter.work += WORK_TO_JUDGE
            if meter.work >= meter.next_check:
                meter.check_work()

    def fight_out(self, depth: Int) -> None:
        """Score the choices afresh. Whenever this stops, the first is the one to play."""
        meter, root, ending, prover = self.meter, self.root, self.ending, self.prover
        best: Long = -WIN
        idle = 0
        for place in range(1, root.choice_count + 1):
            meter.work += WORK_TO_JUDGE
            spot = root.choices[place]
            score = root.choice_scores[spot]
            if self.is_idle(spot) and not ending.waves.is_brimming:
                idle += 1
                if idle > IDLE_PER_PLY * depth and best > -SURE_WIN:
                    root.choice_scores[spot] = min(score, best - 1)
                    continue
            if score > -SURE_WIN:
                if self.replies[spot]:
                    ending.strikers[2] = self.replies[spot]
                low = best - root.luck[spot] if best > -SURE_WIN else -SURE_WIN
                score = ending.strike(spot, depth - 1, low, WIN)
                if meter.stopped:
                    if place > 1 and best < -SURE_WIN:  # all before it lose, and it may not
                        root.promote(place, WIN)
                    break
                self.replies[spot] = ending.strikers[2]
                if score == WIN_IN_TWO and prover.is_duel:
                    if not prover.succeeds(spot, 3, True) and not meter.stopped:
                        score = ALL_BUT_WON
                if abs(score) < SURE_WIN:
                    score += root.luck[spot]
            root.choice_scores[spot] = score
            best = max(best, score)
            root.promote(place, score)
            if score > SURE_WIN:
                break

    @inline
    def is_idle(self, choice: Int) -> bool:
        """Whether a move neither bursts its square nor fills it."""
        board = self.board
        code = board.after_hit[board.cells[choice]]
        return code != 0 and board.is_ready[code] == 0
