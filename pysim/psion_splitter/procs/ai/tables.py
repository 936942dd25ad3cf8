"""The search's tables, worked out from the learned weights. Plain Python, outside the subset."""

import hashlib
import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations_with_replacement, product
from typing import Final, NamedTuple

from psion_splitter.procs.ai import weights
from psion_splitter.procs.ai.codes import (
    BLOCKS,
    CHANCE_STEP,
    CHANCE_STEPS,
    CODES,
    CONTACTS,
    CROSSES,
    HALF,
    HALF_WORD,
    PRIORITY_UNIT,
    SCORE_SCALE,
    SPREAD,
    WALL,
    WORD_BITS,
)
from psion_splitter.procs.rules import SQUARES

OURS, NOBODY, THEIRS = 1, 0, -1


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
# The shortest Golomb ruler with sixteen marks.
_MARKS = (1, 2, 5, 12, 27, 33, 57, 69, 77, 116, 118, 135, 151, 164, 169, 178)
_CODES = {state: _MARKS[at] for at, state in enumerate(_STATES)}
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

# Patterns are numbered from 1 in this order.
ALL_CROSSES = [Cross(centre, around) for centre in _READINESSES for around in _SURROUNDINGS]
ALL_BLOCKS: list[BlockPattern] = [
    (),
    *(block for group in _GROUPS for block in product(group, group)),
]
_CROSS_NUMBERS = {cross: number for number, cross in enumerate(ALL_CROSSES, 1)}
_BLOCK_NUMBERS = {block: number for number, block in enumerate(ALL_BLOCKS, 1)}
assert (len(ALL_CROSSES), len(ALL_BLOCKS), _CODES[State(NOBODY, 0, 0)]) == (CROSSES, BLOCKS, WALL)


def _mirror_cross(cross: Cross) -> Cross:
    centre, *around = (kind._replace(side=-kind.side) for kind in (cross.centre, *cross.around))
    return Cross(centre, tuple(sorted(around)))


def _mirror_block(block: BlockPattern) -> BlockPattern:
    return tuple(tuple(sorted(s._replace(side=-s.side) for s in diagonal)) for diagonal in block)


def _has_contact(block: BlockPattern) -> bool:
    sides = product(*(map(readiness_of, diagonal) for diagonal in block))
    return any(set(side) == {Readiness(OURS, 1), Readiness(THEIRS, 1)} for side in sides)


# Each pattern as the other side sees it, counting from 0.
_CROSS_MIRRORS = [_CROSS_NUMBERS[_mirror_cross(cross)] - 1 for cross in ALL_CROSSES]
_BLOCK_MIRRORS = [_BLOCK_NUMBERS[_mirror_block(block)] - 1 for block in ALL_BLOCKS]
_CONTACTS = list(map(_has_contact, ALL_BLOCKS))


def pack_values(values: Sequence[int]) -> tuple[int, ...]:
    """For each stage, join each block's value for us to move with its mirror's, for them."""
    stages = (values[start : start + BLOCKS] for start in range(0, len(values), BLOCKS))
    return tuple(
        own * HALF + (own + stage[mirror]) * CONTACTS + contact
        for stage in stages
        for own, mirror, contact in zip(stage, _BLOCK_MIRRORS, _CONTACTS)  # noqa: B905 (PyPy 3.9)
    )


def pack_priorities(ranks: Sequence[int]) -> tuple[int, ...]:
    """How promising a move on each cross is for us, then for them; 0 where it is illegal."""
    theirs = [ranks[mirror] for mirror in _CROSS_MIRRORS]
    return tuple(rank * PRIORITY_UNIT for rank in (*ranks, *theirs))


def _after_hit(side: int, state: State) -> int:
    return _CODES.get(State(side, state.marbles + 1, state.limit), 0) if state.limit else WALL


def _by_code(entry: Callable[[State], int]) -> tuple[int, ...]:
    entries = {code: int(entry(state)) for state, code in _CODES.items()}
    return tuple(entries.get(code, 0) for code in range(1, CODES + 1))


def _by_code_and_mover(entry: Callable[[int, State], int]) -> tuple[int, ...]:
    return _by_code(partial(entry, OURS)) + _by_code(partial(entry, THEIRS))


def _by_pair(entry: Callable[[Diagonal], int]) -> tuple[int, ...]:
    """A table to look up at the sum of two codes."""
    pairs = combinations_with_replacement(sorted(_STATES), 2)
    entries = {_CODES[one] + _CODES[other]: entry((one, other)) for one, other in pairs}
    return tuple(entries.get(codes, 0) for codes in range(1, 2 * CODES + 1))


def _by_filling(side: int) -> tuple[int, ...]:
    """That side's code or an empty one, at the threshold times SPREAD plus the marbles."""
    return tuple(
        _CODES.get(State(side if slot % SPREAD else NOBODY, slot % SPREAD, slot // SPREAD), 0)
        for slot in range(1, 5 * SPREAD)
    )


def _centre_part(mover: int, state: State) -> int:
    half = 0 if mover == OURS else CROSSES
    return half + _READINESSES.index(readiness_of(state)) * len(_SURROUNDINGS)


_ROWS = {diagonal: _BLOCK_NUMBERS[diagonal, group[0]] for group in _GROUPS for diagonal in group}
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
AFTER_HIT: Final = _by_code_and_mover(_after_hit)  # a hit that bursts the square gives 0
IS_READY: Final = _by_code_and_mover(lambda side, s: readiness_of(s) == Readiness(side, 1))
IS_OPEN: Final = _by_code_and_mover(lambda side, s: s.limit > 0 and s.side != -side)
AFTER_BURST: Final = _by_code(lambda state: _CODES[State(NOBODY, 0, state.limit)])
OUR_MARBLES: Final = _by_code(lambda state: state.marbles * (state.side == OURS))
OUR_CODES: Final = _by_filling(OURS)
THEIR_CODES: Final = _by_filling(THEIRS)
# A cross's number is its centre's part plus the part for the sum of its two pairs of arms.
CENTRE_PARTS: Final = _by_code_and_mover(_centre_part)
ARM_PARTS: Final = _by_pair(lambda pair: sum(_SPACED[readiness_of(state)] for state in pair))
AROUND_PARTS: Final = tuple(_AROUND.get(arms, 0) for arms in range(1, max(_AROUND) + 1))
# A block's number is the sum of these for its rising and its falling diagonal.
RISING_PARTS: Final = _by_pair(lambda pair: _ROWS.get(pair, 1))
FALLING_PARTS: Final = _by_pair(lambda pair: _COLUMNS.get(pair, 0))

BITS: Final = tuple(2**place for place in range(WORD_BITS))
BIT_COUNTS: Final = tuple(f"{half:b}".count("1") for half in range(HALF_WORD))
# Sixteen of them and any total still fit 32 bits.
SALTS: Final = tuple(
    int.from_bytes(hashlib.sha256(b"%d" % place).digest()[:3], "little") // 4
    for place in range(2 * SQUARES)
)
