"""What a Psion would let pass stops a strict run, and only warns a lenient one."""

from dataclasses import replace

import pytest

from emulator.harness import launched, translated
from psion_splitter.emulator import ProgramError, Psion
from psion_splitter.epoc.module.opo import write_module

LISTEN = "LOCAL s%,e&(16)\nGETEVENTA32 s%,e&()\n"
TIMERS = 'LOCAL a%,b%,s%,t&\nIOOPEN(a%,"TIM:",-1) :IOOPEN(b%,"TIM:",-1) :t&=1\n'
ITEMS = ",".join(f'"x",{key}' for key in range(1, 10))
GONE = "PROC Main:\nPRINT PEEKW(Gone&:)\nENDP\nPROC Gone&:\nLOCAL a%\na%=7\nRETURN ADDR(a%)\nENDP"
OUTLIVED = (
    f'PROC Main:\nStart:\nIOWAIT\nPRINT "on"\nENDP\nPROC Start:\n{TIMERS}IOC(a%,1,s%,t&,#0)\nENDP'
)
LAPSES = [
    ("LOCAL c&(3),n&\nn&=9 :gCOLORINFO c&() :PRINT c&(3),n&", "too short", "16 9"),
    ("LOCAL a%,b%\nPOKEL ADDR(a%),&20001 :PRINT a%,b%", "too short", "1 2"),
    ("LOCAL a%,b%(2)\nb%(1)=5 :PRINT PEEKL(ADDR(a%)+2)", "not in a living", "327682"),
    ("LOCAL p&\np&=ALLOC(4) :POKEL p&+2,-5 :PRINT PEEKL(p&+2)", "too short", "-5"),
    ("LOCAL p&\np&=ALLOC(4) :POKEL p&,3 :FREEALLOC p& :PRINT PEEKL(p&)", "not in a living", "3"),
    (GONE, "not in a living", "7"),
    ('LOCAL t$(2)\nt$="ab" :POKEB ADDR(t$),9 :PRINT t$', "past its declared size", "ab"),
    ('LOCAL t$(2)\nt$="ab" :POKEW ADDR(t$)-1,$109 :PRINT t$', "capacity", "a"),
    ("LOCAL f\nPOKEL ADDR(f),-1 :PRINT f", "not a number", "0"),
    (LISTEN + "PRINT s%", "ends with 1", "-46"),
    (LISTEN + 'PRINT ALERT("a"); :GETEVENTC(s%)', "dialog or menu opens", "1"),
    (
        TIMERS + "IOC(a%,1,s%,t&,#0) :t&=4 :IOC(b%,1,s%,t&,#0) :IOWAITSTAT s% :IOWAIT :PRINT s%",
        "second request",
        "0",
    ),
    (OUTLIVED, "outlived", "on"),
    ('LOCAL t$(60)\ndINIT "Wide" :dEDIT t$,"Name" :PRINT DIALOG', "does not fit", "0"),
    (f'mINIT :mCARD "Long",{ITEMS} :PRINT MENU', "9 items", "0"),
    (f"PRINT mPOPUP(0,0,0,{ITEMS})", "9 items", "0"),
    ('gIPRINT REPT$("i",81) :PRINT "on"', "gIPRINT", "on"),
    ("LOCAL d%(1)\ngPEEKLINE 1,636,0,d%(),16 :PRINT d%(1)", "gPEEKLINE", "0"),
    (
        "gCREATEBIT(4,4) :gUSE 1 :gUPDATE OFF :gCOPY 2,0,0,4,4,3 :gUSE 2 :gCLS :PRINT 1",
        "flushed",
        "1",
    ),
]


@pytest.mark.parametrize(("text", "reason", "output"), LAPSES)
def test_a_lapse_stops_only_a_strict_run(text, reason, output):
    with pytest.raises(ProgramError, match=f"(?s){reason}.*--lenient"):
        launched(text)
    psion = launched(text, strict=False)
    psion.screenshot()
    psion.press("esc")
    assert (psion.running, psion.output.strip()) == (False, output)
    assert len(psion.warnings) == 1 and reason in psion.warnings[0]


def test_a_lapse_in_a_loop_is_told_once_with_its_line():
    text = "LOCAL p&,n%\np&=ALLOC(4)\nDO :POKEB p&+4+n%,1 :n%=n%+1 :UNTIL n%=9"
    (warning,) = launched(text, strict=False).warnings
    assert "test.opl:4" in warning


@pytest.mark.parametrize("text", ["IOWAIT", "LOCAL s%\nGETEVENTC(s%)", "FREEALLOC ALLOC(8)+4"])
def test_what_would_hang_or_panic_a_psion_stops_a_lenient_run_too(text):
    with pytest.raises(ProgramError) as caught:
        launched(text, strict=False)
    assert "--lenient" not in str(caught.value)


@pytest.mark.parametrize("understated", [{"max_stack": 0}, {"frame_size": 18}])
def test_a_procedure_that_asks_for_too_little_room_runs_leniently(understated):
    module = translated("LOCAL a%\na%=2 :PRINT PEEKW(ADDR(a%))+a%").module
    procedure = replace(module.procedures[0], **understated)
    psion = Psion(strict=False)
    psion.load(write_module(replace(module, procedures=(procedure,))))
    psion.launch()
    assert (psion.output, len(psion.warnings)) == ("4\n", 1)
