"""Runs one subset program both as Python and, transpiled, in the emulator."""

import runpy
import textwrap

from psion_splitter.emulator import Psion
from psion_splitter.oplc import Source, translate
from psion_splitter.py2opl import transpile

HEAD = """\
from typing import Final
from psion_splitter.procs.subset import Int, Long, array, div, inline, mod, narrow, table, wide
LIMIT: Final = 3
VALUES: Final = (5, -32768, 0, 7)
class Sample:
    def __init__(self) -> None:
        self.total: Int = 1
        self.big: Long = 70000
        self.ready: bool = False
        self.cells: list[Int] = array(4)
        self.values: list[Int] = table(VALUES)
"""
FIRST_LINE = HEAD.count("\n") + 1


def write_sample(folder, methods):
    path = folder / "sample.py"
    path.write_text(HEAD + textwrap.indent(textwrap.dedent(methods).lstrip("\n"), "    "), "utf-8")
    return path


def assert_same_in_both(folder, methods, arguments=(0, 1, 2, 3, 4, 5)):
    path = write_sample(folder, methods)
    sample = runpy.run_path(str(path))["Sample"]()
    opl = transpile(path, "Sample").opl + "PROC Hold:\nGET\nENDP\n"
    translation = translate([Source("sample.opl", opl)], source_name="sample.opl")
    psion = Psion(debug=translation.debug)
    psion.launch(psion.load(translation.data), procedure="SampleLink", arguments=["Hold"])
    for argument in arguments:
        native = sample.run(argument), sample.total, sample.big, sample.cells[1:]
        result = psion.call("Run&", argument)
        assert (result, *map(psion.read_global, ("total%", "big&", "cells%"))) == native, opl
