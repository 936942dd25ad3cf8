"""The search's tables, worked out from the learned weights. Plain Python, outside the subset."""

import math
from collections.abc import Callable, Sequence
from itertools import combinations_with_replacement, product
from typing import Final, NamedTuple

from psion_splitter.procs.ai import weights
from psion_splitter.procs.ai.codes import (
    BURSTS_AT,
    CHANCE_STEP,
    CHANCE_STEPS,
    CODES,
    CROSSES,
    HALF,
    MARBLE_MASK,
    PATTERNS,
    PRIORITY_UNIT,
    SCORE_SCALE,
    SPREAD,
    WALL,
)

OURS, NOBODY, THEIRS = 1, 0, -1
_SPOILS_PERCENT = 115


class State(NamedTuple):
    side: int
    marbles: int
    limit: int


class Readiness(NamedTuple):
    """A state as a cross sees it. An empty square needs 0 here, and a wall -1."""

    side: int
    need: int


class Cross(NamedTuple):
    centre: Readiness
    around: tuple[Readiness, ...]


Diagonal = tuple[State, ...]
BlockPattern = tuple[Diagonal, ...]

_HELD = [(marbles, limit) for limit in (2, 3, 4) for marbles in range(1, limit)]
_STATES = [
    *(State(OURS, *held) for held in _HELD),
    *(State(NOBODY, 0, limit) for limit in (2, 3, 4, 0)),
    *(State(THEIRS, *held) for held in _HELD),
]
_CODES = {state: code for code, state in enumerate(_STATES, 1)}
WALL_READINESS = Readiness(NOBODY, -1)


def readiness_of(state: State) -> Readiness:
    if state.side == NOBODY:
        return Readiness(NOBODY, 0) if state.limit else WALL_READINESS
    return Readiness(state.side, state.limit - state.marbles)


_READINESSES = sorted({readiness_of(state) for state in _STATES})
# Spaced so that the sum of any four tells which four they were.
_SPACED = {kind: (1, 2, 6, 22, 56, 154, 369, 857)[at] for at, kind in enumerate(_READINESSES)}
_SURROUNDINGS = list(combinations_with_replacement(_READINESSES, 4))


def _diagonals(*limits: tuple[int, int]) -> list[Diagonal]:
    pairs = combinations_with_replacement(sorted(_STATES), 2)
    return [pair for pair in pairs if tuple(sorted(state.limit for state in pair)) in limits]


# The two diagonals of a block are always from the same one of these groups.
_GROUPS = [
    _diagonals((4, 4)),
    _diagonals((3, 4)),
    _diagonals((2, 4), (3, 3)),
    _diagonals((2, 3)),
    _diagonals((2, 2)),
]

# Patterns are numbered from 1 in this order, crosses first.
ALL_CROSSES = [Cross(centre, around) for centre in _READINESSES for around in _SURROUNDINGS]
ALL_BLOCKS: list[BlockPattern] = [
    (),
    *(block for group in _GROUPS for block in product(group, group)),
]
_NUMBERS = {shape: number for number, shape in enumerate([*ALL_CROSSES, *ALL_BLOCKS], 1)}
assert (len(ALL_CROSSES), len(_NUMBERS), _CODES[State(NOBODY, 0, 0)]) == (CROSSES, PATTERNS, WALL)


def _mirror_cross(cross: Cross) -> Cross:
    centre, *around = (kind._replace(side=-kind.side) for kind in (cross.centre, *cross.around))
    return Cross(centre, tuple(sorted(around)))


def _mirror_block(block: BlockPattern) -> BlockPattern:
    return tuple(tuple(sorted(s._replace(side=-s.side) for s in diagonal)) for diagonal in block)


# Each pattern as the other side sees it, counting from 0.
_MIRRORS = [
    _NUMBERS[shape] - 1
    for shape in (*map(_mirror_cross, ALL_CROSSES), *map(_mirror_block, ALL_BLOCKS))
]


def pack_values(values: Sequence[int]) -> tuple[int, ...]:
    """Join each pattern's value for us to move with its mirror's, for them to move."""
    return tuple(values[index] * HALF + values[mirror] for index, mirror in enumerate(_MIRRORS))


def pack_priorities(ranks: Sequence[int]) -> tuple[int, ...]:
    """How promising a move on each cross is for us, then for them; 0 where it is illegal."""
    theirs = [ranks[mirror] for mirror in _MIRRORS[:CROSSES]]
    return tuple(rank * PRIORITY_UNIT for rank in (*ranks, *theirs))


def _after_hit(side: int, state: State) -> int:
    return _CODES.get(State(side, state.marbles + 1, state.limit), 0) if state.limit else WALL


def _worth(state: State) -> int:
    """What holding a square is worth in the ending, on about the scale of the learned score."""
    is_full = readiness_of(state).need == 1
    return 15 + 3 * state.marbles + 21 * is_full + 6 * (4 - state.limit)


def _by_pair(part: Callable[[Diagonal], int]) -> tuple[int, ...]:
    """A table to look up at one code times CODES plus another."""
    return (0,) * CODES + tuple(part(tuple(sorted(pair))) for pair in product(_STATES, _STATES))


_ROWS = {diagonal: _NUMBERS[diagonal, group[0]] for group in _GROUPS for diagonal in group}
_COLUMNS = {diagonal: at for group in _GROUPS for at, diagonal in enumerate(group)}
_AROUND = {
    sum(_SPACED[kind] for kind in around): number for number, around in enumerate(_SURROUNDINGS, 1)
}

VALUES: Final = pack_values(weights.VALUES)
PRIORITIES: Final = pack_priorities(weights.RANKS)
CHANCES: Final = tuple(
    round(1000 / (1 + math.exp(-step * CHANCE_STEP / SCORE_SCALE)))
    for step in range(CHANCE_STEPS + 1)
)
# By code, and again for their side as the mover. A hit that bursts the square gives 0.
AFTER_HIT: Final = (
    *(_after_hit(side, state) for side in (OURS, THEIRS) for state in _STATES),
    *_CODES.values(),  # the marble that a square owes leaves it empty
    *_CODES.values(),
)
IS_FULL: Final = tuple(int(readiness_of(state).need == 1) for state in _STATES)
# For the ending. A wave's spoils count for little more than half of what changing sides is worth,
# as much of a capture is soon taken back.
HOLDINGS: Final = tuple(
    state.side * _worth(state) * (MARBLE_MASK + 1) + state.marbles * (state.side == OURS)
    for state in _STATES
)
SPOILS: Final = tuple(
    (_worth(state) * _SPOILS_PERCENT // 100 * (MARBLE_MASK + 1) + state.marbles)
    * (state.side == -side)
    for side in (OURS, THEIRS)
    for state in _STATES
)
# What a wave counts on a square after its first marble. A wall starts beyond bursting.
LOADS: Final = 2 * tuple(BURSTS_AT + 1 - (s.limit - s.marbles) for s in _STATES)
IS_READY: Final = tuple(
    int(readiness_of(state) == Readiness(side, 1)) for side in (OURS, THEIRS) for state in _STATES
)
IS_OPEN: Final = tuple(
    int(state.limit > 0 and state.side != -side) for side in (OURS, THEIRS) for state in _STATES
)
AFTER_BURST: Final = tuple(_CODES[State(NOBODY, 0, state.limit)] for state in _STATES)
OUR_MARBLES: Final = tuple(state.marbles * (state.side == OURS) for state in _STATES)
# Our code or an empty one, at the threshold times SPREAD plus the marbles.
OUR_CODES: Final = tuple(
    _CODES.get(State(OURS if slot % SPREAD else NOBODY, slot % SPREAD, slot // SPREAD), 0)
    for slot in range(1, 5 * SPREAD)
)
# A cross's number is its centre's part plus the part for the sum of its two pairs of arms.
CENTRE_PARTS: Final = tuple(
    _READINESSES.index(readiness_of(state)) * len(_SURROUNDINGS) for state in _STATES
)
ARM_PARTS: Final = _by_pair(lambda pair: sum(_SPACED[readiness_of(state)] for state in pair))
AROUND_PARTS: Final = tuple(_AROUND.get(arms, 0) for arms in range(1, max(_AROUND) + 1))
# A block's number is the sum of these for its rising and its falling diagonal.
RISING_PARTS: Final = _by_pair(lambda pair: _ROWS.get(pair, CROSSES + 1))
FALLING_PARTS: Final = _by_pair(lambda pair: _COLUMNS.get(pair, 0))
