"""The whole parity run."""

import random
from collections.abc import Iterator, Sequence

from psion_splitter.parity.compare import compare_game, compare_move
from psion_splitter.parity.engines import MirroredEngine, ProcsEngine, ReferenceEngine
from psion_splitter.parity.golden import LEVELS, GoldenGame, GoldenMove
from psion_splitter.parity.positions import after, random_game


def run_suite(
    compiled: Sequence[MirroredEngine],
    games: Sequence[GoldenGame],
    moves: Sequence[GoldenMove],
    fresh_games: int,
    seed: int,
) -> Iterator[str]:
    """A line as each part passes. The first difference raises MismatchError."""
    thinkers = [ProcsEngine(), *compiled]
    engines = [ReferenceEngine(), *thinkers]
    for golden in games:
        compare_game(f"golden game '{golden.name}'", golden.game, engines, golden.result)
    for engine in engines:
        yield f"{engine.name}: {len(games)}/{len(games)} golden games"
    for move in moves:
        compare_move(move.position, move.level, move.seed, thinkers, move.square)
    for engine in thinkers:
        yield f"{engine.name}: {len(moves)}/{len(moves)} golden moves"
    chance = random.Random(seed)
    for number in range(1, fresh_games + 1):
        game = random_game(chance)
        compare_game(f"fresh game {number} of seed {seed}", game, engines)
        position = after(game, game.moves[: chance.randrange(len(game.moves))])
        compare_move(position, chance.choice(LEVELS), chance.randrange(2**15), thinkers)
    if fresh_games:
        yield f"all engines: {fresh_games} fresh games of seed {seed}, with an AI move in each"
