"""SysRAM1.opx: what Symbian added to the System OPX after the ROM was made."""

from calendar import isleap
from functools import partial

from psion_splitter.emulator._keywords.database.records import find, find_field
from psion_splitter.emulator._keywords.dates import DAYS, MONTHS, named
from psion_splitter.emulator._keywords.opx import tasks, volumes
from psion_splitter.emulator._keywords.opx.hardware import fact, model_of
from psion_splitter.emulator._keywords.program import Program
from psion_splitter.emulator._machine.errors import Code, OplError, checked
from psion_splitter.emulator._machine.paths import parse, upper
from psion_splitter.emulator._vm.library import Handler

_ENGLISH = 1
_VERSION_PARTS = ("Major", "Minor", "Build")


def _nearest_language_file(rt: Program, name: str) -> str:
    """The language's number takes the place of the last two letters, as in `App.r01`."""
    english = f"{name[:-2]}{_ENGLISH:02}"
    return english if rt.drives.exists(rt.full_path(english)) else name


def _separator(mark: str, rt: Program, place: int) -> str:
    return mark if checked(place, 3, "separator") in (1, 2) else ""


def _version(kind: str, part: int, rt: Program) -> int:
    return int(getattr(model_of(rt), f"{kind}_version")[part])


def _opx_version(rt: Program, path: str) -> int:
    _, _, name, extension = parse(path)
    if upper(extension) != ".OPX":
        raise OplError(Code.BAD_FILE_TYPE, path)
    if opx := rt.machine.library.find_opx(upper(name)):
        return opx.version
    raise OplError(Code.NOT_SUPPORTED if rt.drives.exists(path) else Code.NOT_FOUND, path)


PROCEDURES: dict[str, Handler] = {
    "DBFind&": find,
    "DBFindField&": find_field,
    "GetFileSize&": volumes.file_size,
    "GetThreadIdFromCaption&": tasks.thread_of_caption,
    "RunExeWithCmd&": tasks.run_exe,
    "RunDocument&": tasks.run_document,
    "SendSwitchFilesMessageToApp&": tasks.switch_files,
    "ExternalPower&": fact(0),
    "GetOPXVersion&": _opx_version,
    **{
        f"{kind.upper()}Version{name}&": partial(_version, kind, part)
        for kind in ("os", "rom")
        for part, name in enumerate(_VERSION_PARTS)
    },
    "LCNearestLanguageFile$": _nearest_language_file,
    "LCLanguage&": fact(_ENGLISH),
    "LCDateSeparator$": partial(_separator, "/"),
    "LCTimeSeparator$": partial(_separator, ":"),
    "LCAmPmSpaceBetween&": fact(-1),
    "DTDayNameFull$": partial(named, DAYS),
    "DTMonthNameFull$": partial(named, MONTHS),
    "DTIsLeapYear&": lambda rt, year: -isleap(year),
}
