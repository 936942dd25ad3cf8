"""From the desktop's keyboard to the names of the Psion's keys."""

import pygame

from psion_splitter.support.text import to_psion

_NAMED_KEYS = {
    pygame.K_RETURN: "enter",
    pygame.K_KP_ENTER: "enter",
    pygame.K_ESCAPE: "esc",
    pygame.K_TAB: "tab",
    pygame.K_BACKSPACE: "backspace",
    pygame.K_DELETE: "delete",
    pygame.K_UP: "up",
    pygame.K_DOWN: "down",
    pygame.K_LEFT: "left",
    pygame.K_RIGHT: "right",
    pygame.K_HOME: "home",
    pygame.K_END: "end",
    pygame.K_PAGEUP: "pageup",
    pygame.K_PAGEDOWN: "pagedown",
    pygame.K_MENU: "menu",
    pygame.K_F10: "menu",
}


def pressed_key(key: int, modifiers: int) -> str | None:
    """The name of a key that types nothing. Characters come as text, after any dead key."""
    # Command does for Ctrl on a Mac. Windows reports AltGr, which types, as Ctrl with Alt.
    ctrl = modifiers & (pygame.KMOD_CTRL | pygame.KMOD_GUI) and not modifiers & pygame.KMOD_ALT
    name = _NAMED_KEYS.get(key)
    if ctrl and pygame.K_a <= key <= pygame.K_z:
        name = chr(key)
    if name is None or modifiers & pygame.KMOD_LALT:
        return None
    return "shift+" * bool(modifiers & pygame.KMOD_SHIFT) + "ctrl+" * bool(ctrl) + name


def typed_key(character: str) -> str | None:
    """The name of the key that types a character, if the Psion has one."""
    try:
        to_psion(character)
    except UnicodeEncodeError:
        return None
    return "space" if character == " " else character
