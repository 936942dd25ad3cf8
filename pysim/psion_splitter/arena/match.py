"""A match between two entrants, A and B, from random openings that each plays from every seat."""

import contextlib
import functools
import math
import random
from collections.abc import Generator
from dataclasses import dataclass, field

from psion_splitter.arena.analysis import SEEDS
from psion_splitter.arena.audit import Audit
from psion_splitter.arena.players import Entrant, ForfeitError, Level, Player, seat
from psion_splitter.engines import open_mirrored_engine
from psion_splitter.reference import Game, format_record, parse_record
from psion_splitter.support.workers import start_workers

_Z_95 = 1.96


@dataclass(frozen=True)
class Match:
    """With more than two players, B takes every seat but A's."""

    a: Entrant
    b: Entrant
    width: int
    height: int
    games: int
    players: int = 2
    target: int | None = None
    opening: int = 4  # random moves
    seed: int = 1
    timeout: float = 60  # seconds for a bot's move
    clock: int | None = None  # seconds for a level's whole game
    engine_name: str = "procs"  # that plays the levels
    audit: bool = False  # of A, which is a level


@dataclass(frozen=True)
class GameOutcome:
    number: int  # from 1
    seat_of_a: int
    a_won: bool
    record: str
    movers: frozenset[str]  # which of A and B gave a legal move
    audit: Audit
    forfeit: str | None = None  # why the loser forfeited

    def summary(self) -> str:
        winner, loser = "AB" if self.a_won else "BA"
        return f"{loser} forfeits: {self.forfeit}" if self.forfeit else f"{winner} wins"

    def annotated_record(self) -> str:
        heading = f"# Game {self.number}: A is player {self.seat_of_a}; {self.summary()}"
        return f"{heading}\n{self.record}"


@dataclass
class Tally:
    games: int = 0
    wins: int = 0  # A's
    forfeits: int = 0
    movers: frozenset[str] = frozenset()
    audit: Audit = field(default_factory=Audit)

    def add(self, outcome: GameOutcome) -> None:
        self.games += 1
        self.wins += outcome.a_won
        self.forfeits += outcome.forfeit is not None
        self.movers |= outcome.movers
        self.audit.add(outcome.audit)

    @property
    def absentee(self) -> str | None:
        """The entrant that has forfeited every game so far without one legal move."""
        loser = "B" if self.wins else "A"
        return loser if self.forfeits == self.games and loser not in self.movers else None


def play_match(match: Match, jobs: int) -> Generator[GameOutcome, None, None]:
    """The games as they end. They are the same for any number of jobs."""
    rounds = range(math.ceil(match.games / match.players))
    open_mirrored_engine(match.engine_name)  # built once, here, and not by every worker
    with start_workers(min(jobs, len(rounds))) as workers:
        for outcomes in workers.as_finished(functools.partial(play_round, match), rounds):
            yield from outcomes


def play_round(match: Match, round_number: int) -> list[GameOutcome]:
    """One opening, with A in each seat in turn."""
    rng = random.Random(f"{match.seed} {round_number}")
    opening = _random_opening(match, rng)
    played = round_number * match.players
    with (
        contextlib.closing(seat(match.a, match.timeout, match.engine_name, match.clock)) as a,
        contextlib.closing(seat(match.b, match.timeout, match.engine_name, match.clock)) as b,
    ):
        return [
            _play_game(match, opening, played + seat_of_a, seat_of_a, a, b, rng)
            for seat_of_a in range(1, min(match.players, match.games - played) + 1)
        ]


def confidence_interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for the share of games won."""
    centre = wins + _Z_95**2 / 2
    spread = _Z_95 * math.sqrt(wins * (games - wins) / games + _Z_95**2 / 4)
    scale = games + _Z_95**2
    return max((centre - spread) / scale, 0.0), min((centre + spread) / scale, 1.0)


def _random_opening(match: Match, rng: random.Random) -> str:
    """The opening as a record. It stops short of a move that would end the game."""
    game = Game(match.width, match.height, match.players, match.target)
    while True:
        record = format_record(game)
        if len(game.moves) == match.opening:
            return record
        game.play(rng.choice(game.legal_moves()))
        if game.winner:
            return record


def _play_game(
    match: Match,
    opening: str,
    number: int,
    seat_of_a: int,
    a: Player,
    b: Player,
    rng: random.Random,
) -> GameOutcome:
    game, audit = parse_record(opening), Audit()
    movers: frozenset[str] = frozenset()
    while game.turn:
        a_to_move = game.turn == seat_of_a
        try:
            move = (a if a_to_move else b).choose(game, rng.randrange(SEEDS))
        except ForfeitError as error:
            record = format_record(game)
            return GameOutcome(number, seat_of_a, not a_to_move, record, movers, audit, str(error))
        if match.audit and a_to_move and isinstance(a, Level):
            audit.note(a, move)
        game.play(move)
        movers |= {"A" if a_to_move else "B"}
    return GameOutcome(
        number, seat_of_a, game.winner == seat_of_a, format_record(game), movers, audit
    )
