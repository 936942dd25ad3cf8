"""What the AI's steps cost in the emulator, in cost units, rounded up.

The AI adds these up in place of reading a clock, so its move is the same on every machine.
"""

from typing import Final

# The board
WORK_TO_LOAD: Final = 60  # a slot
WORK_TO_COPY: Final = 11  # a slot
WORK_TO_COUNT: Final = 20  # a slot
WORK_TO_SEEK: Final = 17  # a slot
WORK_TO_START_CASCADE: Final = 400
WORK_TO_BURST: Final = 115
WORK_TO_SCORE: Final = 70  # a slot

# Listing moves
WORK_TO_SCAN: Final = 17  # a slot
WORK_TO_LIST: Final = 135  # a move
WORK_TO_WIDEN: Final = 400
WORK_TO_PASS: Final = 40  # a spot

# The search
WORK_TO_ENTER: Final = 480
WORK_TO_TRY: Final = 150
WORK_TO_RATE: Final = 170
WORK_TO_CHANGE: Final = 425
WORK_TO_RACE: Final = 200
WORK_TO_FORGET: Final = 16  # a note

# The prover
WORK_TO_PROVE: Final = 450
WORK_TO_STEP: Final = 280
WORK_TO_LOOK: Final = 35  # a slot
WORK_TO_GATHER: Final = 18  # a slot
WORK_TO_SIFT: Final = 35  # a full square

# The first ply
WORK_TO_SURVEY: Final = 23  # a slot
WORK_TO_ADD: Final = 80
WORK_TO_CHOOSE: Final = 150
WORK_TO_PROMOTE: Final = 30  # a place

# The least that is worth starting on
WORK_TO_BEGIN: Final = 250  # a square; with less time than that, any move must do
WORK_TO_SEARCH: Final = 20000  # with less left than that, the likeliest move must do
