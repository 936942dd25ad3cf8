"""What each of the AI's steps costs in the emulator, in cost units.

The AI charges these to its budget in place of reading a clock. `splitter prices` checks them.
"""

from typing import Final

# The midgame's board
COST_LOAD: Final = 43  # per slot
COST_COPY: Final = 9  # per slot
COST_COUNT_MARBLES: Final = 20  # per slot
COST_START_CASCADE: Final = 220
COST_BURST: Final = 120
COST_FIND_WITNESS: Final = 145
COST_WITNESS_SCAN: Final = 26  # per slot

# The midgame's evaluation
COST_PATTERN: Final = 42
COST_FOUR_PATTERNS: Final = 120
COST_EVAL_ROW: Final = 93
COST_REUSE_ROW: Final = 36
COST_EVAL_UPDATE: Final = 220

# The midgame's move ordering
COST_CAPTURE_SCAN: Final = 13  # per slot
COST_LIST_QUIETS: Final = 210
COST_CANDIDATE: Final = 13
COST_RANK: Final = 53
COST_INSERT: Final = 34  # per place moved
COST_COVERED: Final = 60  # per listed move
COST_UNLISTED: Final = 225
COST_UNLISTED_SCAN: Final = 65  # per spot

# The midgame's search
COST_MIDGAME_NODE: Final = 740
COST_MIDGAME_MOVE: Final = 135
COST_DESCEND: Final = 310
COST_RACE: Final = 200
COST_TT_CLEAR: Final = 19  # per entry

# The bitboards
COST_PACK: Final = 65  # per spot
COST_COUNT_WORD: Final = 150
COST_COPY_WORD: Final = 62
COST_BIT_CASCADE: Final = 175
COST_WAVE: Final = 160
COST_BANDED_CASCADE: Final = 590

# Chains and surges
COST_LINK: Final = 43  # per step
COST_CLEAR_WORD: Final = 9
COST_FLOOD: Final = 100  # per step
COST_SPILL: Final = 235  # per band
COST_SURGE_WORD: Final = 76
COST_KEEP_WORD: Final = 64
COST_ADD_WORD: Final = 240

# The endgame's search
COST_ENDGAME_NODE: Final = 645
COST_GENERATE: Final = 48  # per word
COST_PICKER_STAGE: Final = 180
COST_CLAIM_CHAIN: Final = 125
COST_CLAIM_WORD: Final = 26
COST_PICK: Final = 98
COST_ENDGAME_MOVE: Final = 310
COST_EVAL_WORD: Final = 100
COST_QUIESCE: Final = 485
COST_SURGE_SOURCES: Final = 81  # per word
COST_SURGE_GAIN: Final = 40  # per word
COST_SURGE_CAPTURES: Final = 52  # per word that bursts
COST_SURGE_REACH: Final = 94  # per word

# The prover
COST_PROOF_NODE: Final = 355
COST_PROOF_MOVE: Final = 455
COST_WIN_IN_ONE: Final = 600
COST_GATHER: Final = 25  # per word
COST_SIFT: Final = 45  # per word
COST_CLEAR_SUSPECTS: Final = 160  # per word

# A timed move
COST_PANIC_MOVE: Final = 1250
COST_SHARE_CLOCK: Final = 3500  # with the quick test for a win in 1

# The root
COST_CLASSIFY: Final = 54  # per slot
COST_ROOT_SCAN: Final = 17  # per slot or move
COST_ADD_ROOT_MOVE: Final = 68
COST_ROOT_MOVE: Final = 92
COST_PROMOTE: Final = 30  # per place moved
COST_ENDGAME_ROOT_MOVE: Final = 85
COST_CHAIN_LOOKUP: Final = 230
COST_CHAIN_LINK: Final = 125
COST_CHAIN_CLEAR: Final = 13  # per slot
