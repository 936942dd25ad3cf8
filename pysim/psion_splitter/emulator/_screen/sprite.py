"""A sprite: pictures that the window server shows in turn over a window, leaving it unchanged."""

from dataclasses import dataclass, field
from typing import NamedTuple

from psion_splitter.emulator._machine.clock import SECOND
from psion_splitter.emulator._screen.surface import Surface
from psion_splitter.epoc.graphics.bitmap import Bitmap, Mode

_TICK = SECOND // 64
_FLASH = SECOND // 2


class Frame(NamedTuple):
    """The picture shows where its mask is white or, if that is inverted, black."""

    microseconds: int
    picture: Bitmap | None
    mask: Bitmap | None
    inverted: bool
    dx: int
    dy: int

    @property
    def duration(self) -> int:
        return max(1, -(-self.microseconds // _TICK)) * _TICK


@dataclass(eq=False)
class Sprite:
    """Times are the device's microseconds. `started` is None until it is drawn."""

    x: int
    y: int
    flashes: bool
    frames: list[Frame] = field(default_factory=list)
    started: int | None = None

    def _frame(self, now: int) -> tuple[Frame, int] | None:
        """The frame that is showing, and for how much longer."""
        if self.started is None or not self.frames:
            return None
        into = (now - self.started) % sum(frame.duration for frame in self.frames)
        for frame in self.frames:
            if (into := into - frame.duration) < 0:
                break
        return frame, -into

    def next_change(self, now: int) -> int | None:
        if (showing := self._frame(now)) is None:
            return None
        waits = [showing[1]] * (len(self.frames) > 1) + [_FLASH - now % _FLASH] * self.flashes
        return now + min(waits) if waits else None

    def paint(self, surface: Surface, now: int) -> None:
        if (showing := self._frame(now)) is None or (self.flashes and now // _FLASH % 2):
            return
        _, picture, mask, inverted, dx, dy = showing[0]
        x, y, bounds = self.x + dx, self.y + dy, surface.bounds
        if not (picture and mask):
            return
        if -picture.width < x < bounds.width and -picture.height < y < bounds.height:
            shape = Surface.of_bitmap(mask)
            shape = shape.part(shape.bounds, Mode.GREY1)
            if not inverted:
                shape.fill(shape.bounds, None)
            surface.copy_masked(Surface.of_bitmap(picture), shape, x, y)
