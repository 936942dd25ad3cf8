"""The emulator makes a real Psion's databases, and it and OpoLua read each other's."""

import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from psion_splitter.emulator import Psion
from psion_splitter.epoc.database.reader import read_database
from psion_splitter.maintenance.outside.frame import Check, Checkouts, CheckResult
from psion_splitter.maintenance.outside.opolua_files import LUA
from psion_splitter.maintenance.outside.opolua_games import ADAPTER
from psion_splitter.oplc import read_source, translate
from psion_splitter.support.files import read_bytes
from psion_splitter.support.text import from_psion

_FILE, _PROGRAM = "C:\\crossing.db", "C:\\crossing.opo"
_ROWS = 261


def _remade(checkouts: Checkouts) -> Iterator[CheckResult]:
    """OpoLua keeps some real files beside the program that made them."""
    tests = checkouts["opolua"] / "examples" / "Tests"
    source = read_source(tests / "mkdbs.txt")
    # Its first database has no real file, and a CREATE that Symbian's runtime refuses.
    text = re.sub(r'(?s)CREATE "D:\\db\\sorted.*?(?=CREATE)', "", source.text)
    psion = Psion()
    psion.write_file("D:\\db\\old.db", b"")
    psion.launch(psion.load(translate([source._replace(text=text)], source_name="-").data))
    psion.cut_power()
    for path in sorted((tests / "db").glob("*.db")):
        real, ours = read_bytes(path), psion.read_file(f"D:\\db\\{path.name}")
        alike = read_database(real, path.name) == read_database(ours, path.name)
        yield CheckResult(path.name, alike, "same bytes" if real == ours else "other bytes")


def _here(module: bytes, procedure: str, database: bytes | None = None) -> Psion:
    psion = Psion()
    if database:
        psion.write_file(_FILE, database)
    psion.launch(psion.load(module, _PROGRAM), procedure=procedure)
    return psion


def _crossings(checkouts: Checkouts) -> Iterator[CheckResult]:
    source = read_source(Path(__file__).with_name("crossing.opl"))
    module = translate([source], source_name="-").data
    ours = _here(module, "Write").read_file(_FILE)
    expected = _here(module, "Read", ours).output.splitlines()
    with tempfile.TemporaryDirectory() as scratch:
        file, environment = Path(scratch, _FILE[3:]), {"OPOLUA": str(checkouts["opolua"])}
        Path(scratch, _PROGRAM[3:]).write_bytes(module)
        checkouts.run(LUA, ADAPTER, scratch, _PROGRAM, "WRITE", environment=environment)
        found = {"we read OpoLua's": _here(module, "Read", read_bytes(file)).output}
        file.write_bytes(ours)
        run = checkouts.run(LUA, ADAPTER, scratch, _PROGRAM, "READ", environment=environment)
        found["OpoLua reads ours"] = from_psion(run.stdout + run.stderr * bool(run.returncode))
    for name, output in found.items():
        lines = output.splitlines()
        odd = next((line for line in lines if line not in expected), f"{len(lines)} records")
        yield CheckResult(name, lines == expected and len(lines) == _ROWS, odd)


def _run(checkouts: Checkouts) -> Iterator[CheckResult]:
    yield from _remade(checkouts)
    yield from _crossings(checkouts)


CHECK = Check("databases", "a Psion's and OpoLua's databases are ours", ("opolua",), _run, (LUA,))
