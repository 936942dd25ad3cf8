"""What the AI's steps cost in the emulator, in cost units. `splitter prices` checks them.

The AI adds these up in place of reading a clock, so its move is the same on every machine.
"""

from typing import Final

# The board
WORK_TO_LOAD: Final = 55  # a slot
WORK_TO_COPY: Final = 9  # a slot
WORK_TO_COUNT: Final = 20  # a slot
WORK_TO_SEEK: Final = 20  # a slot
WORK_TO_START_CASCADE: Final = 420
WORK_TO_BURST: Final = 113
WORK_TO_SCORE: Final = 68  # a slot

# Listing moves
WORK_TO_SCAN: Final = 15  # a slot
WORK_TO_LIST: Final = 187  # a move
WORK_TO_WIDEN: Final = 400
WORK_TO_PASS: Final = 40  # a spot

# The search
WORK_TO_ENTER: Final = 290
WORK_TO_TRY: Final = 143
WORK_TO_RATE: Final = 150
WORK_TO_CHANGE: Final = 408
WORK_TO_RACE: Final = 200
WORK_TO_FORGET: Final = 19  # a note

# The ending
WORK_TO_FIGHT: Final = 450
WORK_TO_STRIKE: Final = 230
WORK_TO_PICK: Final = 50
WORK_TO_LINK: Final = 97  # a square
WORK_TO_WEIGH: Final = 300
WORK_TO_START_WAVE: Final = 215
WORK_TO_FLOW: Final = 145  # a square
WORK_TO_SWEEP: Final = 24  # a slot
WORK_TO_TALLY: Final = 7  # a slot
WORK_TO_TRACE: Final = 14  # a slot
WORK_TO_RESET: Final = 35  # a slot
WORK_TO_JUDGE: Final = 100
WORK_TO_WIPE: Final = 18  # a slot

# The prover
WORK_TO_PROVE: Final = 510
WORK_TO_SUSPECT: Final = 150
WORK_TO_STEP: Final = 280
WORK_TO_LOOK: Final = 16  # a slot
WORK_TO_GATHER: Final = 14  # a slot
WORK_TO_SIFT: Final = 40  # a full square

# The first ply
WORK_TO_SURVEY: Final = 25  # a slot
WORK_TO_SORT: Final = 40  # a slot
WORK_TO_ADD: Final = 60
WORK_TO_CHOOSE: Final = 70
WORK_TO_PROMOTE: Final = 40  # a place

# The least that is worth starting on
LEAST_TO_BEGIN: Final = 250  # a square; with less time than that, any move must do
SPARE_TO_CHECK: Final = 70000  # kept back for the prover to check the move
LEAST_TO_SEARCH: Final = 20000  # with less left than that, the likeliest move must do
