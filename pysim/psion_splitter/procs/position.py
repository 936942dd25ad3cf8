"""The search's own board: how it makes a move, scores the result and takes it back."""

from typing import Final

from psion_splitter.procs.codes import (
    CODES,
    EMPTY_4,
    HALF,
    LATE_PERCENT,
    LOW_BIAS,
    MIDDLE_PERCENT,
    OURS_2,
    OURS_3,
    PATTERNS,
    WALL,
)
from psion_splitter.procs.history import History
from psion_splitter.procs.rules import MAX_HEIGHT, SQUARES, STRIDE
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
from psion_splitter.procs.tables import (
    AFTER_HIT,
    AROUND_PARTS,
    CENTRE_PARTS,
    CODES_BY_NEED,
    VALUES,
)

MAX_PLY: Final = 20
# A cascade is played on a copy of the board, called a frame. Frames lie end to end, each
# sharing its top wall with the one before, and each row ends in one wall square.
FRAME_SLOTS: Final = (MAX_PLY + 1) * (MAX_HEIGHT + 1) * STRIDE + 2 * STRIDE
MAX_PENDING: Final = 420  # a burst that waits holds at least two of the 831 marbles
THEIRS_BY_NEED: Final = 3
EMPTY_BY_NEED: Final = 5
SQUARE_CODES: Final = 9

# Work is counted in cost units. These are the emulator's prices for each step, rounded up.
WORK_TO_LOAD: Final = 60  # a slot
WORK_TO_COPY: Final = 11  # a slot
WORK_TO_SCORE: Final = 46  # a slot
WORK_TO_COUNT: Final = 30  # a slot
WORK_TO_START_CASCADE: Final = 400
WORK_TO_SEEK: Final = 17  # a slot
WORK_TO_BURST: Final = 115
BURSTS_PER_CHECK: Final = 64
WORK_PER_POLL: Final = 16000


class Position(History):
    """A copy of the game for two sides, with the sum of its patterns' values."""

    def __init__(self) -> None:
        super().__init__()
        self.cells: list[Int] = array(FRAME_SLOTS)
        self.patterns: list[Int] = array(FRAME_SLOTS)
        self.frame: Int = 0  # add it to a spot, which is a square's place within a frame
        self.frame_size: Int = 0
        self.span: Int = 0  # from one row to the next
        self.when_empty: list[Int] = array(SQUARES)  # each spot's code after it bursts
        self.is_stranded: list[bool] = flags(SQUARES)  # held by a player whose time ran out
        self.pending: list[Int] = array(MAX_PENDING)
        self.total: Long = 0  # both scores of the position, packed
        self.values: list[Long] = table(VALUES)
        self.after_hit: list[Int] = table(AFTER_HIT)
        self.codes_by_need: list[Int] = table(CODES_BY_NEED)
        self.centre_parts: list[Int] = table(CENTRE_PARTS)
        self.around_parts: list[Int] = table(AROUND_PARTS)
        self.phase_start: Int = 0  # where this phase's values begin
        self.work: Long = 0
        self.work_limit: Long = 0
        self.next_check: Long = 0
        self.interactive: bool = False  # whether Think calls ShouldStop
        self.stopped: bool = False  # by ShouldStop or the work limit, so scores mean nothing

    def project_score(self) -> None:
        """Score the whole frame afresh."""
        span = self.span
        total: Long = LOW_BIAS
        for slot in range(self.frame + span + 1, self.frame + self.frame_size):
            pattern = self.pattern_at(slot, span)
            self.patterns[slot] = pattern
            total += self.values[pattern]
        self.total = total
        self.work += narrow(WORK_TO_SCORE * (self.frame_size - span))

    def burst(self, spot: Int, ours: bool) -> bool:
        """Play a full square's cascade in a new frame. True if it takes the other side's last."""
        self.copy_frame()
        frame = self.frame
        span = self.span
        hits = 0 if ours else CODES
        self.cells[frame + spot] = self.when_empty[spot]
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
        return witness_code == WALL

    @inline
    def hit(self, neighbour: Int, hits: Int, queued: Int) -> Int:
        """Give a square one marble; the result is how many bursts now wait."""
        code = self.after_hit[self.cells[neighbour] + hits]
        if code:
            self.cells[neighbour] = code
            return queued
        self.cells[neighbour] = self.when_empty[neighbour - self.frame]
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
                if self.cells[found] < EMPTY_4:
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

    @inline
    def pattern_at(self, centre: Int, down: Int) -> Int:
        return (
            self.centre_parts[self.cells[centre]]
            + self.around_parts[
                self.cells[centre - down]
                + self.cells[centre - 1]
                + self.cells[centre + 1]
                + self.cells[centre + down]
            ]
        )

    @inline
    def rescore(self, changed: Int) -> None:
        """Bring one square's pattern, and the total, up to date."""
        if self.cells[changed] != WALL:
            new = self.pattern_at(changed, self.span)
            self.total += self.values[new] - self.values[self.patterns[changed]]
            self.patterns[changed] = new

    @inline
    def score_for(self, ours: bool) -> Long:
        """The position's worth to the side that is to move."""
        if not ours:
            return (self.total & (HALF - 1)) - LOW_BIAS
        if self.total >= 0:
            return div(self.total, HALF)
        return -div(HALF - 1 - self.total, HALF)

    def count_our_marbles(self) -> Int:
        marbles = 0
        for spot in range(self.span + 1, self.frame_size):
            code = self.cells[self.frame + spot]
            if code <= OURS_3:
                marbles += self.limit[self.square_of(spot)] - min(code, OURS_2 + 1)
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
        self.choose_phase()
        self.project_score()

    @inline
    def load_square(self, square: Int, spot: Int) -> None:
        holder = self.owner[square]
        self.when_empty[spot] = self.codes_by_need[EMPTY_BY_NEED + self.limit[square]]
        self.is_stranded[spot] = False
        if holder == 0:
            self.cells[spot] = self.when_empty[spot]
        elif holder == self.turn:
            self.cells[spot] = self.codes_by_need[self.hits_to_max(square)]
        else:
            self.cells[spot] = self.codes_by_need[THEIRS_BY_NEED + self.hits_to_max(square)]
            self.is_stranded[spot] = self.is_out[holder]

    def choose_phase(self) -> None:
        """Point the patterns at the values for a board this full."""
        percent = self.percent_full()
        start = 0
        if percent >= LATE_PERCENT:
            start = 2 * PATTERNS
        elif percent >= MIDDLE_PERCENT:
            start = PATTERNS
        for kind in range(1, SQUARE_CODES + 1):
            self.centre_parts[self.codes_by_need[kind]] += start - self.phase_start
        self.centre_parts[WALL] += start - self.phase_start
        self.phase_start = start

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
