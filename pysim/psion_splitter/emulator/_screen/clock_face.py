"""The clock that gCLOCK and the toolbar put in a window."""

import math
import re
from dataclasses import dataclass
from datetime import datetime, timedelta

from psion_splitter.emulator._screen import chrome
from psion_splitter.emulator._screen.faces import ARIAL_11, ARIAL_15, BOLD, DEFAULT_ID
from psion_splitter.emulator._screen.font import FontKey, find_font
from psion_splitter.emulator._screen.rect import Rect
from psion_splitter.emulator._screen.surface import BLACK, DARK, WHITE, Colour, Surface

SYSTEM, ANALOGUE, DIGITAL, LARGE, FORMATTED = 6, 7, 8, 9, 11
KINDS = (SYSTEM, ANALOGUE, DIGITAL, LARGE, FORMATTED)
SIDE, _LARGE_SIDE = 61, 159

_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_FIELD = re.compile(r"%(\*?)(?:[-+](?=[AB]))?([:/][0-3]|[%1-5A-FHIJMNSTWXYZ])")


def is_valid_format(pattern: str) -> bool:
    return "%" not in _FIELD.sub("", pattern)


@dataclass(frozen=True)
class ClockFace:
    x: int
    y: int
    kind: int = SYSTEM
    offset_seconds: int = 0
    format: str = ""
    font_key: FontKey = DEFAULT_ID
    style: int = 0
    colour: Colour = BLACK

    @property
    def period(self) -> int:
        """Seconds between changes."""
        return 1 if any(code == "S" for _, code in _FIELD.findall(self.format)) else 60

    def paint(self, surface: Surface, date: datetime, system_is_digital: bool) -> None:
        date += timedelta(seconds=self.offset_seconds)
        if self.kind == FORMATTED:
            font = find_font(self.font_key, self.style)
            surface.text(font, _formatted(self.format, date), self.x, self.y, self.colour)
            return
        side = _LARGE_SIDE if self.kind == LARGE else SIDE
        rect = Rect(self.x, self.y, side, side)
        if self.kind == DIGITAL or (self.kind == SYSTEM and system_is_digital):
            upper = rect._replace(y=rect.y + 10, height=22)
            chrome.centred(surface, find_font(ARIAL_15, BOLD), _formatted("%H:%T", date), upper)
            lower = upper._replace(y=upper.bottom)
            chrome.centred(surface, find_font(ARIAL_11), _formatted("%*E %*D", date), lower)
        else:
            _paint_dial(surface, rect, date)


def _paint_dial(surface: Surface, rect: Rect, date: datetime) -> None:
    x, y = rect.centre
    radius = rect.width // 2 - 2

    def spoke(turns: float, inner: float, outer: float, width: int, ink: Colour = BLACK) -> None:
        sine, cosine = math.sin(turns * math.tau), math.cos(turns * math.tau)
        ends = [
            (x + round(sine * radius * reach), y - round(cosine * radius * reach))
            for reach in (inner, outer)
        ]
        surface.trace(ink, lambda draw, value: draw.line(ends, value, width))

    corners = (x - radius, y - radius, x + radius, y + radius)
    surface.trace(WHITE, lambda draw, value: draw.ellipse(corners, value))
    surface.trace(DARK, lambda draw, value: draw.ellipse(corners, None, value, 2))
    for hour in range(12):
        spoke(hour / 12, 0.76 if hour % 3 else 0.68, 0.84, 1)
    spoke((date.hour * 60 + date.minute) / 720, -0.08, 0.45, 3)
    spoke(date.minute / 60, -0.08, 0.72, 2)


def _formatted(pattern: str, date: datetime) -> str:
    """Expand EPOC's time fields, as in a British locale; a star abbreviates one."""
    hour_12 = (date.hour - 1) % 12 + 1
    half = "am" if date.hour < 12 else "pm"
    numbers = {"H": date.hour, "I": hour_12, "J": hour_12, "T": date.minute, "S": date.second}
    numbers |= {"D": date.day, "1": date.day, "M": date.month, "2": date.month}
    numbers["W"] = date.isocalendar().week
    names = {"E": _DAYS.split()[date.weekday()], "N": _MONTHS.split()[date.month - 1]}
    fixed = {":1": ":", ":2": ":", "/1": "/", "/2": "/", "A": half, "B": half, "%": "%"}

    def expand(field: re.Match[str]) -> str:
        short, code = field.groups()
        if code in numbers:
            return str(numbers[code]).zfill(1 if short else 2)
        if code in names:
            return names[code][: 3 if short else None]
        if code in ("Y", "3"):
            return str(date.year)[2 if short else 0 :]
        return fixed.get(code, "")

    return _FIELD.sub(expand, pattern)
