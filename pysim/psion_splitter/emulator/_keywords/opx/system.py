"""System.opx. Its larger parts have files of their own, which SystInfo and SysRAM1 share."""

from psion_splitter.emulator._keywords.opx import (
    capture,
    hardware,
    resources,
    sound,
    tasks,
    volumes,
)
from psion_splitter.emulator._keywords.program import Program
from psion_splitter.emulator._vm.compiler.support import divide
from psion_splitter.emulator._vm.library import Blocking, Handler, Value
from psion_splitter.epoc.uids import write_header
from psion_splitter.support.text import from_psion


def _mod(rt: Program, left: int, right: int) -> int:
    return left - right * divide(left, right, least=0)


def _checked_uids(rt: Program, *uids: int) -> str:
    return from_psion(write_header(*(uid & 0xFFFF_FFFF for uid in uids)))


def _file_dialog(name: str) -> Handler:
    def ask(rt: Program, *arguments: Value) -> Blocking[object]:
        # Importing the screen would take longer than most headless runs.
        from psion_splitter.emulator._keywords.opx import file_dialogs

        return (yield from getattr(file_dialogs, name)(rt, *arguments))

    return ask


PROCEDURES: dict[str, Handler] = {
    "Mod&": _mod,
    "XOR&": lambda rt, left, right: left ^ right,
    "CheckUid$": _checked_uids,
    **capture.SYSTEM,
    "OpenFileDialog$": _file_dialog("open_file"),
    "CreateFileDialog$": _file_dialog("create_file"),
    "SaveAsFileDialog$": _file_dialog("save_as"),
    **hardware.SYSTEM,
    **resources.SYSTEM,
    **sound.SYSTEM,
    **tasks.SYSTEM,
    **volumes.SYSTEM,
}
