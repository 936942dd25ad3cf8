"""How the search writes down a square, and the shape of its learned tables."""

from typing import Final

# The search knows two sides: ours, who is thinking, and theirs, who is everyone else.
# A square's code says whose it is and how many marbles it needs to burst. The codes are
# spaced so that the sum of any four tells which four they were.
OURS_1: Final = 1
OURS_2: Final = 2
OURS_3: Final = 6
EMPTY_4: Final = 22
EMPTY_3: Final = 56
EMPTY_2: Final = 154
WALL: Final = 369
THEIRS_1: Final = 857
THEIRS_2: Final = 1425
THEIRS_3: Final = 2604
CODES: Final = THEIRS_3

# A pattern is a square with its four neighbours, in any order and with all empty ones alike.
KINDS: Final = 8
SURROUNDINGS: Final = 330
PATTERNS: Final = KINDS * SURROUNDINGS

# Patterns are valued afresh as the board fills: a phase begins at this share of what it can hold.
PHASES: Final = 3
MIDDLE_PERCENT: Final = 45
LATE_PERCENT: Final = 66

# A score is this many times the log-odds of winning.
SCORE_SCALE: Final = 100
# One 32-bit sum carries two scores: the high half if we are to move, the low half if they are.
HALF: Final = 65536
LOW_BIAS: Final = 32768
MAX_VALUE: Final = 109  # so that 300 squares cannot overflow a half

# A listed move is its priority plus its square, so that one number sorts and names it.
PRIORITY_UNIT: Final = 512
KILLER_RANK: Final = 55  # learned ranks lie below it, but for captures, which lie above
TOP_RANK: Final = 63
