"""A strict, headless Psion that installs a SIS and runs its OPL. Start with `Psion`."""

from typing import TYPE_CHECKING

from psion_splitter.emulator._devices import DEVICES, Device
from psion_splitter.emulator._errors import LimitError, Place, ProgramError
from psion_splitter.emulator._modules import Usage
from psion_splitter.emulator._psion import Psion

if TYPE_CHECKING:
    from psion_splitter.emulator._ui.views import (
        Button,
        Dialog,
        DialogItem,
        Menu,
        MenuCard,
        MenuItem,
        Rect,
        Sound,
    )

__all__ = [
    "DEVICES",
    "Button",
    "Device",
    "Dialog",
    "DialogItem",
    "LimitError",
    "Menu",
    "MenuCard",
    "MenuItem",
    "Place",
    "ProgramError",
    "Psion",
    "Rect",
    "Sound",
    "Usage",
]


def __getattr__(name: str) -> object:
    """The screen's classes are imported on first use, to keep a headless run quick to start."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from psion_splitter.emulator._ui import views

    return getattr(views, name)
