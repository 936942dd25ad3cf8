"""What the full squares on the board could do if they were played now."""

from typing import Final

from psion_splitter.procs.learn.preview import FATE_BURSTS, Preview
from psion_splitter.procs.rules import MAX_AREA, MAX_PLAYERS, SQUARES, STRIDE, Rules
from psion_splitter.procs.subset import Int, Long, array, flags, inline

IN_REACH: Final = 1
ECHOES: Final = 2  # it bursts in a cascade already followed, so its own is much the same
SPENT: Final = 3  # its own cascade can do no more than one already followed
# A crowded large board has dozens of vast cascades. After so many squares, echoes are left out.
MOST_FOLLOWED: Final = 300


class Threats:
    """Every square that some players' cascades can capture, and the worst of those cascades."""

    def __init__(self, rules: Rules, preview: Preview) -> None:
        self.rules = rules
        self.preview = preview
        self.is_attacker: list[bool] = flags(MAX_PLAYERS)
        self.loaded: list[Int] = array(MAX_AREA)  # the full squares
        self.loaded_count: Int = 0
        self.loaded_for: Long = 0  # the coach's name for the position that they were listed in
        self.exposed: list[Int] = array(MAX_AREA)  # those squares, and others in reach
        self.exposed_count: Int = 0
        self.exposure: list[Int] = array(SQUARES)  # 0 for a square out of reach
        self.threat_square: Int = 0  # 0 if none captures, or if any move reaches the target
        self.threat_maker: Int = 0
        self.threat_size: Int = 0  # marbles
        self.threat_wins: bool = False
        self.is_rough: bool = False  # some were left out; whoever cares clears it first

    def find_threats_to(self, victim: Int) -> None:
        """What any other player could do to this one."""
        self.list_loaded()
        self.survey_threats(victim, 0)

    def find_threats_by(self, attacker: Int) -> None:
        """What this player could do to the others."""
        self.list_loaded()
        self.survey_threats(0, attacker)

    def list_loaded(self) -> None:
        rules = self.rules
        self.loaded_for = 0
        self.loaded_count = 0
        for row in range(1, rules.board_height + 1):
            for square in range(row * STRIDE + 1, row * STRIDE + rules.board_width + 1):
                if rules.hits_to_max(square) == 1:
                    self.add_loaded(square)

    @inline
    def add_loaded(self, full: Int) -> None:
        self.loaded_count += 1
        self.loaded[self.loaded_count] = full

    def survey_threats(self, victim: Int, attacker: Int) -> None:
        """One of the two is 0, for everybody else."""
        rules = self.rules
        for slot in range(1, self.exposed_count + 1):
            self.exposure[self.exposed[slot]] = 0
        self.exposed_count = 0
        self.threat_square = 0
        self.threat_maker = 0
        self.threat_size = 0
        self.threat_wins = False
        for player in range(1, rules.player_count + 1):
            attacks = player == attacker or (attacker == 0 and player != victim)
            self.is_attacker[player] = attacks and not rules.is_out[player]
            if self.is_attacker[player] and rules.score[player] + 1 == rules.target_score:
                self.threat_maker = player
                self.threat_wins = True
        followed = 0
        for slot in range(1, self.loaded_count + 1):
            square = self.loaded[slot]
            holder = rules.owner[square]
            if self.is_attacker[holder] and self.exposure[square] != SPENT:
                if followed > MOST_FOLLOWED and self.exposure[square] == ECHOES:
                    self.is_rough = True
                elif self.can_spread(square, holder):
                    self.preview.foresee(square, holder)
                    followed = min(followed, MOST_FOLLOWED + 1) + self.preview.reached_count
                    self.add_threat(square, victim)
                    if self.preview.would_sweep or self.preview.called_off:
                        break

    @inline
    def can_spread(self, full: Int, burster: Int) -> bool:
        """Whether its burst would capture anything or set off another."""
        if self.gives_way(full - STRIDE, burster) or self.gives_way(full - 1, burster):
            return True
        return self.gives_way(full + 1, burster) or self.gives_way(full + STRIDE, burster)

    @inline
    def gives_way(self, beside: Int, pusher: Int) -> bool:
        if self.rules.owner[beside] == 0:
            return False
        return self.rules.owner[beside] != pusher or self.rules.hits_to_max(beside) == 1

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
            if rules.owner[square] == attacker:
                # With room for one more marble there, this cascade would have settled the same.
                if preview.would_need[square] > 1:
                    self.exposure[square] = SPENT
                elif preview.fate[square] == FATE_BURSTS and self.exposure[square] != SPENT:
                    self.exposure[square] = ECHOES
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
