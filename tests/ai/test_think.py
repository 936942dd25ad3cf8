import copy

import pytest

from ai.positions import before_the_end, engine_at, hoarded, small_games
from psion_splitter.parity.engines import square_name
from psion_splitter.parity.positions import after
from psion_splitter.procs.codes import WALL
from psion_splitter.procs.engine import MAX_LEVEL, Engine
from psion_splitter.procs.history import History
from psion_splitter.procs.search import WIN
from psion_splitter.reference import Game, parse_record


def think(game, level, seed=1):
    engine = engine_at(game)
    engine.think(level, seed)
    return square_name(engine.best_move)


def wins(game, move):
    return after(game, [*game.moves, move]).winner == game.turn


def test_level_two_takes_a_win_in_one_with_targets_time_outs_and_four_players():
    endings = [game for game in small_games(120, seed=1) if game.moves[-1] != "timeout"]
    assert len(endings) > 80
    for game in map(before_the_end, endings):
        assert wins(game, think(game, 2)), game.moves


def test_a_win_is_claimed_only_when_it_is_one():
    claims = 0
    for game in small_games(60, seed=2):
        game = before_the_end(game, min(2, len(game.moves)))
        engine = engine_at(game)
        engine.think(2, 1)
        if engine.choice_scores[engine.choices[1]] == WIN - 1:
            claims += 1
            assert wins(game, square_name(engine.best_move)), game.moves
    assert claims > 10


def test_level_four_steps_out_of_a_loss_in_one():
    traps = 0
    for game in small_games(150, seed=3):
        if game.players > 2 or game.target or len(game.moves) < 4 or "timeout" in game.moves:
            continue
        if game.width * game.height > 20:
            continue
        game = before_the_end(game, 2)
        replies = {move: after(game, [*game.moves, move]) for move in game.legal_moves()}
        safe = [
            move
            for move, reply in replies.items()
            if not any(wins(reply, answer) for answer in reply.legal_moves())
        ]
        if safe:
            traps += 1
            assert think(game, 4) in safe, game.moves
    assert traps >= 5


@pytest.mark.parametrize("seed", range(4))
def test_it_wins_the_smallest_board_as_player_two_as_best_play_does(seed):
    game = Game(2, 2)
    while game.turn:
        game.play(think(game, 5, seed))
    assert game.winner == 2


def test_the_move_depends_on_position_level_and_seed_alone():
    game = hoarded(6, 6, 60, seed=3)
    used = engine_at(hoarded(9, 6, 70, seed=4))
    used.share_time(20)
    used.think(4, 9)
    used.new_game(6, 6, 2, 0)
    for move in engine_at(game).moves[1 : len(game.moves) + 1]:
        used.play_move(move)
    fresh = engine_at(game)
    for engine in (used, fresh):
        engine.think(4, 7)
    assert (used.best_move, used.work) == (fresh.best_move, fresh.work)


def test_thinking_leaves_the_game_alone():
    engine = engine_at(hoarded(6, 6, 70, seed=5))
    before = copy.deepcopy({field: getattr(engine, field) for field in vars(History())})
    engine.think(4, 1)
    assert {field: getattr(engine, field) for field in before} == before


@pytest.mark.parametrize("level", [1, 3, 5])
def test_games_vary_with_the_seed(level):
    assert len({think(Game(6, 6), level, seed) for seed in range(8)}) > 1


def test_a_finished_game_has_no_move():
    engine = engine_at(parse_record("size 2x2 a1 b1 a1"))
    engine.think(MAX_LEVEL, 1)
    assert engine.best_move == 0


def test_a_quiet_move_is_rated_as_if_the_board_were_scored_afresh():
    engine = engine_at(hoarded(5, 4, 40, seed=6))
    engine.ply = 1
    for spot in range(7, 30):
        engine.load_position()
        if engine.cells[spot] < WALL and not engine.is_ready[engine.cells[spot]]:
            engine.rate_move(spot)
            updated = engine.total, list(engine.crosses)
            engine.project_score()
            assert (engine.total, engine.crosses) == updated


def test_both_sides_and_a_turned_board_score_alike():
    ours = engine_at(parse_record("size 5x4 a1 c2 b1 c2 b3 e4"))
    theirs = engine_at(parse_record("size 4x5 b3 a1 b3 a2 d5 c2"))
    for engine in (ours, theirs):
        engine.load_position()
    assert ours.score_for(True) == theirs.score_for(False) != ours.score_for(False)


class Impatient(Engine):
    polls = 0
    patience = 0

    def should_stop(self):
        self.polls += 1
        return self.polls > self.patience


@pytest.mark.parametrize("patience", [0, 1, 2, 3, 5, 20])
def test_a_legal_move_is_ready_whenever_it_is_stopped(patience):
    engine = engine_at(hoarded(9, 6, 65, seed=7), Impatient)
    engine.interactive, engine.patience = True, patience
    engine.think(5, 1)
    assert engine.polls == patience + 1
    assert engine.is_legal(engine.best_move)


def test_polling_does_not_change_the_move():
    game = hoarded(6, 6, 60, seed=8)
    engine = engine_at(game, Impatient)
    engine.interactive, engine.patience = True, 1000
    engine.think(4, 1)
    assert engine.polls > 10
    assert square_name(engine.best_move) == think(game, 4)


@pytest.mark.parametrize(("width", "height", "seconds"), [(6, 6, 30), (9, 6, 15), (12, 8, 10)])
def test_a_clock_lasts_the_game_at_half_the_estimated_speed(width, height, seconds):
    engine = engine_at(Game(width, height))
    clocks = {1: seconds, 2: seconds}
    while engine.turn:
        engine.share_time(int(clocks[engine.turn]))
        engine.think(5, 1)
        assert engine.is_legal(engine.best_move)
        clocks[engine.turn] -= engine.work / 150_000
        engine.play_move(engine.best_move)
    assert 0 < min(clocks.values()) < seconds
