"""How the search writes down a square, and the shape of its learned tables."""

from typing import Final

# The search knows two sides: ours, who is thinking, and theirs, who is everyone else.
# A square's code says whose it is, how many marbles it holds, and how many burst it.
# The codes are so spaced that the sum of two tells which two they were.
WALL: Final = 116  # our codes and the empty ones lie below it, and theirs above
CODES: Final = 178  # a table by code has a second half, for when their side moves
SPREAD: Final = 6  # from one threshold to the next in the table of codes

# A cross is a square and its four neighbours in any order, each known by side and need alone.
CROSSES: Final = 8 * 330
# A block is two squares by two, known by its diagonals. The first stands for all with a wall.
BLOCKS: Final = 1 + 28 * 28 + 35 * 35 + 36 * 36 + 15 * 15 + 6 * 6
# Blocks have other values as the board fills. The first stage is twice as long as the others.
STAGES: Final = 4
STAGE_PERCENT: Final = 20

# A score is this many times the log-odds of winning, on a board of up to SURE_AREA squares.
# On a larger one it is worth less in proportion.
SCORE_SCALE: Final = 250
SURE_AREA: Final = 54
# The table that turns a score into a chance has so many steps of this size.
CHANCE_STEPS: Final = 10
CHANCE_STEP: Final = 115
# One 32-bit sum carries three. From the top: the score if we are to move; that plus the score if
# they are; and a count of the blocks where full squares of both sides touch.
HALF: Final = 65536
CONTACTS: Final = 16
TEMPO_BIAS: Final = 2048
# With these, the blocks of the largest board cannot overflow that sum.
MOST_INSIDE: Final = 96
MOST_ON_RIM: Final = 180

WIN: Final = 1000000  # less the ply on which it comes
SURE_WIN: Final = WIN - 100
# Depth is counted in parts of a ply, so that a move can lose some for being tried late.
PLY: Final = 8
MAX_PLY: Final = 16

# A listed move is its priority plus its spot, so that one number sorts and names it.
PRIORITY_UNIT: Final = 512
CAPTURE_RANK: Final = 56  # a full square beside a full one of the other side has at least this
TOP_RANK: Final = 62

# The ending counts a word's bits in two halves.
WORD_BITS: Final = 28
HALF_WORD: Final = 16384
