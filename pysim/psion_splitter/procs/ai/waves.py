"""The ending's score: what each side holds, and the most that the mover could take next."""

from typing import Final

from psion_splitter.procs.ai.codes import BURSTS_AT, CODES, MARBLE_MASK, SURE_WIN, WIN
from psion_splitter.procs.ai.prices import (
    WORK_TO_FLOW,
    WORK_TO_START_WAVE,
    WORK_TO_SWEEP,
    WORK_TO_TALLY,
    WORK_TO_WEIGH,
    WORK_TO_WIPE,
)
from psion_splitter.procs.ai.prover import Prover
from psion_splitter.procs.ai.tables import HOLDINGS, LOADS, SPOILS
from psion_splitter.procs.rules import MAX_AREA, SQUARES
from psion_splitter.procs.subset import Int, Long, array, div, inline, narrow, table, wide

STAMP_STEP: Final = 16  # more than a wave can count on one square
WORTH_BIAS: Final[Long] = 500000  # keeps what is divided from being negative
NEAR_WIN: Final = 10  # if a wave leaves no more marbles than this, a cascade may take them


class Waves:
    """A wave is a cascade in which no square bursts twice. It needs no copy of the board."""

    def __init__(self, prover: Prover) -> None:
        self.prover = prover
        self.meter = prover.meter
        self.board = prover.board
        self.holdings: list[Long] = table(HOLDINGS)
        self.spoils: list[Long] = table(SPOILS)
        self.loads: list[Long] = table(LOADS)
        # By spot. Each wave counts from a higher stamp, so that nothing needs clearing.
        self.stamps: list[Long] = array(SQUARES)
        self.stamp: Long = 0
        self.front: list[Int] = array(MAX_AREA)
        self.sources: list[Int] = array(2)  # where each side's best wave last began
        self.tally: Long = 0  # our lead in worth, packed with our marbles
        self.is_brimming: bool = False  # so crowded that a small wave may start an endless one
        self.haul: Long = 0  # a wave's worth, packed with the marbles that it takes

    def begin_waves(self) -> None:
        board = self.board
        for spot in range(1, board.layer_size + board.span):
            self.stamps[spot] = 0
        self.stamp = 0
        self.sources[1] = 0
        self.sources[2] = 0
        self.meter.work += narrow(WORK_TO_WIPE * board.layer_size)
        self.take_tally()

    @inline
    def take_tally(self) -> None:
        board = self.board
        cells = self.board.cells
        slot = board.layer + board.span + 1
        end = board.layer + board.layer_size
        eights = end - 7
        count: Long = 0
        while slot < eights:
            count += self.four_holdings(slot, slot + 1, slot + 2, slot + 3)
            count += self.four_holdings(slot + 4, slot + 5, slot + 6, slot + 7)
            slot += 8
        while slot < end:
            count += self.holdings[cells[slot]]
            slot += 1
        self.tally = count
        self.meter.work += narrow(WORK_TO_TALLY * board.layer_size)

    @inline
    def four_holdings(self, a: Int, b: Int, c: Int, d: Int) -> Long:
        cells = self.board.cells
        return (
            self.holdings[cells[a]]
            + self.holdings[cells[b]]
            + self.holdings[cells[c]]
            + self.holdings[cells[d]]
        )

    @inline
    def worth_of(self, packed: Long) -> Long:
        return div(packed + WORTH_BIAS * (MARBLE_MASK + 1), MARBLE_MASK + 1) - WORTH_BIAS

    @inline
    def weigh(self, turn: Int, played: Int, enough: Long) -> Long:
        """The score for the side whose ply it is. It stops looking once it has enough."""
        self.meter.work += WORK_TO_WEIGH
        lead = self.worth_of(self.tally)
        rivals = narrow(self.tally & MARBLE_MASK)
        if turn & 1:
            rivals = played - rivals
        else:
            lead = -lead
        if lead >= enough:
            return lead
        gain = self.best_wave(turn, rivals, enough - lead)
        return gain if gain > SURE_WIN else lead + gain

    def best_wave(self, ply: Int, prey: Int, wanted: Long) -> Long:
        """The worth of the mover's best wave, or a win if the other side's marbles all go."""
        meter, board = self.meter, self.board
        hits = 0 if ply & 1 else CODES
        layer = board.layer
        span = board.span
        fresh = self.stamp + STAMP_STEP
        best: Long = 0
        fewest_left = NEAR_WIN + 1
        source = self.sources[(ply & 1) + 1]
        scan = layer + span
        end = layer + board.layer_size
        while scan < end:
            # A square that burst in an earlier wave has a smaller wave of its own.
            if source and board.is_ready[board.cells[layer + source] + hits]:
                if self.stamps[source] < fresh:
                    self.flow(source, layer, span, hits)
                    fewest_left = min(fewest_left, prey - narrow(self.haul & MARBLE_MASK))
                    gain = self.worth_of(self.haul) if fewest_left else WIN - ply
                    if gain > best:
                        best = gain
                        self.sources[(ply & 1) + 1] = source
                    if meter.work >= meter.next_check:
                        meter.check_work()
                    if best >= wanted or fewest_left == 0 or meter.stopped:
                        break
            scan += 1
            while board.is_ready[board.cells[scan] + hits] == 0 and scan < end:
                scan += 1
            source = scan - layer
        meter.work += narrow(WORK_TO_SWEEP * (scan - layer - span))
        if scan >= end and (fewest_left <= NEAR_WIN or self.is_brimming):
            if self.prover.wins_at_once(ply):
                return WIN - ply
        return best

    @inline
    def flow(self, origin: Int, base: Int, row: Int, side: Int) -> None:
        """Set the haul of the wave from a full square."""
        empty = self.stamp + STAMP_STEP
        self.stamp = empty
        brim = empty + BURSTS_AT
        self.stamps[origin] = brim
        self.front[1] = origin
        self.haul = 0
        done = 0
        queued = 1
        while done < queued:
            done += 1
            centre = self.front[done]
            queued = self.wash(centre - row, base, side, empty, brim, queued)
            queued = self.wash(centre - 1, base, side, empty, brim, queued)
            queued = self.wash(centre + 1, base, side, empty, brim, queued)
            queued = self.wash(centre + row, base, side, empty, brim, queued)
        self.meter.work += WORK_TO_FLOW * wide(queued) + WORK_TO_START_WAVE

    @inline
    def wash(self, near: Int, offset: Int, half: Int, dry: Long, full: Long, last: Int) -> Int:
        """Give a square one marble; the result is the new end of the front."""
        if self.stamps[near] < dry:
            code = self.board.cells[offset + near] + half
            self.haul += self.spoils[code]
            self.stamps[near] = dry + self.loads[code]
        else:
            self.stamps[near] += 1
        if self.stamps[near] == full:
            self.front[last + 1] = near
            return last + 1
        return last
