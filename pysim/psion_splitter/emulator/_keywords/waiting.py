"""Keywords that read events, or wait for them, for time or for requests."""

from psion_splitter.emulator._keywords.program import Program
from psion_splitter.emulator._keywords.strings import character
from psion_splitter.emulator._machine.clock import SECOND
from psion_splitter.emulator._machine.input import Event
from psion_splitter.emulator._vm.events import EVENT_LONGS
from psion_splitter.emulator._vm.library import Blocking

_PAUSE_TICK = SECOND // 20
_EVENT_WORDS = 6


def _key_code(rt: Program, event: Event | None) -> int:
    rt.events.modifiers = event.modifiers if event else 0
    return event.short_code if event else 0


def get(rt: Program) -> Blocking[int]:
    return _key_code(rt, (yield from rt.events.next_key()))


def get_string(rt: Program) -> Blocking[str]:
    return character(rt, (yield from get(rt)))


def key(rt: Program) -> int:
    return _key_code(rt, rt.events.poll_key())


def key_string(rt: Program) -> str:
    return character(rt, code) if (code := key(rt)) else ""


def key_modifiers(rt: Program) -> int:
    return rt.events.modifiers


def pause(rt: Program, ticks: int) -> Blocking[None]:
    """With 0 or a negative time, a key ends the pause and is left to be read."""
    if ticks > 0:
        yield from rt.events.sleep(ticks * _PAUSE_TICK)
        rt.events.update()
        return
    until = rt.clock.now - ticks * _PAUSE_TICK if ticks else None
    if event := (yield from rt.events.next(until, keys_only=True)):
        rt.events.put_back(event)


def get_event(rt: Program, array: int) -> Blocking[None]:
    rt.memory.check(array, 2 * _EVENT_WORDS)
    if event := (yield from rt.events.next()):
        rt.events.store16(array, event)


def get_event32(rt: Program, array: int) -> Blocking[None]:
    rt.memory.check(array, 4 * EVENT_LONGS)
    if event := (yield from rt.events.next()):
        rt.events.store32(array, event)


def request_event(rt: Program, status: int, array: int) -> None:
    rt.events.listen(status, array, keys_only=False)


def request_key(rt: Program, status: int, array: int) -> int:
    rt.events.listen(status, array, keys_only=True)
    return 0


def cancel_request(rt: Program, status: int) -> int:
    rt.events.cancel(status)
    return 0


def test_event(rt: Program) -> int:
    return -rt.events.is_ready()


def get_command(rt: Program) -> str:
    command, rt.events.command = rt.events.command, ""
    return command


def iowait(rt: Program) -> Blocking[int]:
    yield from rt.events.wait_any()
    return 0


def iowait_for(rt: Program, status: int) -> Blocking[None]:
    yield from rt.events.wait_for(status)


def iowait_for_long(rt: Program, status: int) -> Blocking[None]:
    yield from rt.events.wait_for(status, long=True)


def ioyield(rt: Program) -> None:
    rt.events.update()


def iosignal(rt: Program) -> None:
    rt.events.signals += 1
