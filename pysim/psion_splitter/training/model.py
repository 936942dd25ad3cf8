"""The weights while they are being learned, and their rounding for the engine."""

from __future__ import annotations

import math
from collections.abc import Hashable, Sequence
from itertools import combinations, product

from psion_splitter.procs.ai.codes import (
    CROSSES,
    KILLER_RANK,
    MAX_VALUE,
    SCORE_SCALE,
    TOP_RANK,
)
from psion_splitter.procs.ai.tables import (
    ALL_BLOCKS,
    ALL_CROSSES,
    OURS,
    THEIRS,
    WALL_READINESS,
    BlockPattern,
    Cross,
    Readiness,
    readiness_of,
)
from psion_splitter.training.selfplay import Lesson, chance_of

# On a fuller board, long cascades decide who wins. Values learned there play worse, even there.
_CHAOS_PERCENT = 69
_VALUE_RATE = 0.00035
_APPEAL_RATE = 0.02
_LESSONS_PER_CHOICE = 3  # ranks need fewer lessons than values, and cost more to learn
_MEMORY = 0.99  # of the mean square of each term's errors
_DAMPING = 0.3  # keeps a rare term from leaping at its first errors
_RANKS_PER_LOG_ODDS = 7
_MIDDLE_RANK = 28


def _is_square(cross: Cross) -> bool:
    return cross.centre != WALL_READINESS and cross.around.count(WALL_READINESS) <= 2


_IS_PLAYABLE = [_is_square(cross) and cross.centre.side != THEIRS for cross in ALL_CROSSES]
_IS_CAPTURE = [
    cross.centre == Readiness(OURS, 1) and Readiness(THEIRS, 1) in cross.around
    for cross in ALL_CROSSES
]


def _cross_traits(cross: Cross) -> list[Hashable]:
    """The cross itself, then what it shares with others: its neighbours, singly and in twos."""
    if not _is_square(cross):
        return []
    others = [kind for kind in cross.around if kind != WALL_READINESS]
    ones = [("one", cross.centre, len(others), kind) for kind in others]
    twos = [("two", cross.centre, *two) for two in sorted(set(combinations(others, 2)))]
    return [cross, *ones, *twos]


def _block_traits(block: BlockPattern) -> list[Hashable]:
    """The block, whichever diagonal is first, then its likeness anywhere, and its sides."""
    limits = [state.limit for diagonal in block for state in diagonal]
    if not block or (limits.count(2) == 2 and 4 in limits):
        return []  # it has a wall, or two corners and an inner square, as no board has
    kinds = sorted(tuple(sorted(map(readiness_of, diagonal))) for diagonal in block)
    sides = [("side", *sorted(side)) for side in product(*block)]
    return [("block", *sorted(block)), ("kinds", *kinds), *sorted(sides)]


class _Table:
    """Weights that are sums of shared terms, so that rare patterns learn from common ones."""

    def __init__(self, terms_of_weights: Sequence[Sequence[Hashable]], rate: float) -> None:
        numbers: dict[Hashable, int] = {}
        self._terms_of = [
            [numbers.setdefault(term, len(numbers)) for term in terms] for terms in terms_of_weights
        ]
        self._terms = [0.0] * len(numbers)
        self._mean_squares = [0.0] * len(numbers)
        self._rate = rate
        self._steps = 0
        self.weights = [0.0] * len(terms_of_weights)
        self.errors = [0.0] * len(terms_of_weights)

    def step(self, pace: float, bound: float) -> None:
        """Move every term by RMSProp against the errors gathered, and clear them."""
        slopes = [0.0] * len(self._terms)
        for index, terms in enumerate(self._terms_of):
            for term in terms:
                slopes[term] += self.errors[index]
            self.errors[index] = 0.0
        self._steps += 1
        share = max(1 - _MEMORY, 1 / self._steps)
        for term, slope in enumerate(slopes):
            self._mean_squares[term] += share * (slope * slope - self._mean_squares[term])
            size = math.sqrt(self._mean_squares[term]) + _DAMPING
            self._terms[term] += pace * self._rate * slope / size
        for index, terms in enumerate(self._terms_of):
            weight = 0.0
            for term in terms:  # sum() rounds differently from Python 3.12 on
                weight += self._terms[term]
            self.weights[index] = max(-bound, min(bound, weight))


class Model:
    """Values, whose sum is the log-odds of winning, and appeals, the log-odds of a move."""

    def __init__(self) -> None:
        traits = [*map(_cross_traits, ALL_CROSSES), *map(_block_traits, ALL_BLOCKS)]
        self._values = _Table(traits, _VALUE_RATE)
        self._appeals = _Table(traits[:CROSSES], _APPEAL_RATE)

    def learn(self, batch: Sequence[Lesson], pace: float) -> None:
        """Take one step towards a batch of lessons. The pace is from 0 to 1."""
        for number, lesson in enumerate(batch):
            if lesson.percent_full < _CHAOS_PERCENT:
                self._judge_chance(lesson)
            # In a lost game every move is as bad.
            if number % _LESSONS_PER_CHOICE == 0 and lesson.chance > 0.02:
                self._judge_choice(lesson)
        self._values.step(pace, MAX_VALUE / SCORE_SCALE)
        self._appeals.step(pace, 10.0)

    def _judge_chance(self, lesson: Lesson) -> None:
        patterns = lesson.crosses + lesson.blocks
        weights, errors = self._values.weights, self._values.errors
        log_odds = lesson.weight * math.fsum([weights[pattern] for pattern in patterns])
        error = lesson.weight * (lesson.chance - chance_of(log_odds))
        for pattern in patterns:
            errors[pattern] += error

    def _judge_choice(self, lesson: Lesson) -> None:
        """Captures are always tried first, so each sort of move is ranked among its own."""
        capture = _IS_CAPTURE[lesson.chosen]
        rivals = [p for p in lesson.crosses if _IS_PLAYABLE[p] and _IS_CAPTURE[p] == capture]
        weights, errors = self._appeals.weights, self._appeals.errors
        odds = [math.exp(weights[pattern]) for pattern in rivals]
        total = math.fsum(odds)
        for index, pattern in enumerate(rivals):
            errors[pattern] -= odds[index] / total
        errors[lesson.chosen] += 1.0

    def values(self) -> list[int]:
        return [round(weight * SCORE_SCALE) for weight in self._values.weights]

    def ranks(self) -> list[int]:
        return [self._rank(pattern) if _IS_PLAYABLE[pattern] else 0 for pattern in range(CROSSES)]

    def _rank(self, pattern: int) -> int:
        appeal = self._appeals.weights[pattern]
        if _IS_CAPTURE[pattern]:
            return max(KILLER_RANK + 1, min(TOP_RANK - 1, KILLER_RANK + 4 + round(appeal * 3)))
        return max(1, min(KILLER_RANK - 1, _MIDDLE_RANK + round(appeal * _RANKS_PER_LOG_ODDS)))
