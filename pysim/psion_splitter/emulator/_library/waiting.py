"""Keywords that read events, or wait for them, for time or for requests."""

from psion_splitter.emulator._clock import SECOND
from psion_splitter.emulator._events import EVENT_LONGS
from psion_splitter.emulator._input import Event
from psion_splitter.emulator._keywords import Blocking, keyword
from psion_splitter.emulator._library.strings import character
from psion_splitter.emulator._runtime import Runtime

_PAUSE_TICK = SECOND // 20
_EVENT_WORDS = 6


def _key_code(rt: Runtime, event: Event | None) -> int:
    rt.events.modifiers = event.modifiers if event else 0
    return event.short_code if event else 0


@keyword("GET")
def _get(rt: Runtime) -> Blocking[int]:
    return _key_code(rt, (yield from rt.events.next_key()))


@keyword("GET$")
def _get_string(rt: Runtime) -> Blocking[str]:
    return character(rt, (yield from _get(rt)))


@keyword("KEY")
def _key(rt: Runtime) -> int:
    return _key_code(rt, rt.events.poll_key())


@keyword("KEY$")
def _key_string(rt: Runtime) -> str:
    return character(rt, code) if (code := _key(rt)) else ""


@keyword("KMOD")
def _key_modifiers(rt: Runtime) -> int:
    return rt.events.modifiers


@keyword("PAUSE")
def _pause(rt: Runtime, ticks: int) -> Blocking[None]:
    """With 0 or a negative time, a key ends the pause and is left to be read."""
    if ticks > 0:
        yield from rt.events.sleep(ticks * _PAUSE_TICK)
        rt.events.update()
        return
    until = rt.clock.now - ticks * _PAUSE_TICK if ticks else None
    if event := (yield from rt.events.next(until, keys_only=True)):
        rt.events.put_back(event)


@keyword("GETEVENT")
def _get_event(rt: Runtime, array: int) -> Blocking[None]:
    rt.memory.check(array, 2 * _EVENT_WORDS)
    if event := (yield from rt.events.next()):
        rt.events.store16(array, event)


@keyword("GETEVENT32")
def _get_event32(rt: Runtime, array: int) -> Blocking[None]:
    rt.memory.check(array, 4 * EVENT_LONGS)
    if event := (yield from rt.events.next()):
        rt.events.store32(array, event)


@keyword("GETEVENTA32")
def _request_event(rt: Runtime, status: int, array: int) -> None:
    rt.events.listen(status, array, keys_only=False)


@keyword("KEYA")
def _request_key(rt: Runtime, status: int, array: int) -> int:
    rt.events.listen(status, array, keys_only=True)
    return 0


@keyword("GETEVENTC", "KEYC")
def _cancel_request(rt: Runtime, status: int) -> int:
    rt.events.cancel(status)
    return 0


@keyword("TESTEVENT")
def _test_event(rt: Runtime) -> int:
    return -rt.events.is_ready()


@keyword("GETCMD$")
def _get_command(rt: Runtime) -> str:
    command, rt.events.command = rt.events.command, ""
    return command


@keyword("IOWAIT")
def _iowait(rt: Runtime) -> Blocking[int]:
    yield from rt.events.wait_any()
    return 0


@keyword("IOWAITSTAT")
def _iowait_for(rt: Runtime, status: int) -> Blocking[None]:
    yield from rt.events.wait_for(status)


@keyword("IOYIELD")
def _ioyield(rt: Runtime) -> None:
    rt.events.update()


@keyword("IOSIGNAL")
def _iosignal(rt: Runtime) -> None:
    rt.events.signals += 1
