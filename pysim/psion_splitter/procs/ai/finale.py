"""The first ply of the ending's search."""

from typing import Final

from psion_splitter.procs.ai.codes import PLY, SURE_WIN, WIN
from psion_splitter.procs.ai.ending import Ending
from psion_splitter.procs.ai.planes import US
from psion_splitter.procs.ai.prices import WORK_TO_CHANGE, WORK_TO_JUDGE
from psion_splitter.procs.ai.root import Root
from psion_splitter.procs.ai.stash import Stash
from psion_splitter.procs.subset import Int, Long, div, inline, narrow

BURST_TAX: Final = 31  # what a burst loses in place of style


class Finale:
    """Puts the root's choices in order, as Root does earlier in the game."""

    def __init__(self, root: Root, ending: Ending) -> None:
        self.root = root
        self.ending = ending
        self.meter = root.meter
        self.board = root.board
        self.manner = ending.manner
        self.scorer = root.search.scorer
        self.planes = ending.planes
        self.stash = Stash(ending.cascades)
        self.fills_seen: Int = 0  # in this pass
        self.idle_seen: Int = 0

    def judge_style(self) -> None:
        """Add what the learned score thinks of each choice to its luck, and sort by that.

        The ending's own score cannot tell most quiet moves apart.
        """
        meter, root, board, scorer = self.meter, self.root, self.board, self.scorer
        self.stash.empty_stash()
        total = scorer.total
        best: Long = -WIN
        for place in range(1, root.choice_count + 1):
            spot = root.choices[place]
            if board.is_ready[board.cells[spot]] == 0:
                scorer.weigh_change(spot, board.cells[spot], board.after_hit[board.cells[spot]])
                root.choice_scores[spot] = -scorer.score_for(False)
                best = max(best, root.choice_scores[spot])
                scorer.total = total
                meter.work += WORK_TO_CHANGE
                if meter.work >= meter.next_check:
                    meter.check_work()
                if meter.told_to_stop:
                    root.only_choice(root.choices[1], -WIN)
                    return
        for place in range(1, root.choice_count + 1):
            spot = root.choices[place]
            if board.is_ready[board.cells[spot]]:
                root.luck[spot] -= BURST_TAX
            else:
                lack = best - root.choice_scores[spot]
                root.luck[spot] -= narrow(div(lack * self.manner.style_percent, 100))
            root.choice_scores[spot] = root.luck[spot]
            root.promote(place, root.choice_scores[spot])
            meter.work += WORK_TO_JUDGE
            if meter.work >= meter.next_check:
                meter.check_work()
            if meter.told_to_stop:
                return

    def fight_out(self, depth: Int) -> None:
        """Score the choices afresh. Whenever this stops, the first is the one to play."""
        meter, root, planes = self.meter, self.root, self.planes
        most_cut = depth + self.manner.root_slack
        best: Long = -WIN
        self.fills_seen = 0
        self.idle_seen = 0
        self.stash.begin_pass()
        for place in range(1, root.choice_count + 1):
            meter.work += WORK_TO_JUDGE
            planes.tier = 0
            spot = root.choices[place]
            score = root.choice_scores[spot]
            if score > -SURE_WIN:
                cut = self.open_choice(spot)
                low: Long = -SURE_WIN
                if best < -SURE_WIN:
                    cut = 0
                elif cut >= most_cut:
                    root.choice_scores[spot] = min(score, best - 1)
                    if meter.work >= meter.next_check:
                        meter.check_work()
                    if meter.stopped:
                        break
                    continue
                else:
                    low = best - root.luck[spot]
                score = self.try_opened(spot, depth, cut, low)
                if meter.stopped:
                    # It has beaten the best so far, or all before it lose and it may not.
                    if score > low or best < -SURE_WIN:
                        root.choice_scores[spot] = max(root.choice_scores[spot], best + 1)
                        root.promote(place, WIN)
                    break
                if abs(score) < SURE_WIN:
                    score += root.luck[spot]
            root.choice_scores[spot] = score
            best = max(best, score)
            root.promote(place, score)
            if score > SURE_WIN:
                break
        planes.tier = 0

    @inline
    def open_choice(self, spot: Int) -> Int:
        """Put on top the tier to play a choice on. The result is the depth that it loses."""
        board = self.board
        if board.is_ready[board.cells[spot]]:
            late = self.manner.settled_late * self.stash.share_cascade(spot)
        elif board.is_ready[board.after_hit[board.cells[spot]]]:
            late = self.manner.fill_late * self.fills_seen
            self.fills_seen += 1
        else:
            late = self.manner.idle_late * self.idle_seen
            self.idle_seen += 1
        return div(late, 4)

    @inline
    def try_opened(self, spot: Int, depth: Int, late: Int, low: Long) -> Long:
        """Its score. If the work runs out, that is over `low` only if it was found to be."""
        meter, planes = self.meter, self.planes
        start = planes.tier
        cut = late
        found = low
        # Most choices need only be shown to be no better than the best.
        high = low + 1 if depth > PLY and low > -SURE_WIN else WIN
        while not meter.stopped:
            planes.tier = start
            score = self.ending.strike(spot, 1, US, depth - PLY, cut, low, high, 0)
            if meter.stopped:
                break
            found = score
            if score < high or score > SURE_WIN:
                break
            high = WIN
            cut = 0
        return found
