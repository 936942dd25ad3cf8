import copy
import itertools
import statistics
from unittest import mock

import pytest

from psion_splitter.arena.match import Match, play_round
from psion_splitter.procs.ai.levels import MAX_LEVEL
from psion_splitter.procs.ai.midgame import weights
from psion_splitter.procs.ai.midgame.patterns import (
    MOST_INSIDE,
    MOST_ON_RIM,
    SCORE_UNIT,
    TEMPO_UNIT,
)
from psion_splitter.procs.ai.midgame.tables import ALL_EVAL_PATTERNS
from psion_splitter.procs.ai.scores import MAX_PLY, PLY, WIN
from psion_splitter.procs.ai.tables import ZOBRIST_KEYS
from psion_splitter.procs.rules import MAX_HEIGHT, MAX_WIDTH
from psion_splitter.reference import Game, parse_record
from psion_splitter.reference.notation import square_name, square_number
from psion_splitter.reference.positions import after, before_the_end
from psion_splitter.reference.random_games import hoarded, varied_games
from psion_splitter.reference.solver import can_win, move_wins
from support.positions import engine_at


def think(game, level, seed=1):
    engine = engine_at(game)
    engine.ai.think(level, seed)
    return square_name(engine.ai.best_move)


def test_level_two_takes_a_win_in_one_with_targets_time_outs_and_four_players():
    endings = [
        game for game in varied_games(120, seed=1, largest=(7, 6)) if game.moves[-1] != "timeout"
    ]
    assert len(endings) > 80
    for game in map(before_the_end, endings):
        assert move_wins(game, think(game, 2), 1), game.moves


def test_a_win_is_claimed_only_when_it_is_one():
    claims = 0
    for game in varied_games(60, seed=2, largest=(7, 6)):
        game = before_the_end(game, min(2, len(game.moves)))
        engine = engine_at(game)
        engine.ai.think(2, 1)
        if engine.ai.root.move_scores[engine.ai.root.move_list[1]] == WIN - 1:
            claims += 1
            assert move_wins(game, square_name(engine.ai.best_move), 1), game.moves
    assert claims > 10


def test_level_four_steps_out_of_a_loss_in_one():
    traps = 0
    for game in varied_games(150, seed=3, largest=(7, 6)):
        if game.players > 2 or game.target or len(game.moves) < 4 or "timeout" in game.moves:
            continue
        if game.width * game.height > 20:
            continue
        game = before_the_end(game, 2)
        replies = {move: after(game, [*game.moves, move]) for move in game.legal_moves()}
        safe = [move for move, reply in replies.items() if not can_win(reply, 1)]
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
    used.ai.clock.share_time(20_000)
    used.ai.think(4, 9)
    used.history.new_game(6, 6, 2, 0)
    for move in engine_at(game).history.moves[1 : len(game.moves) + 1]:
        used.history.play_move(move)
    fresh = engine_at(game)
    for engine in (used, fresh):
        engine.ai.think(4, 7)
    assert (used.ai.best_move, used.ai.budget.work) == (fresh.ai.best_move, fresh.ai.budget.work)


def work_at(game, level):
    ai = engine_at(game).ai
    ai.think(level, 1)
    return ai.budget.work


@pytest.mark.parametrize(
    "record", ["size 6x6 players 4 a1 f6 a6 f1", "size 4x4 players 3 a1 d4 a4"]
)
def test_the_top_levels_spend_no_more_than_level_five_on_a_cramped_board(record):
    game = parse_record(record)
    assert work_at(game, 7) == work_at(game, 6) == work_at(game, 5) > work_at(game, 4)


@pytest.mark.parametrize(("area", "level"), [(36, 5), (37, 6), (64, 6), (65, 7)])
def test_among_four_each_top_level_needs_a_larger_board(area, level):
    assert engine_at(Game(2, 2)).ai.levels.useful_level(7, 4, area) == level


def test_they_spend_their_own_budgets_where_there_is_room():
    game = parse_record("size 6x6 players 3 a1 f6 a6")
    assert work_at(game, 6) > 2 * work_at(game, 5)


@pytest.mark.parametrize(("level", "size"), [(5, "6x6"), (5, "14x12"), (6, "14x12")])
def test_no_work_goes_on_a_win_in_two_while_the_reply_has_room_to_escape(level, size):
    ai = engine_at(parse_record(f"size {size} a1 f6 c3 e2")).ai
    with mock.patch.object(ai.prover, "solve", wraps=ai.prover.solve) as solve:
        ai.think(level, 1)
    assert max((call.args[0] for call in solve.call_args_list), default=0) < 3


@pytest.mark.parametrize(
    ("size", "players"), [((6, 6), 2), ((6, 6), 4), ((10, 8), 2), ((10, 8), 3)]
)
def test_the_likely_work_that_new_game_shows_is_near_the_real_mean(size, players):
    outcomes = play_round(Match(4, 4, *size, games=2, players=players, audit=True), 0)
    mean = statistics.fmean(cost for each in outcomes for cost in each.audit.costs)
    likely = engine_at(Game(*size)).ai.levels.likely_work(4, players, *size)
    assert likely == pytest.approx(mean, rel=0.25)


def test_thinking_leaves_the_game_alone():
    engine = engine_at(hoarded(6, 6, 70, seed=5))
    before = copy.deepcopy(engine)
    engine.ai.think(4, 1)
    assert vars(engine.rules) == vars(before.rules)
    assert vars(engine.history) == {**vars(before.history), "rules": engine.rules}


@pytest.mark.parametrize("level", [1, 3, 5])
def test_games_vary_with_the_seed(level):
    assert len({think(Game(6, 6), level, seed) for seed in range(8)}) > 1


def test_a_finished_game_has_no_move():
    engine = engine_at(parse_record("size 2x2 a1 b1 a1"))
    engine.ai.think(MAX_LEVEL, 1)
    assert engine.ai.best_move == 0


def loaded(game):
    ai = engine_at(game).ai
    ai.budget.start_work(10**9)
    ai.needs_search()
    return ai


@pytest.mark.parametrize(("width", "height"), [(5, 4), (2, 7), (11, 9)])
def test_a_move_is_rated_as_if_the_board_were_scored_afresh(width, height):
    game, bursts = hoarded(width, height, 45, seed=6), 0
    ai = loaded(game)
    ai.midgame.reset()
    for move in game.legal_moves():
        reply = after(game, [*game.moves, move])
        fresh = loaded(reply).midgame_eval
        fresh.refresh(ai.levels.stage())
        spot = ai.geometry.spot_by_square[square_number(move)]
        assert ai.midgame.search_move(spot, 0, -PLY, 0, -WIN, WIN, 0, False) == -fresh.evaluate(
            True
        )
        bursts += ai.midgame.has_cascade
    assert 0 < bursts < len(game.legal_moves())


def test_the_score_knows_whether_there_is_a_capture():
    assert loaded(parse_record("size 4x4 a1 b1 d4 b1")).midgame_eval.has_contact()
    assert not loaded(parse_record("size 4x4 a1 c1 d4 c1")).midgame_eval.has_contact()


def test_no_position_can_overflow_the_score():
    inside = (MAX_WIDTH - 3) * (MAX_HEIGHT - 3)
    rim = (MAX_WIDTH - 1) * (MAX_HEIGHT - 1) - inside
    most = (inside * MOST_INSIDE + rim * MOST_ON_RIM) * (SCORE_UNIT + 2 * TEMPO_UNIT + 1)
    assert most + SCORE_UNIT + (MAX_PLY + 1) * max(ZOBRIST_KEYS) < 2**31
    for value, block in zip(weights.VALUES, itertools.cycle(ALL_EVAL_PATTERNS), strict=False):
        is_inside = all(state.limit == 4 for diagonal in block for state in diagonal)
        assert abs(value) <= (MOST_INSIDE if is_inside else MOST_ON_RIM)


def test_both_sides_and_a_turned_board_score_alike():
    ours = loaded(parse_record("size 5x4 a1 c2 b1 c2 b3 e4")).midgame_eval
    theirs = loaded(parse_record("size 4x5 b3 a1 b3 a2 d5 c2")).midgame_eval
    assert ours.evaluate(True) == theirs.evaluate(False) != ours.evaluate(False)


class Impatient:
    def __init__(self, engine, patience):
        self.polls, self.patience = 0, patience
        engine.ai.budget.interactive = True
        engine.ai.budget.should_stop = self.should_stop

    def should_stop(self):
        self.polls += 1
        return self.polls > self.patience


@pytest.mark.parametrize("patience", [0, 1, 2, 3, 5, 20])
def test_a_legal_move_is_ready_whenever_it_is_stopped(patience):
    engine = engine_at(hoarded(9, 6, 65, seed=7))
    waiter = Impatient(engine, patience)
    engine.ai.think(5, 1)
    assert waiter.polls == patience + 1
    assert engine.rules.is_legal(engine.ai.best_move)


@pytest.mark.parametrize("percent", [58, 68])
def test_the_app_is_heard_often_in_the_ending_of_the_largest_board(percent):
    ai, polls = engine_at(hoarded(20, 15, percent, seed=1)).ai, [0]
    ai.budget.interactive = True
    ai.budget.should_stop = lambda: polls.append(ai.budget.work) or False
    ai.think(5, 1)
    assert max(b - a for a, b in itertools.pairwise([*polls, ai.budget.work])) < 70_000


def test_polling_does_not_change_the_move():
    game = hoarded(6, 6, 60, seed=8)
    engine = engine_at(game)
    waiter = Impatient(engine, 1000)
    engine.ai.think(4, 1)
    assert waiter.polls > 10
    assert square_name(engine.ai.best_move) == think(game, 4)
