"""The ROM's Toolbar module, rewritten in Python from its published interface."""

from dataclasses import replace

from psion_splitter.emulator._keywords.program import Program
from psion_splitter.emulator._machine.errors import Code, OplError, checked
from psion_splitter.emulator._machine.input import Pen
from psion_splitter.emulator._screen import chrome, clock_face
from psion_splitter.emulator._screen.faces import ARIAL_11, ARIAL_13, BOLD, SQUASHED
from psion_splitter.emulator._screen.font import find_font
from psion_splitter.emulator._screen.rect import inset
from psion_splitter.emulator._screen.surface import BLACK
from psion_splitter.emulator._screen.windows import MODES, Drawable, Screen, Window
from psion_splitter.emulator._vm.library import Blocking, NativeProcedure
from psion_splitter.emulator._widgets.toolbar import (
    LATCH_PLACE,
    LATCHABLE,
    LATCHED,
    ON_PEN_DOWN,
    Toolbar,
    ToolbarButton,
)
from psion_splitter.epoc.graphics.bitmap import Mode

MAX_TEXT = 20
_MENU_CHECKBOX, _MENU_TICKED = 0x0800, 0x2000
_CLOCK_HEIGHT, _ICON_SIDE = 64, 24
# A toolbar no wider than this, the Revo's, has a smaller title and clock, and no blank icons.
_NARROW = 52


def _toolbar(rt: Program) -> Toolbar:
    """On the device, the module's state is TBarLink:'s globals, so nothing works outside it."""
    if rt.ui.toolbar_state is None:
        raise OplError(Code.UNDEFINED_EXTERNALS, "the toolbar is used outside TBarLink:")
    return rt.ui.toolbar_state


def _check_position(rt: Program, position: int) -> None:
    if not 1 <= position <= rt.device.toolbar_buttons:
        raise OplError(Code.SUBSCRIPT, f"the toolbar has {rt.device.toolbar_buttons} buttons")


def link(rt: Program, name: str) -> Blocking[None]:
    outer, rt.ui.toolbar_state = rt.ui.toolbar_state, Toolbar(rt.device, rt.ui.screen)
    try:
        yield from rt.call(name)
    finally:
        rt.ui.toolbar_state = outer


def _create(rt: Program, title: str, right: int, height: int, width: int, mode: int) -> None:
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
        window.clock = clock_face.ClockFace((width - clock_face.SIDE) // 2, height - _CLOCK_HEIGHT)
    else:
        window.clock = clock_face.ClockFace(
            7, height - 23, clock_face.FORMATTED, 0, "%H:%T", ARIAL_13
        )
    set_title(rt, title)
    rt.set_global("TbWidth%", width)
    rt.set_global("TbWinId%", window.id)


def _add_aside(screen: Screen, drawable: Drawable) -> int:
    """Open a drawable, leaving the program's own as the current one."""
    current = screen.current
    screen.add(drawable)
    screen.current = current
    return drawable.id


def init(rt: Program, title: str, right: int, height: int, width: int | None = None) -> None:
    mode = MODES.index(rt.ui.screen.current.surface.mode)
    _create(rt, title, right, height, rt.device.toolbar_width if width is None else width, mode)


def init_in_mode(rt: Program, title: str, right: int, height: int, mode: int) -> None:
    _create(rt, title, right, height, rt.device.toolbar_width, mode)


def set_colours(rt: Program, *levels: int) -> None:
    red, green, blue, back_red, back_green, back_blue = (level & 0xFF for level in levels)
    _toolbar(rt).colours = ((red, green, blue), (back_red, back_green, back_blue))


def set_title(rt: Program, title: str) -> None:
    toolbar = _toolbar(rt)
    window, (ink, paper) = toolbar.open_window(), toolbar.colours
    place = inset(window.surface.bounds._replace(height=rt.device.toolbar_title_height + 1), 1)
    rt.ui.screen.will_change()
    window.surface.fill(place, paper)
    font = find_font(ARIAL_11 if place.width > _NARROW else SQUASHED, BOLD)
    chrome.centred(window.surface, font, title, place, ink)


def add_button(
    rt: Program,
    letter: str,
    position: int,
    text: str,
    state: int,
    bitmap_id: int,
    mask_id: int,
    flags: int,
) -> None:
    toolbar = _toolbar(rt)
    if flags & LATCHABLE and not flags & LATCH_PLACE:
        raise OplError(Code.INVALID_ARGUMENTS, "a latchable button needs its place in the set")
    _check_position(rt, position)
    if len(letter) > 1 or len(text) > MAX_TEXT:
        raise OplError(Code.STRING_TOO_LONG, f"a button has one letter and {MAX_TEXT} of text")
    if not bitmap_id and rt.device.toolbar_width > _NARROW:
        bitmap_id = mask_id = toolbar.blank_icon = toolbar.blank_icon or _blank_icon(rt.ui.screen)
    state = checked(state, 2, "button state")
    toolbar.buttons[position] = ToolbarButton(letter, text, state, bitmap_id, mask_id, flags)
    toolbar.draw(position)


def _blank_icon(screen: Screen) -> int:
    surface = screen.new_surface(_ICON_SIDE, _ICON_SIDE, Mode.GREY1)
    surface.box(surface.bounds, BLACK)
    return _add_aside(screen, Drawable(surface))


def _set_visible(rt: Program, visible: bool) -> Window:
    toolbar = _toolbar(rt)
    window = toolbar.open_window()
    toolbar.release()
    rt.ui.screen.will_change()
    toolbar.held, window.visible = None, visible
    rt.set_global("TbVis%", -visible)
    rt.set_global("TbMenuSym%", _MENU_CHECKBOX | _MENU_TICKED * visible)
    return window


def show(rt: Program) -> None:
    rt.ui.screen.reorder(_set_visible(rt, True), 1)


def hide(rt: Program) -> None:
    _set_visible(rt, False)


def latch(rt: Program, position: int) -> None:
    toolbar = _toolbar(rt)
    _check_position(rt, position)
    for other in toolbar.latch_set(position):
        if button := toolbar.buttons.get(other):
            button.flags = button.flags & ~LATCHED | LATCHED * (other == position)
            toolbar.draw(other)


def offer(rt: Program, window_id: int, action: int, x: int, y: int) -> Blocking[int]:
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
        if button and ~button.flags & (LATCHABLE | LATCHED):
            yield from _command(rt, "cmd", button.letter)
    elif action != Pen.DRAG:
        return 0
    elif toolbar.held:
        toolbar.draw(toolbar.held, down=position == toolbar.held)
    return -1


def _pen_down(rt: Program, toolbar: Toolbar, position: int | None, y: int) -> Blocking[None]:
    toolbar.release()
    toolbar.held, window = position, toolbar.open_window()
    if position:
        toolbar.draw(position, down=True)
        button = toolbar.buttons[position]
        if button.flags & ON_PEN_DOWN:
            yield from _command(rt, "cmdTbDown", button.letter)
            toolbar.release()
            toolbar.held = None
    elif window.clock and window.clock.kind != clock_face.FORMATTED and y >= window.clock.y:
        rt.ui.screen.will_change()
        kind = clock_face.SYSTEM if window.clock.kind == clock_face.DIGITAL else clock_face.DIGITAL
        window.clock = replace(window.clock, kind=kind)


def _command(rt: Program, stem: str, letter: str) -> Blocking[None]:
    """A capital letter stands for the shortcut with Shift, whose procedure has an S."""
    yield from rt.call(f"{stem}{'S' * (letter <= 'Z')}{letter}%")


PROCEDURES = {
    "TBarLink": NativeProcedure(
        "$", link, dict.fromkeys(("TbWidth%", "TbVis%", "TbMenuSym%", "TbWinId%"), 0)
    ),
    "TBarInit": NativeProcedure("$%%", init),
    "TBarInitNonStd": NativeProcedure("$%%%", init),
    "TBarInitC": NativeProcedure("$%%%", init_in_mode),
    "TBarColor": NativeProcedure("%%%%%%", set_colours),
    "TBarSetTitle": NativeProcedure("$", set_title),
    "TBarButt": NativeProcedure("$%$%&&%", add_button),
    "TBarShow": NativeProcedure("", show),
    "TBarHide": NativeProcedure("", hide),
    "TBarLatch": NativeProcedure("%", latch),
    "TBarOffer%": NativeProcedure("&&&&", offer),
}
