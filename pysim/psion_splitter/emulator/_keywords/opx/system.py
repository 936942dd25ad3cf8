"""System.opx: starting Word and finding it again, and a few small services."""

from psion_splitter.emulator._keywords.program import Program
from psion_splitter.emulator._machine.drives import DRIVE_BYTES
from psion_splitter.emulator._machine.errors import Code, Fault, OplError, Unsupported
from psion_splitter.emulator._machine.input import Event, EventKind
from psion_splitter.emulator._machine.paths import upper
from psion_splitter.emulator._vm.compiler.support import divide
from psion_splitter.emulator._vm.library import Handler
from psion_splitter.support.errors import SplitterError

_OPEN_DOCUMENT = 0


class _Word:
    """The viewer stands in for Word, which is running for as long as it is open."""

    thread = 100
    document = ""


def _running_word(rt: Program, thread: int) -> None:
    if rt.ui.viewer is None or thread != rt.state(_Word).thread:
        raise OplError(Code.NOT_FOUND, f"no application has thread {thread}")


def _run_app(rt: Program, app: str, document: str, tail: str, command: int) -> int:
    if upper(app).rpartition("\\")[2].removesuffix(".APP") != "WORD" or not rt.machine.has_word:
        raise OplError(Code.NOT_FOUND, f"the application {app}")
    if command != _OPEN_DOCUMENT:
        raise Unsupported("Starting Word other than to open a document")
    word = rt.state(_Word)
    word.thread += 1
    word.document = rt.full_path(document)
    # Word starts even if its document is missing, and then gives up by itself.
    if rt.drives.exists(word.document):
        try:
            rt.ui.open_document(word.document, rt.drives.read(word.document))
        except SplitterError as error:
            raise Fault(f"Word cannot open {error}") from None
        rt.events.post(Event(EventKind.BACKGROUND))
    return word.thread


def _end_task(rt: Program, thread: int, previous: int) -> None:
    _running_word(rt, thread)
    rt.ui.close_viewer()
    rt.events.post(Event(EventKind.FOREGROUND))


def _thread_of_document(rt: Program, document: str, previous: int) -> int:
    word = rt.state(_Word)
    _running_word(rt, word.thread if upper(document) == upper(word.document) else 0)
    return word.thread


def _set_foreground(rt: Program, thread: int, previous: int) -> None:
    _running_word(rt, thread)


def _no_effect(rt: Program, *settings: int) -> None:
    """The emulator never switches itself off, and runs one program at a time."""


def _volume_size(rt: Program, drive: int) -> int:
    _drive_letter(rt, drive)
    return DRIVE_BYTES


def _volume_space(rt: Program, drive: int) -> int:
    return rt.drives.free_bytes(_drive_letter(rt, drive))


def _drive_letter(rt: Program, drive: int) -> str:
    if not 0 <= drive < 26:
        raise OplError(Code.INVALID_ARGUMENTS)
    letter = chr(ord("a") + drive)
    rt.drives.check_present(f"{letter}:")
    return letter


def _mod(rt: Program, left: int, right: int) -> int:
    return left - right * divide(left, right, least=0)


def _xor(rt: Program, left: int, right: int) -> int:
    return left ^ right


def _external_power(rt: Program) -> int:
    return 0


PROCEDURES: dict[str, Handler] = {
    "RunApp&": _run_app,
    "EndTask&": _end_task,
    "KillTask&": _end_task,
    "GetThreadIdFromOpenDoc&": _thread_of_document,
    "SetForegroundByThread&": _set_foreground,
    "ResetAutoSwitchOffTimer": _no_effect,
    "SetActive": _no_effect,
    "SetComputeMode": _no_effect,
    "VolumeSize&": _volume_size,
    "VolumeSpaceFree&": _volume_space,
    "Mod&": _mod,
    "XOR&": _xor,
    "IsExternalPowerPresent&": _external_power,
}
