"""What the ending values, and how widely it looks. Tuned by self-play, for two sizes of board."""

from typing import Final

from psion_splitter.procs.ai.layout import Layout
from psion_splitter.procs.subset import Int, inline

FULL_WORTH: Final = 35  # on top of a square's worth


class Manner:
    """A large board, of several bands, is searched narrowly and leans more on the learned score."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.square_worth: Int = 0
        # For each full square that the mover's best surge takes. Much is soon taken back.
        self.spoils_worth: Int = 0
        self.tempo: Int = 0  # for having the move, beside that
        # A quiet choice loses this percentage of what the learned score has it lack.
        self.style_percent: Int = 0
        self.pass_step: Int = 0  # parts of a ply from one pass to the next
        # Quarters of a part that a choice loses for each one like it that came before.
        self.fill_late: Int = 0
        self.idle_late: Int = 0
        self.settled_late: Int = 0  # links of one chain, where the marble sets off nothing more
        self.root_slack: Int = 0  # it is left out once it has lost this much more than the depth
        # Below the first ply: parts that a move loses for each quiet one before it, and the slack.
        self.calm_late: Int = 0
        self.cut_slack: Int = 0

    @inline
    def suit_board(self) -> None:
        is_small = self.layout.word_count == 2
        self.square_worth = 38 if is_small else 9
        self.spoils_worth = 40 if is_small else 42
        self.tempo = 55 if is_small else -40
        self.style_percent = 10 if is_small else 60
        self.pass_step = 14 if is_small else 10
        self.fill_late = 0 if is_small else 6
        self.idle_late = 3 if is_small else 21
        self.settled_late = 22 if is_small else 30
        self.root_slack = 14 if is_small else 3
        self.calm_late = 14 if is_small else 9
        self.cut_slack = 19 if is_small else 10
