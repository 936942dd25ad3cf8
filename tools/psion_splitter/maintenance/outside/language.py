"""Symbian's own tests of the OPL language, translated by oplc and run in the emulator."""

from functools import partial

from psion_splitter.maintenance.outside.frame import Check
from psion_splitter.maintenance.outside.symbian_tests import run_programs

_PROGRAMS = (
    "tCmp tEval tLProc tString tArray tCtrl tDFunc tLFunc tSFunc tBPCal tBPList tCommand tHrtm1 "
    "tLong tLongF tWord tRnd tY2K pDays pDaysa pConst pGen pXErr"
)
_EXPLAINED = {"tCommand tPoke": ("too short", "it pokes 11 characters into a string of 10")}

CHECK = Check(
    "language",
    "Symbian's tests of the language",
    ("opl-dev",),
    partial(run_programs, _PROGRAMS, _EXPLAINED),
)
