"""Psion files that people may well give us, and that no command here can use."""

import re

_NATIVE = "ARM machine code, not OPL, and needs a real Psion"
_SERIES_3 = "from the Series 3 family, whose files are not those of a Series 5"
# How each begins. The native ones have three UIDs, a checksum and "EPOC".
_SIGNATURES = {
    rb"\x79\0\0\x10\x6c\0\0\x10.{8}EPOC": f"a native application, which is {_NATIVE}",
    rb"\x79\0\0\x10\x5d\0\0\x10.{8}EPOC": f"an OPX, a native library, which is {_NATIVE}",
    rb"\x79\0\0\x10.{12}EPOC": f"a native library, which is {_NATIVE}",
    rb"\x7a\0\0\x10.{12}EPOC": f"a native program, which is {_NATIVE}",
    rb"OPLObjectFile\*\*": f"a translated program {_SERIES_3}",
    rb"ImageFileType\*\*": f"a native program {_SERIES_3}",
    rb"OPLDatabaseFile\0": f"a database {_SERIES_3}",
    rb"PSIONWPDATAFILE\0": f"a Word file {_SERIES_3}",
    rb"AgendaFileType\*\0": f"an Agenda file {_SERIES_3}",
    rb"SPREADSHEET\0": f"a spreadsheet {_SERIES_3}",
    rb"ALawSoundFile\*\*": f"a sound {_SERIES_3}",
    rb"PIC\xdc": f"a picture {_SERIES_3}",
    rb"FON\xe3|FN1\xc5": f"a font {_SERIES_3}",
    rb"PK\x03\x04": "a ZIP archive, which must be unpacked first",
}


def foreign_kind(data: bytes) -> str | None:
    """What the file is, in plain words, if it is one of these."""
    return next((kind for start, kind in _SIGNATURES.items() if re.match(start, data, re.S)), None)
