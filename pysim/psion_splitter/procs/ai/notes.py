"""What a search has found so far."""

from typing import Final

from psion_splitter.procs.ai.codes import WIN
from psion_splitter.procs.ai.meter import Meter
from psion_splitter.procs.ai.prices import WORK_TO_FORGET
from psion_splitter.procs.ai.tables import SALTS
from psion_splitter.procs.subset import Int, Long, array, div, inline, narrow, table, wide

# A line of play is named by the sum of its moves' salts, which is the same in any order.
# The name picks a note's place, and with something of the position it makes the key.
FEWEST_NOTES: Final = 64
MOST_NOTES: Final = 8192
WORK_PER_NOTE: Final = 4000
BOUND_SALT: Final = 12345  # sets a move's bound apart from the best reply to it
DEPTH_STEPS: Final = 256


class Notebook:
    """Findings, each under a key. A later one may push out an earlier."""

    def __init__(self, meter: Meter) -> None:
        self.meter = meter
        self.salts: list[Long] = table(SALTS)  # by twice the spot, plus 1 for our side
        self.note_keys: list[Long] = array(MOST_NOTES)
        self.notes: list[Long] = array(MOST_NOTES)
        self.note_mask: Long = 0

    @inline
    def line_after(self, line: Long, spot: Int, ply: Int) -> Long:
        return line + self.salts[spot + spot + (ply & 1)]

    @inline
    def note(self, line: Long, proof: Long, finding: Long) -> None:
        place = narrow(line & self.note_mask) + 1
        self.note_keys[place] = line + proof
        self.notes[place] = finding

    @inline
    def recall(self, line: Long, proof: Long) -> Long:
        """What was noted, or 0."""
        place = narrow(line & self.note_mask) + 1
        return self.notes[place] if self.note_keys[place] == line + proof else 0

    @inline
    def note_bound(self, line: Long, proof: Long, most: Long, depth: Int) -> None:
        """A move scored at most so much, with its replies searched so deep."""
        self.note(line + BOUND_SALT, proof, (most + WIN) * DEPTH_STEPS + depth)

    @inline
    def recall_bound(self, line: Long, proof: Long) -> Long:
        return self.recall(line + BOUND_SALT, proof)

    @inline
    def score_in(self, bound: Long) -> Long:
        return div(bound, DEPTH_STEPS) - WIN

    @inline
    def depth_in(self, bound: Long) -> Int:
        return narrow(bound & (DEPTH_STEPS - 1))

    def forget_notes(self) -> None:
        """Start an empty book, as large as the work left deserves."""
        meter = self.meter
        size = FEWEST_NOTES
        while size < MOST_NOTES and wide(size) * WORK_PER_NOTE < meter.work_limit - meter.work:
            size += size
        self.note_mask = size - 1
        for page in range(0, size, FEWEST_NOTES):
            for place in range(page + 1, page + FEWEST_NOTES + 1, 4):
                self.notes[place] = 0
                self.notes[place + 1] = 0
                self.notes[place + 2] = 0
                self.notes[place + 3] = 0
            meter.work += WORK_TO_FORGET * FEWEST_NOTES
            if meter.work >= meter.next_check:
                meter.check_work()
