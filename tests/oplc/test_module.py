"""The module file, and the checks that stand in for a Psion's blind trust."""

from dataclasses import replace

import pytest

from psion_splitter.epoc.binary import FormatError
from psion_splitter.epoc.module.disassembler import disassemble
from psion_splitter.epoc.module.opo import read_module, write_module
from psion_splitter.oplc import Source, translate

PROGRAM = """\
DECLARE OPX x,&12345678,$102
END DECLARE
PROC a%:(p%,q$)
  GLOBAL g$(2,3)
  LOCAL n&(2)
  n&(p%)=f&:(e)
ENDP
"""
# Worked out by hand from the format.
MODULE = bytes.fromhex("""
    37000010 73000010 68010010 e7bc3966 66000000  01 73
    2a00  3700 1000 1000  02 03 00
      0600 024724 83 2500
      0400 024626 01
      0145 02 00
      2400 03 0000
      2200 0200 2d00 0200 0000
    08 1c00  15 2f00  0a 2000  4f 02  53 1800  85  74
    024125 16000000 0200 00
    0100 0158 78563412 0201
    68010010 0a20 0a20 14000000 52000000 5c000000 0000
""")
LISTING = """\
source s
translator version 0x200a, needs runtime 0x200a
OPX X, UID 0x12345678, version 0x102

PROC A%:(parameter1%,parameter2$)
  line 3, frame 55 bytes, stack 16 bytes, code 16 bytes
  GLOBAL G$(2,3)
  LOCAL local47&(2)
  EXTERNAL E
      0 LOAD_INDIRECT_INT parameter1%
      3 REF_ELEMENT_LONG local47&
      6 LOAD_INDIRECT_FLOAT E
      9 BYTE_AS_INT 2
     11 CALL F&:
     14 ASSIGN_LONG
     15 RETURN_ZERO_INT
ENDP
"""


def test_bytes():
    translation = translate([Source("s", PROGRAM)], source_name="s")
    assert translation.data == MODULE
    assert read_module(MODULE, "m") == translation.module


def test_listing():
    assert disassemble(read_module(MODULE, "m"), "m") == LISTING


def code(text):
    return {"code": bytes.fromhex(text)}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"frame_size": 54}, "frame size is 54 bytes, but its variables need 55"),
        ({"max_stack": 15}, "stack depth is 15 bytes, but its code needs 16"),
        ({"string_fixups": ()}, "no fixup for its capacity"),
        ({"array_fixups": ((34, 2),)}, "no fixup for its length"),
        ({"array_fixups": ((34, 3), (45, 2))}, "overlaps"),
        ({"array_fixups": ((34, 2), (45, 2), (60, 1))}, "need 62"),
        ({"parameters": "ls"}, "names no parameter or external of its type"),
        (code("001000 80 74"), "overlaps"),
        (code("002f00 80 012f00 81 74"), "two different variables"),
        (code("531900 81 74"), "names no entry"),
        (code("531800 81 74"), "does not have its 1 arguments"),
        (code("4f01 4f01 531800 81 74"), "needs 'li' on the stack but finds 'ii'"),
        (code("4f01 81 74"), "needs 'l' on the stack"),
        (code("4f01 74"), "leaves values"),
        (code("4f00 5b0500 4f01 80 74"), "inside a statement"),
        (code("4f00 5b0400 4f74 80 74"), "does not land"),
        (code("bf0500 74"), "does not land"),
        (code("bfffff 74"), "does not land"),
        (code("b10400 74 73"), "73 is not an ER5 instruction"),
        (code("ff38"), "FF 38 is not an ER5 instruction"),
        (code("f102"), "LOCK has no form 2"),
        (code("be1a"), "not a logical name"),
        (code("2b05 41"), "cut short"),
        (code("ff18 01 0100 82 74"), "does not list"),
    ],
)
def test_faulty_procedures(change, message):
    module = read_module(MODULE, "m")
    module = replace(module, procedures=(replace(module.procedures[0], **change),))
    with pytest.raises(FormatError, match=message):
        disassemble(read_module(write_module(module), "m"), "m")


@pytest.mark.parametrize("dead_end", ["bf0500", "74", "4f01 c0", "bb"])
def test_bytes_that_are_never_reached_are_not_code(dead_end):
    module = read_module(MODULE, "m")
    procedure = replace(module.procedures[0], **code(f"{dead_end} 732b"))
    assert "(never reached: 2 bytes)\nENDP" in disassemble(
        replace(module, procedures=(procedure,)), "m"
    )


def test_every_shortened_file_is_refused():
    for size in range(len(MODULE)):
        with pytest.raises(FormatError, match=r"^m: at byte \d+"):
            read_module(MODULE[:size], "m")


def test_procedures_cannot_share_their_bytes():
    table = MODULE[0x52:0x5B] * 100 + b"\0"
    root = MODULE[-22:-6] + bytes(6)
    start = MODULE[:16] + (0x52 + len(table)).to_bytes(4, "little")
    with pytest.raises(FormatError, match="overlap"):
        read_module(start + MODULE[20:0x52] + table + root, "m")
