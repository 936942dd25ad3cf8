"""The faulty programs that Symbian tested its translator with: we must refuse each too."""

import re
from collections.abc import Iterator

from psion_splitter.maintenance.outside.frame import Check, Checkouts, CheckResult
from psion_splitter.oplc import Source, translate
from psion_splitter.support.errors import SourceError
from psion_splitter.support.text import read_text

# Each table of cases is a C array. A case is an error's name and a program in a C string,
# in which ^ marks the place of the error.
_TABLE = re.compile(r"TErrorText (\w+)\[\]\s*=(.*?)\};", re.DOTALL)
_CASE = re.compile(r'^\s*\{ *(EErr\w+), *_S\("(.*)"\) *\}', re.MULTILINE)
_ESCAPES = {"\\x2029": "\n", '\\"': '"'}


def _try(program: str) -> tuple[bool, str]:
    for escape, character in _ESCAPES.items():
        program = program.replace(escape, character)
    try:
        translate([Source("case", program.replace("^", ""))], source_name="case")
    except SourceError as error:
        # Symbian reports a frame that is too large at the ENDP, and we at the PROC.
        line = 1 if "too large" in error.reason else program.partition("^")[0].count("\n") + 1
        return error.line == line, f"line {error.line} (expected {line}): {error.reason}"
    return False, f"translated {program!r}"


def _run(checkouts: Checkouts) -> Iterator[CheckResult]:
    tests = read_text(checkouts["opl-dev"] / "oplt" / "ttran" / "TERRLOC.CPP")
    for table, cases in _TABLE.findall(tests):
        if "1993" not in table:  # that one is for the Series 3's dialect
            for number, (error, program) in enumerate(_CASE.findall(cases), 1):
                yield CheckResult(f"{table} {number} {error}", *_try(program))


CHECK = Check(
    name="refusals",
    summary="our translator refuses, on the same line, what Symbian's tests say it must",
    projects=("opl-dev",),
    run=_run,
)
