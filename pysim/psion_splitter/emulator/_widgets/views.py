"""What is on the screen, as plain data for tests. Every rectangle is in screen pixels."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from psion_splitter.emulator._screen.rect import Rect

_Found = TypeVar("_Found")


class Sound(NamedTuple):
    """A BEEP."""

    hertz: float
    seconds: float


@dataclass(frozen=True)
class Button:
    """A dialog's button with the key that presses it, or a toolbar's with its command letter."""

    text: str
    key: str
    rect: Rect


@dataclass(frozen=True)
class DialogItem:
    """One line of a dialog. `value` is what the program would get, and `text` what is shown."""

    kind: str
    prompt: str
    value: int | float | str
    text: str
    choices: tuple[str, ...]
    rect: Rect


@dataclass(frozen=True)
class Dialog:
    """An open dialog or alert. `focus` is an index into `items`."""

    title: str
    items: tuple[DialogItem, ...]
    buttons: tuple[Button, ...]
    focus: int | None
    rect: Rect

    @property
    def text(self) -> str:
        """Every item's prompt and shown text, a line each."""
        return "\n".join(f"{item.prompt} {item.text}".strip() for item in self.items)

    def item(self, prompt: str) -> DialogItem:
        return _find(prompt, ((item.prompt, item) for item in self.items))

    def button(self, text: str) -> Button:
        return _find(text, ((button.text, button) for button in self.buttons))


@dataclass(frozen=True)
class MenuItem:
    """A command, or a cascade of them. `rect` is where it is when its list is open."""

    text: str
    shortcut: str | None
    dimmed: bool
    checked: bool
    highlighted: bool
    cascade: tuple["MenuItem", ...]
    rect: Rect


@dataclass(frozen=True)
class MenuCard:
    """A title on the menu bar, and the list under it."""

    title: str
    items: tuple[MenuItem, ...]
    rect: Rect


@dataclass(frozen=True)
class Menu:
    """An open menu bar, or a pop-up list, which has no cards. `panes` are the lists showing."""

    cards: tuple[MenuCard, ...]
    panes: tuple[tuple[MenuItem, ...], ...]

    def card(self, title: str) -> MenuCard:
        return _find(title, ((card.title, card) for card in self.cards))

    def card_of(self, text: str) -> MenuCard:
        """The card that holds an item, itself or in a cascade."""
        return _find(text, ((i.text, card) for card in self.cards for i in _within(card.items)))

    def item(self, text: str) -> MenuItem:
        lists = [*reversed(self.panes), *(card.items for card in self.cards)]
        return _find(text, ((item.text, item) for items in lists for item in _within(items)))


def _within(items: Iterable[MenuItem]) -> Iterable[MenuItem]:
    for item in items:
        yield item
        yield from _within(item.cascade)


def _find(wanted: str, candidates: Iterable[tuple[str, _Found]]) -> _Found:
    names = []
    for name, candidate in candidates:
        if name == wanted:
            return candidate
        names.append(name)
    raise KeyError(f"{wanted!r} is not among {list(dict.fromkeys(names))}")
