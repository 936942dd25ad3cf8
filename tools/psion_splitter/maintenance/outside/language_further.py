"""More of Symbian's language tests, which OpoLua cannot translate or run."""

from functools import partial

from psion_splitter.maintenance.outside.frame import Check
from psion_splitter.maintenance.outside.symbian_tests import Explanations, run_programs

_PROGRAMS = "t32bit tRtm1 tRtm2 tWFunc tBPPerc tMaths tIO tLoadm pInclude pER?Bugs pSetFlags wCmd"
_ADDRESSES = "it depends on the addresses that the device's heap gives"
_EXPLAINED: Explanations = {
    "tRtm2 doRtm2": ('"mpxyz"', "it expects letters that its own string does not hold"),
    "t32bit do32bit": ("AdjustAlloc", _ADDRESSES),
    "pSetFlags trestrictTo64K1": ("p41&", _ADDRESSES),
    "pSetFlags trestrictTo64K2": ("pcell1n&", _ADDRESSES),
    "pER2Bugs tConst": ("KKEYMENU32&", "it checks the key codes of a later release"),
}

CHECK = Check(
    "language-further",
    "more of Symbian's tests of the language",
    ("opl-dev",),
    partial(run_programs, _PROGRAMS, _EXPLAINED),
)
