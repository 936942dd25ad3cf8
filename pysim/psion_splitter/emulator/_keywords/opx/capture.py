"""System.opx: taking pen events and keys that would go elsewhere."""

from psion_splitter.emulator._keywords.program import Program
from psion_splitter.emulator._machine.errors import Code, OplError
from psion_splitter.emulator._machine.input import Event, EventKind, Modifier, Pen
from psion_splitter.emulator._vm.library import Handler

_EPOC_BITS = {Modifier.CTRL: 0x80, Modifier.SHIFT: 0x400, Modifier.FN: 0x2000}
_CAPTURE_ENABLED = 1


def opl_modifiers(bits: int) -> int:
    return sum(modifier for modifier, bit in _EPOC_BITS.items() if bits & bit)


def _set_grab(rt: Program, window: int, on: int) -> None:
    grabbers = rt.ui.pointer.grabbers
    (grabbers.add if on else grabbers.discard)(rt.ui.screen.window(window))


def _set_capture(rt: Program, window: int, flags: int) -> None:
    captors = rt.ui.pointer.captors
    (captors.add if flags & _CAPTURE_ENABLED else captors.discard)(rt.ui.screen.window(window))


def _claim_grab(rt: Program, window: int, lift: int) -> None:
    """Take over the stroke that another window has grabbed, which may be told that it ended."""
    pointer, claimant = rt.ui.pointer, rt.ui.screen.window(window)
    if pointer.holder:
        if lift:
            x, y = pointer.place
            rt.events.post(
                pointer.aimed(Event(EventKind.PEN, pen=Pen.UP, x=x, y=y), pointer.holder)
            )
        pointer.holder = claimant


def _capture_key(rt: Program, code: int, mask: int, modifiers: int) -> int:
    if modifiers & ~mask:
        raise OplError(Code.INVALID_ARGUMENTS, "the modifiers are not all in the mask")
    handle = max(rt.captured_keys, default=0) + 1
    rt.captured_keys[handle] = (code, opl_modifiers(mask), opl_modifiers(modifiers))
    return handle


def _release_key(rt: Program, handle: int) -> None:
    rt.captured_keys.pop(handle, None)


SYSTEM: dict[str, Handler] = {
    "SetPointerGrabOn": _set_grab,
    "SetPointerCapture": _set_capture,
    "ClaimPointerGrab": _claim_grab,
    "CaptureKey&": _capture_key,
    "CancelCaptureKey": _release_key,
}
