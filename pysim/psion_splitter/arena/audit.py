"""What a level's moves cost, and the slips that the prover finds in them."""

from dataclasses import dataclass, field

from psion_splitter.arena.players import Level
from psion_splitter.procs.ai.scores import SMALL_AREA
from psion_splitter.reference.notation import square_number

_PROOF_WORK = 200_000_000
_HURRY_SECONDS = 5


@dataclass
class Audit:
    costs: list[int] = field(default_factory=list)
    wins_in_one: int = 0
    missed_wins_in_one: int = 0
    missed_in_a_hurry: int = 0  # when asked again, with _HURRY_SECONDS on its clock
    counts_wins: bool = False  # on a large board, their proofs would take far longer than the match
    wins_in_two: int = 0
    missed_wins: int = 0
    needless_losses: int = 0  # moves that lose in 1, when another does not

    def note(self, player: Level, move: str) -> None:
        """The player has just chosen the move."""
        engine = player.engine
        self.costs.append(player.last_cost())
        square = square_number(move)
        if engine.call("win_in", 1, _PROOF_WORK) == 1:
            engine.call("share_time", _HURRY_SECONDS * 1000)
            hurried = square_number(engine.think(player.level, 1))
            self.wins_in_one += 1
            self.missed_wins_in_one += engine.call("move_wins_in", square, 1, _PROOF_WORK) == 0
            self.missed_in_a_hurry += engine.call("move_wins_in", hurried, 1, _PROOF_WORK) == 0
        self.counts_wins = engine.read("board_width") * engine.read("board_height") <= SMALL_AREA
        if self.counts_wins and engine.call("win_in", 2, _PROOF_WORK) == 2:
            self.wins_in_two += 1
            self.missed_wins += engine.call("move_wins_in", square, 2, _PROOF_WORK) == 0
        if engine.call("move_loses_in", square, 1, _PROOF_WORK) == 1:
            self.needless_losses += engine.call("loss_in", 1, _PROOF_WORK) == 0

    def add(self, other: "Audit") -> None:
        self.costs += other.costs
        self.wins_in_one += other.wins_in_one
        self.missed_wins_in_one += other.missed_wins_in_one
        self.missed_in_a_hurry += other.missed_in_a_hurry
        self.counts_wins |= other.counts_wins
        self.wins_in_two += other.wins_in_two
        self.missed_wins += other.missed_wins
        self.needless_losses += other.needless_losses

    def lines(self) -> list[str]:
        mean = sum(self.costs) // max(len(self.costs), 1)
        missed = f"missed {self.missed_wins} of {self.wins_in_two} wins in 2, and "
        return [
            f"A's {len(self.costs)} moves cost {mean:,} units on average, "
            f"and {max(self.costs, default=0):,} at most",
            f"A missed {self.missed_wins_in_one} of {self.wins_in_one} wins in 1, and would miss "
            f"{self.missed_in_a_hurry} with {_HURRY_SECONDS} seconds left on a Series 5mx",
            f"A {missed if self.counts_wins else ''}"
            f"walked into {self.needless_losses} avoidable losses in 1",
        ]
