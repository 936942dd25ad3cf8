"""The info and busy messages that appear in a corner of the screen."""

from collections.abc import Callable
from dataclasses import dataclass

from psion_splitter.emulator._machine.clock import SECOND
from psion_splitter.emulator._screen import chrome
from psion_splitter.emulator._screen.rect import Rect, inset
from psion_splitter.emulator._screen.surface import BLACK, WHITE, Colour, Surface

_INFO_TIME = 2 * SECOND
BOTTOM, RIGHT = 1, 2


@dataclass(frozen=True)
class _Message:
    text: str = ""
    corner: int = 0
    start: int = 0
    end: int | None = None

    def at(self, now: int) -> str | None:
        showing = self.start <= now and (self.end is None or now < self.end)
        return self.text if showing and self.text else None

    def paint(self, surface: Surface, ink: Colour, ground: Colour) -> None:
        font, screen = chrome.system_font(), surface.bounds
        width, height = min(font.width(self.text) + 16, screen.width - 4), font.height + 8
        x = screen.width - width - 2 if self.corner & RIGHT else 2
        y = screen.height - height - 2 if self.corner & BOTTOM else 2
        rect = Rect(x, y, width, height)
        surface.fill_without_corners(rect, ink)
        surface.fill_without_corners(inset(rect, 1), ground)
        chrome.centred(surface, font, self.text.replace("\n", " "), inset(rect, 3), ink)


class Messages:
    TOP_RIGHT = RIGHT

    def __init__(self, now: Callable[[], int]) -> None:
        self._now = now
        self._info = self._busy = _Message()
        self.history: list[str] = []

    @property
    def info(self) -> str | None:
        return self._info.at(self._now())

    @property
    def busy(self) -> str | None:
        return self._busy.at(self._now())

    def inform(self, text: str, corner: int) -> None:
        self._info = self._noted(_Message(text, corner, end=self._now() + _INFO_TIME))

    def set_busy(self, text: str, corner: int, delay: int) -> None:
        self._busy = self._noted(_Message(text, corner, start=self._now() + delay))

    def changes(self) -> list[int]:
        """The times still to come at which a message appears or goes."""
        times = (self._info.end or 0, self._busy.start)
        return [time for time in times if time > self._now()]

    def paint(self, surface: Surface) -> None:
        if self.busy:
            self._busy.paint(surface, BLACK, WHITE)
        if self.info:
            self._info.paint(surface, WHITE, BLACK)

    def _noted(self, message: _Message) -> _Message:
        if message.text:
            self.history.append(message.text)
        return message
