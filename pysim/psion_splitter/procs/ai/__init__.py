"""The computer player. Start at think.py, which says how a move is chosen.

There are two alpha-beta searches, which share the root moves, the transposition table and the
budget. `midgame` searches a mailbox board with a learned evaluation. Once the board is crowded,
`endgame` searches on the bitboards of `bitboard`. Both prune, so `proof` checks their move.

The game's words, as they are used here:

- A square is *full* if one more marble bursts it. A *burst* is a move on a full square, and any
  other move is *quiet*. A *capture* is a burst beside a full square of the other side.
- A *duel* is a game in which two players are left, and a *melee* is one with more.
- *Crowding* measures how far the game has gone. levels.py defines it.
- *Work* stands in for time, as a count of nodes does in other engines. See budget.py.
- A move is named by its *spot*, its index on the mailbox board. geometry.py defines that, and the
  *words*, *twins* and *bands* of the bitboards. bitboard/surge.py defines *chain* and *surge*.
"""
