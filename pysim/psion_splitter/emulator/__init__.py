"""A strict, headless Psion that installs a SIS and runs its OPL. Start with `Psion`.

Each layer imports only from those before it: `_machine`, `_vm`, `_screen`, `_widgets`,
`_keywords`, then the files here, which drive a program from outside.
"""

from typing import TYPE_CHECKING

from psion_splitter.emulator._machine.devices import DEVICES, Device
from psion_splitter.emulator._machine.errors import LimitError, Place, ProgramError
from psion_splitter.emulator._psion import Psion
from psion_splitter.emulator._screen.rect import Rect
from psion_splitter.emulator._vm.modules import Usage

if TYPE_CHECKING:
    from psion_splitter.emulator._widgets.views import (
        Button,
        Dialog,
        DialogItem,
        Menu,
        MenuCard,
        MenuItem,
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
    from psion_splitter.emulator._widgets import views

    return getattr(views, name)
