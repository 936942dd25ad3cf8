"""Our translation of Symbian's own translator tests, which use nearly every keyword.

Their reference modules come from the later Unicode translator, so strings are twice as wide and
every offset differs. Everything else must agree: each instruction, constant and stack depth.
"""

from collections.abc import Iterator
from pathlib import Path

from psion_splitter.epoc import uids
from psion_splitter.epoc.binary import Reader
from psion_splitter.epoc.module.opo import Procedure
from psion_splitter.epoc.module.qcode import TYPES, Instruction, decode_all
from psion_splitter.maintenance.outside.frame import Check, Checkouts, CheckResult
from psion_splitter.maintenance.outside.modules import compare_each
from psion_splitter.oplc import Source, read_source, translate
from psion_splitter.oplc.source import find_file
from psion_splitter.support.errors import SplitterError
from psion_splitter.support.files import read_bytes

_PROGRAMS = ("bugs", "const", "extends", "func", "idents", "keys", "opler1", "struct")
_OFFSETS = ("variable", "slot", "callee", "target", "handler")
# The Unicode translator dropped dCHECKBOX, which moved the instructions after it.
_DROPPED = b"\xff\x33"
_GAINED_A_QUALIFIER = ("DCHOICE", "DXINPUT", "DEDITMULTI")


def _wide(text: str) -> bytes:
    return len(text).to_bytes(2, "little") + text.encode("utf-16-le")


def _pattern(instruction: Instruction, code: bytes) -> list[int | None]:
    """The bytes that the Unicode translator gives for an instruction; None stands for any."""
    start, op, operand, end = instruction
    opcode = op.code if op.code < _DROPPED else bytes([op.code[0], op.code[1] - 1])
    rest = code[start + len(opcode) : end] + b"\0" * (op.name in _GAINED_A_QUALIFIER)
    if op.operand in _OFFSETS:
        return [*opcode, None, None]
    if op.operand == "targets":
        return [*opcode, *rest[:2], *[None] * (len(rest) - 2)]
    if op.operand == "string":
        rest = _wide(operand)
    elif op.operand == "fields":
        fields = (bytes([TYPES.index(type_)]) + _wide(name) for type_, name in operand[1])
        rest = rest[:1] + b"".join(fields) + rest[-1:]
    return [*opcode, *rest]


def _difference(ours: Procedure, file: Reader) -> str:
    """Read the next procedure, or as much of it as there is."""
    size, _, code_size, max_stack = file.unpack("4H")
    if max_stack != ours.max_stack:
        return f"their stack depth is {max_stack}, and ours {ours.max_stack}"
    file.take(min(size - 6, file.remaining))
    patterns = [(each, _pattern(each, ours.code)) for each in decode_all(ours.code)]
    for instruction, pattern in patterns:
        found = file.take(min(len(pattern), file.remaining))
        if any(want not in (None, byte) for want, byte in zip(pattern, found, strict=False)):
            return f"they have {found.hex(' ')} for {instruction.op.name} at {instruction.offset}"
    expected = sum(len(pattern) for _, pattern in patterns)
    return f"their code is {code_size} bytes, not {expected}" if code_size != expected else ""


def _compare(folder: Path, name: str) -> CheckResult:
    source, reference = (find_file(name + suffix, [folder]) for suffix in (".tpl", ".ref"))
    if not source or not reference:
        raise SplitterError(f"its files are not in {folder}")
    # Headers are kept as plain text, under another extension than the sources give them.
    text = read_source(source).text.replace('.oph"', '.tph"')
    ours = translate([Source(str(source), text)], source_name=name, include_dirs=[folder])
    file = Reader(read_bytes(reference), str(reference), uids.HEADER_SIZE)
    # Some of the files are cut short in the checkout.
    is_whole = file.u32("root offset") < len(file.data)
    file.take(2 * file.u16("source name"))
    for procedure in ours.module.procedures:
        if (is_whole or file.remaining) and (difference := _difference(procedure, file)):
            return CheckResult(name, passed=False, detail=f"in {procedure.name}: {difference}")
    return CheckResult(name, passed=True, detail="" if is_whole else "as far as their file goes")


def _run(checkouts: Checkouts) -> Iterator[CheckResult]:
    return compare_each(_compare, checkouts["opl-dev"] / "oplt" / "ttran", _PROGRAMS)


CHECK = Check(
    name="keywords",
    summary="our translator gives the instructions that Symbian's gives for its own tests",
    projects=("opl-dev",),
    run=_run,
)
