"""The forms in which the runtime is given Python for keywords, OPXs and ROM modules."""

import re
from collections.abc import Callable, Generator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar

from psion_splitter.emulator._machine.devices import Device
from psion_splitter.epoc.module.frame import Storage
from psion_splitter.epoc.module.opo import Opx
from psion_splitter.epoc.module.qcode import type_of
from psion_splitter.support.errors import SplitterError

Value: TypeAlias = int | float | str

_Result = TypeVar("_Result")
Blocking: TypeAlias = Generator[Any, Any, _Result]
"""What a handler returns if it waits or calls OPL, which it does with `yield from`."""

Handler: TypeAlias = Callable[..., Any]

_COMMENT = re.compile(r"\bREM\b.*", re.I)
_CONSTANT = re.compile(r"^\s*CONST\s+(\S+?)\s*=\s*(\S+)", re.I | re.M)
_DECLARATION = re.compile(r"^\s*DECLARE\s+OPX\s+(\w+)\s*,\s*(\S+?)\s*,\s*(\S+)", re.I | re.M)
_PROTOTYPE = re.compile(r"^\s*(\w+[%&$]?):(?:\((.*)\))?\s*:\s*(\d+)\s*$", re.M)


class NativeProcedure(NamedTuple):
    """A procedure of a ROM module. `run` is called with the program and the arguments.

    `parameters` has a character for each: % & $, or . for a float. `declares` gives its GLOBALs,
    where an array's name ends in "()".
    """

    parameters: str
    run: Handler
    declares: Mapping[str, Storage] = {}


RomModule: TypeAlias = Callable[[Device], Mapping[str, NativeProcedure]]


class Idle:
    """Marks the handler of an OPX procedure whose job cannot mean anything here.

    `instead` may keep up appearances, by checking the arguments or giving a result.
    """

    def __init__(self, instead: Handler = lambda rt, *arguments: None) -> None:
        self._instead = instead

    def __call__(self, *arguments: Any) -> Any:
        return self._instead(*arguments)


idle = Idle()


class OpxProcedure(NamedTuple):
    """`parameters` are type letters; a BYREF parameter is an address, so a long, and
    `by_reference` has its place.

    `run` is called with the program and the arguments, and may give None for zero or no text.
    """

    name: str
    parameters: str
    run: Handler | None
    by_reference: tuple[int, ...]

    @property
    def idle(self) -> bool:
        return isinstance(self.run, Idle)

    @property
    def result(self) -> str:
        return type_of(self.name)


class NativeOpx(NamedTuple):
    """An OPX written in Python, with its procedures by ordinal."""

    name: str
    uid: int
    version: int
    procedures: Mapping[int, OpxProcedure]


class Library(NamedTuple):
    """Each finder takes a name in upper case. `er5_only` names all that a Series 5 lacks."""

    find_keyword: Callable[[str], Handler | None]
    find_opx: Callable[[str], NativeOpx | None]
    find_rom_module: Callable[[str], RomModule | None]
    er5_only: frozenset[str]

    def find_call(self, opxs: Sequence[Opx], index: int, ordinal: int) -> OpxProcedure | str:
        """What a module's call of an OPX means, or else a name for what the emulator lacks."""
        name = opxs[index].name if index < len(opxs) else "an unlisted"
        opx = self.find_opx(name.upper())
        found = opx.procedures.get(ordinal) if opx else None
        if found and found.run:
            return found
        return f"{f'{found.name}:' if found else f'Procedure {ordinal}'} of {name} OPX"


def native_opx(header: str, handlers: Mapping[str, Handler]) -> NativeOpx:
    """Join the text of an OPX's header to handlers that are named as it names its procedures."""
    header = _COMMENT.sub("", header)
    declaration = _DECLARATION.search(header)
    if declaration is None:
        raise SplitterError("the header has no DECLARE OPX line")
    constants = {name.upper(): value for name, value in _CONSTANT.findall(header)}
    uid, version = (_number(constants.get(n.upper()) or n) for n in declaration.groups()[1:])
    unused = {name.upper(): handler for name, handler in handlers.items()}
    procedures = {
        int(ordinal): _procedure(name, listed, unused.pop(name.upper(), None))
        for name, listed, ordinal in _PROTOTYPE.findall(header)
    }
    if unused:
        raise SplitterError(f"the header of {declaration[1]} does not declare {', '.join(unused)}")
    return NativeOpx(declaration[1].upper(), uid, version, procedures)


def _number(text: str) -> int:
    try:
        return int(text[1:], 16) if text[0] in "$&" else int(text)
    except ValueError:
        raise SplitterError(f"{text} in DECLARE OPX is not a number or a CONST") from None


def _procedure(name: str, parameters: str, run: Handler | None) -> OpxProcedure:
    listed = [words for parameter in parameters.split(",") if (words := parameter.split())]
    types = "".join("l" if words[1:] else type_of(words[0]) for words in listed)
    return OpxProcedure(name, types, run, tuple(n for n, words in enumerate(listed) if words[1:]))
