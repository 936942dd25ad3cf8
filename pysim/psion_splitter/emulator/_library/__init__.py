"""The keywords and OPX procedures that need no screen. Importing this registers them."""

from psion_splitter.emulator._library import (  # noqa: F401
    addresses,
    date_opx,
    dates,
    evaluate,
    files,
    io_keywords,
    maths,
    printing,
    process,
    strings,
    system_opx,
    waiting,
)
