"""Works out which OPL error a Python exception stands for, and where it happened."""

from collections.abc import Mapping
from pathlib import PureWindowsPath
from types import TracebackType

from psion_splitter.emulator._machine.errors import Code, OplError, Place
from psion_splitter.emulator._vm.compiler import FILE_NAME
from psion_splitter.emulator._vm.compiler.expressions import RANGES
from psion_splitter.emulator._vm.modules import LoadedProcedure
from psion_splitter.epoc.module.opo import DebugInfo


def module_name(callee: LoadedProcedure) -> str:
    return PureWindowsPath(callee.module).stem.upper()


def place_of(
    callee: LoadedProcedure, offset: int | None, debug: Mapping[str, DebugInfo | None]
) -> Place:
    info = debug.get(callee.module.upper())
    source = info.locate(callee.name, offset) if info and offset is not None else None
    return Place(module_name(callee), callee.name, offset, *(source or ()))


def generated_part(traceback: TracebackType | None) -> TracebackType | None:
    """The part of a traceback that starts in generated code."""
    while traceback and traceback.tb_frame.f_code.co_filename != FILE_NAME:
        traceback = traceback.tb_next
    return traceback


def as_opl_error(error: OplError | IndexError) -> OplError:
    """Generated code leaves a bad subscript to Python. Any other IndexError is our own bug."""
    if isinstance(error, OplError):
        return error
    traceback = generated_part(error.__traceback__)
    if traceback is None or traceback.tb_next:
        raise error
    least, most = RANGES["i"]
    subscripts = (value for name, value in traceback.tb_frame.f_locals.items() if name[0] == "x")
    overflowed = any(not least <= subscript <= most for subscript in subscripts)
    return OplError(Code.OVERFLOW if overflowed else Code.SUBSCRIPT)
