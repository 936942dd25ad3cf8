"""Games of the engine against itself, turned into lessons."""

from __future__ import annotations

import math
import random
from dataclasses import dataclass

from psion_splitter.procs.ai.codes import CODES, SCORE_SCALE, SURE_AREA, WIN
from psion_splitter.procs.ai.tables import FALLING_PARTS, RISING_PARTS, pack_priorities, pack_values
from psion_splitter.procs.rules import SQUARES
from psion_splitter.training.engines import open_engine

_SIZES = (
    [(6, 6)] * 14 + [(9, 6)] * 16 + [(5, 4), (10, 3), (8, 8), (9, 2)] * 2 + [(10, 10), (12, 10)]
)
_RANDOM_OPENING = 4
_RANDOM_MOVE_CHANCE = 0.02
# How much of a position's worth is taken from what followed rather than from its own search.
_LAMBDA = 0.85
# From so full a board, a move gets this percentage of the budget.
_SHARES = ((0, 60), (30, 100), (58, 500))


@dataclass
class Lesson:
    """A position as the side to move saw it. Patterns are numbered from 0."""

    percent_full: int
    weight: float  # from a score to log-odds: a lead counts for less on a large board
    crosses: list[int]
    blocks: list[int]
    chosen: int  # the cross that the search played on
    chance: float  # of winning
    was_played: bool = True  # false if a random move was played instead


def chance_of(log_odds: float) -> float:
    return 1 / (1 + math.exp(-max(-30.0, min(30.0, log_odds))))


class SelfPlay:
    """An engine with the weights so far, that spends so many cost units on a move."""

    def __init__(self, engine_name: str, values: list[int], ranks: list[int], budget: int) -> None:
        self._engine = open_engine(engine_name)
        self._engine.view("priorities")[1:] = pack_priorities(ranks)
        self._engine.view("values")[1:] = pack_values(values)
        self._budget = budget

    def play(self, seed: int) -> list[Lesson]:
        """Play a game, with a few random moves so that it meets all sorts of positions."""
        dice = random.Random(seed)
        engine = self._engine
        width, height = dice.choice(_SIZES)
        engine.call("new_game", width, height, 2, 0)
        for _ in range(_RANDOM_OPENING):
            if engine.read("turn"):
                engine.call("place", self._random_move(dice))
        span = width + 1
        spots = [spot for spot in range(span, span * (height + 1)) if spot % span]
        lessons = []
        while engine.read("turn"):
            percent = engine.call("percent_full")
            share = max(part for start, part in _SHARES if start <= percent)
            engine.call("survey", self._budget * share // 100, dice.getrandbits(15))
            lesson = self._lesson(percent, span, spots)
            lesson.was_played = dice.random() >= _RANDOM_MOVE_CHANCE
            lessons.append(lesson)
            move = engine.read("best_move") if lesson.was_played else self._random_move(dice)
            engine.call("place", move)
        for index in range(len(lessons) - 2, -1, -1):
            lesson = lessons[index]
            if lesson.was_played:
                lesson.chance += _LAMBDA * (1 - lessons[index + 1].chance - lesson.chance)
        return lessons

    def _random_move(self, dice: random.Random) -> int:
        while True:
            square = dice.randrange(SQUARES)
            if self._engine.call("is_legal", square):
                return square

    def _lesson(self, percent: int, span: int, spots: list[int]) -> Lesson:
        end = spots[-1] + span + 2
        cells, crosses = self._engine.view("cells")[:end], self._engine.view("crosses")[:end]
        best = self._engine.view("choices")[1]
        score = self._engine.view("choice_scores")[best]
        if score == -WIN:  # the budget ran out before any move was rated
            score = 0
        weight = min(1.0, SURE_AREA / len(spots))
        return Lesson(
            percent_full=percent,
            weight=weight,
            crosses=[crosses[spot] - 1 for spot in spots],
            # Each block is known by its top left corner.
            blocks=[
                RISING_PARTS[cells[spot + 1] * CODES + cells[spot + span] - 1]
                + FALLING_PARTS[cells[spot] * CODES + cells[spot + span + 1] - 1]
                - 1
                for spot in spots
            ],
            chosen=crosses[best] - 1,
            chance=chance_of(weight * score / SCORE_SCALE),
        )
