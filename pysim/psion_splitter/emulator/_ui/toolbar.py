"""The ROM's Toolbar module, rewritten in Python from its published interface."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from psion_splitter.emulator._devices import Device
from psion_splitter.emulator._errors import Code, OplError
from psion_splitter.emulator._input import Pen
from psion_splitter.emulator._keywords import Blocking, NativeModule
from psion_splitter.emulator._ui import chrome, clock, views
from psion_splitter.emulator._ui.button import EXCESS_TO_TEXT, draw_button
from psion_splitter.emulator._ui.drawing_keywords import button_picture, checked
from psion_splitter.emulator._ui.font import ARIAL_11, ARIAL_13, BOLD, SQUASHED, find_font
from psion_splitter.emulator._ui.screen import MODES, Drawable, Screen, Window
from psion_splitter.emulator._ui.surface import BLACK, WHITE, Colour, inset
from psion_splitter.emulator._ui.views import Rect
from psion_splitter.epoc.graphics.bitmap import Mode

if TYPE_CHECKING:
    from psion_splitter.emulator._runtime import Runtime

TOOLBAR = NativeModule("Z:\\System\\Opl\\Toolbar.opo")

MAX_TEXT = 20
_ON_PEN_DOWN, _LATCHABLE, _LATCHED = 0x01, 0x02, 0x04
_LATCH_PLACE, _LATCH_START = 0x30, 0x10
_MENU_CHECKBOX, _MENU_TICKED = 0x0800, 0x2000
_CLOCK_HEIGHT, _ICON_SIDE = 64, 24
# A toolbar no wider than this, the Revo's, has a smaller title and clock, and no blank icons.
_NARROW = 52


@dataclass
class _Button:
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
    buttons: dict[int, _Button] = field(default_factory=dict)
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
        picture = button_picture(self.screen, button.bitmap_id)
        mask = button_picture(self.screen, button.mask_id)
        pressed = down or bool(button.state or button.flags & _LATCHED)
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
            if not button.flags & _LATCHABLE or button.flags & _LATCH_PLACE == _LATCH_START:
                if position in run:
                    break
                run = []
            if button.flags & _LATCHABLE:
                run.append(other)
        return run if position in run else [position]


def _toolbar(rt: Runtime) -> Toolbar:
    """On the device, the module's state is TBarLink:'s globals, so nothing works outside it."""
    if rt.ui.toolbar_state is None:
        raise OplError(Code.UNDEFINED_EXTERNALS, "the toolbar is used outside TBarLink:")
    return rt.ui.toolbar_state


def _check_position(rt: Runtime, position: int) -> None:
    if not 1 <= position <= rt.device.toolbar_buttons:
        raise OplError(Code.SUBSCRIPT, f"the toolbar has {rt.device.toolbar_buttons} buttons")


@TOOLBAR.procedure(
    "TBarLink", "$", declares=dict.fromkeys(("TbWidth%", "TbVis%", "TbMenuSym%", "TbWinId%"), 0)
)
def link(rt: Runtime, name: str) -> Blocking[None]:
    outer, rt.ui.toolbar_state = rt.ui.toolbar_state, Toolbar(rt.device, rt.ui.screen)
    try:
        yield from rt.call(name)
    finally:
        rt.ui.toolbar_state = outer


def _create(rt: Runtime, title: str, right: int, height: int, width: int, mode: int) -> None:
    toolbar, screen = _toolbar(rt), rt.ui.screen
    if toolbar.window:
        raise OplError(Code.GENERAL, "the toolbar has been made already")
    screen.updating = False
    surface = screen.new_surface(width, height, screen.window_mode(mode))
    window = toolbar.window = Window(surface, left=right - width, visible=False)
    _add_aside(screen, window)
    window.colour, window.paper = toolbar.colours
    surface.fill(surface.bounds, window.paper)
    surface.box(surface.bounds, window.colour)
    if width > _NARROW:
        window.clock = clock.Clock((width - clock.SIDE) // 2, height - _CLOCK_HEIGHT)
    else:
        window.clock = clock.Clock(7, height - 23, clock.FORMATTED, 0, "%H:%T", ARIAL_13)
    set_title(rt, title)
    rt.set_global("TbWidth%", width)
    rt.set_global("TbWinId%", window.id)


def _add_aside(screen: Screen, drawable: Drawable) -> int:
    """Open a drawable, leaving the program's own as the current one."""
    current = screen.current
    screen.add(drawable)
    screen.current = current
    return drawable.id


@TOOLBAR.procedure("TBarInit", "$%%")
@TOOLBAR.procedure("TBarInitNonStd", "$%%%")
def init(rt: Runtime, title: str, right: int, height: int, width: int | None = None) -> None:
    mode = MODES.index(rt.ui.screen.current.surface.mode)
    _create(rt, title, right, height, rt.device.toolbar_width if width is None else width, mode)


@TOOLBAR.procedure("TBarInitC", "$%%%", er5=True)
def init_in_mode(rt: Runtime, title: str, right: int, height: int, mode: int) -> None:
    _create(rt, title, right, height, rt.device.toolbar_width, mode)


@TOOLBAR.procedure("TBarColor", "%%%%%%", er5=True)
def set_colours(rt: Runtime, *levels: int) -> None:
    red, green, blue, back_red, back_green, back_blue = (level & 0xFF for level in levels)
    _toolbar(rt).colours = ((red, green, blue), (back_red, back_green, back_blue))


@TOOLBAR.procedure("TBarSetTitle", "$")
def set_title(rt: Runtime, title: str) -> None:
    toolbar = _toolbar(rt)
    window, (ink, paper) = toolbar.open_window(), toolbar.colours
    place = inset(window.surface.bounds._replace(height=rt.device.toolbar_title_height + 1), 1)
    rt.ui.screen.will_change()
    window.surface.fill(place, paper)
    font = find_font(ARIAL_11 if place.width > _NARROW else SQUASHED, BOLD)
    chrome.centred(window.surface, font, title, place, ink)


@TOOLBAR.procedure("TBarButt", "$%$%&&%")
def add_button(
    rt: Runtime,
    letter: str,
    position: int,
    text: str,
    state: int,
    bitmap_id: int,
    mask_id: int,
    flags: int,
) -> None:
    toolbar = _toolbar(rt)
    if flags & _LATCHABLE and not flags & _LATCH_PLACE:
        raise OplError(Code.INVALID_ARGUMENTS, "a latchable button needs its place in the set")
    _check_position(rt, position)
    if len(letter) > 1 or len(text) > MAX_TEXT:
        raise OplError(Code.STRING_TOO_LONG, f"a button has one letter and {MAX_TEXT} of text")
    if not bitmap_id and rt.device.toolbar_width > _NARROW:
        bitmap_id = mask_id = toolbar.blank_icon = toolbar.blank_icon or _blank_icon(rt.ui.screen)
    state = checked(state, 2, "button state")
    toolbar.buttons[position] = _Button(letter, text, state, bitmap_id, mask_id, flags)
    toolbar.draw(position)


def _blank_icon(screen: Screen) -> int:
    surface = screen.new_surface(_ICON_SIDE, _ICON_SIDE, Mode.GREY1)
    surface.box(surface.bounds, BLACK)
    return _add_aside(screen, Drawable(surface))


def _set_visible(rt: Runtime, visible: bool) -> Window:
    toolbar = _toolbar(rt)
    window = toolbar.open_window()
    toolbar.release()
    rt.ui.screen.will_change()
    toolbar.held, window.visible = None, visible
    rt.set_global("TbVis%", -visible)
    rt.set_global("TbMenuSym%", _MENU_CHECKBOX | _MENU_TICKED * visible)
    return window


@TOOLBAR.procedure("TBarShow")
def show(rt: Runtime) -> None:
    rt.ui.screen.reorder(_set_visible(rt, True), 1)


@TOOLBAR.procedure("TBarHide")
def hide(rt: Runtime) -> None:
    _set_visible(rt, False)


@TOOLBAR.procedure("TBarLatch", "%")
def latch(rt: Runtime, position: int) -> None:
    toolbar = _toolbar(rt)
    _check_position(rt, position)
    for other in toolbar.latch_set(position):
        if button := toolbar.buttons.get(other):
            button.flags = button.flags & ~_LATCHED | _LATCHED * (other == position)
            toolbar.draw(other)


@TOOLBAR.procedure("TBarOffer%", "&&&&")
def offer(rt: Runtime, window_id: int, action: int, x: int, y: int) -> Blocking[int]:
    """Give -1 if the pen event was the toolbar's."""
    toolbar = _toolbar(rt)
    if toolbar.window is None or window_id != toolbar.window.id:
        toolbar.release()
        if action != Pen.DRAG:
            toolbar.held = None
        return 0
    position = toolbar.position_at(x, y)
    if action == Pen.DOWN:
        yield from _pen_down(rt, toolbar, position, y)
    elif action == Pen.UP:
        toolbar.release()
        held, toolbar.held = toolbar.held, None
        button = toolbar.buttons[held] if held and held == position else None
        if button and ~button.flags & (_LATCHABLE | _LATCHED):
            yield from _command(rt, "cmd", button.letter)
    elif action != Pen.DRAG:
        return 0
    elif toolbar.held:
        toolbar.draw(toolbar.held, down=position == toolbar.held)
    return -1


def _pen_down(rt: Runtime, toolbar: Toolbar, position: int | None, y: int) -> Blocking[None]:
    toolbar.release()
    toolbar.held, window = position, toolbar.open_window()
    if position:
        toolbar.draw(position, down=True)
        button = toolbar.buttons[position]
        if button.flags & _ON_PEN_DOWN:
            yield from _command(rt, "cmdTbDown", button.letter)
            toolbar.release()
            toolbar.held = None
    elif window.clock and window.clock.kind != clock.FORMATTED and y >= window.clock.y:
        rt.ui.screen.will_change()
        kind = clock.SYSTEM if window.clock.kind == clock.DIGITAL else clock.DIGITAL
        window.clock = replace(window.clock, kind=kind)


def _command(rt: Runtime, stem: str, letter: str) -> Blocking[None]:
    """A capital letter stands for the shortcut with Shift, whose procedure has an S."""
    yield from rt.call(f"{stem}{'S' * (letter <= 'Z')}{letter}%")
