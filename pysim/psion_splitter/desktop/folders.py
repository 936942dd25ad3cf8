"""Where things are kept on the desktop, and showing a person the way there."""

import os
import subprocess
import sys
from pathlib import Path

import pygame

from psion_splitter.support.errors import SplitterError

_GAMES = "Splitter games"


def data_folder() -> Path:
    """Holds the drives of each device between runs, out of sight."""
    try:
        return Path(pygame.system.get_pref_path("", "psion-splitter"))
    except pygame.error as error:
        raise SplitterError(f"no folder to keep the game in ({error}); use --drives") from None


def games_folder() -> Path:
    """In Documents if there is one, or else in the home folder. Once made, it stays put."""
    home = Path.home()
    if (home / _GAMES).is_dir() or not (home / "Documents").is_dir():
        return home / _GAMES
    return home / "Documents" / _GAMES


def familiar_name(path: Path) -> str:
    path = path.absolute()
    if sys.platform != "win32" and path.is_relative_to(Path.home()):
        return f"~/{path.relative_to(Path.home())}"
    return str(path)


def show_folder(folder: Path) -> None:
    """Open the system's file manager on it."""
    folder = folder.absolute()
    folder.mkdir(parents=True, exist_ok=True)
    if sys.platform == "win32":
        os.startfile(folder)
    else:
        opener = "open" if sys.platform == "darwin" else "xdg-open"
        nowhere = subprocess.DEVNULL
        subprocess.Popen(
            [opener, folder],
            stdin=nowhere,
            stdout=nowhere,
            stderr=nowhere,
            start_new_session=True,
        )
