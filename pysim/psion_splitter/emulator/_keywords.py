"""Where the Python behind keywords, OPX procedures and ROM modules is registered."""

import importlib
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias, TypeVar

from psion_splitter.emulator._opx_names import opx_procedure_name
from psion_splitter.epoc.module.opo import Opx
from psion_splitter.epoc.module.qcode import type_of

Value: TypeAlias = int | float | str

_Result = TypeVar("_Result")
Blocking: TypeAlias = Generator[Any, Any, _Result]
"""What a handler returns if it waits or calls OPL, which it does with `yield from`."""

Handler: TypeAlias = Callable[..., Any]
_Handler = TypeVar("_Handler", bound=Handler)

# Imported in turn until a keyword is found, because importing them all takes longer than most
# headless runs.
_KEYWORD_MODULES = (
    *("_library.printing", "_library.strings", "_library.process", "_library.maths"),
    *("_library.waiting", "_library.dates", "_library.addresses", "_library.files"),
    *("_library.io_keywords", "_library.evaluate", "_ui"),
)
_KEYWORDS: dict[str, Handler] = {}
ER5_KEYWORDS: set[str] = set()


def keyword(*names: str, er5: bool = False) -> Callable[[_Handler], _Handler]:
    """Register a handler under its names in the QCode table; `er5` if the Series 5 lacks it.

    It is called with the runtime, the instruction's operands, then its arguments in source
    order. A variable passed by reference arrives as its address.
    """

    def register(handler: _Handler) -> _Handler:
        _KEYWORDS.update(dict.fromkeys(names, handler))
        if er5:
            ER5_KEYWORDS.update(names)
        return handler

    return register


def _load(module: str) -> None:
    importlib.import_module(f"psion_splitter.emulator.{module}")


def find_keyword(name: str) -> Handler | None:
    for module in _KEYWORD_MODULES:
        if name in _KEYWORDS:
            break
        _load(module)
    return _KEYWORDS.get(name)


@dataclass(frozen=True)
class NativeProcedure:
    """A procedure written in Python. See NativeModule.procedure."""

    parameters: str
    run: Handler
    declares: Mapping[str, int]
    er5: bool


@dataclass
class NativeModule:
    """A ROM module written in Python, which LOADM finds at `path`."""

    path: str
    procedures: dict[str, NativeProcedure] = field(default_factory=dict)

    def __post_init__(self) -> None:
        _ROM_MODULES[self.path.upper()] = self

    def procedure(
        self,
        name: str,
        parameters: str = "",
        declares: Mapping[str, int] | None = None,
        er5: bool = False,
    ) -> Callable[[_Handler], _Handler]:
        """Register a handler, which is called with the runtime and the arguments.

        `parameters` has a character for each: % & $, or . for a float. `declares` gives the
        procedure's GLOBALs: a name ending in "()" maps to its length, a string to its capacity
        and any other to 0.
        """

        def register(handler: _Handler) -> _Handler:
            self.procedures[name.upper()] = NativeProcedure(
                parameters, handler, declares or {}, er5
            )
            return handler

        return register


_ROM_MODULES: dict[str, NativeModule] = {}


def find_rom_module(path: str) -> NativeModule | None:
    if path.upper().startswith("Z:"):
        _load("_ui")
    return _ROM_MODULES.get(path.upper())


@dataclass(frozen=True)
class OpxProcedure:
    """`parameters` and `result` are type letters; a BYREF parameter is an address, so a long."""

    parameters: str
    result: str
    run: Handler
    er5: bool

    def call(self, *arguments: Any) -> Any:
        """Every OPX procedure gives a result, even one that has none to give."""
        result = self.run(*arguments)
        return result if result is not None else 0.0 if self.result == "f" else 0


@dataclass
class RomOpx:
    """An OPX in the ROM, with those of its procedures that the emulator has."""

    name: str
    uid: int
    procedures: dict[int, OpxProcedure] = field(default_factory=dict)

    def __post_init__(self) -> None:
        _ROM_OPXS[self.name.upper()] = self

    def procedure(
        self, ordinal: int, name: str, parameters: str = "", er5: bool = False
    ) -> Callable[[_Handler], _Handler]:
        """Register a handler, which is called with the runtime and the arguments."""

        def register(handler: _Handler) -> _Handler:
            self.procedures[ordinal] = OpxProcedure(parameters, type_of(name), handler, er5)
            return handler

        return register


_ROM_OPXS: dict[str, RomOpx] = {}


# Modules that list these load, as on the device, and stop only if they call them.
RomOpx("BMP", 0x10000258)
RomOpx("DBASE", 0x1000025B)
RomOpx("PRINTER", 0x1000025D)


def find_rom_opx(name: str) -> RomOpx | None:
    _load("_library.system_opx")
    _load("_library.date_opx")
    return _ROM_OPXS.get(name.upper())


def find_opx(opxs: Sequence[Opx], index: int, ordinal: int) -> OpxProcedure | str:
    """What a module's call means, or else a name for what the emulator lacks."""
    name = opxs[index].name if index < len(opxs) else "an unlisted"
    opx = find_rom_opx(name)
    found = opx and opx.procedures.get(ordinal)
    return found or f"{opx_procedure_name(name, ordinal)} of {name} OPX"
