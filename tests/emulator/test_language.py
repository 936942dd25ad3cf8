"""Programs in language/ state their output with `REM expect:` and any failure with `REM stops:`."""

import re
from pathlib import Path

import pytest

from emulator.harness import loaded
from psion_splitter.emulator import ProgramError

PROGRAMS = sorted(Path(__file__).with_name("language").glob("*.opl"))


@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: path.stem)
def test_program_prints_what_its_comments_say(path):
    text = path.read_text("utf-8")
    psion, ending = loaded(text), []
    try:
        psion.launch()
    except ProgramError as error:
        ending = [error.reason]
    assert ending == re.findall(r"REM stops: (.*)", text)
    assert psion.output.splitlines() == re.findall(r"REM expect: ?(.*)", text)
    assert psion.output and not psion.running
