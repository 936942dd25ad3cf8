"""Chains: full squares that touch, whoever holds them. A move on one bursts them all."""

from typing import Final

from psion_splitter.procs.ai.prices import WORK_TO_LINK, WORK_TO_TRACE
from psion_splitter.procs.ai.tables import IS_FULL
from psion_splitter.procs.ai.waves import STAMP_STEP, Waves
from psion_splitter.procs.rules import MAX_AREA
from psion_splitter.procs.subset import Int, array, inline, narrow, table

MOST_LINKS: Final = 600  # for all the plies of a line; beyond it, chains go unlisted


class Chains:
    """A stack of lists, one for each ply."""

    def __init__(self, waves: Waves) -> None:
        self.waves = waves
        self.meter = waves.meter
        self.board = waves.board
        self.is_full: list[Int] = table(IS_FULL)
        # Each chain is its size, negative if it is the mover's alone, and then its spots.
        self.links: list[Int] = array(MOST_LINKS + MAX_AREA + 1)
        self.link_count: Int = 0

    @inline
    def list_chains(self, side: Int) -> None:
        """Push the chains that the mover can set off. `side` picks the mover's codes."""
        meter, board, waves = self.meter, self.board, self.waves
        waves.stamp += STAMP_STEP
        base = board.layer
        tail = self.link_count
        for slot in range(base + board.span + 1, base + board.layer_size):
            if board.is_ready[board.cells[slot] + side]:
                if waves.stamps[slot - base] < waves.stamp and tail < MOST_LINKS:
                    tail = self.trace_chain(slot - base, base, side, tail + 1)
        meter.work += narrow(WORK_TO_TRACE * board.layer_size)
        meter.work += narrow(WORK_TO_LINK * (tail - self.link_count))
        self.link_count = tail

    @inline
    def trace_chain(self, start: Int, layer: Int, hits: Int, header: Int) -> Int:
        board, waves = self.board, self.waves
        last = header + 1
        self.links[last] = start
        waves.stamps[start] = waves.stamp
        done = header
        sign = -1
        while done < last:
            done += 1
            centre = self.links[done]
            if board.is_ready[board.cells[layer + centre] + hits] == 0:
                sign = 1
            last = self.link(centre - board.span, layer, last)
            last = self.link(centre - 1, layer, last)
            last = self.link(centre + 1, layer, last)
            last = self.link(centre + board.span, layer, last)
        self.links[header] = narrow(sign * (last - header))
        return last

    @inline
    def link(self, near: Int, offset: Int, end: Int) -> Int:
        waves = self.waves
        if self.is_full[self.board.cells[offset + near]]:
            if waves.stamps[near] < waves.stamp:
                waves.stamps[near] = waves.stamp
                self.links[end + 1] = near
                return end + 1
        return end
