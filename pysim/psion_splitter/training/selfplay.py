"""Games of the engine against itself, turned into lessons."""

from __future__ import annotations

import math
import random
from dataclasses import dataclass

from psion_splitter.procs.ai.codes import CODES, SCORE_SCALE
from psion_splitter.procs.ai.levels import MAX_LEVEL
from psion_splitter.procs.ai.tables import FALLING_PARTS, RISING_PARTS, pack_priorities, pack_values
from psion_splitter.procs.engine import Engine
from psion_splitter.procs.rules import SQUARES

_SIZES = [(6, 6)] * 5 + [(9, 6)] * 10 + [(5, 4), (10, 3), (8, 8), (9, 2)]
_RANDOM_OPENING = 4
_RANDOM_MOVE_CHANCE = 0.02
# How much of a position's worth is taken from what followed rather than from its own search.
_LAMBDA = 0.85
_LATE_PERCENT = 58  # from this full, moves get several times the budget
_LATE_FACTOR = 6


@dataclass
class Lesson:
    """A position as the side to move saw it. Patterns are numbered from 0."""

    percent_full: int
    crosses: list[int]
    blocks: list[int]
    chosen: int  # the cross that the search played on
    chance: float  # of winning
    was_played: bool = True  # false if a random move was played instead


def chance_of(log_odds: float) -> float:
    return 1 / (1 + math.exp(-max(-30.0, min(30.0, log_odds))))


class SelfPlay:
    """An engine with the weights so far, that spends so many cost units on a move."""

    def __init__(self, values: list[int], ranks: list[int], budget: int) -> None:
        self._engine = Engine()
        self._engine.ai.ordering.priorities = [0, *pack_priorities(ranks)]
        self._engine.ai.scorer.values = [0, *pack_values(values)]
        self._budget = budget

    def play(self, seed: int) -> list[Lesson]:
        """Play a game, with a few random moves so that it meets all sorts of positions."""
        dice = random.Random(seed)
        rules, ai = self._engine.rules, self._engine.ai
        self._open(dice)
        lessons = []
        while not rules.winner:
            is_late = rules.percent_full() >= _LATE_PERCENT
            ai.levels.time_cap = self._budget * (_LATE_FACTOR if is_late else 1)
            ai.think(MAX_LEVEL, dice.getrandbits(15))
            lessons.append(self._lesson())
            lessons[-1].was_played = dice.random() >= _RANDOM_MOVE_CHANCE
            rules.place(ai.best_move if lessons[-1].was_played else self._random_move(dice))
        for index in range(len(lessons) - 2, -1, -1):
            lesson = lessons[index]
            if lesson.was_played:
                lesson.chance += _LAMBDA * (1 - lessons[index + 1].chance - lesson.chance)
        return lessons

    def _open(self, dice: random.Random) -> None:
        rules = self._engine.rules
        width, height = dice.choice(_SIZES)
        self._engine.history.new_game(width, height, 2, 0)
        for _ in range(_RANDOM_OPENING):
            if not rules.winner:
                rules.place(self._random_move(dice))

    def _random_move(self, dice: random.Random) -> int:
        rules = self._engine.rules
        return dice.choice([square for square in range(SQUARES) if rules.is_legal(square)])

    def _lesson(self) -> Lesson:
        rules, ai = self._engine.rules, self._engine.ai
        span = ai.board.span
        spots = [spot for spot in range(span, ai.board.layer_size) if spot % span]
        best = ai.root.choices[1]
        return Lesson(
            percent_full=rules.percent_full(),
            crosses=[ai.scorer.crosses[spot] - 1 for spot in spots],
            blocks=[_block(ai.board.cells, spot, spot + span) for spot in spots],
            chosen=ai.scorer.crosses[best] - 1,
            chance=chance_of(ai.root.choice_scores[best] / SCORE_SCALE),
        )


def _block(cells: list[int], top: int, bottom: int) -> int:
    """The block with these two spots as its left side."""
    rising = RISING_PARTS[cells[top + 1] * CODES + cells[bottom] - 1]
    return rising + FALLING_PARTS[cells[top] * CODES + cells[bottom + 1] - 1] - 1
