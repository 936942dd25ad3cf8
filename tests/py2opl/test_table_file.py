"""Large tables are read from a file, and any damage to it is noticed."""

import random
import runpy

import pytest

from psion_splitter.emulator import Psion
from psion_splitter.oplc import Source, translate
from psion_splitter.py2opl import transpile

TABLES = """\
import random
_dice = random.Random(1)
WIDE: tuple = (-2**31, 2**31 - 1, *(_dice.getrandbits(32) - 2**31 for _ in range(9000)))
LONG: tuple = tuple(_dice.getrandbits(16) - 2**15 for _ in range(32000))
SHORT: tuple = tuple(range(-40, 89))
"""
LARGE = """\
from psion_splitter.procs.subset import Int, Long, table
from .tables import LONG, SHORT, WIDE
class Large:
    def __init__(self) -> None:
        self.wide: list[Long] = table(WIDE)
        self.long: list[Int] = table(LONG)
        self.short: list[Int] = table(SHORT)
"""
APP = """\
PROC Main:
PRINT LargeLink:("Hold")
ENDP
PROC Hold:
GET
ENDP
PROC TablesPath$:
RETURN "C:\\tables.dat"
ENDP
"""
DAMAGED = "1"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("large")
    (folder / "tables.py").write_text(TABLES, "utf-8")
    (folder / "large.py").write_text(LARGE, "utf-8")
    return folder


@pytest.fixture(scope="module")
def large(folder):
    return transpile(folder / "large.py", "Large")


@pytest.fixture(scope="module")
def launch(large):
    module = translate([Source("large.opl", large.opl + APP)], source_name="large.opl").data

    def launch(data):
        psion = Psion()
        if data is not None:
            psion.write_file("C:\\tables.dat", data)
        psion.launch(psion.load(module), procedure="Main")
        return psion

    return launch


def test_tables_beyond_one_frame_arrive_whole_and_cheaply(folder, large, launch):
    psion, tables = launch(large.tables), runpy.run_path(str(folder / "tables.py"))
    for name in ("WIDE&", "LONG%", "SHORT%"):
        assert tuple(psion.read_global(name)) == tables[name[:-1]]
    # Assigning an entry costs 4.
    assert psion.cost < 0.6 * (9002 + 32000 + 129)


def test_a_missing_file_is_reported(launch):
    assert launch(None).output.strip() == "-33"


def test_one_changed_bit_is_noticed_anywhere(large, launch):
    data, dice = large.tables, random.Random(2)
    half = (len(data) - 8) // 2
    # Stamps, and the ends of blocks, of reads and of tables.
    edges = (0, 7, 8, 9, 132, 133, 387, 388, 32007, 32008, 32009, 36015, 36016, half - 2, half - 1)
    for at in (
        *edges,
        *(half + edge for edge in edges),
        len(data) - 1,
        *dice.sample(range(half), 8),
    ):
        spoilt = data[:at] + bytes([data[at] ^ 1 << dice.randrange(8)]) + data[at + 1 :]
        assert launch(spoilt).output.strip() == DAMAGED, at


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"",
        lambda data: data[:-1],
        lambda data: data[: len(data) // 3],
        lambda data: bytes(len(data)),
        lambda data: data[:8] + bytes(len(data) - 16) + data[-8:],
        lambda data: bytes(byte & 127 for byte in data),
        lambda data: data.replace(b"\r\n", b"\n"),
    ],
    ids=["empty", "a byte short", "cut", "zeros", "hollow", "seven bits", "as text"],
)
def test_a_spoilt_file_is_noticed(large, launch, spoil):
    assert launch(spoil(large.tables)).output.strip() == DAMAGED


def test_the_sound_file_of_another_build_is_refused(launch, tmp_path):
    (tmp_path / "tables.py").write_text(TABLES.replace("-40, 89", "-41, 88"), "utf-8")
    (tmp_path / "large.py").write_text(LARGE, "utf-8")
    assert launch(transpile(tmp_path / "large.py", "Large").tables).output.strip() == DAMAGED
