"""Symbian's own tests of databases, files and the Dbase, Date and Bmp OPXs."""

from functools import partial

from psion_splitter.maintenance.outside.frame import Check
from psion_splitter.maintenance.outside.symbian_tests import NO_FONT, run_programs

_PROGRAMS = "plb_Dbas tFile tBPFile pDoc pSetPath wDir pOpx*"

CHECK = Check(
    "files-and-opxs",
    "Symbian's tests of databases, files and OPXs",
    ("opl-dev",),
    partial(run_programs, _PROGRAMS, {"pSetPath tpSetPath": NO_FONT}),
)
