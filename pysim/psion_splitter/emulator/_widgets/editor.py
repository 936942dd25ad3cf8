"""Editing text from the keyboard, for dialogs and the console."""

from psion_splitter.emulator._machine.input import Event, Key, Modifier
from psion_splitter.support.text import from_psion


def typed(event: Event) -> str:
    """The character that a key types, or nothing."""
    if 32 <= event.code < 256 and event.code != Key.DELETE and not event.modifiers & Modifier.CTRL:
        return from_psion(bytes([event.code]))
    return ""


class Editor:
    """Text with a cursor. While `selected`, the next edit replaces all of it."""

    def __init__(self, text: str, capacity: int, allowed: str | None = None) -> None:
        self.capacity = capacity
        self._allowed = allowed
        self.text = text
        self.cursor = len(text)
        self.selected = False

    def select(self, text: str | None = None) -> None:
        """Select everything, after putting new text in its place if there is any."""
        if text is not None:
            self.text = text
        self.cursor, self.selected = len(self.text), True

    def move_to(self, cursor: int) -> None:
        self.cursor, self.selected = max(0, min(cursor, len(self.text))), False

    def key(self, event: Event) -> None:
        moves = {
            Key.LEFT: 0 if self.selected else self.cursor - 1,
            Key.RIGHT: self.cursor + 1,
            Key.HOME: 0,
            Key.END: len(self.text),
        }
        if event.code in moves:
            self.move_to(moves[Key(event.code)])
        elif event.code == Key.BACKSPACE and not event.modifiers & Modifier.SHIFT:
            self._replace(max(self.cursor - 1, 0), self.cursor, "")
        elif event.code in (Key.BACKSPACE, Key.DELETE):
            self._replace(self.cursor, self.cursor + 1, "")
        elif (character := typed(event)) and (not self._allowed or character in self._allowed):
            self.insert(character)

    def insert(self, text: str) -> None:
        self._replace(self.cursor, self.cursor, text)

    def _replace(self, start: int, end: int, text: str) -> None:
        if self.selected:
            start, end = 0, len(self.text)
        changed = self.text[:start] + text + self.text[end:]
        if len(changed) <= self.capacity:
            self.text = changed
            self.move_to(start + len(text))
