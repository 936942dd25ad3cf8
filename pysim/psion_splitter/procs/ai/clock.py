"""A timed game: how much of the mover's clock a move may use."""

from typing import Final

from psion_splitter.procs.ai.costs import COST_PANIC_MOVE
from psion_splitter.procs.rules import Rules
from psion_splitter.procs.subset import Long, div, inline, wide

ASSUMED_SPEED: Final = 180000  # cost units a second on a Series 5mx, until the app has measured it
LAST_MOMENT: Final = 600  # the milliseconds that it may take to notice the time and stop
READING_COST: Final = 2500  # what the app adds to each timed move, to read the clock
PANIC_COST: Final = COST_PANIC_MOVE + READING_COST + 250  # the last term is a margin
# A game is likely to be over when its marbles take up this percentage of the board's room.
LIKELY_FILL: Final = 75
SPARE_MOVES: Final = 10  # the clock must last for this many more moves than are likely
MOST_SPARE: Final[Long] = 2000000000  # it fits 32 bits, and is more than any level would use


class Clock:
    """It turns the time left into work, by the machine's speed."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.work_per_second: Long = ASSUMED_SPEED
        # These milliseconds are kept back, to finish the game with panic moves.
        self.time_kept: Long = LAST_MOMENT
        # This is the work that the rest of the clock allows, for all the moves to come. It is 0 in
        # a game with no clock, and each move clears it.
        self.time_cap: Long = 0

    def share_time(self, milliseconds_left: Long) -> None:
        """Put the next move on the clock."""
        per_millisecond = max(div(self.work_per_second, 1000), 1)
        self.time_kept = LAST_MOMENT + div(self.moves_left() * PANIC_COST, per_millisecond)
        spare = min(milliseconds_left - self.time_kept, div(MOST_SPARE, per_millisecond))
        self.time_cap = max(spare * per_millisecond, 1)

    def moves_left(self) -> Long:
        """The moves that the mover should allow for."""
        rules = self.rules
        marbles = div(wide(rules.board_room()) * LIKELY_FILL, 100) - rules.marbles_played()
        return div(max(marbles, 0), rules.player_count) + SPARE_MOVES

    @inline
    def take_spare_work(self) -> Long:
        spare = self.time_cap
        self.time_cap = 0
        return spare
