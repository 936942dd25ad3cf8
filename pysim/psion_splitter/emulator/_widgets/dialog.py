"""A dialog: its layout, and its answer to keys and the pen."""

from collections.abc import Iterator
from dataclasses import dataclass

from psion_splitter.emulator._machine.input import Event, Key, Modifier, Pen
from psion_splitter.emulator._screen import chrome
from psion_splitter.emulator._screen.faces import ARIAL_BOLD_11
from psion_splitter.emulator._screen.font import find_font
from psion_splitter.emulator._screen.rect import Rect, inset
from psion_splitter.emulator._screen.surface import BLACK, DARK, WHITE, Surface
from psion_splitter.emulator._widgets import views
from psion_splitter.emulator._widgets.button import draw_button
from psion_splitter.emulator._widgets.editor import typed
from psion_splitter.emulator._widgets.fields import Choice, Field, TextLine
from psion_splitter.emulator._widgets.menu import Entry, Pane, Popup
from psion_splitter.emulator._widgets.messages import Messages
from psion_splitter.emulator._widgets.modal import (
    CANCELLED,
    Modal,
    control_letter,
    misfit,
    step_of,
)

BUTTONS_RIGHT, NO_TITLE, FILL_SCREEN, NO_DRAG, DENSE = 1, 2, 4, 8, 16
KEY_LABELS = {8: "Del", 9: "Tab", 13: "Enter", 27: "Esc", 32: "Space"}

_TITLE_HEIGHT, _GAP, _SIDE_MARGIN, _PROMPT_GAP = 22, 4, 8, 22
_ROW, _DENSE_ROW, _VALUE_HEIGHT = 23, 19, 19
_BUTTON_WIDTH, _BUTTON_HEIGHT, _BUTTON_GAP, _KEY_LABEL_HEIGHT = 50, 23, 8, 14


@dataclass
class DialogButton:
    """`code` is its key; a letter needs Ctrl unless the button is `plain`."""

    text: str
    code: int
    result: int
    labelled: bool = True
    plain: bool = False
    rect: Rect = Rect(0, 0, 0, 0)  # noqa: RUF009

    @property
    def label(self) -> str:
        return KEY_LABELS.get(self.code) or "Ctrl+" * (not self.plain) + chr(self.code).upper()

    @property
    def width(self) -> int:
        text = max(map(find_font(ARIAL_BOLD_11).width, self.text.split("\n"))) + 12
        return max(_BUTTON_WIDTH, text)

    @property
    def height(self) -> int:
        return _BUTTON_HEIGHT + self.text.count("\n") * find_font(ARIAL_BOLD_11).height

    @property
    def pitch(self) -> int:
        return _BUTTON_GAP + self.height + _KEY_LABEL_HEIGHT * self.labelled

    def answers(self, event: Event) -> bool:
        if self.code in KEY_LABELS:
            return event.code == self.code and not event.modifiers & Modifier.CTRL
        return (control_letter(event) or typed(event) * self.plain).lower() == chr(self.code)


class DialogBox(Modal):
    def __init__(self, title: str, flags: int, screen: Rect, messages: Messages) -> None:
        self.title = title
        self.fields: list[Field] = []
        self.buttons: list[DialogButton] = []
        # What DIALOG gives for each field; the title and separators count as lines too.
        self.line_numbers: list[int] = []
        self.line_count = int(bool(title))
        self.position = (0, 0)
        self.child: Popup | DialogBox | None = None
        self._flags = flags
        self._screen = self._rect = screen
        self._messages = messages
        self._focus: int | None = None
        self._pressed: DialogButton | None = None
        self._grip: tuple[int, int] | None = None
        self._pending_result = CANCELLED

    def add(self, field: Field) -> None:
        self.line_count += 1
        self.fields.append(field)
        self.line_numbers.append(self.line_count)

    def misfits(self) -> Iterator[str]:
        return misfit(f'the dialog "{self.title}"', *self._needed_size(), self._screen)

    def open(self) -> "DialogBox":
        width, height = self._needed_size()
        width = min(width, self._screen.width)
        if self._flags & FILL_SCREEN:
            width, height = self._screen.width, self._screen.height
        across, down = self.position
        x = (self._screen.width - width) * (across + 1) // 2
        y = (self._screen.height - height) * (down + 1) // 2
        self._place(Rect(x, y, width, height))
        self._step_focus(1)
        return self

    def describe(self) -> views.Dialog:
        if isinstance(self.child, DialogBox):
            return self.child.describe()
        items = tuple(
            views.DialogItem(f.kind, f.prompt, f.value, f.text, tuple(f.choices), f.rect)
            for f in self.fields
        )
        buttons = tuple(views.Button(b.text, b.label.lower(), b.rect) for b in self.buttons)
        return views.Dialog(self.title, items, buttons, self._focus, self._rect)

    def handle(self, event: Event) -> None:
        child = self.child
        if child is None:
            super().handle(event)
            return
        child.handle(event)
        if child.result is not None:
            self.child = None
        if child.result and isinstance(child, DialogBox):
            self.result = self._pending_result
        elif child.result and isinstance(choice := self._focused, Choice):
            choice.choose(child.result - 1)

    def pop_out(self, choice: Choice) -> None:
        entries = [Entry(text, number) for number, text in enumerate(choice.choices, 1)]
        pane = Pane(entries, self._screen, choice.index)
        x, y, _, _ = pane.row(choice.index)
        self.child = Popup(pane.place(choice.rect.x - x - 13, choice.rect.y - y))

    def key(self, event: Event) -> None:
        field = self._focused
        button = next((button for button in self.buttons if button.answers(event)), None)
        if event.code == Key.ENTER and field and field.takes_enter and not event.modifiers:
            field.key(event, self)
        elif button:
            self._finish(button.result)
        elif event.code == Key.ESC:
            self._finish(CANCELLED)
        elif event.code == Key.ENTER and not self.buttons:
            self._finish(1 if self._focus is None else self.line_numbers[self._focus])
        elif step := step_of(event, Key.UP, Key.DOWN):
            self._step_focus(step)
        elif field and not control_letter(event):
            field.key(event, self)

    def pen(self, pen: Pen, x: int, y: int) -> None:
        button = next((button for button in self.buttons if button.rect.contains(x, y)), None)
        if pen is Pen.DOWN:
            self._pressed = button
            draggable = self._title_bar().contains(x, y) and not self._flags & NO_DRAG
            self._grip = (x - self._rect.x, y - self._rect.y) if draggable else None
            if not button and self._rect.contains(x, y):
                self._tap_field(x, y)
        elif self._grip:
            self._drag_to(x - self._grip[0], y - self._grip[1])
        if pen is Pen.UP:
            if button and button is self._pressed:
                self._finish(button.result)
            self._pressed = self._grip = None

    def paint(self, surface: Surface) -> None:
        theme, font = chrome.theme(surface), chrome.system_font()
        chrome.panel(surface, self._rect)
        if (bar := self._title_bar()).height:
            surface.fill(bar, theme.title)
            surface.fill(bar._replace(y=bar.bottom - 1, height=1), DARK)
            surface.text(font, self.title, bar.x + _SIDE_MARGIN, bar.y + 4, theme.title_text)
        for field in self.fields:
            self._paint_field(surface, field)
        for button in self.buttons:
            pressed = button is self._pressed
            draw_button(surface, button.rect, find_font(ARIAL_BOLD_11), button.text, pressed)
            if button.labelled:
                place = button.rect._replace(y=button.rect.bottom + 1, height=_KEY_LABEL_HEIGHT)
                chrome.centred(surface, chrome.small_font(), button.label, place)
        if self.child:
            self.child.paint(surface)

    @property
    def _focused(self) -> Field | None:
        return None if self._focus is None else self.fields[self._focus]

    @property
    def _row(self) -> int:
        return _DENSE_ROW if self._flags & DENSE else _ROW

    def _title_bar(self) -> Rect:
        height = 0 if self._flags & NO_TITLE else _TITLE_HEIGHT
        return inset(self._rect, chrome.FRAME)._replace(height=height)

    def _prompt_column(self) -> int:
        widest = max((chrome.system_font().width(f.prompt) for f in self.fields), default=0)
        return widest + _PROMPT_GAP

    def _indent(self, field: Field) -> int:
        """Text without a prompt runs across both columns."""
        return 0 if isinstance(field, TextLine) and not field.prompt else self._prompt_column()

    def _button_pitch(self) -> int:
        return max((button.width + 10 for button in self.buttons), default=0)

    def _needed_size(self) -> tuple[int, int]:
        width = max((self._indent(field) + field.width for field in self.fields), default=0)
        height = sum(self._row + field.extra_height for field in self.fields)
        if self._flags & BUTTONS_RIGHT:
            width += self._button_pitch() + _SIDE_MARGIN * bool(self.buttons)
            height = max(height, sum(button.pitch for button in self.buttons))
        else:
            width = max(width, self._button_pitch() * len(self.buttons))
            height += max((button.pitch for button in self.buttons), default=0)
        if title_height := self._title_bar().height:
            width = max(width, chrome.system_font().width(self.title))
        frame = 2 * chrome.FRAME
        return width + frame + 2 * _SIDE_MARGIN, height + frame + title_height + 2 * _GAP

    def _body(self) -> Rect:
        """The space for the fields and the buttons."""
        top = self._title_bar().bottom + _GAP
        inside = inset(self._rect, chrome.FRAME + _SIDE_MARGIN)
        return inside._replace(y=top, height=self._rect.bottom - chrome.FRAME - _GAP - top)

    def _place(self, rect: Rect) -> None:
        self._rect = rect
        body, pitch = self._body(), self._button_pitch()
        on_right = bool(self._flags & BUTTONS_RIGHT and self.buttons)
        right, y = body.right - (pitch + _SIDE_MARGIN) * on_right, body.y
        for field in self.fields:
            x, top = body.x + self._indent(field), y + (self._row - _VALUE_HEIGHT) // 2
            field.place(Rect(x, top, right - x, _VALUE_HEIGHT + field.extra_height))
            y += self._row + field.extra_height
        if on_right:
            x, y = body.right - pitch + 10, body.y + 2
        else:
            x = body.x + (body.width - pitch * len(self.buttons)) // 2 + 5
            y = body.bottom - max((b.pitch for b in self.buttons), default=0) + _BUTTON_GAP - 2
        for button in self.buttons:
            button.rect = Rect(x, y, pitch - 10, button.height)
            x, y = (x, y + button.pitch) if on_right else (x + pitch, y)

    def _drag_to(self, x: int, y: int) -> None:
        """The dialog may go mostly off the screen, but some of its title bar stays in reach."""
        _, _, width, height = self._rect
        x = max(_BUTTON_WIDTH - width, min(x, self._screen.width - _BUTTON_WIDTH))
        self._place(Rect(x, max(0, min(y, self._screen.height - _TITLE_HEIGHT)), width, height))

    def _tap_field(self, x: int, y: int) -> None:
        for index, field in enumerate(self.fields):
            if field.focusable and field.rect.y <= y < field.rect.bottom:
                had_focus = index == self._focus
                if had_focus or self._set_focus(index):
                    field.tap(x, y, had_focus, self)

    def _step_focus(self, step: int) -> None:
        stops = [index for index, field in enumerate(self.fields) if field.focusable]
        if stops:
            place = 0 if self._focus is None else stops.index(self._focus) + step
            self._set_focus(stops[place % len(stops)])

    def _set_focus(self, index: int) -> bool:
        """Move the focus, unless the field that has it holds something wrong."""
        if self._focused and self._focused.holds_focus and not self._is_right(self._focused):
            return False
        self._focus = index
        self.fields[index].gain_focus()
        return True

    def _is_right(self, field: Field) -> bool:
        if fault := field.correct():
            self._messages.inform(fault, corner=Messages.TOP_RIGHT)
            self._focus = self.fields.index(field)
        return not fault

    def _finish(self, result: int) -> None:
        if result == CANCELLED:
            self.result = result
        elif all(map(self._is_right, self.fields)):
            if question := next(filter(None, (field.question() for field in self.fields)), ""):
                self._ask(question, result)
            else:
                self.result = result

    def _ask(self, question: str, result: int) -> None:
        query = DialogBox("Confirm", 0, self._screen, self._messages)
        query.add(TextLine("", question))
        query.buttons = [
            DialogButton("No", ord("n"), CANCELLED, plain=True),
            DialogButton("Yes", ord("y"), 1, plain=True),
        ]
        self.child, self._pending_result = query.open(), result

    def _paint_field(self, surface: Surface, field: Field) -> None:
        font, body, focused = chrome.system_font(), self._body(), field is self._focused
        if focused and field.prompt:
            place = Rect(body.x - 3, field.rect.y + 1, font.width(field.prompt) + 6, 18)
            surface.fill(place, chrome.theme(surface).highlight)
        surface.text(font, field.prompt, body.x, field.rect.y + 3, WHITE if focused else BLACK)
        field.paint(surface, focused)
        if field.divider:
            y = field.rect.bottom + (self._row - _VALUE_HEIGHT) // 2 - 1
            beside = self._button_pitch() if self._flags & BUTTONS_RIGHT else 0
            surface.fill(Rect(body.x, y, body.width - beside, 1), DARK)
