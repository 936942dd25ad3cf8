"""Games to a target score."""

from psion_splitter.procs.ai.board import Board
from psion_splitter.procs.ai.codes import MAX_PLY
from psion_splitter.procs.ai.meter import Meter
from psion_splitter.procs.ai.prices import WORK_TO_RACE
from psion_splitter.procs.rules import Rules
from psion_splitter.procs.subset import Int, array


class Race:
    """Each side's marbles along the line being searched."""

    def __init__(self, rules: Rules, meter: Meter, board: Board) -> None:
        self.rules = rules
        self.meter = meter
        self.board = board
        self.is_race: bool = False  # a target is within reach
        self.our_marbles: list[Int] = array(MAX_PLY + 1)  # before each ply, in a race
        self.contested: Int = 0  # our marbles and the leading rival's, before the first ply

    def enter_race(self) -> None:
        """If a target is within the search's reach, have it count marbles."""
        rules = self.rules
        self.is_race = 0 < rules.target_score <= rules.marbles_played() + MAX_PLY
        rival = 0
        for player in range(1, rules.player_count + 1):
            if player != rules.turn and not rules.is_out[player]:
                rival = max(rival, rules.score[player])
        self.our_marbles[1] = rules.score[rules.turn]
        self.contested = rules.score[rules.turn] + rival

    def wins_race(self, ply: Int, cascaded: bool) -> bool:
        """Whether the move just made reaches the target."""
        rules = self.rules
        if cascaded:
            mine = self.board.count_our_marbles()
        else:
            mine = self.our_marbles[ply] + (ply & 1)
        self.our_marbles[ply + 1] = mine
        self.meter.work += WORK_TO_RACE
        if ply & 1:
            return mine >= rules.target_score
        # The leading rival is taken to gain all that their side does.
        return self.contested + ply - mine >= rules.target_score
