"""Why a move is good, or what was wrong with it: only things that are sure."""

from typing import Final

from psion_splitter.procs.learn.preview import FATE_BURSTS, Preview
from psion_splitter.procs.learn.threats import Threats
from psion_splitter.procs.learn.trial import Trial
from psion_splitter.procs.rules import Rules
from psion_splitter.procs.subset import Int

# A move's merit, weightiest first. 0 is none of these.
MERIT_WINS: Final = 1
MERIT_FORCES_WIN: Final = 2  # within merit_count moves, itself included
MERIT_STOPS_WIN: Final = 3  # which another player could have had at once
MERIT_CAPTURES: Final = 4  # merit_count marbles
# In the rest, the square played cannot be captured next.
MERIT_THREATENS_WIN: Final = 5
MERIT_THREATENS: Final = 6  # to capture merit_count marbles, more than before
MERIT_CORNER: Final = 7  # it takes an empty one
MERIT_SAFE: Final = 8

# How a move led to a capture. 0 if the reply captures nothing.
FAULT_IGNORED: Final = 1  # the reply would have captured at least half as much without it
FAULT_OPENED: Final = 2  # it was a burst, which left marbles in the reply's reach
FAULT_LINKED: Final = 3  # the reply's cascade runs on through the square played
FAULT_FED: Final = 4  # the square played is among those captured


class Reasons:
    """Both questions are about a legal square for the player to move."""

    def __init__(self, rules: Rules, preview: Preview, threats: Threats, trial: Trial) -> None:
        self.rules = rules
        self.preview = preview
        self.threats = threats
        self.trial = trial
        self.merit_count: Int = 0

    def rate_move(self, square: Int, wins_in: Int) -> Int:
        """Its merit. The move is proven to win within so many moves, or that is below 1."""
        rules, preview, threats = self.rules, self.preview, self.threats
        mover = rules.turn
        preview.foresee(square, mover)
        if preview.would_win:
            return MERIT_WINS
        if wins_in > 0:
            self.merit_count = wins_in
            return MERIT_FORCES_WIN
        captured = preview.would_capture
        is_corner = rules.limit[square] == 2 and rules.marbles[square] == 0
        threats.is_rough = False
        threats.find_threats_by(mover)
        could_take = rules.marbles_played() if threats.threat_wins else threats.threat_size
        threats.find_threats_to(mover)
        faced_defeat = threats.threat_wins
        self.trial.begin_trial(square)
        threats.find_threats_by(mover)
        can_take = threats.threat_size
        can_win = threats.threat_wins
        threats.find_threats_to(mover)
        is_safe = rules.owner[square] == mover and threats.exposure[square] == 0
        self.trial.end_trial()
        if faced_defeat and not (threats.threat_wins or threats.is_rough):
            return MERIT_STOPS_WIN
        if captured:
            self.merit_count = captured
            return MERIT_CAPTURES
        if threats.threat_wins or threats.is_rough or not is_safe:
            return 0
        if can_win:
            return MERIT_THREATENS_WIN
        if can_take > could_take:
            self.merit_count = can_take
            return MERIT_THREATENS
        return MERIT_CORNER if is_corner else MERIT_SAFE

    def fault_of(self, square: Int, reply: Int) -> Int:
        """The reply is a square of any rival's after the move, or an empty one; 0 for none."""
        rules, preview = self.rules, self.preview
        if reply == 0:
            return 0
        mover = rules.turn
        bursts = rules.hits_to_max(square) == 1
        self.trial.begin_trial(square)
        replier = rules.owner[reply] if rules.owner[reply] else rules.turn
        preview.foresee(reply, replier)
        lost = preview.would_lose[mover]
        fate = preview.fate[square]
        self.trial.end_trial()
        if lost == 0:
            return 0
        preview.foresee(reply, replier)
        if 2 * preview.would_lose[mover] >= lost:
            return FAULT_IGNORED
        if bursts:
            return FAULT_OPENED
        return FAULT_LINKED if fate == FATE_BURSTS else FAULT_FED
