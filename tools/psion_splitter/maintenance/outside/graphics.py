"""Symbian's own tests of the graphics keywords, run on the emulated screen."""

from collections.abc import Iterator

from psion_splitter.maintenance.outside.frame import Check, Checkouts, Outcome
from psion_splitter.maintenance.outside.language import run_programs

# A failure is explained only if its report holds the first text.
_EXPLAINED = {
    "gCurpos loadFont": ("GLOADFONT", "it loads a font file, which the emulator leaves out"),
    "gLoadsavebit dogloadsavebit": ("read-only", "we refuse drawing on a read-only bitmap"),
    "gPeekbit pk": ("raise 1", "our harness prints over the line that it reads back"),
    "gPeekbit peekRGB": ("mode 3", "it asks gPEEKLINE for a mode that their runtime refuses too"),
    "gPeekbit peeklinetest": ("4KCOLOR", "it needs 4096 colours, which came after ER5"),
    "gPrint dogprint": ("HPEEKLINE", "it needs a part of their harness that we do not supply"),
}


def _run(checkouts: Checkouts) -> Iterator[Outcome]:
    folder = checkouts["opl-dev"] / "oplr" / "opltest" / "Automatic" / "gMain"
    programs = " ".join(sorted(path.stem for path in folder.glob("*.tpl")))
    for outcome in run_programs(programs, checkouts):
        sign, why = _EXPLAINED.get(outcome.name, ("", ""))
        if why and sign in outcome.detail:
            yield Outcome(outcome.name, False, why, explained=True)
        else:
            yield outcome


CHECK = Check("graphics", "Symbian's tests of the graphics keywords", ("opl-dev",), _run)
