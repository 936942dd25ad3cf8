"""A folder that stands for drive Z:."""

import pytest

from emulator.harness import launched, translated
from psion_splitter.emulator import ProgramError

TOOLBAR = 'LOADM "Z:\\System\\Opl\\Toolbar"'


@pytest.fixture
def rom(tmp_path):
    folder = tmp_path / "Z" / "system" / "opl"
    folder.mkdir(parents=True)
    return folder


def test_an_owners_module_takes_the_place_of_ours(tmp_path, rom):
    text = f'PROC A:\n{TOOLBAR} :TBarLink:("B") :UN{TOOLBAR}\nENDP\nPROC B:\nPRINT "ours"\nENDP'
    assert launched(text, drives=tmp_path).output == "ours\n"
    (rom / "toolbar.opo").write_bytes(translated('PROC TBarLink:(a$)\nPRINT "real"\nENDP').data)
    assert launched(text, drives=tmp_path).output == "real\n"


@pytest.mark.parametrize(
    "line", ['DELETE "Z:\\System\\Opl\\a"', 'MKDIR "Z:\\b"', 'RENAME "Z:\\System","Z:\\b"']
)
def test_the_rom_can_be_read_but_not_changed(tmp_path, rom, line):
    (rom / "a").write_bytes(b"kept")
    psion = launched('COPY "Z:\\System\\Opl\\*","C:\\"', drives=tmp_path)
    assert psion.read_file("C:\\a") == b"kept"
    with pytest.raises(ProgramError) as caught:
        launched(line, drives=tmp_path)
    assert caught.value.number == -39
    assert [path.name for path in (tmp_path / "Z").rglob("*")] == ["system", "opl", "a"]
