"""PRINT, which a program can use without the cost of making a screen."""

from psion_splitter.emulator._keywords import Value, keyword
from psion_splitter.emulator._numbers import printed
from psion_splitter.emulator._runtime import Runtime


@keyword("PRINT_INT", "PRINT_LONG", "PRINT_FLOAT", "PRINT_STRING", "PRINT_SPACE")
def print_value(rt: Runtime, value: Value = " ") -> None:
    rt.print(text := printed(value))
    rt.show(text)


@keyword("PRINT_NEWLINE")
def new_line(rt: Runtime) -> None:
    rt.print("\n")
    rt.show("\r\n")
