"""OPXs that the emulator's user writes in Python."""

import sys
from collections.abc import Callable, Mapping
from functools import partial
from math import isfinite
from pathlib import Path
from traceback import extract_tb
from types import ModuleType
from typing import Any

from psion_splitter.emulator._machine.errors import Fault, OplError, ProgramError
from psion_splitter.emulator._vm.library import Library, OpxProcedure, Value, native_opx
from psion_splitter.emulator._vm.memory import Reference
from psion_splitter.emulator._vm.runtime import Runtime
from psion_splitter.emulator._vm.values import convert
from psion_splitter.support.errors import SplitterError
from psion_splitter.support.text import read_text

Functions = Mapping[str, Callable[..., Any]]


class _Variable:
    """A BYREF argument."""

    def __init__(self, reference: Reference) -> None:
        self._reference = reference

    @property
    def value(self) -> Any:
        return self._reference.value

    @value.setter
    def value(self, value: Value) -> None:
        self._reference.value = _checked(value, self._reference.cells[0].type)


def with_opx(library: Library, header: str, functions: Functions) -> Library:
    """The library with one more OPX, which takes the place of any of the same name."""
    opx = native_opx(header, {name.removesuffix(":"): run for name, run in functions.items()})
    procedures = {
        ordinal: called._replace(run=called.run and partial(_call, called))
        for ordinal, called in opx.procedures.items()
    }
    opx = opx._replace(procedures=procedures)
    return library._replace(find_opx=lambda n: opx if n == opx.name else library.find_opx(n))


def read_opx(path: Path) -> tuple[str, Functions]:
    """Run a Python file, and give its HEADER and PROCEDURES."""
    source, module = read_text(path), ModuleType(f"_opx_{path.stem}")
    # Dataclasses and the like look their module up by its name.
    module.__file__, sys.modules[module.__name__], names = str(path), module, vars(module)
    try:
        exec(compile(source, path, "exec"), names)
    except Exception as error:
        raise SplitterError(f"{path}: {type(error).__name__}: {error}{_place(error)}") from None
    header, functions = names.get("HEADER"), names.get("PROCEDURES")
    if not (isinstance(header, str) and isinstance(functions, Mapping)):
        raise SplitterError(f"{path}: an OPX needs HEADER, a string, and PROCEDURES, a dictionary")
    return header, functions


def _call(called: OpxProcedure, rt: Runtime, *values: Any) -> Value | None:
    assert called.run
    arguments = [
        _Variable(rt.memory.variable(value)) if place in called.by_reference else value
        for place, value in enumerate(values)
    ]
    try:
        result = called.run(*arguments)
        return None if result is None else _checked(result, called.result)
    except OplError:
        raise
    except Exception as error:
        if isinstance(error, ProgramError) and error.number is not None:
            raise OplError(error.number, error.reason) from None
        raise Fault(f"the Python of {called.name}: raised {error!r}{_place(error)}") from None


def _place(error: Exception) -> str:
    """The first line of the user's own on the way to the error."""
    lines = (line for line in extract_tb(error.__traceback__) if line.filename != __file__)
    return next((f", at {Path(line.filename).name}:{line.lineno}" for line in lines), "")


def _checked(value: object, type_: str) -> Value:
    if not isinstance(value, int | float | str) or (
        isinstance(value, float) and not isfinite(value)
    ):
        raise TypeError(f"OPL has no value like {value!r}")
    return convert(value, type_)
