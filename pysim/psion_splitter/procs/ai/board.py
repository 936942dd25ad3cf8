"""The search's own board, a code for each spot: loading it, and its cascades."""

from typing import Final

from psion_splitter.procs.ai.codes import CODES, MAX_PLY, SPREAD, WALL
from psion_splitter.procs.ai.layout import Layout
from psion_splitter.procs.ai.meter import Meter
from psion_splitter.procs.ai.prices import (
    WORK_TO_BURST,
    WORK_TO_COPY,
    WORK_TO_COUNT,
    WORK_TO_FIND,
    WORK_TO_LOAD,
    WORK_TO_SEEK,
    WORK_TO_START_CASCADE,
)
from psion_splitter.procs.ai.tables import (
    AFTER_BURST,
    AFTER_HIT,
    IS_OPEN,
    IS_READY,
    OUR_CODES,
    OUR_MARBLES,
    THEIR_CODES,
)
from psion_splitter.procs.rules import MAX_HEIGHT, STRIDE
from psion_splitter.procs.subset import Int, array, inline, narrow, table

# A cascade is played on a copy of the board, called a layer. Layers lie end to end, each
# sharing its top wall with the one before. A slot is a place in the arrays.
LAYER_SLOTS: Final = (MAX_PLY + 1) * (MAX_HEIGHT + 1) * STRIDE + 2 * STRIDE
MAX_PENDING: Final = 420  # a burst that waits holds at least two of the 831 marbles
BURSTS_PER_CHECK: Final = 24


class Board:
    """A copy of the game, for two sides. `hits` is 0 if our side moves, and else CODES."""

    def __init__(self, layout: Layout, meter: Meter) -> None:
        self.layout = layout
        self.rules = layout.rules
        self.meter = meter
        self.cells: list[Int] = array(LAYER_SLOTS)
        self.layer: Int = 0  # a spot plus this is a slot
        self.pending: list[Int] = array(MAX_PENDING)
        self.first_burst: Int = 0  # the lowest slot to burst in the last cascade
        self.last_burst: Int = 0  # and the highest
        # At `hits` plus 1: a spot where the other side was last seen. It has not lost while there.
        self.witnesses: list[Int] = array(CODES + 1)
        self.after_hit: list[Int] = table(AFTER_HIT)
        self.after_burst: list[Int] = table(AFTER_BURST)
        self.is_ready: list[Int] = table(IS_READY)  # whether a square is the mover's, and full
        self.is_open: list[Int] = table(IS_OPEN)  # whether the mover may play on it
        self.our_codes: list[Int] = table(OUR_CODES)
        self.their_codes: list[Int] = table(THEIR_CODES)
        self.our_marbles_in: list[Int] = table(OUR_MARBLES)

    @inline
    def burst(self, spot: Int, hits: Int) -> bool:
        """Play a full square's cascade in a new layer. True if it takes the other side's last.

        The order of bursts changes neither where a cascade settles nor whether it wins.
        """
        span = self.layout.span
        self.copy_layer(span)
        slot = self.layer + spot
        self.cells[slot] = self.after_burst[self.cells[slot]]
        self.first_burst = slot
        self.last_burst = slot
        waiting = 0
        bursts = 1
        while True:
            waiting = self.hit(slot + span, hits, waiting)
            waiting = self.hit(slot + 1, hits, waiting)
            waiting = self.hit(slot - span, hits, waiting)
            waiting = self.hit(slot - 1, hits, waiting)
            if waiting == 0:
                break
            slot = self.pending[waiting]
            waiting -= 1
            if slot < self.first_burst:
                self.first_burst = slot
            elif slot > self.last_burst:
                self.last_burst = slot
            if bursts == BURSTS_PER_CHECK:
                bursts = 0
                self.meter.work += BURSTS_PER_CHECK * WORK_TO_BURST
                if self.cuts_cascade_short(hits):
                    break
            bursts += 1
        self.meter.work += narrow(WORK_TO_BURST * bursts) + WORK_TO_START_CASCADE
        return self.has_won(hits)

    @inline
    def hit(self, neighbour: Int, hits: Int, queued: Int) -> Int:
        """Give a square one marble; the result is how many bursts now wait."""
        code = self.after_hit[self.cells[neighbour] + hits]
        if code:
            self.cells[neighbour] = code
            return queued
        self.cells[neighbour] = self.after_burst[self.cells[neighbour]]
        self.pending[queued + 1] = neighbour
        return queued + 1

    def cuts_cascade_short(self, hits: Int) -> bool:
        meter = self.meter
        if meter.work >= meter.next_check:
            meter.check_work()
        return meter.stopped or self.has_won(hits)

    @inline
    def has_won(self, hits: Int) -> bool:
        if self.is_open[self.cells[self.layer + self.witnesses[hits + 1]] + hits] == 0:
            return False
        return not self.finds_witness(hits)

    def finds_witness(self, hits: Int) -> bool:
        """Look for a marble of the other side, but for those of a player whose time ran out."""
        rules, layout = self.rules, self.layout
        for spot in range(layout.span + 2, layout.last_spot + 1):
            if self.is_open[self.cells[self.layer + spot] + hits] == 0:
                square = layout.square_by_spot[spot]
                if square and (hits or not self.is_stranded(rules.owner[square])):
                    self.witnesses[hits + 1] = spot
                    self.meter.work += narrow(WORK_TO_SEEK * (spot - layout.span)) + WORK_TO_FIND
                    return True
        self.meter.work += narrow(WORK_TO_SEEK * (layout.last_spot - layout.span)) + WORK_TO_FIND
        return False

    @inline
    def is_stranded(self, holder: Int) -> bool:
        return holder != 0 and self.rules.is_out[holder]

    @inline
    def copy_layer(self, span: Int) -> None:
        size = self.layout.last_spot
        source = self.layer + span + 2
        target = source + size
        end = target
        self.layer += size
        # Eight at a time saves most of the loop's cost; what is copied too far is never read.
        while source < end:
            self.cells[target] = self.cells[source]
            self.cells[target + 1] = self.cells[source + 1]
            self.cells[target + 2] = self.cells[source + 2]
            self.cells[target + 3] = self.cells[source + 3]
            self.cells[target + 4] = self.cells[source + 4]
            self.cells[target + 5] = self.cells[source + 5]
            self.cells[target + 6] = self.cells[source + 6]
            self.cells[target + 7] = self.cells[source + 7]
            source += 8
            target += 8
        self.meter.work += narrow(WORK_TO_COPY * size)

    def count_our_marbles(self) -> Int:
        layout = self.layout
        marbles = 0
        for slot in range(self.layer + layout.span + 2, self.layer + layout.last_spot + 1):
            marbles += self.our_marbles_in[self.cells[slot]]
        self.meter.work += narrow(WORK_TO_COUNT * layout.last_spot)
        return marbles

    def load_position(self) -> None:
        """Copy the game into the first layer, with the player to move as our side."""
        rules, layout, meter = self.rules, self.layout, self.meter
        self.layer = 0
        self.witnesses[1] = layout.span + 2
        self.witnesses[CODES + 1] = layout.span + 2
        for spot in range(1, layout.last_spot + layout.span + 2):
            square = layout.square_by_spot[spot]
            if square == 0:
                self.cells[spot] = WALL
            elif rules.owner[square] == rules.turn:
                self.cells[spot] = self.our_codes[self.filling_of(square)]
                self.witnesses[CODES + 1] = spot
            else:
                self.cells[spot] = self.their_codes[self.filling_of(square)]
                if rules.owner[square] and not rules.is_out[rules.owner[square]]:
                    self.witnesses[1] = spot
        meter.work += narrow(WORK_TO_LOAD * (layout.last_spot + layout.span))
        meter.check_work()

    @inline
    def filling_of(self, square: Int) -> Int:
        return self.rules.limit[square] * SPREAD + self.rules.marbles[square]
