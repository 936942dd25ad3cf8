"""The toolbar's window and buttons."""

from dataclasses import dataclass, field

from psion_splitter.emulator._machine.devices import Device
from psion_splitter.emulator._machine.errors import Code, OplError
from psion_splitter.emulator._screen.faces import BOLD, SQUASHED
from psion_splitter.emulator._screen.font import find_font
from psion_splitter.emulator._screen.rect import Rect
from psion_splitter.emulator._screen.surface import BLACK, WHITE, Colour
from psion_splitter.emulator._screen.windows import Screen, Window
from psion_splitter.emulator._widgets import views
from psion_splitter.emulator._widgets.button import EXCESS_TO_TEXT, draw_button

ON_PEN_DOWN, LATCHABLE, LATCHED = 0x01, 0x02, 0x04
LATCH_PLACE, _LATCH_START = 0x30, 0x10


@dataclass
class ToolbarButton:
    letter: str
    text: str
    state: int
    bitmap_id: int
    mask_id: int
    flags: int


@dataclass
class Toolbar:
    """`held` is the position of the button that the pen went down on."""

    device: Device
    screen: Screen
    window: Window | None = None
    colours: tuple[Colour, Colour] = (BLACK, WHITE)
    buttons: dict[int, ToolbarButton] = field(default_factory=dict)
    blank_icon: int = 0
    held: int | None = None

    def describe(self) -> tuple[views.Button, ...]:
        window = self.window
        if window is None or not window.visible:
            return ()
        places = {position: self.place(position) for position in sorted(self.buttons)}
        return tuple(
            views.Button(
                self.buttons[position].text,
                self.buttons[position].letter,
                rect._replace(x=window.left + rect.x, y=window.top + rect.y),
            )
            for position, rect in places.items()
        )

    def open_window(self) -> Window:
        if self.window is None:
            raise OplError(Code.INVALID_ARGUMENTS, "the toolbar is used before TBarInit:")
        if self.screen.find(self.window.id) is not self.window:
            raise OplError(Code.DRAWABLE_NOT_OPEN, "the toolbar's window has been closed")
        return self.window

    def place(self, position: int) -> Rect:
        pitch = self.device.toolbar_pitch
        top = self.device.toolbar_title_height + (position - 1) * pitch
        return Rect(0, top, self.window.rect.width if self.window else 0, pitch + 1)

    def position_at(self, x: int, y: int) -> int | None:
        return next((p for p in reversed(self.buttons) if self.place(p).contains(x, y)), None)

    def draw(self, position: int, down: bool = False) -> None:
        button, window = self.buttons[position], self.open_window()
        picture = self.screen.button_picture(button.bitmap_id)
        mask = self.screen.button_picture(button.mask_id)
        pressed = down or bool(button.state or button.flags & LATCHED)
        font, place = find_font(SQUASHED, BOLD), self.place(position)
        self.screen.will_change()
        draw_button(
            window.surface, place, font, button.text, pressed, picture, mask, EXCESS_TO_TEXT
        )

    def release(self) -> None:
        if self.held is not None:
            self.draw(self.held)

    def latch_set(self, position: int) -> list[int]:
        """The positions of the run of latchable buttons that holds a position."""
        run: list[int] = []
        for other, button in sorted(self.buttons.items()):
            if not button.flags & LATCHABLE or button.flags & LATCH_PLACE == _LATCH_START:
                if position in run:
                    break
                run = []
            if button.flags & LATCHABLE:
                run.append(other)
        return run if position in run else [position]
