"""IOOPEN and its family: files and timers. These return their errors rather than raise them."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from enum import IntEnum, IntFlag
from itertools import count

from psion_splitter.emulator._clock import SECOND
from psion_splitter.emulator._drives import DRIVE_BYTES
from psion_splitter.emulator._errors import Code, Fault, OplError, Unsupported
from psion_splitter.emulator._events import Request
from psion_splitter.emulator._keywords import Blocking, keyword
from psion_splitter.emulator._library.dates import SECONDS_START
from psion_splitter.emulator._paths import upper
from psion_splitter.emulator._runtime import Runtime

_MAX_CHANNELS = 32
_FIRST_HANDLE = 1
_OPEN, _CREATE, _REPLACE, _APPEND, _UNIQUE = range(5)
_TEXT, _LAST_FORMAT = 0x20, 0x20
_FROM_START, _FROM_END, _FROM_HERE, _REWIND = 1, 2, 3, 6
_MAX_LINE = 256


class _Function(IntEnum):
    READ = RELATIVE = 1
    WRITE = ABSOLUTE = 2
    CLOSE = 3
    CANCEL = 4
    FLUSH = 9
    SEEK = 10
    SET_END = 11


class _Access(IntFlag):
    UPDATE = 0x100
    RANDOM = 0x200
    SHARE = 0x400


class _File:
    """Every write goes straight to the drive, so that a power cut keeps what was written."""

    def __init__(self, rt: Runtime, path: str, mode: int) -> None:
        action = mode & 0xF
        if mode & 0xF0 > _LAST_FORMAT or action > _UNIQUE:
            raise OplError(Code.INVALID_IO if action > _UNIQUE else Code.INVALID_ARGUMENTS)
        self._rt, self.path, self._mode = rt, path, mode
        self._is_text = mode & 0xF0 == _TEXT
        # Making a file always opens it for writing.
        self._writable = bool(mode & _Access.UPDATE) or action not in (_OPEN, _APPEND)
        if self._writable and mode & _Access.SHARE:
            raise OplError(Code.INVALID_ARGUMENTS)
        if action == _CREATE and rt.drives.exists(path):
            raise OplError(Code.EXISTS)
        if action in (_OPEN, _APPEND):
            self._data = bytearray(rt.drives.read(path))
            if self._writable:
                rt.drives.check_writable(path)
        else:
            rt.drives.check_closed(path)
            rt.drives.write(path, b"")
            self._data = bytearray()
        rt.drives.hold(path, shared=bool(mode & _Access.SHARE))
        self._position = len(self._data) if action == _APPEND else 0

    def close(self) -> None:
        self._rt.drives.release(self.path)

    def read(self, address: int, size: int) -> int:
        self._rt.memory.check(address, size)
        self._rt.drives.check_present(self.path)
        if self._position >= len(self._data) and (size or self._is_text):
            raise OplError(Code.END_OF_FILE)
        end = following = min(self._position + size, len(self._data))
        if self._is_text:
            end = self._data.find(b"\n", self._position)
            end, following = (len(self._data),) * 2 if end < 0 else (end, end + 1)
        data, self._position = bytes(self._data[self._position : end]), following
        data = data.removesuffix(b"\r") if self._is_text else data
        self._rt.memory.write(address, data[:size])
        if len(data) > size or (self._is_text and len(data) > _MAX_LINE):
            raise OplError(Code.RECORD_TOO_LARGE)
        return len(data)

    def write(self, address: int, size: int) -> None:
        data = self._rt.memory.read(address, size) + b"\r\n" * self._is_text
        end = self._position + len(data)
        self._patch(data, max(end, len(self._data)))
        self._data[self._position : end] = data
        self._position = end

    def seek(self, origin: int, address: int) -> None:
        origins = {_FROM_START: 0, _FROM_END: len(self._data), _FROM_HERE: self._position}
        if not self._mode & _Access.RANDOM or origin not in (
            [_REWIND] if self._is_text else origins
        ):
            raise OplError(Code.INVALID_ARGUMENTS)
        if self._is_text:
            self._position = 0
            return
        position = origins[origin] + self._rt.memory.read_longs(address, 1)[0]
        if position < 0 and origin == _FROM_START:
            raise OplError(Code.INVALID_ARGUMENTS)
        self._position = max(0, min(position, len(self._data)))
        self._rt.memory.write_longs(address, [self._position])

    def resize(self, size: int) -> None:
        if not 0 <= size <= DRIVE_BYTES:
            raise OplError(Code.INVALID_ARGUMENTS if size < 0 else Code.DISK_FULL)
        self._patch(b"", size)
        self._data = self._data[:size].ljust(size, b"\0")
        self._position = size if self._is_text else min(self._position, size)

    def _patch(self, data: bytes, size: int) -> None:
        if not self._writable:
            raise OplError(Code.ACCESS_DENIED)
        self._rt.drives.patch(self.path, self._position, data, size)

    def perform(self, function: int, first: int, second: int) -> None:
        memory = self._rt.memory
        if function == _Function.READ:
            memory.write_words(second, [self.read(first, memory.read_words(second, 1)[0])])
        elif function == _Function.WRITE:
            self.write(first, memory.read_words(second, 1)[0])
        elif function == _Function.SEEK:
            self.seek(memory.read_words(first, 1)[0], second)
        elif function == _Function.SET_END:
            self.resize(memory.read_longs(first, 1)[0])
        elif function not in (_Function.CANCEL, _Function.FLUSH):
            raise OplError(Code.INVALID_ARGUMENTS)


class _Timer:
    def __init__(self, rt: Runtime) -> None:
        self._rt = rt
        self.request: Request | None = None

    def due(self, function: int, address: int) -> int:
        """When a new request will end."""
        clock, value = self._rt.clock, self._rt.memory.read_longs(address, 1)[0]
        if self.request and self._rt.events.is_pending(self.request):
            raise Fault("a timer is started while it is running, so a Psion would panic")
        if function == _Function.ABSOLUTE:
            left = SECONDS_START + timedelta(seconds=value % 2**32) - clock.date
            return clock.now + left // timedelta(microseconds=1)
        if not 0 <= value * SECOND // 10 < 2**31:
            raise Fault(f"a timer cannot run for {value} tenths of a second")
        return clock.now + value * SECOND // 10

    def close(self) -> None:
        """Cancelling ends the request, which must still be waited for."""
        if self.request and self._rt.events.is_pending(self.request):
            self.request.due, self.request.result = self._rt.clock.now, Code.CANCELLED

    def perform(self, function: int, first: int, second: int) -> None:
        if function != _Function.CANCEL:
            raise OplError(Code.INVALID_ARGUMENTS)
        self.close()


class _Channels(dict[int, _File | _Timer]):
    def __missing__(self, handle: int) -> _File | _Timer:
        if handle in (-1, -2):
            raise Unsupported(f"I/O on the {'printer' if handle == -1 else 'console'} channel")
        raise OplError(Code.INVALID_ARGUMENTS)


def _outcome(rt: Runtime, action: Callable[[], int | None]) -> int:
    """Do a synchronous operation, during which other requests can end as well."""
    try:
        result = action() or 0
    except OplError as error:
        result = error.number
    rt.events.update()
    return result


def _file(rt: Runtime, handle: int) -> _File:
    channel = rt.state(_Channels)[handle]
    if not isinstance(channel, _File):
        raise OplError(Code.INVALID_ARGUMENTS)
    return channel


def _perform(rt: Runtime, handle: int, function: int, first: int = 0, second: int = 0) -> None:
    channels = rt.state(_Channels)
    if function == _Function.CLOSE:
        channels[handle].close()
        del channels[handle]
    else:
        channels[handle].perform(function, first, second)


def _timer_to_start(rt: Runtime, handle: int, function: int) -> _Timer | None:
    channel = rt.state(_Channels).get(handle)
    starts = function in (_Function.RELATIVE, _Function.ABSOLUTE)
    return channel if starts and isinstance(channel, _Timer) else None


def _open(rt: Runtime, address: int, name: str, mode: int) -> _File | _Timer:
    channels = rt.state(_Channels)
    if len(channels) == _MAX_CHANNELS:
        raise OplError(Code.NO_MEMORY)
    device = upper(name[:4])
    if device == "TTY:":
        raise Unsupported("The serial port")
    channel: _File | _Timer = _Timer(rt)
    if device != "TIM:":
        path = rt.full_path(name[4:] if device == "FIL:" else name)
        if mode & 0xF == _UNIQUE:
            folder = path.rpartition("\\")[0]
            path = next(
                p for n in count() if not rt.drives.exists(p := f"{folder}\\TMP{n:05X}.$$$")
            )
        channel = _File(rt, path, mode)
    handle = next(number for number in count(_FIRST_HANDLE) if number not in channels)
    channels[handle] = channel
    rt.memory.write_words(address, [handle])
    return channel


@keyword("IOOPEN", "IOOPEN_UNIQUE")
def _ioopen(rt: Runtime, address: int, name: str | int, mode: int) -> int:
    """The name may be the address of a string, which then gets the name of a unique file."""
    try:
        text = name if isinstance(name, str) else rt.memory.read_string(name)
        channel = _open(rt, address, text, mode)
    except OplError as error:
        return error.number
    if isinstance(name, int) and isinstance(channel, _File) and mode & 0xF == _UNIQUE:
        rt.memory.write_string(name, channel.path)
    return 0


def _check_transfer(rt: Runtime, handle: int, address: int, size: int) -> None:
    if not handle:
        raise OplError(Code.INVALID_ARGUMENTS, "the handle is 0")
    rt.memory.check(address, size)


@keyword("IOREAD")
def _ioread(rt: Runtime, handle: int, address: int, size: int) -> int:
    _check_transfer(rt, handle, address, size)
    return _outcome(rt, lambda: _file(rt, handle).read(address, size))


@keyword("IOWRITE")
def _iowrite(rt: Runtime, handle: int, address: int, size: int) -> int:
    _check_transfer(rt, handle, address, size)
    return _outcome(rt, lambda: _file(rt, handle).write(address, size))


@keyword("IOSEEK")
def _ioseek(rt: Runtime, handle: int, origin: int, address: int) -> int:
    return _outcome(rt, lambda: _file(rt, handle).seek(origin, address))


@keyword("IOCLOSE")
def _ioclose(rt: Runtime, handle: int) -> int:
    return handle and _outcome(rt, lambda: _perform(rt, handle, _Function.CLOSE))


@keyword("IOCANCEL")
def _iocancel(rt: Runtime, handle: int) -> int:
    return _outcome(rt, lambda: _perform(rt, handle, _Function.CANCEL))


@keyword("IOW")
def _iow(rt: Runtime, handle: int, function: int, first: int, second: int) -> Blocking[int]:
    if timer := _timer_to_start(rt, handle, function):
        yield from rt.events.sleep(timer.due(function, first) - rt.clock.now)
        return _outcome(rt, lambda: 0)
    return _outcome(rt, lambda: _perform(rt, handle, function, first, second))


@keyword("IOA")
def _ioa(rt: Runtime, handle: int, function: int, status: int, first: int, second: int) -> int:
    with suppress(OplError):
        if timer := _timer_to_start(rt, handle, function):
            timer.request = rt.events.start(status, timer.due(function, first))
        elif rt.state(_Channels)[handle]:
            result = _outcome(rt, lambda: _perform(rt, handle, function, first, second))
            rt.events.start(status, rt.clock.now, result)
        return 0
    return Code.INVALID_ARGUMENTS.value


@keyword("IOC")
def _ioc(rt: Runtime, form: int, handle: int, function: int, status: int, *addresses: int) -> int:
    """IOA that always completes, so that it must always be waited for."""
    first, second = (*addresses, 0, 0)[:2]
    if error := _ioa(rt, handle, function, status, first, second):
        rt.events.start(status, rt.clock.now, error)
    return 0
