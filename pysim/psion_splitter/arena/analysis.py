"""What the search thought of a position, read from the engine after it has moved."""

from psion_splitter.parity.engines import MirroredEngine, square_name
from psion_splitter.procs.ai.codes import SCORE_SCALE
from psion_splitter.procs.ai.search import SURE_WIN, WIN
from psion_splitter.procs.rules import STRIDE
from psion_splitter.reference import Game
from psion_splitter.support.errors import SplitterError

SEEDS = 32768
_NEXT_BEST = 4


def choose_move(engine: MirroredEngine, game: Game, level: int, seed: int, place: str) -> str:
    """The engine's move. The place is where the game came from, for a message."""
    if game.winner:
        raise SplitterError(f"{place}: the game is over: player {game.winner} has won")
    engine.load(game)
    return engine.think(level, seed % SEEDS)


def describe_choice(engine: MirroredEngine) -> list[str]:
    """Lines about the move that the engine has just chosen."""
    scores, span = engine.read("choice_scores"), engine.read("span")
    spots = engine.read("choices")[1 : min(engine.read("choice_count"), 1 + _NEXT_BEST) + 1]
    best = scores[spots[0]]
    lines = [f"score {_score(best)}", f"depth {engine.read('depth_reached')}"]
    # A pass that was cut short leaves some moves with a higher score from the pass before.
    others = [
        f"{square_name(spot // span * STRIDE + spot % span)} {_score(min(scores[spot], best))}"
        for spot in spots[1:]
        if scores[spot] != -WIN
    ]
    return [*lines, f"next {', '.join(others)}"] if others else lines


def _score(score: int) -> str:
    if score == -WIN:
        return "unknown"
    if abs(score) < SURE_WIN:
        return f"{score / SCORE_SCALE:+.2f}"
    return f"{'win' if score > 0 else 'loss'} in {(WIN - abs(score) + 1) // 2}"
