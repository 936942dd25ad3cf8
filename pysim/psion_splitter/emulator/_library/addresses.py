"""PEEK, POKE and the heap."""

from psion_splitter.emulator._errors import Code, Fault, OplError
from psion_splitter.emulator._keywords import keyword
from psion_splitter.emulator._memory import HEAP_BYTES, pack_float, unpack_float
from psion_splitter.emulator._runtime import Runtime


@keyword("PEEKB")
def _peek_byte(rt: Runtime, address: int) -> int:
    return rt.memory.read(address, 1)[0]


@keyword("PEEKW")
def _peek_word(rt: Runtime, address: int) -> int:
    return rt.memory.read_words(address, 1)[0]


@keyword("PEEKL")
def _peek_long(rt: Runtime, address: int) -> int:
    return rt.memory.read_longs(address, 1)[0]


@keyword("PEEKF")
def _peek_float(rt: Runtime, address: int) -> float:
    return unpack_float(rt.memory.read(address, 8))


@keyword("PEEK$")
def _peek_string(rt: Runtime, address: int) -> str:
    return rt.memory.read_string(address)


@keyword("POKEB")
def _poke_byte(rt: Runtime, address: int, value: int) -> None:
    if not 0 <= value <= 0xFF:
        raise OplError(Code.INVALID_ARGUMENTS, f"{value} is not a byte")
    rt.memory.write(address, bytes([value]))


@keyword("POKEW")
def _poke_word(rt: Runtime, address: int, value: int) -> None:
    rt.memory.write_words(address, [value])


@keyword("POKEL")
def _poke_long(rt: Runtime, address: int, value: int) -> None:
    rt.memory.write_longs(address, [value])


@keyword("POKEF")
def _poke_float(rt: Runtime, address: int, value: float) -> None:
    rt.memory.write(address, pack_float(value))


@keyword("POKE$")
def _poke_string(rt: Runtime, address: int, text: str) -> None:
    rt.memory.write_string(address, text)


def _junk(size: int) -> bytes:
    """What new memory holds. A Psion does not clear it, so nor do we."""
    if size < 0:
        raise Fault(f"a cell of {size} bytes is asked for")
    return b"\xa5" * min(size, HEAP_BYTES + 1)


@keyword("ALLOC")
def _allocate(rt: Runtime, size: int) -> int:
    return rt.memory.allocate(_junk(size))


@keyword("LENALLOC")
def _cell_size(rt: Runtime, address: int) -> int:
    rt.memory.check(address, 1)
    return rt.memory.cell_size(address)


@keyword("FREEALLOC")
def _free(rt: Runtime, address: int) -> None:
    if address:
        rt.memory.check(address, 1)
        rt.memory.free(address)


def _move(rt: Runtime, address: int, data: bytes) -> int:
    moved = rt.memory.allocate(data)
    if moved:
        rt.memory.free(address)
    return moved


@keyword("REALLOC")
def _reallocate(rt: Runtime, address: int, size: int) -> int:
    data = rt.memory.read(address, _cell_size(rt, address))
    if 0 <= size <= len(data):
        return address
    return _move(rt, address, data + _junk(size)[len(data) :])


@keyword("ADJUSTALLOC")
def _adjust(rt: Runtime, address: int, offset: int, change: int) -> int:
    data = rt.memory.read(address, _cell_size(rt, address))
    if not 0 <= offset <= len(data) + min(change, 0):
        raise Fault("ADJUSTALLOC reaches outside its cell")
    gap, rest = _junk(max(change, 0)), data[offset - min(change, 0) :]
    return _move(rt, address, data[:offset] + gap + rest)
