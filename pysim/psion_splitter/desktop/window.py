"""The window: the Psion's screen at a whole-number scale, above a strip of buttons."""

import os
from collections.abc import Sequence

import pygame
from PIL import Image

from psion_splitter.desktop.quiet import without_stderr
from psion_splitter.support.errors import SplitterError

_STRIP_HEIGHT, _GAP = 30, 4
_LARGEST_DEFAULT_SCALE = 3
_CASE, _KEY, _KEY_EDGE, _LEGEND = "#2b2d31", "#454850", "#6a6e78", "#f0f0f0"
_NO_DISPLAY = "there is no display to open a window on; `splitter run --headless` needs none"


def open_display() -> None:
    try:
        with without_stderr():
            pygame.display.init()
    except pygame.error as error:
        raise SplitterError(f"{_NO_DISPLAY} ({error})") from None
    # With no display SDL falls back on a driver that shows nothing, unless that was asked for.
    driver = pygame.display.get_driver()
    if driver in ("offscreen", "dummy", "evdev") and driver != os.environ.get("SDL_VIDEODRIVER"):
        raise SplitterError(_NO_DISPLAY)
    pygame.font.init()


def _default_scale(width: int, height: int) -> int:
    desktop_width, desktop_height = pygame.display.get_desktop_sizes()[0]
    fitting = min(desktop_width * 19 // 20 // width, desktop_height * 8 // 10 // height)
    return max(1, min(fitting, _LARGEST_DEFAULT_SCALE))


class HostWindow:
    def __init__(self, title: str, size: tuple[int, int], scale: int | None) -> None:
        self._width, self._height = size
        scale = scale or _default_scale(*size)
        wanted = (self._width * scale, self._height * scale + _STRIP_HEIGHT)
        try:
            self._window = pygame.Window(title, wanted, resizable=True, hidden=True)
            # SDL may make the window afresh at this point, which would flicker if it showed.
            self._window.get_surface()
        except pygame.error as error:
            raise SplitterError(f"cannot open a window: {error}") from None
        self._window.minimum_size = (self._width, self._height + _STRIP_HEIGHT)
        self._window.show()
        self._font = pygame.font.Font(None, 19)
        self._buttons: list[pygame.Rect] = []
        self.note_rect = pygame.Rect()
        pygame.key.set_repeat(400, 60)
        pygame.key.start_text_input()

    @property
    def screen_rect(self) -> pygame.Rect:
        """Where the Psion's screen is: centred, and as large as whole pixels allow."""
        width, height = self._window.size
        height -= _STRIP_HEIGHT
        scale = max(1, min(width // self._width, height // self._height))
        rect = pygame.Rect(0, 0, self._width * scale, self._height * scale)
        rect.center = (width // 2, height // 2)
        return rect

    def to_screen(self, point: tuple[int, int]) -> tuple[int, int]:
        """The Psion's pixel nearest to a point of the window."""
        rect = self.screen_rect
        scale = rect.width // self._width
        x, y = (point[0] - rect.x) // scale, (point[1] - rect.y) // scale
        return max(0, min(x, self._width - 1)), max(0, min(y, self._height - 1))

    def button_at(self, point: tuple[int, int]) -> int | None:
        return next((n for n, rect in enumerate(self._buttons) if rect.collidepoint(point)), None)

    def set_icon(self, icon: Image.Image) -> None:
        self._window.set_icon(pygame.image.frombytes(icon.tobytes(), icon.size, "RGBA"))

    def draw(self, picture: Image.Image, labels: Sequence[str], note: str) -> None:
        surface, rect = self._window.get_surface(), self.screen_rect
        surface.fill(_CASE)
        screen = pygame.image.frombytes(picture.tobytes(), picture.size, "RGB").convert(surface)
        surface.blit(pygame.transform.scale(screen, rect.size), rect)
        x, y = _GAP, surface.get_height() - _STRIP_HEIGHT + _GAP
        self._buttons = []
        room = surface.get_width() - sum(self._font.size(label)[0] + _GAP for label in labels)
        padding = max(min((room - _GAP) // len(labels), 4 * _GAP), 0)
        for label in labels:
            legend = self._font.render(label, True, _LEGEND)
            button = pygame.Rect(x, y, legend.get_width() + padding, _STRIP_HEIGHT - 2 * _GAP)
            pygame.draw.rect(surface, _KEY, button, border_radius=_GAP)
            pygame.draw.rect(surface, _KEY_EDGE, button, 1, border_radius=_GAP)
            surface.blit(legend, legend.get_rect(center=button.center))
            self._buttons.append(button)
            x = button.right + _GAP
        self.note_rect = self._draw_note(note, x) if note else pygame.Rect()
        self._window.flip()

    def _draw_note(self, note: str, left: int) -> pygame.Rect:
        """Beside the buttons if it fits, or else in their place, growing upwards as it must."""
        surface = self._window.get_surface()
        width, height = surface.get_size()
        if self._font.size(note)[0] > width - left - 2 * _GAP:
            left = 0
        text = self._font.render(note, True, _LEGEND, wraplength=width - left - 2 * _GAP)
        rect = pygame.Rect(left, 0, width - left, max(text.get_height() + 2 * _GAP, _STRIP_HEIGHT))
        rect.bottom = height
        surface.fill(_CASE, rect)
        surface.blit(text, text.get_rect(midleft=(left + _GAP, rect.centery)))
        return rect
