"""Symbian's own tests of the graphics keywords, run on the emulated screen."""

from functools import partial

from psion_splitter.maintenance.outside.frame import Check
from psion_splitter.maintenance.outside.symbian_tests import NO_FONT, Explanations, run_programs

_PROGRAMS = (
    "gMain/* p16col pBitmap pButtBit pClock* pCreatebit pCursor pDefwin pFont pGInfo32 pGrChange "
    "pIoInfo pMenuA pNewFont pPeekl pSetpenW pgr32 tColor wBusy wMenu"
)
_EXPLAINED: Explanations = {
    "gLoadsavebit dogloadsavebit": ("read-only", "it draws on a read-only bitmap"),
    "pGInfo32 t4": ("info&(7)", "gINFO32 gives our fonts one widest width, not two"),
    "pNewFont tfont": NO_FONT,
    "gCurpos loadFont": NO_FONT,
    "gPeekbit peekRGB": ("mode 3", "it asks gPEEKLINE for a mode that their runtime refuses too"),
    "gPeekbit peeklinetest": ("4KCOLOR", "it needs 4096 colours, which came after ER5"),
}

CHECK = Check(
    "graphics",
    "Symbian's tests of the graphics keywords",
    ("opl-dev",),
    partial(run_programs, _PROGRAMS, _EXPLAINED),
)
