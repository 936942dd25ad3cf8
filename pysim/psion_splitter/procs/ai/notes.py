"""What the search has found so far."""

from typing import Final

from psion_splitter.procs.subset import Int, Long, array, inline, narrow

# What has been found is noted under the position's total, which serves as its hash.
BOOK_SIZE: Final = 256
BEST_SPOTS: Final = 1
RATINGS: Final = BEST_SPOTS + BOOK_SIZE
NOTES: Final = 2 * BOOK_SIZE
NOTE_STRIDE: Final = 1000003  # times a spot, sets a move's key apart from its position's


class Notebook:
    """Findings, each under a key. A later one may push out an earlier."""

    def __init__(self) -> None:
        self.note_keys: list[Long] = array(NOTES)
        self.notes: list[Long] = array(NOTES)  # a position's best spot, or a cascade's rating

    @inline
    def note(self, book: Int, under: Long, finding: Long) -> None:
        place = narrow(under & (BOOK_SIZE - 1)) + book
        self.note_keys[place] = under
        self.notes[place] = finding

    @inline
    def recall(self, book: Int, under: Long) -> Long:
        """What was noted under a key, or 0."""
        place = narrow(under & (BOOK_SIZE - 1)) + book
        return self.notes[place] if self.note_keys[place] == under else 0

    @inline
    def forget_notes(self) -> None:
        for place in range(1, NOTES + 1):
            self.notes[place] = 0
