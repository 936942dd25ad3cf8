"""How the search writes down a square, and the shape of its learned tables."""

from typing import Final

# The search knows two sides: ours, who is thinking, and theirs, who is everyone else.
# A square's code says whose it is, how many marbles it holds, and how many burst it.
OURS_LAST: Final = 6  # our codes are from 1 to this; then come the three empty ones
WALL: Final = 10  # their codes are ours plus this
CODES: Final = 16
SPREAD: Final = 6  # from one threshold to the next in the table of codes

# A cross is a square and its four neighbours in any order, each known by side and need alone.
CROSSES: Final = 8 * 330
# A block is two squares by two, known by its diagonals. The first stands for all with a wall.
BLOCKS: Final = 1 + 28 * 28 + 35 * 35 + 36 * 36 + 15 * 15 + 6 * 6
WALL_CROSS: Final = 3 * 330 + 1  # one whose centre is a wall
PATTERNS: Final = CROSSES + BLOCKS

# A score is this many times the log-odds of winning, on a board of up to SURE_AREA squares.
# On a larger one it is worth less in proportion.
SCORE_SCALE: Final = 500
SURE_AREA: Final = 54
# The table that turns a score into a chance has so many steps of this size.
CHANCE_STEPS: Final = 10
CHANCE_STEP: Final = 230
# One 32-bit sum carries two scores: the high half if we are to move, the low half if they are.
HALF: Final = 65536
LOW_BIAS: Final = 32768
# The sum is held to half the range, and the 40 patterns of a row cannot use up the rest.
MAX_TOTAL: Final = 16384 * HALF
MAX_VALUE: Final = 400

WIN: Final = 1000000  # less the ply on which it comes
SURE_WIN: Final = WIN - 100

# In the ending, one sum carries a worth above this mask and a count of marbles under it.
MARBLE_MASK: Final = 1023
BURSTS_AT: Final = 4  # a wave counts a square's marbles so that it bursts at this many
OWING: Final = 2 * CODES  # plus an empty square's code: one that burst a marble short

# A listed move is its priority plus its spot, so that one number sorts and names it.
PRIORITY_UNIT: Final = 512
KILLER_RANK: Final = 55  # learned ranks lie below it, but for captures, which lie above
TOP_RANK: Final = 63
