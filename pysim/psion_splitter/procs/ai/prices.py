"""What the AI's steps cost in the emulator, in cost units. `splitter prices` checks them.

The AI adds these up in place of reading a clock, so its move is the same on every machine.
"""

from typing import Final

# The board
WORK_TO_LOAD: Final = 43  # a slot
WORK_TO_COPY: Final = 9  # a slot
WORK_TO_COUNT: Final = 20  # a slot
WORK_TO_START_CASCADE: Final = 220
WORK_TO_BURST: Final = 120
WORK_TO_FIND: Final = 145
WORK_TO_SEEK: Final = 26  # a slot

# The learned score
WORK_TO_SCORE: Final = 42  # a block
WORK_TO_SCORE_FOUR: Final = 120
WORK_TO_SCORE_ROW: Final = 93
WORK_TO_ADD_ROW: Final = 36
WORK_TO_CHANGE: Final = 220

# Listing moves
WORK_TO_SCAN: Final = 13  # a slot
WORK_TO_LIST: Final = 210
WORK_TO_VISIT: Final = 13  # a candidate
WORK_TO_RANK: Final = 53
WORK_TO_INSERT: Final = 34  # a place
WORK_TO_COVER: Final = 60  # a place
WORK_TO_WIDEN: Final = 225
WORK_TO_PASS: Final = 65  # a spot

# The search
WORK_TO_ENTER: Final = 700
WORK_TO_TRY: Final = 135
WORK_TO_DESCEND: Final = 310
WORK_TO_RACE: Final = 200
WORK_TO_FORGET: Final = 19  # a note

# The planes
WORK_TO_PACK: Final = 65  # a spot
WORK_TO_COUNT_WORD: Final = 150
WORK_TO_STASH: Final = 62  # a word
WORK_TO_SET_OFF: Final = 175
WORK_TO_WAVE: Final = 160
WORK_TO_START_BANDS: Final = 590

# Chains and surges
WORK_TO_LINK: Final = 43  # a step
WORK_TO_CLEAR: Final = 9  # a word
WORK_TO_FLOOD: Final = 115  # a step
WORK_TO_SPILL: Final = 185  # a band
WORK_TO_KEEP_WORD: Final = 135
WORK_TO_ADD_WORD: Final = 195

# The ending
WORK_TO_FIGHT: Final = 625
WORK_TO_MARK: Final = 48  # a word
WORK_TO_GROUP: Final = 180
WORK_TO_SHARE: Final = 125
WORK_TO_PICK: Final = 98
WORK_TO_STRIKE: Final = 310
WORK_TO_RECKON: Final = 100  # a word
WORK_TO_POUNCE: Final = 485
WORK_TO_SUSPECT: Final = 81  # a word
WORK_TO_HAUL: Final = 84  # a word
WORK_TO_SPOIL: Final = 94  # a word

# The prover
WORK_TO_LOOK: Final = 355
WORK_TO_STEP: Final = 455
WORK_TO_PROVE: Final = 375
WORK_TO_GATHER: Final = 45  # a word
WORK_TO_SIFT: Final = 97  # a word
WORK_TO_CLEAR_SUSPECTS: Final = 200  # a word

# The first ply
WORK_TO_SURVEY: Final = 54  # a slot
WORK_TO_SORT: Final = 17  # a slot
WORK_TO_ADD: Final = 68
WORK_TO_CHOOSE: Final = 92
WORK_TO_PROMOTE: Final = 30  # a place
WORK_TO_JUDGE: Final = 85
WORK_TO_OPEN: Final = 270
WORK_TO_WIPE: Final = 13  # a slot

# The least that is worth starting on
LEAST_TO_BEGIN: Final = 250  # a square; with less time than that, any move must do
LEAST_TO_LIST: Final = 150  # a square; with less left, the likeliest move must do
LEAST_TO_END: Final = 550  # the same in the ending, which must sort them first
SPARE_TO_CHECK: Final = 70000  # kept back for the prover to check the move
LEAST_TO_SEARCH: Final = 20000  # and in all
