"""More of Symbian's language tests, which OpoLua cannot translate or run."""

from functools import partial

from psion_splitter.maintenance.outside.frame import Check
from psion_splitter.maintenance.outside.language import run_programs

_PROGRAMS = "t32bit tRtm1 tRtm2 tWFunc tBPPerc tMaths tIO"

CHECK = Check(
    "language-further",
    "seven more of Symbian's test programs",
    ("opl-dev",),
    partial(run_programs, _PROGRAMS),
)
