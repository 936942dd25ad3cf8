"""Symbian's own tests of the OPL language, translated by oplc and run in the emulator."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from psion_splitter.emulator import ProgramError, Psion
from psion_splitter.maintenance.outside.frame import Check, Checkouts, Outcome
from psion_splitter.oplc import Source, translate
from psion_splitter.support.errors import SplitterError
from psion_splitter.support.files import read_bytes
from psion_splitter.support.text import from_psion

_PROGRAMS = (
    "tCmp tEval tLProc tString tArray tCtrl tDFunc tLFunc tSFunc tBPCal tBPList tCommand tHrtm1 "
    "tLong tLongF tWord tRnd tY2K pDays pDaysa pConst pGen pXErr"
)

# A failure is explained only if its report holds the first text.
_EXPLAINED = {
    "tCommand tPoke": ("too short", "it pokes 11 characters into a string of 10, which we refuse"),
    "tRtm2 doRtm2": ('"mpxyz"', "it expects letters that its own string does not hold"),
    "t32bit do32bit": ("AdjustAlloc", "it depends on the addresses that the device's heap gives"),
}

# Stands in for their harness. A sub-test named in skipped$ has already stopped a run.
_PRELUDE = """
CONST KOplAlignment%=0
CONST KOplStringSizeFactor%=1
CONST KDefaultWin4kMode%=2
CONST KhLogAlways%=0
CONST KhLogHigh%=50
CONST KhLogMedium%=100
CONST KhLogLow%=200
"""
_HARNESS = """
PROC hStart:(entry$,names$)
  GLOBAL hSkipped$(255)
  hSkipped$=names$
  @(entry$):
ENDP
PROC hRunTest%:(name$)
  IF LOC(hSkipped$," "+name$+" ") :RETURN :ENDIF
  PRINT :PRINT "@start ";name$
  @(name$):
  PRINT :PRINT "@pass ";name$
ENDP
PROC hCall%:(name$)
  @(name$):
ENDP
PROC hCleanUp%:(name$)
ENDP
PROC hLog%:(level%,text$)
ENDP
PROC hLogTimestamp:
ENDP
PROC hRunningUnderSystemTestApp%:
ENDP
PROC hDiskName$:
  RETURN "C:"
ENDP
"""
_FLAGS = re.IGNORECASE | re.MULTILINE
_DROPPED = re.compile(
    r'^\s*proc standalone:(?s:.*?)^\s*endp|^\s*declare external|^\s*include "hutils.oph"', _FLAGS
)
_ENTRY = re.compile(r'^\s*hLink:\("(\w+)"', _FLAGS)
_SUB_TEST = re.compile(r'^\s*hRunTest%:\("(\w+)"\)', _FLAGS)


def _adapted(path: Path, text: str) -> list[Source]:
    """The test without its launcher, on the same lines, between our prelude and harness."""
    text = _DROPPED.sub(lambda match: "\n" * match[0].count("\n"), text)
    # tHrtm1 declares a string too short for what it puts there.
    text = re.sub(r"(?i)\bpatha\$\(9\)", "patha$(10)", text)
    # SIZE came with Unicode. With 8-bit characters it is LEN.
    text = re.sub(r"(?i)\bsize\(", "LEN(", text)
    return [Source("prelude", _PRELUDE), Source(path.name, text), Source("harness", _HARNESS)]


def _results(path: Path, text: str, names: list[str]) -> dict[str, str]:
    """What went wrong in each sub-test that was reached; "" if it passed."""
    made = translate(_adapted(path, text), source_name=path.name, long_lines=True)
    entry = (*_ENTRY.findall(text), path.stem)[0]
    results: dict[str, str] = {}
    while True:
        psion, failure = Psion(debug=made.debug), "it waits for input"
        psion.load(made.data, f"C:\\{path.stem}.opo")
        skipped = " ".join(["", *(name for name in names if results.get(name)), ""])
        try:
            psion.launch(procedure="hStart", arguments=(entry, skipped))
        except ProgramError as error:
            failure = f"{error.reason}, at {error.stack[0]}" if error.stack else error.reason
        marks = re.findall(r"^@(start|pass) (\w+)$", psion.output, re.MULTILINE)
        results |= {name: "" if mark == "pass" else failure for mark, name in marks}
        if not marks or marks[-1][0] == "pass":
            return dict.fromkeys(names, f"never reached: {failure}") | results


def run_programs(programs: str, checkouts: Checkouts) -> Iterator[Outcome]:
    folder = checkouts["opl-dev"] / "oplr" / "opltest" / "Automatic"
    for program in programs.split():
        path = next(folder.glob(f"*/{program}.tpl"), folder / f"{program}.tpl")
        text = from_psion(read_bytes(path)).replace("\r\n", "\n")
        names = _SUB_TEST.findall(text)
        try:
            results = _results(path, text, names)
        except SplitterError as error:
            results = dict.fromkeys(names, str(error))
        for name in names:
            title, failure = f"{program} {name}", results[name]
            sign, why = _EXPLAINED.get(title, ("", ""))
            explained = bool(why) and sign in failure
            yield Outcome(title, not failure, why if explained else failure, explained)


CHECK = Check(
    "language", "Symbian's tests of the language", ("opl-dev",), partial(run_programs, _PROGRAMS)
)
