"""System.opx: starting Word and finding it again, and a few small services."""

from psion_splitter.emulator._compiler.support import divide
from psion_splitter.emulator._drives import DRIVE_BYTES
from psion_splitter.emulator._errors import Code, Fault, OplError, Unsupported
from psion_splitter.emulator._input import Event, Kind
from psion_splitter.emulator._keywords import RomOpx
from psion_splitter.emulator._paths import upper
from psion_splitter.emulator._runtime import Runtime
from psion_splitter.support.errors import SplitterError

_OPX = RomOpx("SYSTEM", 0x1000025C)
_OPEN_DOCUMENT = 0


class _Word:
    """The viewer stands in for Word, which is running for as long as it is open."""

    thread = 100
    document = ""


def _running_word(rt: Runtime, thread: int) -> None:
    if rt.ui.viewer is None or thread != rt.state(_Word).thread:
        raise OplError(Code.NOT_FOUND, f"no application has thread {thread}")


@_OPX.procedure(31, "RunApp&", "sssl")
def _run_app(rt: Runtime, app: str, document: str, tail: str, command: int) -> int:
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
        rt.events.post(Event(Kind.BACKGROUND))
    return word.thread


@_OPX.procedure(51, "EndTask&", "ll")
@_OPX.procedure(52, "KillTask&", "ll")
def _end_task(rt: Runtime, thread: int, previous: int) -> None:
    _running_word(rt, thread)
    rt.ui.close_viewer()
    rt.events.post(Event(Kind.FOREGROUND))


@_OPX.procedure(53, "GetThreadIdFromOpenDoc&", "sl")
def _thread_of_document(rt: Runtime, document: str, previous: int) -> int:
    word = rt.state(_Word)
    _running_word(rt, word.thread if upper(document) == upper(word.document) else 0)
    return word.thread


@_OPX.procedure(57, "SetForegroundByThread&", "ll")
def _set_foreground(rt: Runtime, thread: int, previous: int) -> None:
    _running_word(rt, thread)


@_OPX.procedure(9, "ResetAutoSwitchOffTimer")
@_OPX.procedure(8, "SetActive", "l")
@_OPX.procedure(30, "SetComputeMode", "l")
def _no_effect(rt: Runtime, *settings: int) -> None:
    """The emulator never switches itself off, and runs one program at a time."""


@_OPX.procedure(23, "VolumeSize&", "l")
def _volume_size(rt: Runtime, drive: int) -> int:
    _drive_letter(rt, drive)
    return DRIVE_BYTES


@_OPX.procedure(24, "VolumeSpaceFree&", "l")
def _volume_space(rt: Runtime, drive: int) -> int:
    return rt.drives.free_bytes(_drive_letter(rt, drive))


def _drive_letter(rt: Runtime, drive: int) -> str:
    if not 0 <= drive < 26:
        raise OplError(Code.INVALID_ARGUMENTS)
    letter = chr(ord("a") + drive)
    rt.drives.check_present(f"{letter}:")
    return letter


@_OPX.procedure(41, "Mod&", "ll")
def _mod(rt: Runtime, left: int, right: int) -> int:
    return left - right * divide(left, right, least=0)


@_OPX.procedure(42, "XOR&", "ll")
def _xor(rt: Runtime, left: int, right: int) -> int:
    return left ^ right


@_OPX.procedure(78, "IsExternalPowerPresent&", er5=True)
def _external_power(rt: Runtime) -> int:
    return 0
