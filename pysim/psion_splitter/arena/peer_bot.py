"""notshridhar/chain-reaction-ai's minimax, speaking the line protocol of `splitter bot`.

usage: python peer_bot.py CHECKOUT default|2|4|6 [c]

That is its default settings, or so many plies without randomness. With `c`, it searches with the
C back end built in that checkout, which plays only the board that it was compiled for.
This script needs nothing of ours, so that PyPy can run it.
"""

import importlib
import queue
import random
import sys
import types

# Pairs of plies, and moves to pick among.
_SETTINGS = {"default": (1, 3), "2": (1, 1), "4": (2, 1), "6": (3, 1)}


def main(checkout: str, setting: str, back_end: str = "python") -> None:
    sys.dont_write_bytecode = True
    sys.path.insert(0, checkout)
    try:
        engine = importlib.import_module("chain_reaction.wrappers.engine")
        minimax = importlib.import_module("chain_reaction.wrappers.minimax")
        minimax.init(back_end)
    except ImportError:
        sys.exit(f"{checkout}: not a checkout of chain-reaction-ai with its {back_end} back end")
    # The same order of bursts, without the cost of locking.
    vars(engine)["queue"] = types.SimpleNamespace(Queue=queue.SimpleQueue)
    random.seed(1)
    played: list[str] = []  # the size, then the moves
    for line in sys.stdin:
        words = line.split()
        width, height = map(int, words[0].split("x"))
        if not played or words[: len(played)] != played:
            engine.init((height, width))
            game, played = engine.ChainReactionGame(), words[:1]
        for move in words[len(played) :]:
            game.make_move((int(move[1:]) - 1, ord(move[0]) - ord("a")))
        played = words
        row, column = divmod(minimax.best_move(game.board, game.player, *_SETTINGS[setting]), width)
        print(f"{chr(ord('a') + column)}{row + 1}", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 3 or sys.argv[2] not in _SETTINGS or sys.argv[3:] not in ([], ["c"]):
        sys.exit(__doc__)
    main(*sys.argv[1:])
