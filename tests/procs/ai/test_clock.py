"""Timed games. A move's time is taken to be its work, and that of the app's reading the clock."""

from unittest import mock

import pytest

from psion_splitter.arena.match import Match, Tally, play_round
from psion_splitter.procs.ai.clock import READING_COST
from psion_splitter.procs.ai.costs import COST_PANIC_MOVE, COST_SHARE_CLOCK
from psion_splitter.reference import Game, parse_record
from psion_splitter.reference.notation import square_name
from psion_splitter.reference.positions import before_the_end, played
from psion_splitter.reference.random_games import hoarded, random_game
from support.positions import engine_at


@pytest.mark.parametrize(
    ("width", "height", "seconds", "speed"),
    [(6, 6, 30, 90_000), (12, 8, 10, 90_000), (20, 15, 15, 180_000), (9, 6, 5, 900_000)],
)
def test_a_clock_lasts_the_game_and_most_of_it_is_used(width, height, seconds, speed):
    engine = engine_at(Game(width, height))
    engine.ai.clock.work_per_second = speed
    clocks = {1: seconds, 2: seconds}
    while engine.rules.turn:
        engine.ai.clock.share_time(int(clocks[engine.rules.turn] * 1000))
        engine.ai.think(5, 1)
        assert engine.rules.is_legal(engine.ai.best_move)
        clocks[engine.rules.turn] -= (engine.ai.budget.work + READING_COST) / speed
        engine.history.play_move(engine.ai.best_move)
    assert 0 < min(clocks.values()) < seconds / 2


def test_a_large_board_keeps_enough_of_its_clock_to_take_the_first_win_in_one():
    match, tally = Match(5, 5, 14, 12, games=6, clock=40, audit=True), Tally()
    for round_number in range(3):
        for outcome in play_round(match, round_number):
            tally.add(outcome)
    assert tally.audit.wins_in_one > 0
    assert tally.forfeits == tally.audit.missed_wins_in_one == 0


@pytest.mark.parametrize("seconds", range(30, 90, 4))
def test_a_search_that_overruns_its_share_still_has_its_move_played(seconds):
    ai = engine_at(parse_record("size 6x6 a1 f6 c3 e2 f1 a6")).ai
    ai.clock.share_time(seconds * 1000)
    ai.think(5, 1)
    assert ai.root.list_length > 1


@pytest.mark.parametrize(("seconds", "looks"), [(15, False), (300, True)])
def test_on_a_short_clock_level_five_does_not_look_for_a_win_in_two(seconds, looks):
    ai = engine_at(hoarded(6, 6, 50, seed=1)).ai
    ai.clock.share_time(seconds * 1000)
    with mock.patch.object(ai, "finds_win_in_two", return_value=False) as look:
        ai.think(5, 1)
    assert look.called == looks


def takes_the_win(game, milliseconds):
    ai = engine_at(game).ai
    ai.clock.share_time(milliseconds)
    ai.think(5, 1)
    return played(game, square_name(ai.best_move)).winner == game.turn


@pytest.mark.parametrize(("width", "height"), [(6, 6), (14, 12), (20, 15)])
def test_five_seconds_are_enough_to_take_a_win_in_one(width, height):
    for seed in range(3):
        assert takes_the_win(before_the_end(random_game(width, height, seed)), 5000)


def test_a_look_that_is_cut_short_plays_a_burst_and_so_often_wins():
    wins = 0
    for seed in (0, 2, 3, 4, 5):  # with seed 1, the look ends before it can be stopped
        game = before_the_end(random_game(20, 15, seed))
        ai = engine_at(game).ai
        ai.clock.time_cap = 40_000
        ai.think(5, 1)
        move = square_name(ai.best_move)
        assert ai.budget.stopped and game.marbles(move) + 1 == game.threshold(move)
        wins += played(game, move).winner == game.turn
    assert wins >= 2


def test_an_early_win_is_taken_in_a_hurry():
    assert takes_the_win(parse_record("size 20x15 a1 b1"), 8000)


def test_no_time_goes_on_looking_for_a_win_that_is_out_of_reach():
    ai = engine_at(hoarded(20, 15, 20, seed=1)).ai
    ai.clock.share_time(15_000)
    ai.think(5, 1)
    assert ai.budget.work == COST_SHARE_CLOCK + COST_PANIC_MOVE


def test_the_longest_clock_on_the_fastest_machine_fits_32_bits():
    clock = engine_at(Game(6, 6)).ai.clock
    clock.work_per_second = 2**31 - 1
    clock.share_time(45 * 60 * 1000)
    assert 10**9 < clock.time_cap < 2**31
