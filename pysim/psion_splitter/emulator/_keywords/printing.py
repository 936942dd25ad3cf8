"""PRINT, which a program can use without the cost of making a screen."""

from psion_splitter.emulator._keywords.program import Program
from psion_splitter.emulator._machine.numbers import printed
from psion_splitter.emulator._vm.library import Value


def print_value(rt: Program, value: Value = " ") -> None:
    rt.print(text := printed(value))
    rt.show(text)


def new_line(rt: Program) -> None:
    rt.print("\n")
    rt.show("\r\n")
