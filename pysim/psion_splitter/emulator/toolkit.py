"""What this project's own commands use beside `Psion`. Unlike that, it may change."""

from psion_splitter.emulator._desk import Desk
from psion_splitter.emulator._programs import add_opx_file, place_program
from psion_splitter.emulator._psion import DEFAULT_DATE
from psion_splitter.emulator._screen import faces
from psion_splitter.emulator._script import HeadlessRun, ScriptStep, read_script

__all__ = [
    "DEFAULT_DATE",
    "Desk",
    "HeadlessRun",
    "ScriptStep",
    "add_opx_file",
    "faces",
    "place_program",
    "read_script",
]
