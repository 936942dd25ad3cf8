"""Our translation of programs that a real Psion translated too, compared byte for byte."""

from collections.abc import Callable, Iterable, Iterator
from itertools import zip_longest
from pathlib import Path

from psion_splitter.epoc.module.disassembler import disassemble
from psion_splitter.epoc.module.opo import Module, read_module
from psion_splitter.epoc.module.qcode import decode_all
from psion_splitter.maintenance.outside.frame import Check, Checkouts, CheckResult
from psion_splitter.oplc import read_source, translate
from psion_splitter.support.errors import SplitterError
from psion_splitter.support.files import read_bytes

# The other modules in that folder come from OpoLua's own compiler or from a Series 3.
_REAL_MODULES = """
    alert arrays beep bench callbystr db dialog-tests digitfont dow errors eval globint gmode
    graphics gxprint if ifgoto ioread modulus mpopup not opx osversion pause10 poly printtest
    screeninfo sieve style tfont tool vector
"""
# Exporting a source as text turned the editor's non-breaking spaces into ordinary ones.
_NON_BREAKING_SPACE = "\x10"


def first_difference(other: Module, ours: Module) -> str:
    listings = (disassemble(module, module.source_name).split("\n") for module in (other, ours))
    for theirs, mine in zip_longest(*listings):
        if theirs != mine:
            return f"they have {theirs!r} where we have {mine!r}"
    return "the listings agree, but the files are laid out differently"


def _compare(folder: Path, name: str) -> CheckResult:
    real = read_bytes(folder / f"{name}.opo")
    module = read_module(real, f"{name}.opo")
    source = read_source(folder / f"{name}.txt")
    restored = [
        instruction.operand
        for procedure in module.procedures
        for instruction in decode_all(procedure.code)
        if instruction.op.operand == "string" and _NON_BREAKING_SPACE in instruction.operand
    ]
    for string in restored:
        exported = string.replace(_NON_BREAKING_SPACE, " ")
        source = source._replace(text=source.text.replace(f'"{exported}"', f'"{string}"'))
    ours = translate([source], source_name=module.source_name, include_dirs=[folder])
    if ours.data != real:
        return CheckResult(name, passed=False, detail=first_difference(module, ours.module))
    return CheckResult(
        name, passed=True, detail="with its 0x10 spaces put back" if restored else ""
    )


def compare_each(
    compare: Callable[[Path, str], CheckResult], folder: Path, names: Iterable[str]
) -> Iterator[CheckResult]:
    """A program that cannot be read or translated fails, and the rest are still tried."""
    for name in names:
        try:
            yield compare(folder, name)
        except SplitterError as error:
            yield CheckResult(name, passed=False, detail=str(error))


def _run(checkouts: Checkouts) -> Iterator[CheckResult]:
    return compare_each(_compare, checkouts["opolua"] / "examples" / "Tests", _REAL_MODULES.split())


CHECK = Check(
    name="modules",
    summary="our translator gives the bytes that a real Psion's gave",
    projects=("opolua",),
    run=_run,
)
