import pygame
import pytest

from psion_splitter import desktop


@pytest.fixture(autouse=True)
def display(monkeypatch, tmp_path):
    """No hardware, and a home and a data folder that are the test's own."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    (tmp_path / "home" / "Documents").mkdir(parents=True)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.setattr(pygame.system, "get_pref_path", lambda *_: str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)
    desktop.open_display()
    yield
    pygame.quit()
