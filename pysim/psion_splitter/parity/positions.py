"""Games to compare engines on."""

import random
from collections.abc import Iterable

from psion_splitter.reference import TIMEOUT, Game


def after(setup: Game, moves: Iterable[str]) -> Game:
    """A game with the same size, players and target, and these moves."""
    game = Game(setup.width, setup.height, setup.players, setup.target)
    for move in moves:
        game.play(move)
    return game


def random_game(chance: random.Random) -> Game:
    """A whole game on any board. Some hoard marbles, which makes for long cascades."""
    longest = chance.choice((4, 6, 9, 20))
    width, height = chance.randint(2, longest), chance.randint(2, min(longest, 15))
    target = chance.randint(1, 2 * width * height) if chance.random() < 0.25 else None
    game = Game(width, height, chance.randint(2, 4), target)
    hoards = chance.random() < 0.3
    timeout_rate = chance.choice((0, 0, 1 / (width * height)))
    while game.turn:
        moves = game.legal_moves()
        if hoards:
            moves = [m for m in moves if game.marbles(m) + 1 < game.threshold(m)] or moves
        game.play(TIMEOUT if chance.random() < timeout_rate else chance.choice(moves))
    return game
