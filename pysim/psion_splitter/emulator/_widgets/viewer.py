"""Stands in for Word: shows a document, which can be scrolled but not changed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from psion_splitter.emulator._machine.input import Event, Key, Pen
from psion_splitter.emulator._screen import chrome, faces
from psion_splitter.emulator._screen.font import Font, find_font, wrap
from psion_splitter.emulator._screen.rect import Rect
from psion_splitter.emulator._screen.surface import BLACK, Surface
from psion_splitter.emulator._widgets.button import draw_button
from psion_splitter.emulator._widgets.modal import CANCELLED, Modal, control_letter, step_of
from psion_splitter.epoc.documents.document import Document, Paragraph, Run

_BAR_HEIGHT, _CLOSE_WIDTH = 23, 90
_MARGIN, _BULLET_INDENT, _LEADING, _PARAGRAPH_GAP = 12, 16, 4, 6
_BODY = faces.ARIAL_13
_HEADINGS = {1: faces.ARIAL_18, 2: faces.ARIAL_15}
_WORDS = re.compile(r"\n|[^ \n]{1,200} ?| ")


@dataclass(frozen=True)
class _Piece:
    x: int
    y: int
    font: Font
    text: str
    is_heading: bool = False


def _font(paragraph: Paragraph, run: Run) -> Font:
    style = faces.ITALIC * run.italic | faces.UNDERLINE * run.underline
    if paragraph.heading_level in _HEADINGS:
        return find_font(_HEADINGS[paragraph.heading_level], style | faces.BOLD)
    return find_font(faces.ARIAL_BOLD_13 if run.bold or paragraph.heading_level else _BODY, style)


def _flow(paragraph: Paragraph, top: int, right: int) -> Iterator[_Piece]:
    """Place a paragraph's words. An empty one still gives a piece, so that it takes a line."""
    left = x = _MARGIN + _BULLET_INDENT * paragraph.bullet
    yield _Piece(_MARGIN + 4, top, find_font(_BODY), "•" * paragraph.bullet)
    for run in paragraph.runs:
        font = _font(paragraph, run)
        for word in _WORDS.findall(run.text.replace("\t", "    ")):
            for part in wrap(font, word, right - left):
                if part == "\n" or x + font.width(part.rstrip()) > right:
                    x, top = left, top + font.height + _LEADING
                yield _Piece(x, top, font, part, bool(paragraph.heading_level))
                x += font.width(part)


class Viewer(Modal):
    def __init__(self, title: str, document: Document, screen: Rect) -> None:
        self._title = title
        self._document = document
        self._page = Rect(0, _BAR_HEIGHT, screen.width, screen.height - _BAR_HEIGHT)
        self._close = Rect(screen.width - _CLOSE_WIDTH, 0, _CLOSE_WIDTH, _BAR_HEIGHT)
        self._closing = False
        self._grip: int | None = None

    @property
    def text(self) -> str:
        return "\n".join(paragraph.text for paragraph in self._document.paragraphs)

    def key(self, event: Event) -> None:
        if event.code == Key.ESC or control_letter(event) == "e":
            self.result = CANCELLED
            return
        bar = self._scroll_bar
        pages = step_of(event, Key.PAGEUP, Key.PAGEDOWN) + (event.code == Key.SPACE)
        distance = step_of(event, Key.UP, Key.DOWN) * bar.step + pages * (bar.shown - bar.step)
        bar.move_to(bar.top + distance + step_of(event, Key.HOME, Key.END) * bar.total)

    def pen(self, pen: Pen, x: int, y: int) -> None:
        bar = self._scroll_bar
        if pen is Pen.DOWN:
            self._closing = self._close.contains(x, y)
            on_page = not bar.press(x, y) and self._page.contains(x, y)
            self._grip = bar.top + y if on_page else None
        elif self._grip is not None:
            bar.move_to(self._grip - y)
        elif pen is Pen.DRAG:
            bar.drag(y)
        elif self._closing and self._close.contains(x, y):
            self.result = CANCELLED
        self._closing &= pen is not Pen.UP

    def paint(self, surface: Surface) -> None:
        theme, bar = chrome.theme(surface), self._scroll_bar
        page = Surface.blank(self._page.width, self._page.height, surface.mode)
        for piece in self._pieces:
            if -piece.font.height < piece.y - bar.top < bar.shown:
                ink = theme.highlight if piece.is_heading else BLACK
                page.text(piece.font, piece.text, piece.x, piece.y - bar.top, ink)
        surface.copy(page, page.bounds, self._page.x, self._page.y)
        bar.paint(surface)
        surface.fill(Rect(0, 0, self._page.width, _BAR_HEIGHT), theme.title)
        surface.fill(Rect(0, _BAR_HEIGHT - 1, self._page.width, 1), BLACK)
        surface.text(chrome.system_font(), self._title, _MARGIN, 4, theme.title_text)
        font = find_font(faces.ARIAL_BOLD_11)
        draw_button(surface, self._close, font, "Close (Esc)", self._closing)

    @cached_property
    def _pieces(self) -> list[_Piece]:
        pieces: list[_Piece] = []
        right, top = self._page.width - chrome.ScrollBar.WIDTH - _MARGIN, _PARAGRAPH_GAP
        for paragraph in self._document.paragraphs:
            pieces += _flow(paragraph, top + _PARAGRAPH_GAP * bool(paragraph.heading_level), right)
            top = pieces[-1].y + pieces[-1].font.height + _LEADING + _PARAGRAPH_GAP
        return pieces

    @cached_property
    def _scroll_bar(self) -> chrome.ScrollBar:
        line = find_font(_BODY).height + _LEADING
        total = self._pieces[-1].y + line + _PARAGRAPH_GAP if self._pieces else 0
        width = chrome.ScrollBar.WIDTH
        rect = self._page._replace(x=self._page.right - width, width=width)
        return chrome.ScrollBar(rect, total, self._page.height, line)
