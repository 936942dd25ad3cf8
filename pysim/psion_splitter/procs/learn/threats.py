"""What the full squares on the board could do if they were played now."""

from typing import Final

from psion_splitter.procs.learn.preview import Preview
from psion_splitter.procs.rules import MAX_AREA, MAX_PLAYERS, SQUARES, STRIDE, Rules
from psion_splitter.procs.subset import Int, array, flags, inline

IN_REACH: Final = 1
SPENT: Final = 2  # and its own cascade can do no more than one already followed


class Threats:
    """Every square that some players' cascades can reach, and the worst of those cascades."""

    def __init__(self, rules: Rules, preview: Preview) -> None:
        self.rules = rules
        self.preview = preview
        self.is_attacker: list[bool] = flags(MAX_PLAYERS)
        self.exposed: list[Int] = array(MAX_AREA)  # the squares in reach, whoever holds them
        self.exposed_count: Int = 0
        self.exposure: list[Int] = array(SQUARES)  # 0 for a square out of reach
        self.threat_square: Int = 0  # 0 if none captures, or if any move reaches the target
        self.threat_maker: Int = 0
        self.threat_size: Int = 0  # marbles
        self.threat_wins: bool = False

    def find_threats_to(self, victim: Int) -> None:
        """What any other player could do to this one."""
        for player in range(1, self.rules.player_count + 1):
            self.is_attacker[player] = player != victim and not self.rules.is_out[player]
        self.survey_threats(victim)

    def find_threats_by(self, attacker: Int) -> None:
        """What this player could do to the others."""
        for player in range(1, self.rules.player_count + 1):
            self.is_attacker[player] = player == attacker
        self.survey_threats(0)

    def survey_threats(self, victim: Int) -> None:
        rules = self.rules
        for slot in range(1, self.exposed_count + 1):
            self.exposure[self.exposed[slot]] = 0
        self.exposed_count = 0
        self.threat_square = 0
        self.threat_maker = 0
        self.threat_size = 0
        self.threat_wins = False
        for player in range(1, rules.player_count + 1):
            if self.is_attacker[player] and rules.score[player] + 1 == rules.target_score:
                self.threat_maker = player
                self.threat_wins = True
        for square in range(STRIDE + 1, rules.board_height * STRIDE + rules.board_width + 1):
            if rules.owner[square]:
                if self.is_loaded(square):
                    self.preview.foresee(square, rules.owner[square])
                    self.add_threat(square, victim)
                    if self.preview.would_sweep or self.preview.called_off:
                        break

    @inline
    def is_loaded(self, held: Int) -> bool:
        if self.rules.hits_to_max(held) != 1:
            return False
        return self.is_attacker[self.rules.owner[held]] and self.exposure[held] != SPENT

    def add_threat(self, start: Int, victim: Int) -> None:
        """Take in the cascade that has just been foreseen."""
        rules, preview = self.rules, self.preview
        attacker = rules.owner[start]
        for slot in range(1, preview.reached_count + 1):
            square = preview.reached[slot]
            if self.exposure[square] == 0:
                self.exposure[square] = IN_REACH
                self.exposed_count += 1
                self.exposed[self.exposed_count] = square
            # With room for one more marble there, this cascade would have settled just the same.
            if rules.owner[square] == attacker and preview.would_need[square] > 1:
                self.exposure[square] = SPENT
        size = preview.would_lose[victim] if victim else preview.would_capture
        if preview.would_win == self.threat_wins:
            is_worse = size > self.threat_size
        else:
            is_worse = preview.would_win
        if is_worse:
            self.threat_square = start
            self.threat_maker = attacker
            self.threat_size = size
            self.threat_wins = preview.would_win
