"""Moves on the search's own board: loading it, its cascades, and the count of work."""

from typing import Final

from psion_splitter.procs.codes import CODES, OURS_LAST, SPREAD, WALL
from psion_splitter.procs.rules import SQUARES, STRIDE
from psion_splitter.procs.scoring import Scoring
from psion_splitter.procs.subset import (
    Int,
    Long,
    array,
    div,
    flags,
    hook,
    inline,
    narrow,
    table,
    wide,
)
from psion_splitter.procs.tables import AFTER_BURST, AFTER_HIT, IS_READY, OUR_CODES, OUR_MARBLES

MAX_PENDING: Final = 420  # a burst that waits holds at least two of the 831 marbles

WORK_TO_LOAD: Final = 60  # a slot
WORK_TO_COPY: Final = 11  # a slot
WORK_TO_COUNT: Final = 20  # a slot
WORK_TO_SEEK: Final = 17  # a slot
WORK_TO_START_CASCADE: Final = 400
WORK_TO_BURST: Final = 115
BURSTS_PER_CHECK: Final = 64
WORK_PER_POLL: Final = 28000


class Position(Scoring):
    """A copy of the game that the search may play on."""

    def __init__(self) -> None:
        super().__init__()
        self.is_stranded: list[bool] = flags(SQUARES)  # by spot: its owner's time ran out
        self.pending: list[Int] = array(MAX_PENDING)
        self.after_hit: list[Int] = table(AFTER_HIT)
        self.after_burst: list[Int] = table(AFTER_BURST)
        self.is_ready: list[Int] = table(IS_READY)  # whether a square is the mover's, and full
        self.our_codes: list[Int] = table(OUR_CODES)
        self.our_marbles_in: list[Int] = table(OUR_MARBLES)
        self.work_limit: Long = 0
        self.next_check: Long = 0
        self.interactive: bool = False  # whether Think calls ShouldStop
        self.stopped: bool = False  # by ShouldStop or the work limit, so scores mean nothing

    def burst(self, spot: Int, ours: bool) -> bool:
        """Play a full square's cascade in a new frame. True if it takes the other side's last."""
        self.copy_frame()
        frame = self.frame
        span = self.span
        hits = 0 if ours else CODES
        self.cells[frame + spot] = self.after_burst[self.cells[frame + spot]]
        self.pending[1] = frame + spot
        waiting = 1
        bursts = 0
        # The order of bursts changes neither where a cascade settles nor whether it wins.
        # It has not won while this one marble of the other side stands.
        witness = self.find_rival(frame + span + 1, ours)
        witness_code = self.cells[witness]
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
                self.work += BURSTS_PER_CHECK * WORK_TO_BURST
                self.check_work()
                if self.stopped:
                    return False
        self.work += narrow(WORK_TO_BURST * bursts) + WORK_TO_START_CASCADE
        if self.work >= self.next_check:
            self.check_work()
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
        """The next slot that the other side holds, or else the wall that ends the frame."""
        end = self.frame + self.frame_size
        found = start
        if ours:
            while found < end:
                if self.cells[found] > WALL:
                    if not self.is_stranded[found - self.frame]:
                        break
                found += 1
        else:
            while found < end:
                if self.cells[found] <= OURS_LAST:
                    break
                found += 1
        self.work += narrow(WORK_TO_SEEK * (found - start))
        return found

    @inline
    def copy_frame(self) -> None:
        source = self.frame + self.span + 1
        target = source + self.frame_size
        end = target
        self.frame += self.frame_size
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
        self.work += narrow(WORK_TO_COPY * self.frame_size)

    def count_our_marbles(self) -> Int:
        marbles = 0
        for slot in range(self.frame + self.span + 1, self.frame + self.frame_size):
            marbles += self.our_marbles_in[self.cells[slot]]
        self.work += narrow(WORK_TO_COUNT * self.frame_size)
        return marbles

    @inline
    def square_of(self, place: Int) -> Int:
        """The game's square for a spot."""
        return place + div(place, self.span) * (STRIDE - self.span)

    def load_position(self) -> None:
        """Copy the game into the first frame, with the player to move as our side."""
        span = self.board_width + 1
        self.span = span
        self.frame = 0
        self.frame_size = (self.board_height + 1) * span
        for spot in range(1, span + 1):
            self.cells[spot] = WALL
            self.cells[spot + self.frame_size] = WALL
        spot = span
        for row in range(1, self.board_height + 1):
            for square in range(row * STRIDE + 1, row * STRIDE + span):
                spot += 1
                self.load_square(square, spot)
            spot += 1
            self.cells[spot] = WALL
        self.work += narrow(WORK_TO_LOAD * self.frame_size)
        self.check_work()
        self.project_score()

    @inline
    def load_square(self, square: Int, spot: Int) -> None:
        holder = self.owner[square]
        self.cells[spot] = self.our_codes[self.limit[square] * SPREAD + self.marbles[square]]
        self.is_stranded[spot] = False
        if holder != 0 and holder != self.turn:
            self.cells[spot] += WALL
            self.is_stranded[spot] = self.is_out[holder]

    def marbles_played(self) -> Int:
        return self.score[1] + self.score[2] + self.score[3] + self.score[4]

    def board_room(self) -> Int:
        """The most marbles that the board can hold at rest."""
        width = self.board_width
        return (3 * width - 2) * self.board_height - 2 * width

    def percent_full(self) -> Long:
        return div(wide(self.marbles_played()) * 100, self.board_room())

    def check_work(self) -> None:
        """Stop if the work is spent or the app asks."""
        if self.work >= self.work_limit:
            self.stopped = True
        elif self.work >= self.next_check:
            self.next_check = min(self.work + WORK_PER_POLL, self.work_limit)
            if self.interactive:
                self.stopped = self.stopped or self.should_stop()

    @hook
    def should_stop(self) -> bool:
        """Whether a key, a close request or the clock wants the best move so far."""
        return False
