"""The search's own board: loading it, and its cascades."""

from typing import Final

from psion_splitter.procs.ai.codes import CODES, OURS_LAST, OWING, SPREAD, WALL
from psion_splitter.procs.ai.meter import Meter
from psion_splitter.procs.ai.prices import (
    WORK_TO_BURST,
    WORK_TO_COPY,
    WORK_TO_COUNT,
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
)
from psion_splitter.procs.rules import MAX_HEIGHT, SQUARES, STRIDE, Rules
from psion_splitter.procs.subset import Int, array, div, flags, inline, narrow, table

MAX_PLY: Final = 16
# A cascade is played on a copy of the board, called a layer. Layers lie end to end, each
# sharing its top wall with the one before, and each row ends in one wall square.
# A slot is a place in the arrays; a spot is a place within a layer.
LAYER_SLOTS: Final = (MAX_PLY + 1) * (MAX_HEIGHT + 1) * STRIDE + 2 * STRIDE
MAX_PENDING: Final = 420  # a burst that waits holds at least two of the 831 marbles
BURSTS_PER_CHECK: Final = 64


class Board:
    """A copy of the game, for two sides, that the search may play on."""

    def __init__(self, rules: Rules, meter: Meter) -> None:
        self.rules = rules
        self.meter = meter
        self.cells: list[Int] = array(LAYER_SLOTS)
        self.layer: Int = 0  # a spot plus this is a slot
        self.layer_size: Int = 0
        self.span: Int = 0  # from one row to the next
        self.is_stranded: list[bool] = flags(SQUARES)  # by spot: its owner's time ran out
        # A move for the prover and Assess to leave out, if there is another; 0 for none.
        self.barred_square: Int = 0  # whoever sets it clears it
        self.barred_spot: Int = 0
        self.is_covered: list[bool] = flags(SQUARES)  # by spot: another's cascade does all its does
        self.pending: list[Int] = array(MAX_PENDING)
        self.after_hit: list[Int] = table(AFTER_HIT)
        self.after_burst: list[Int] = table(AFTER_BURST)
        self.is_ready: list[Int] = table(IS_READY)  # whether a square is the mover's, and full
        self.is_open: list[Int] = table(IS_OPEN)  # whether the mover may play on it
        self.our_codes: list[Int] = table(OUR_CODES)
        self.our_marbles_in: list[Int] = table(OUR_MARBLES)

    @inline
    def burst(self, full: Int, mine: bool) -> bool:
        """Play a full square's cascade in a new layer. True if it takes the other side's last."""
        return self.cascade(full, mine, 0)

    @inline
    def burst_chain(self, member: Int, mine: bool) -> bool:
        """The same without the added marble, for a square with a full neighbour.

        A move on any square of that chain gives this board plus one marble on that square.
        """
        return self.cascade(member, mine, OWING)

    def cascade(self, spot: Int, ours: bool, debt: Int) -> bool:
        meter = self.meter
        self.copy_layer()
        layer = self.layer
        span = self.span
        hits = 0 if ours else CODES
        self.pending[1] = layer + spot
        waiting = 1
        bursts = 0
        # The order of bursts changes neither where a cascade settles nor whether it wins.
        # It has not won while this one marble of the other side stands.
        witness = self.find_rival(layer + span + 1, ours)
        witness_code = self.cells[witness]
        self.cells[layer + spot] = self.after_burst[self.cells[layer + spot]] + debt
        while waiting:
            slot = self.pending[waiting]
            waiting -= 1
            waiting = self.hit(slot + span, hits, waiting)
            waiting = self.hit(slot + 1, hits, waiting)
            waiting = self.hit(slot - span, hits, waiting)
            waiting = self.hit(slot - 1, hits, waiting)
            bursts += 1
            if self.cells[witness] != witness_code:
                witness = self.find_rival(witness, ours)
                witness_code = self.cells[witness]
                if witness_code == WALL:
                    break
            if bursts == BURSTS_PER_CHECK:
                bursts = 0
                meter.work += BURSTS_PER_CHECK * WORK_TO_BURST
                meter.check_work()
                if meter.stopped:
                    return False
        meter.work += narrow(WORK_TO_BURST * bursts) + WORK_TO_START_CASCADE
        if meter.work >= meter.next_check:
            meter.check_work()
        return witness_code == WALL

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

    @inline
    def find_rival(self, start: Int, ours: bool) -> Int:
        """The next slot that the other side holds, or else the wall that ends the layer."""
        end = self.layer + self.layer_size
        found = start
        if ours:
            while found < end:
                if WALL < self.cells[found] <= CODES:
                    if not self.is_stranded[found - self.layer]:
                        break
                found += 1
        else:
            while found < end:
                if self.cells[found] <= OURS_LAST:
                    break
                found += 1
        self.meter.work += narrow(WORK_TO_SEEK * (found - start))
        return found

    @inline
    def copy_layer(self) -> None:
        source = self.layer + self.span + 1
        target = source + self.layer_size
        end = target
        self.layer += self.layer_size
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
        self.meter.work += narrow(WORK_TO_COPY * self.layer_size)

    def count_our_marbles(self) -> Int:
        marbles = 0
        for slot in range(self.layer + self.span + 1, self.layer + self.layer_size):
            marbles += self.our_marbles_in[self.cells[slot]]
        self.meter.work += narrow(WORK_TO_COUNT * self.layer_size)
        return marbles

    @inline
    def square_of(self, place: Int) -> Int:
        """The game's square for a spot."""
        return place + div(place, self.span) * (STRIDE - self.span)

    @inline
    def spot_of(self, played: Int) -> Int:
        """The spot for a square of the game."""
        return played - div(played, STRIDE) * (STRIDE - self.span)

    def load_position(self) -> None:
        """Copy the game into the first layer, with the player to move as our side."""
        rules, meter = self.rules, self.meter
        span = rules.board_width + 1
        self.span = span
        self.barred_spot = self.spot_of(self.barred_square)
        self.layer = 0
        self.layer_size = (rules.board_height + 1) * span
        for spot in range(1, span + 1):
            self.cells[spot] = WALL
            self.cells[spot + self.layer_size] = WALL
        spot = span
        for row in range(1, rules.board_height + 1):
            for square in range(row * STRIDE + 1, row * STRIDE + span):
                spot += 1
                self.load_square(square, spot)
            spot += 1
            self.cells[spot] = WALL
        meter.work += narrow(WORK_TO_LOAD * self.layer_size)
        meter.check_work()

    @inline
    def load_square(self, square: Int, spot: Int) -> None:
        rules = self.rules
        holder = rules.owner[square]
        self.cells[spot] = self.our_codes[rules.limit[square] * SPREAD + rules.marbles[square]]
        self.is_stranded[spot] = False
        if holder != 0 and holder != rules.turn:
            self.cells[spot] += WALL
            self.is_stranded[spot] = rules.is_out[holder]
