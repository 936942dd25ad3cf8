"""Luck that is the same for a seed on every machine."""

from typing import Final

from psion_splitter.procs.subset import Int, Long, div, inline, narrow, wide

# A linear congruential generator, and what spreads a seed and a move's number over its states.
DICE_STATES: Final = 65536
DICE_MASK: Final = DICE_STATES - 1
DICE_FACTOR: Final = 25173
DICE_STEP: Final = 13849
SEED_FACTOR: Final = 31421
MOVE_FACTOR: Final = 6927


class Dice:
    """A generator of random numbers that stays inside 32 bits."""

    def __init__(self) -> None:
        self.random_state: Long = 0

    @inline
    def seed_luck(self, seed: Int, played: Int) -> None:
        self.random_state = (wide(seed) * SEED_FACTOR + wide(played) * MOVE_FACTOR) & DICE_MASK

    @inline
    def random_below(self, bound: Int) -> Int:
        self.random_state = (self.random_state * DICE_FACTOR + DICE_STEP) & DICE_MASK
        return narrow(div(self.random_state * bound, DICE_STATES))
