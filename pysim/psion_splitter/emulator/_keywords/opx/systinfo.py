"""SystInfo.opx: the settings of an English machine on good batteries."""

from psion_splitter.emulator._keywords.opx import volumes
from psion_splitter.emulator._keywords.opx.hardware import fact, give, model_of, setting, switch
from psion_splitter.emulator._keywords.program import Program
from psion_splitter.emulator._machine.drives import DRIVE_BYTES
from psion_splitter.emulator._machine.errors import checked
from psion_splitter.emulator._vm.library import Handler, idle

_MEGABYTE = 1024 * 1024
_TWIPS_A_PIXEL = 12
_SERIES5_MEGAHERTZ = 18
_LAST_WORKDAY = 5


def _memory(rt: Program, *addresses: int) -> None:
    ram, on_disk = model_of(rt).ram_megabytes * _MEGABYTE, DRIVE_BYTES - rt.drives.free_bytes("c")
    most_free = ram - _MEGABYTE
    free = max(0, most_free - on_disk - rt.memory.heap_used)
    give(rt, addresses, ram, volumes.ROM_BYTES, most_free, free, on_disk)


def _display_size(rt: Program, *addresses: int) -> None:
    size = rt.device.width, rt.device.height
    give(rt, addresses, *size, *size, *(pixels * _TWIPS_A_PIXEL for pixels in size))


PROCEDURES: dict[str, Handler] = {
    "SIIsDirectory&": volumes.is_folder,
    "SIIsPathVisible&": volumes.is_visible,
    "SIUniqueFilename$": volumes.unused_name,
    "SIVolumeName$": volumes.volume_name,
    **dict.fromkeys(("SIBookmark$", "SIStandardFolder$"), fact("C:\\Documents\\")),
    **dict.fromkeys(("SISystemVisible&", "SIHiddenVisible&"), fact(0)),
    # The locale
    "SICurrencyFormat$": fact("£", 2, 0, 0, 0, 1),
    "SIDateFormat": fact(None, 1, 0, ord("/"), ord("/"), 0),
    "SITimeFormat": fact(None, 1, 0, ord(":"), ord(":"), 0, 1, 1),
    "SIUnits": fact(None, 0, 0, 0),
    "SIWorkday%": lambda rt, day: -(1 <= checked(day, 7, "day") <= _LAST_WORKDAY),
    "SIHomeCountry$": fact("United Kingdom"),
    "SIOwner$": fact(""),
    **dict.fromkeys(("SIUTCOffset&", "SIDaylightSaving%"), fact(0)),
    **dict.fromkeys(("SIKeyboardIndex&", "SILanguageIndex&"), fact(0)),
    # Settings, some of which System.opx changes
    "SIAutoSwitchOffBehaviour&": setting("switch-off policy"),
    "SIAutoSwitchOffTime&": setting("switch-off seconds"),
    "SIBacklightBehaviour&": setting("backlight policy"),
    "SIBacklightOnTime&": setting("backlight seconds"),
    "SIDisplayContrast&": setting("contrast"),
    "SIKeyClickEnabled%": switch("key click"),
    "SIPointerClickEnabled%": switch("pen click"),
    "SISoundDriverEnabled%": switch("sound driver"),
    "SISoundEnabled%": switch("sound"),
    "SIBeepEnabled%": fact(-1),
    **dict.fromkeys(("SIKeyClickLoud%", "SIKeyClickOverridden%", "SIPointerClickLoud%"), fact(0)),
    **dict.fromkeys(("SIBeepLoud%", "SISoundDriverLoud%"), fact(0)),
    # The hardware
    "SIBatteryVolts": fact(None, 3000, 3300, 3000, 3100),
    "SIBatteryCurrent": fact(None, 50, 0, 0, 0, 0),
    "SIMemory": _memory,
    "SIDisplaySize": _display_size,
    "SIMaximumColors&": lambda rt: rt.device.colours or rt.device.greys,
    "SIProcessorClock&": lambda rt: model_of(rt).megahertz * 1024,
    "SISpeedFactor&": lambda rt: model_of(rt).megahertz * 1000 // _SERIES5_MEGAHERTZ,
    "SIMachine$": lambda rt: model_of(rt).name,
    **dict.fromkeys(("SIXYInputPresent%", "SIKeyboardPresent%"), fact(-1)),
    "SILedSet": idle,
    # There is no link to a PC, and no password.
    "SIRemoteLinkConfig": fact(None, 1, 5),
    **dict.fromkeys(("SIRemoteLinkStatus&", "SIPWIsEnabled%"), fact(0)),
    "SIPWIsValid%": lambda rt, password: -(not password),
    **dict.fromkeys(("SIRemoteLinkDisable", "SIRemoteLinkEnable"), idle),
    **dict.fromkeys(("SIRemoteLinkEnableWithOptions", "SIPWSet", "SIPWSetEnabled"), idle),
}
