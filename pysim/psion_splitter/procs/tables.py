"""The search's tables, worked out from the learned weights. Plain Python, outside the subset."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import Final

from psion_splitter.procs import weights
from psion_splitter.procs.codes import (
    CODES,
    EMPTY_2,
    EMPTY_3,
    EMPTY_4,
    HALF,
    KINDS,
    OURS_1,
    OURS_2,
    OURS_3,
    PATTERNS,
    PRIORITY_UNIT,
    SURROUNDINGS,
    THEIRS_1,
    THEIRS_2,
    THEIRS_3,
    WALL,
)

# Each side's codes, by the marbles needed. Needing none is a burst, which is written 0.
_OURS = (0, OURS_1, OURS_2, OURS_3)
_THEIRS = (0, THEIRS_1, THEIRS_2, THEIRS_3)
_EMPTIES = {EMPTY_2: 2, EMPTY_3: 3, EMPTY_4: 4}
_NEEDS = {side[need]: need for side in (_OURS, _THEIRS) for need in (1, 2, 3)} | _EMPTIES
_CODES = sorted([*_NEEDS, WALL])
_KINDS = [code for code in _CODES if code not in (EMPTY_2, EMPTY_3)]
_SWAPPED = dict(zip(_OURS + _THEIRS, _THEIRS + _OURS))  # noqa: B905 (PyPy 3.9 can train)

# Every pattern, as the square and its neighbours. A pattern's number is its place here, from 1.
SHAPES: Final = [
    (centre, around) for centre in _KINDS for around in combinations_with_replacement(_KINDS, 4)
]
_NUMBERS = {(centre, *around): number for number, (centre, around) in enumerate(SHAPES, 1)}
assert len(_KINDS) == KINDS and len(SHAPES) == PATTERNS


def pattern_number(centre: int, around: Sequence[int]) -> int:
    kinds = [EMPTY_4 if code in _EMPTIES else code for code in (centre, *around)]
    return _NUMBERS[(kinds[0], *sorted(kinds[1:]))]


# Each pattern as the other side sees it; slot 0 is unused.
MIRRORS: Final = [0] + [
    pattern_number(_SWAPPED.get(centre, centre), [_SWAPPED.get(code, code) for code in around])
    for centre, around in SHAPES
]


def pack_values(phases: Sequence[Sequence[int]]) -> tuple[int, ...]:
    """Join each pattern's value for us to move with its mirror's, for them to move."""
    return tuple(
        values[number - 1] * HALF + values[MIRRORS[number] - 1]
        for values in phases
        for number in range(1, PATTERNS + 1)
    )


def pack_priorities(ranks: Sequence[int]) -> tuple[int, ...]:
    """How promising a move on each pattern is for us, then for them; 0 where it is illegal."""
    theirs = [ranks[mirror - 1] for mirror in MIRRORS[1:]]
    return tuple(rank * PRIORITY_UNIT for rank in (*ranks, *theirs))


def _sparse(size: int, entries: dict[int, int]) -> tuple[int, ...]:
    return tuple(entries.get(slot, 0) for slot in range(1, size + 1))


def _after_hit(side: Sequence[int]) -> tuple[int, ...]:
    return _sparse(CODES, {code: side[need - 1] for code, need in _NEEDS.items()} | {WALL: WALL})


VALUES: Final = pack_values(weights.VALUES)
PRIORITIES: Final = pack_priorities(weights.RANKS)
AFTER_HIT: Final = _after_hit(_OURS) + _after_hit(_THEIRS)
# By the marbles needed: ours, then theirs, then empty squares from a need of 2.
CODES_BY_NEED: Final = (*_OURS[1:], *_THEIRS[1:], *_EMPTIES)
CENTRE_PARTS: Final = _sparse(
    CODES, {code: pattern_number(code, [OURS_1] * 4) - 1 for code in _CODES}
)
AROUND_PARTS: Final = _sparse(
    4 * CODES,
    {
        sum(around): (pattern_number(WALL, around) - 1) % SURROUNDINGS + 1
        for around in combinations_with_replacement(_CODES, 4)
        if around.count(WALL) <= 2 and around.count(EMPTY_2) <= 2
    },
)
