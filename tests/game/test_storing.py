"""Nothing is lost: resuming, power cuts, damaged files, bad disks and upgrades."""

import random
import struct
from pathlib import Path

import pytest

from game.driver import FOLDER, HUMAN, STORE, App

STORES = Path(__file__).parent / "stores"
HEAD_WORDS = 80
EMPTY_BOARD = [". . . . . ."] * 6


def with_word(store, place, value):
    """The store with one word of its head changed, and a checksum to match."""
    words = list(struct.unpack_from(f"<{HEAD_WORDS}h", store))
    words[place - 1] = value
    for first, end in ((0, 63), (64, 79)):
        check = 0
        for word in words[first:end]:
            check = (check * 31 + word) & 0xFFFFFF
        words[end] = check % 32749
    return struct.pack(f"<{HEAD_WORDS}h", *words) + store[2 * HEAD_WORDS :]


def launch_with(app, store):
    """Launch on this store, and return the title of any dialog, having dismissed it."""
    if app.psion.running:
        app.psion.cut_power()
    if FOLDER + "Splitter.new" in app.psion.files():
        app.psion.delete_file(FOLDER + "Splitter.new")
    app.psion.write_file(STORE, store)
    app.psion.launch()
    dialog = app.psion.dialog
    if dialog:
        app.press("enter")
    return dialog and dialog.title


@pytest.fixture
def store():
    return (STORES / "version-1.ini").read_bytes()


@pytest.mark.parametrize("leave", ["exit", "close", "power"])
def test_the_next_launch_resumes_with_undo_and_redo(two, leave):
    two.set_speed("Fast")
    two.play("a1 d4 a1 c3 b2")
    two.press("ctrl+z")
    before = two.state
    {"exit": lambda: two.toolbar("Exit"), "close": two.psion.close, "power": two.psion.cut_power}[
        leave
    ]()
    assert not two.psion.running
    two.psion.launch()
    assert two.state == before
    two.press("ctrl+y")
    assert two.last_move == "Move 5: Flint, b2"
    two.press("ctrl+shift+z")
    assert two.moves == []


def test_a_store_of_version_1_opens(app, store):
    assert launch_with(app, store) is None
    assert app.board == [". 1A 1A . 1B", "1A 2A . . 2B", "1A . 2C . 2B", ". . 2C 1C ."]
    assert [app.card(player)["name"] for player in (1, 2, 3)] == ["Crème", "Slate", "Onyx"]
    assert (app.card(1)["clock"], app["targetScore%"]) == ("0:50", 30)
    app.press("ctrl+y")
    assert app.moves[-1] == "e4"


@pytest.mark.parametrize("start", ["normal", "only the fresh file", "spare"])
def test_a_power_cut_at_any_file_operation_leaves_the_old_state_or_the_new(build, start):
    app = App(build, drive="d" if start == "spare" else "c")
    if start == "spare":
        app.psion.set_drive("d", "full")
    app.new_game(size=(3, 3), time="5 minutes")
    app.play("a1 c3 a1")
    app.psion.set_drive("d", "normal")
    if start == "only the fresh file":
        app.psion.write_file(FOLDER + "Splitter.new", app.psion.read_file(STORE))
        app.psion.delete_file(STORE)
    old = app.moves
    app.psion.cut_power()
    stores = (".ini", ".new")
    files = {path: app.psion.read_file(path) for path in app.psion.files() if path.endswith(stores)}
    outcomes = []
    survived = False
    while not survived:
        for path in app.psion.files():
            if path.endswith(stores):
                app.psion.delete_file(path)
        for path, data in files.items():
            app.psion.write_file(path, data)
        app.psion.launch()
        app.psion.cut_power_at(len(outcomes) + 1)
        app.tap("b2")
        survived = app.psion.running
        app.psion.cut_power()
        app.psion.launch()
        assert app.psion.dialog is None
        outcomes.append([old, [*old, "b2"]].index(app.moves))
        app.psion.cut_power()
    assert outcomes == sorted(outcomes) and set(outcomes) == {0, 1}


def test_a_store_cut_short_gives_a_message(app, store):
    for length in [0, 1, 5, 127, 128, 159, 160, 190, 230, len(store) - 1]:
        assert launch_with(app, store[:length]), length
        assert app.moves == []


def test_a_garbled_store_gives_a_message(app, store):
    (total,) = struct.unpack_from("<h", store, 2 * 71)
    chooser = random.Random(1)
    for place in chooser.sample(range(2 * (HEAD_WORDS + 3 * total)), 30):
        garbled = bytearray(store)
        garbled[place] ^= 1 << chooser.randrange(8)
        assert launch_with(app, bytes(garbled)), place
        assert app.moves == []


def test_no_stored_number_crashes_the_next_launch(app, store):
    assert with_word(store, 3, 1) == store
    for place in [*range(3, 20), *range(65, 80)]:
        value = (32767, -32768, -2)[place % 3]
        assert launch_with(app, with_word(store, place, value)), place
        app.play("a1")
        assert app.moves[0] == "a1"
    assert launch_with(app, with_word(store, 20, 200))


def test_a_damaged_game_keeps_the_settings(app, store):
    assert launch_with(app, store[:170]) == "Game not restored"
    assert (app.card(1)["name"], app["boardWidth%"]) == ("Crème", 5)


@pytest.mark.parametrize("data", [b"2\r\n1\r\nPlayer 1\r\n", b"P\0\0\x10m\0\0\x10" + bytes(400)])
def test_another_programs_ini_gives_defaults_and_a_message(app, data):
    assert launch_with(app, data) == "Settings not restored"
    assert app.board == EMPTY_BOARD


@pytest.mark.parametrize(("name", "missing"), [("ex.mbm", "pictures"), ("SplitterHelp", "Help")])
def test_a_missing_part_of_the_app_is_named(build, name, missing):
    app = App(build, launch=False)
    app.psion.delete_file(FOLDER + name)
    app.psion.launch()
    app.press("ctrl+shift+h")
    assert missing in app.psion.dialog.title + app.psion.dialog.text


@pytest.mark.parametrize("trouble", ["full", "read-only"])
def test_a_bad_disk_gives_one_message_and_play_goes_on(two, trouble):
    two.play("a1")
    two.restart()
    two.psion.set_drive("c", trouble)
    two.play("d4 b2 c3")
    assert len(two.moves) == 4
    assert two.psion.messages.count(f"The disk is {trouble}: game not kept") == 1
    two.press("ctrl+e")
    assert trouble in two.psion.dialog.text
    two.press("esc")
    two.restart()
    assert two.moves == ["a1"]


def test_it_installs_and_runs_on_d(build):
    app = App(build, drive="d")
    app.play("c3")
    app.press("ctrl+shift+h")
    assert app.psion.viewer
    app.restart()
    assert app.moves[0] == "c3"
    assert all(path.startswith("D:") for path in app.psion.files() if "Apps" in path)


def test_a_read_only_card_falls_back_to_c(build):
    app = App(build, drive="d")
    app.psion.set_drive("d", "read-only")
    app.play("c3")
    assert app.message == "The disk is read-only: game kept on disk C"
    app.restart()
    assert app.moves[0] == "c3"
    app.psion.close()
    app.psion.set_drive("d", "normal")
    app.psion.uninstall()
    assert app.psion.files() == []


def test_an_upgrade_keeps_settings_and_the_game(app, build):
    app.new_game(size=(5, 3), seats=(HUMAN, HUMAN), names=["Flint"])
    app.play("a1 e3")
    before = app.state
    app.psion.close()
    app.psion.install(build.sis)
    app.psion.launch()
    assert app.state == before


def test_a_power_cut_while_the_ai_thinks_keeps_the_humans_move(app):
    app.tap("c3", wait=False)
    app.psion.advance(0.15)
    assert app.headline.endswith("thinking…")
    app.psion.cut_power()
    app.psion.launch()
    assert app.moves[0] == "c3" and len(app.moves) == 2


def test_a_power_cut_early_in_a_game_between_ais_keeps_it(app):
    app.new_game(size=(4, 3), seats=(1, 1), wait=False)
    app.psion.advance(1)
    app.psion.cut_power()
    app.psion.launch()
    assert app["boardWidth%"] == 4 and app["winner%"]
