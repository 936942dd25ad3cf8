"""notshridhar/chain-reaction-ai's minimax, speaking the line protocol of `splitter bot`.

usage: python peer_bot.py CHECKOUT default|2|4

That is its default settings, or 2 or 4 plies without randomness. This script needs nothing
of ours, so that PyPy can run it.
"""

import importlib
import queue
import random
import sys
import types

_SETTINGS = {"default": (1, 3), "2": (1, 1), "4": (2, 1)}  # pairs of plies, moves to pick among


def main(checkout: str, setting: str) -> None:
    sys.dont_write_bytecode = True
    sys.path.insert(0, checkout)
    try:
        engine = importlib.import_module("chain_reaction.wrappers.engine")
        minimax = importlib.import_module("chain_reaction.wrappers.minimax")
    except ImportError:
        sys.exit(f"{checkout}: not a checkout of chain-reaction-ai")
    # The same order of bursts, without the cost of locking.
    vars(engine)["queue"] = types.SimpleNamespace(Queue=queue.SimpleQueue)
    minimax.init("python")
    random.seed(1)
    for line in sys.stdin:
        size, *moves = line.split()
        width, height = map(int, size.split("x"))
        engine.init((height, width))
        game = engine.ChainReactionGame()
        for move in moves:
            game.make_move((int(move[1:]) - 1, ord(move[0]) - ord("a")))
        row, column = divmod(minimax.best_move(game.board, game.player, *_SETTINGS[setting]), width)
        print(f"{chr(ord('a') + column)}{row + 1}", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[2] not in _SETTINGS:
        sys.exit(__doc__)
    main(*sys.argv[1:])
