"""What the levels must see, what they may say, and the short cuts of the ending's search."""

from pathlib import Path

import pytest

from ai.positions import before_the_end, engine_at, hoarded, small_games
from psion_splitter.arena.analysis import describe_choice
from psion_splitter.parity.engines import ProcsEngine, square_name, square_number
from psion_splitter.procs.ai.codes import MARBLE_MASK, WIN
from psion_splitter.reference import read_record

PLENTY = 10**9


def loaded(name):
    engine = ProcsEngine()
    engine.load(read_record(Path(__file__).parent / "records" / f"{name}.game"))
    return engine


@pytest.mark.parametrize("level", [5, 6])
def test_a_win_in_two_is_found_and_named(level):
    engine = loaded("missed-win")
    assert engine.think(level, 1) == "e3"
    assert describe_choice(engine)[0] == "score win in 2"


def test_a_win_that_the_search_imagines_is_not_announced():
    engine = loaded("false-win")
    engine.think(5, 1)
    assert not describe_choice(engine)[0].startswith(("score win", "score +5"))
    engine.think(1, 1)
    spot = engine.call("spot_of", square_number("a6"))
    engine.call("only_choice", spot, WIN - 3)
    assert describe_choice(engine)[0] == "score likely win"


@pytest.mark.parametrize("level", [4, 5])
def test_the_one_move_that_does_not_lose_at_once_is_found_in_a_race(level):
    assert loaded("walks-into-loss").think(level, 1) == "f1"


def test_level_six_finds_a_win_in_two_whose_proof_takes_over_half_its_work():
    engine = loaded("dear-win")
    assert engine.call("move_wins_in", square_number(engine.think(6, 16629)), 2, PLENTY) == 2


def test_level_six_puts_off_a_loss_that_its_search_does_not_see():
    engine = loaded("long-loss")
    assert engine.call("move_loses_in", square_number(engine.think(6, 15913)), 2, PLENTY) == 0


def test_level_five_wins_soonest_and_loses_last():
    wins = losses = 0
    for game in small_games(200, seed=12):
        if game.players > 2 or "timeout" in game.moves or game.width * game.height > 16:
            continue
        for back in range(2, min(6, len(game.moves))):
            ai = engine_at(before_the_end(game, back)).ai
            win, loss = ai.prover.win_in(2, PLENTY), ai.prover.loss_in(3, PLENTY)
            if win or loss:
                ai.think(5, 1)
                question = ai.prover.move_wins_in if win else ai.prover.move_loses_in
                assert question(ai.best_move, 3, PLENTY) == (win or loss), game.moves[:-back]
                wins += win == 2
                losses += loss > 1
    assert min(wins, losses) >= 5


def full_spots(board):
    return [s for s in range(board.span + 1, board.layer_size) if board.is_ready[board.cells[s]]]


def top_layer(board):
    return board.cells[board.layer + board.span + 1 : board.layer + board.layer_size]


def test_a_shared_cascade_plus_one_marble_is_the_move_itself():
    compared = 0
    for seed in range(12):
        ai = engine_at(hoarded(7, 6, 62, seed)).ai
        board, chains = ai.board, ai.ending.chains
        ai.meter.start_work(PLENTY)
        board.load_position()
        chains.list_chains(0)
        head = 1
        while head <= chains.link_count:
            members = chains.links[head + 1 : head + 1 + abs(chains.links[head])]
            head += len(members) + 1
            for spot in set(members) & set(full_spots(board)) if len(members) > 1 else ():
                won = board.burst(spot, True)
                direct, board.layer = top_layer(board), 0
                if not board.burst_chain(members[0], True):
                    if code := board.after_hit[board.cells[board.layer + spot]]:
                        board.cells[board.layer + spot] = code
                        assert not won
                    else:
                        assert board.burst(spot, True) == won
                assert won or top_layer(board) == direct
                board.layer = 0
                compared += not won
    assert compared > 50


def test_a_wave_takes_no_more_than_its_cascade_and_usually_as_much():
    outcomes = []
    for seed in range(12):
        engine = engine_at(hoarded(7, 6, 58, seed))
        ai, held = engine.ai, engine.rules.score[engine.rules.turn]
        ai.meter.start_work(PLENTY)
        ai.board.load_position()
        ai.waves.begin_waves()
        assert ai.waves.tally & MARBLE_MASK == held
        for spot in full_spots(ai.board):
            ai.waves.flow(spot, 0, ai.board.span, 0)
            game = hoarded(7, 6, 58, seed)
            mover = game.turn
            game.play(square_name(ai.board.square_of(spot)))
            outcomes.append(game.scores[mover - 1] - held - 1 - (ai.waves.haul & MARBLE_MASK))
    assert min(outcomes) == 0 and outcomes.count(0) > 0.7 * len(outcomes)
