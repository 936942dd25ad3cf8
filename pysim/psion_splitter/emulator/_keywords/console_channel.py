"""The text screen as I/O channel -2, through which a program asks about it and controls it."""

from enum import IntEnum

from psion_splitter.emulator._keywords.program import Program
from psion_splitter.emulator._machine.errors import Code, OplError
from psion_splitter.emulator._screen.rect import Rect
from psion_splitter.emulator._screen.windows import CONSOLE_ID

_SET, _SENSE, _INQUIRE = 7, 8, 12


class _Setting(IntEnum):
    SCROLL = 1
    CLEAR = 2
    SCROLL_LOCK = 6
    WRAP = 7
    NEW_LINE = 8
    CURSOR = 9
    LAST_LINE_WRAP = 16


def perform(rt: Program, function: int, first: int, second: int) -> None:
    console, area = rt.ui.console, rt.ui.console.area
    if function == _SENSE:
        place = (area.x, area.y, area.right, area.bottom, console.column, console.row)
        rt.memory.write_words(first, place)
    elif function == _INQUIRE:
        rt.memory.write_words(first, (CONSOLE_ID, 0, console.cell_height, console.cell_width))
    elif function == _SET:
        _set(rt, rt.memory.read_words(first, 1)[0], second)
    else:
        raise OplError(Code.INVALID_ARGUMENTS)


def _set(rt: Program, setting: int, address: int) -> None:
    console = rt.ui.console
    if setting in (_Setting.SCROLL, _Setting.CLEAR):
        left, top, right, bottom, *offset = rt.memory.read_words(
            address, 6 if setting == _Setting.SCROLL else 4
        )
        console.shift(Rect(left, top, right - left, bottom - top), *offset)
    elif setting == _Setting.NEW_LINE:
        console.write("\r\n")
    elif setting == _Setting.SCROLL_LOCK:
        console.scrolls = not rt.memory.read(address, 1)[0]
    elif setting == _Setting.WRAP:
        console.wraps = bool(rt.memory.read(address, 1)[0])
    elif setting == _Setting.CURSOR:
        # It can hide the cursor, but only CURSOR ON brings it back.
        console.cursor_on &= bool(rt.memory.read(address, 1)[0])
        rt.ui.screen.changed_at_once()
    elif setting != _Setting.LAST_LINE_WRAP:
        raise OplError(Code.INVALID_ARGUMENTS)
