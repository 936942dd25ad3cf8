"""Tunes the AI's parameters by SPSA.

Two engines play each other, with every parameter nudged up in one and down in the other, at random.
The values then move a little toward those of the engine that won more, or worked less.
"""

import functools
import math
import random
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from psion_splitter.engines import MirroredEngine, open_mirrored_engine
from psion_splitter.support.workers import start_workers
from psion_splitter.training.selfplay import random_move
from psion_splitter.training.tunables import TUNABLES

_LEVEL = 5
_RANDOM_OPENING = 4
# A round is played with the same values, so the result is the same for any number of jobs.
ROUND_PAIRS = 100
_TASK_PAIRS = 10
_RATE = 0.008  # a pair that is won twice moves each value by this part of its nudge
# More work always wins more, so work has a price: this many games of a pair, for each unit of its
# logarithm. That is about what it wins. The price rises steeply if the mean passes its aim.
_PRICE = 0.25
_PRICE_POWER = 12
_MOST_PRICE = 4

Size = tuple[int, int]
Values = dict[str, float]


@dataclass(frozen=True)
class Tuning:
    sizes: Sequence[Size]  # all small or all large, as the values differ between the two
    players: int
    names: Sequence[str]  # of the tunables to move
    pairs: int  # of games
    mean_work: int  # the aim for a move
    seed: int
    engine_name: str


class _Pair(NamedTuple):
    """The first engine had the nudges added, and the second had them taken away."""

    nudges: dict[str, int]
    lead: int  # the games that the first won, less one
    works: list[float]  # of each engine's mean move


def tune(tuning: Tuning, jobs: int) -> Iterator[Values]:
    """The estimate after each round: the mean of the later half of the values, which wander."""
    rng = random.Random(tuning.seed)
    engine = open_mirrored_engine(tuning.engine_name)
    _start_game(engine, tuning.sizes[0], tuning.players)
    values = {name: float(TUNABLES[name].read(engine)) for name in tuning.names}
    history = []
    with start_workers(jobs) as workers:
        for played in range(0, tuning.pairs, ROUND_PAIRS):
            seeds = [rng.getrandbits(32) for _ in range(min(ROUND_PAIRS, tuning.pairs - played))]
            tasks = [seeds[at : at + _TASK_PAIRS] for at in range(0, len(seeds), _TASK_PAIRS)]
            results = workers.map(functools.partial(_play_pairs, tuning, values), tasks)
            values = _step(values, [pair for each in results for pair in each], tuning.mean_work)
            history.append(values)
            later = history[len(history) // 2 :]
            yield {name: statistics.fmean(each[name] for each in later) for name in values}


def _step(values: Values, pairs: Sequence[_Pair], mean_work: int) -> Values:
    work = statistics.fmean(work for pair in pairs for work in pair.works)
    price = min(_PRICE * (work / mean_work) ** _PRICE_POWER, _MOST_PRICE)
    moved = dict(values)
    for nudges, lead, (first_work, second_work) in pairs:
        gain = lead - price * math.log(first_work / second_work)
        for name, nudge in nudges.items():
            moved[name] += _RATE * gain * nudge
    return {name: TUNABLES[name].within_range(value) for name, value in moved.items()}


@functools.cache
def _engines(name: str) -> list[MirroredEngine]:
    return [open_mirrored_engine(name) for _ in range(2)]


def _play_pairs(tuning: Tuning, values: Values, seeds: Sequence[int]) -> list[_Pair]:
    return [_play_pair(tuning, values, random.Random(seed)) for seed in seeds]


def _play_pair(tuning: Tuning, values: Values, rng: random.Random) -> _Pair:
    """Two games from one opening. The engines take turns at the seats, and then swap them."""
    engines = _engines(tuning.engine_name)
    size, opening = rng.choice(tuning.sizes), rng.getrandbits(32)
    nudges = {name: rng.choice((-1, 1)) * TUNABLES[name].nudge for name in values}
    # Rounding at random lets a value's fraction count.
    rounded = {name: math.floor(value + rng.random()) for name, value in values.items()}
    works: list[list[int]] = [[], []]
    lead = -1
    for first in range(2):
        for engine, sign in zip(engines, (1, -1), strict=True):
            _start_game(engine, size, tuning.players)
            for name, nudge in nudges.items():
                TUNABLES[name].write(engine, rounded[name] + sign * nudge)
        seats = [(first + seat) % 2 for seat in range(tuning.players)]
        lead += _play_game(engines, seats, random.Random(opening), works) == 0
    return _Pair(nudges, lead, [statistics.fmean(each or [1]) for each in works])


def _start_game(engine: MirroredEngine, size: Size, players: int) -> None:
    """The engine then keeps what is written over its values, until the kind of game changes."""
    engine.call("new_game", *size, players, 0)
    engine.call("suit_game")
    engine.call("load_values")


def _play_game(
    engines: Sequence[MirroredEngine],
    seats: Sequence[int],
    rng: random.Random,
    works: Sequence[list[int]],
) -> int:
    """The index of the engine that won. Each move's work is added to its engine's list."""
    judge = engines[0]
    while turn := judge.read("turn"):
        mover = engines[seats[turn - 1]]
        if judge.read("move_count") < _RANDOM_OPENING:
            move = random_move(mover, rng)
        else:
            mover.call("think", _LEVEL, rng.getrandbits(15))
            move = mover.read("best_move")
            works[seats[turn - 1]].append(mover.read("work"))
        for engine in engines:
            engine.call("play_move", move)
    return seats[int(judge.read("winner")) - 1]
