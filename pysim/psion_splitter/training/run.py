"""A whole training run: rounds of self-play, each followed by learning from its games."""

from __future__ import annotations

import random
import textwrap
from collections.abc import Callable, Sequence

from psion_splitter.support.workers import start_workers
from psion_splitter.training.model import Model
from psion_splitter.training.selfplay import Lesson, SelfPlay

GAMES = 50_000
_ROUND_GAMES = 250
_BATCH_LESSONS = 2000
# Cost units a move, from each share of the run on. Quick games teach the rudiments, but
# values learned from them alone do poorly against an opponent who looks ahead.
_BUDGETS = ((0.0, 80_000), (0.06, 200_000), (0.3, 400_000))


def train(
    games: int, seed: int, jobs: int, engine_name: str, report: Callable[[int], None]
) -> Model:
    """Learn from nothing. The result is the same for any number of jobs, and either engine."""
    model = Model()
    dice = random.Random(seed)
    with start_workers(jobs) as workers:
        for played in range(0, games, _ROUND_GAMES):
            report(played)
            done = played / games
            budget = max(budget for start, budget in _BUDGETS if start <= done)
            seeds = [dice.getrandbits(32) for _ in range(min(_ROUND_GAMES, games - played))]
            share = -(-len(seeds) // jobs)
            weights = model.values(), model.ranks()
            tasks = [
                (engine_name, *weights, budget, seeds[at : at + share])
                for at in range(0, len(seeds), share)
            ]
            lessons = [lesson for part in workers.map(_play_games, tasks) for lesson in part]
            dice.shuffle(lessons)
            for start in range(0, len(lessons), _BATCH_LESSONS):
                model.learn(lessons[start : start + _BATCH_LESSONS], pace=1 - done)
    return model


def _play_games(task: tuple[str, list[int], list[int], int, Sequence[int]]) -> list[Lesson]:
    engine_name, values, ranks, budget, seeds = task
    player = SelfPlay(engine_name, values, ranks, budget)
    return [lesson for seed in seeds for lesson in player.play(seed)]


def weights_module(model: Model, games: int, seed: int) -> str:
    """The text of procs/ai/weights.py."""
    command = f"splitter train --games {games} --seed {seed}"
    return (
        f'"""The learned weights, by pattern. Made by `{command}`."""\n\n# fmt: off\n'
        f"VALUES = (\n{_rows(model.values())}\n)\nRANKS = (\n{_rows(model.ranks())}\n)\n# fmt: on\n"
    )


def _rows(numbers: Sequence[int]) -> str:
    text = " ".join(f"{number}," for number in numbers)
    return textwrap.indent(textwrap.fill(text, 96), "    ")
