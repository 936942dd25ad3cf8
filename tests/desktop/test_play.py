"""`splitter play`: records and other programs, saved games, and the kept build."""

import shutil
import subprocess
import sys

import pygame
import pytest
from click.testing import CliRunner

from desktop.test_window import post
from emulator.test_drives import package
from psion_splitter import desktop, packager
from psion_splitter.cli import main
from psion_splitter.desktop import installer_cache
from psion_splitter.desktop.folders import games_folder
from psion_splitter.desktop.session import WindowSession
from psion_splitter.desktop.window import HostWindow
from psion_splitter.packager.places import opl_folder
from psion_splitter.reference import read_record


@pytest.fixture(autouse=True)
def builds(build, monkeypatch):
    made = []
    monkeypatch.setattr(packager, "build", lambda: made.append(1) or build)
    return made


class Player:
    """Stands at the window: each `wait` lets the program settle."""

    def __init__(self, psion, games=None, **_):
        self.psion, self.games = psion, games
        self.session = WindowSession(
            psion, HostWindow("Test", psion.screenshot().size, 1), False, games
        )
        self.wait()

    def wait(self):
        for _ in range(2):
            self.session.turn(0)
            self.psion.run_until_idle()
        self.session.turn(0)

    @property
    def note(self):
        return self.session._note

    @property
    def move_count(self):
        return self.psion.read_global("moveCount%")


@pytest.fixture
def play(monkeypatch):
    def play(*arguments, then=lambda player: None):
        def run_window(psion, **options):
            then(Player(psion, **options))
            psion.close()

        monkeypatch.setattr(desktop, "run_window", run_window)
        return CliRunner().invoke(main, ["play", *map(str, arguments)], catch_exceptions=False)

    return play


@pytest.fixture
def record(tmp_path):
    path = tmp_path / "my \u0448.txt"
    path.write_text("size 5x4 a1 e4 b2 d3", "utf-16")
    return path


def test_a_record_opens_from_the_command_line(play, record):
    seen = []
    assert play(record, then=lambda player: seen.append(player.move_count)).exit_code == 0
    assert seen == [4]


def test_a_dropped_record_waits_for_a_dialog_to_close(play, record):
    def drop(player):
        player.psion.press("ctrl+k")
        post(pygame.DROPFILE, file=str(record))
        player.wait()
        assert (player.move_count, "will open" in player.note) == (0, True)
        player.psion.press("esc")
        player.wait()
        assert player.move_count == 4

    assert play(then=drop).exit_code == 0


def test_a_bad_record_is_refused_with_its_line(play, builds, tmp_path):
    bad = tmp_path / "bad.game"
    bad.write_text("size 4x4\na1 a1")
    result = play(bad)
    assert (result.exit_code, builds) == (1, [])
    assert "bad.game:2:4: move 2" in result.stderr

    def drop(player):
        post(pygame.DROPFILE, file=str(bad))
        player.wait()
        assert "bad.game:2:4: move 2" in player.note

    assert play(then=drop).exit_code == 0


def test_the_window_says_where_a_game_went_on_another_disk(play):
    def save(player):
        player.psion.write_file("D:\\Documents\\notes.txt", b"")
        for key in ("ctrl+s", "down", "down", "right", "enter"):
            player.psion.press(key)
        player.wait()
        assert player.note.replace("\\", "/").endswith("5mx/d/Documents")

    assert play(then=save).exit_code == 0


def test_a_folder_of_saved_games_that_was_deleted_is_made_again(play, record):
    def save(player):
        shutil.rmtree(folder := games_folder())
        for key in ("ctrl+s", "enter"):
            player.psion.press(key)
        assert [len(read_record(path).moves) for path in folder.iterdir()] == [4]

    assert play(record, then=save).exit_code == 0


def test_a_saved_game_lands_in_documents_and_the_window_says_so(play, tmp_path):
    def save(player):
        for key in ("enter", "ctrl+s", "enter"):
            player.psion.press(key)
        player.wait()
        assert player.note.startswith("Saved ") and player.note.endswith("Splitter games")

    assert play(then=save).exit_code == 0
    (saved,) = (tmp_path / "home" / "Documents" / "Splitter games").iterdir()
    assert read_record(saved).moves[0] == "a1"


def test_games_already_kept_with_the_drives_stay_in_reach(play, tmp_path):
    old = tmp_path / "data" / "5mx" / "c" / "Documents" / "old.game"
    old.parent.mkdir(parents=True)
    old.write_text("size 4x4")
    seen = []
    play(then=lambda player: seen.extend(player.psion.files()))
    assert "C:\\Documents\\old.game" in seen


def test_one_click_opens_the_folder_of_saved_games(play, monkeypatch, tmp_path):
    opened = []
    if sys.platform == "win32":
        monkeypatch.setattr("os.startfile", opened.append)
    else:
        monkeypatch.setattr(subprocess, "Popen", lambda command, **_: opened.append(command[1]))

    def click(player):
        post(pygame.MOUSEBUTTONDOWN, button=1, pos=player.session._window._buttons[1].center)
        player.wait()

    play("--drives", "kept", then=click)
    assert opened == [tmp_path / "kept" / "c" / "Documents"]


def test_another_sis_is_played_on_drives_of_its_own(play, builds, tmp_path):
    (tmp_path / "Demo.SIS").write_bytes(package())
    seen = []
    assert play("Demo.SIS", then=lambda player: seen.append(player.psion.output)).exit_code == 0
    assert (seen, builds) == (["C:\\System\\Apps\\Demo\\Demo.opo\n"], [])
    assert not (tmp_path / "data" / "5mx").exists()


def test_splitters_own_sis_carries_on_the_usual_game(play, build, tmp_path):
    (tmp_path / "Splitter.sis").write_bytes(build.sis)
    play(then=lambda player: player.psion.press("enter"))
    seen = []
    play("Splitter.sis", then=lambda player: seen.append(player.move_count))
    assert seen == [2]


def test_it_builds_again_only_after_a_change_or_damage(build, builds, monkeypatch, tmp_path):
    opl = shutil.copytree(opl_folder(), tmp_path / "opl")
    monkeypatch.setattr(installer_cache, "opl_folder", lambda: opl)

    def builds_so_far():
        assert installer_cache.current_sis() == build.sis
        return len(builds)

    assert [builds_so_far(), builds_so_far()] == [1, 1]
    (opl / "game" / "added.opl").write_text("REM new")
    assert [builds_so_far(), builds_so_far()] == [2, 2]
    (kept,) = (tmp_path / "data").rglob("*.sis")
    kept.write_bytes(build.sis[:-1] + bytes([build.sis[-1] ^ 1]))
    assert builds_so_far() == 3
