"""Starting small OPL programs."""

from psion_splitter.emulator import Psion
from psion_splitter.oplc import Source, translate


def translated(text):
    """Text without a PROC becomes the body of Main:."""
    if "PROC " not in text:
        text = f"PROC Main:\n{text}\nENDP\n"
    return translate([Source("test.opl", text)], source_name="test.opl")


def loaded(text, **options):
    made, psion = translated(text), Psion(**options)
    psion.load(made.data, debug=made.debug)
    return psion


def launched(text, wait=True, **options):
    psion = loaded(text, **options)
    psion.launch(wait=wait)
    return psion
