"""How often the review is right: `PYTHONPATH=tests python -m review.agreement`."""

from collections import Counter

from psion_splitter.parity.engines import NativeEngine
from psion_splitter.reference import Game
from psion_splitter.reviewing.findings import review_game
from review.truth import before_move, is_won, played, random_game

GAMES = 40
APP_EFFORT, PC_EFFORT = 400_000, 4_000_000


def against_perfect_play(engine):
    counts, known = Counter(), {}
    for seed in range(GAMES):
        whole = random_game(3, 3, seed)
        findings, last_slip = review_game(engine, whole, PC_EFFORT), None
        for number, judged in enumerate(findings.moves, 1):
            game = before_move(whole, number)
            then = played(game, judged.move)
            keeps = bool(then.winner) or not is_won(then, known)
            slips = is_won(game, known) and not keeps
            kind = "moves that threw a win away" if slips else "other moves"
            counts[kind] += 1
            counts[f"{kind}, blamed"] += judged.verdict != "good"
            counts["false proofs"] += judged.chance == (not keeps)
            last_slip = number if slips and judged.player != whole.winner else last_slip
        counts["turning points right"] += findings.turning_point == last_slip
    return counts


def app_against_pc(engine):
    counts = Counter()
    for seed in range(GAMES):
        game = Game(6, 6)
        engine.start(game)
        while game.turn:
            game.play(engine.think(game.turn, seed * 100 + len(game.moves)))
            engine.play(game.moves[-1])
        deep = review_game(engine, game, PC_EFFORT).turning_point
        engine.call("begin_review", APP_EFFORT, False)
        while engine.read("next_doubt"):
            engine.call("review_step")
        loser = 3 - game.winner
        quick = engine.call("turning_point", loser) or None
        counts["the same turning point, or none"] += quick == deep
        counts["a move to learn from in the app"] += bool(quick or engine.call("find_slip", loser))
    return counts


if __name__ == "__main__":
    native = NativeEngine()
    print(f"{GAMES} random 3x3 games:", dict(against_perfect_play(native)))
    print(f"{GAMES} 6x6 games, level 1 against 2:", dict(app_against_pc(native)))
