"""Saving and opening .game records."""

import json

from click.testing import CliRunner

from game.driver import HUMAN, RECORD, App, quiet_filling
from psion_splitter.cli import main


def test_a_saved_game_is_read_by_replay_and_think(app, tmp_path):
    app.new_game(size=(5, 4), seats=[HUMAN] * 3, target=30, time="15 seconds")
    app.play("a1 e4 c2 a1")
    app.psion.advance(16)
    app.press("ctrl+s", "enter")
    record = tmp_path / "saved.game"
    record.write_bytes(app.psion.read_file(RECORD))
    result = json.loads(CliRunner().invoke(main, ["replay", "--json", str(record)]).output)
    assert (result["board"], result["turn"], result["out"]) == (app.board, 3, [2])
    move = CliRunner().invoke(main, ["think", "--level", "1", str(record)]).stdout.split()[0]
    assert move in app.legal_squares


def test_save_then_open_brings_back_the_game_and_its_undo(two):
    two.play("a1 d4 a1")
    saved = two.board
    two.press("ctrl+s", "enter")
    two.new_game(size=(7, 3))
    two.press("ctrl+o", "enter")
    assert two.board == saved
    two.assert_screen_is_current()
    two.press("ctrl+z")
    assert two.moves == ["a1", "d4"]


def test_saving_asks_before_replacing(two):
    two.press("ctrl+s", "enter")
    two.psion.write_file(RECORD, b"precious")
    two.press("ctrl+s", "enter", "esc")
    assert two.psion.read_file(RECORD) == b"precious"
    two.press("ctrl+s", "enter", "enter")
    assert two.psion.read_file(RECORD).startswith(b"size 4x4")


def test_saving_to_a_full_disk_says_so(two):
    two.psion.set_drive("c", "full")
    two.press("ctrl+s", "enter")
    assert "The disk is full" in two.psion.dialog.text


def test_a_bad_record_is_explained_and_the_game_stays(two):
    two.play("a1 d4")
    before = two.state
    two.open_file(b"size 3x3\na1 a1\n")
    assert "move 2" in two.psion.dialog.text
    two.press("enter")
    assert two.state == before
    two.assert_screen_is_current()


def test_a_revo_opens_the_largest_board(build):
    app = App(build, "revo")
    app.open_record((20, 15), quiet_filling(20, 15)[:40])
    app.play("t15")
    assert app.moves[40] == "t15"
    assert app.corner_of("a1")[0] > app["cardWidth%"]
    assert app.corner_of("t15")[0] + app["tileSize%"] <= app["viewWidth%"]
