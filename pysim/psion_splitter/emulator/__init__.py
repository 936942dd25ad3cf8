"""A strict, headless Psion that installs a SIS and runs its OPL. Start with `Psion`."""

from psion_splitter.emulator._devices import DEVICES, Device
from psion_splitter.emulator._errors import LimitError, Place, ProgramError
from psion_splitter.emulator._modules import Usage
from psion_splitter.emulator._psion import Psion
from psion_splitter.emulator._ui import (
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
