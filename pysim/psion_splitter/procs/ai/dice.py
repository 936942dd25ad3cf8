"""Luck that is the same for a seed on every machine."""

from psion_splitter.procs.subset import Int, Long, div, inline, narrow, wide


class Dice:
    """A generator of random numbers that stays inside 32 bits."""

    def __init__(self) -> None:
        self.random_state: Long = 0

    @inline
    def seed_luck(self, seed: Int, played: Int) -> None:
        self.random_state = (wide(seed) * 31421 + wide(played) * 6927) & 65535

    @inline
    def random_below(self, bound: Int) -> Int:
        self.random_state = (self.random_state * 25173 + 13849) & 65535
        return narrow(div(self.random_state * bound, 65536))
