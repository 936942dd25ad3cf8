"""Programs that say in their comments what the translator must make of them.

In translated/, `REM > A | B` lists the instructions for its line. In refused/, programs are
separated by blank lines, and `REM ^ words` points at the fault in the line above it.
"""

import re
from pathlib import Path

import pytest

from psion_splitter.epoc.module.disassembler import describe, operand_names
from psion_splitter.epoc.module.frame import check_frame
from psion_splitter.epoc.module.qcode import KEYWORD_OPS, decode_all
from psion_splitter.epoc.module.stack import trace_stack
from psion_splitter.oplc import Source, read_source, translate
from psion_splitter.support.errors import SourceError

HERE = Path(__file__).parent


def translate_text(text):
    return translate([Source("test.opl", text)], source_name="test")


@pytest.mark.parametrize("path", sorted(HERE.glob("translated/*.opl")), ids=lambda path: path.stem)
def test_translated(path):
    source = read_source(path)
    expected = {
        number: [part.strip() for part in line.split("REM >")[1].split("|") if part]
        for number, line in enumerate(source.text.split("\n"), 1)
        if "REM >" in line
    }
    translation = translate([source], source_name="test")
    found = {number: [] for number in expected}
    for procedure in translation.module.procedures:
        instructions = decode_all(procedure.code)
        frame = check_frame(procedure, instructions, "test")
        trace = trace_stack(procedure, instructions, frame, lambda *_: ("ll", "f"), "test")
        assert trace.max_stack == procedure.max_stack
        names = operand_names(procedure, frame)
        for instruction in instructions:
            line = translation.debug.locate(procedure.name, instruction.offset).line
            text = describe(instruction, names, translation.module).split(maxsplit=1)[1]
            found.get(line, []).append(text)
    assert expected
    assert found == expected


def refused_programs():
    for path in sorted(HERE.glob("refused/*.opl")):
        for number, program in enumerate(read_source(path).text.split("\n\n")[1:], 1):
            yield pytest.param(program, id=f"{path.stem}-{number}")


@pytest.mark.parametrize("program", list(refused_programs()))
def test_refused(program):
    marker = re.search(r"\n(REM +\^) (.*)", program)
    with pytest.raises(SourceError) as caught:
        translate_text(program.replace(marker[0], ""))
    error = caught.value
    assert marker[2] in error.reason
    assert (error.line, error.column) == (program[: marker.start()].count("\n") + 1, len(marker[1]))


ARGUMENTS = {
    **{"i": "1", "l": "&1", "f": "1.0", "s": '""', "u": "1"},
    **{"I": "i%", "L": "l&", "F": "f", "S": "s$", "N": "l&"},
    **{"w": "i%", "d": "l&", "x": "s$", "W": "i%()", "D": "l&()"},
}


def spell(op, qualifier, letters):
    keyword = op.name.partition("_")[0]
    arguments = [ARGUMENTS[letter] for letter in letters]
    if op.result:
        listed = "f(),1" if letters == "Fi" else ",".join(arguments)
        return f"{keyword}({listed})" if letters else keyword
    if keyword == "GCLOCK" and letters:
        arguments.insert(0, "ON")
    elif qualifier in (0, 1) and not letters and keyword != "DINIT":
        arguments = ["ON" if qualifier else "OFF"]
    return f"{keyword} {','.join(arguments)}"


def test_every_form_of_every_keyword_can_be_written():
    forms = [
        (op, qualifier, letters)
        for op in KEYWORD_OPS
        for qualifier, letters in op.forms.items()
        if len(letters) < 12
    ]
    body = "\n".join(spell(*form) for form in forms)
    translation = translate_text(f"PROC Main:\n{body}\nENDP")
    (procedure,) = translation.module.procedures
    instructions = decode_all(procedure.code)
    written = {
        (translation.debug.locate("MAIN", at).line, op.name, operand)
        for at, op, operand, _ in instructions
        if op in KEYWORD_OPS
    }
    assert written >= {(line, op.name, form) for line, (op, form, _) in enumerate(forms, 2)}
    frame = check_frame(procedure, instructions, "test")
    assert (
        trace_stack(procedure, instructions, frame, None, "test").max_stack == procedure.max_stack
    )


def test_app_block():
    translation = translate_text(
        'INCLUDE "Const.oph"\nAPP MyApp,&8ABCDEF1\n\nCAPTION "Jeu",KLangFrench%\nFLAGS 3\n'
        'ICON "a.mbm"\nMIME 5,"text/x"\nENDA\nPROC Main:\nENDP'
    )
    app = translation.app
    assert (app.name, app.uid, app.flags) == ("MyApp", 0x8ABCDEF1, 3)
    assert (app.captions, app.mime_types) == ({2: "Jeu"}, {"text/x": 5})
    assert [name for name, _ in app.icon_files] == ["a.mbm"]
    assert translation.data[4:12] == bytes.fromhex("74000010 f1debc8a")


def test_callees_are_listed_before_their_arguments_only_if_declared():
    def callees(head):
        module = translate_text(f"{head}\nPROC Main:\nOuter:(Inner:)\nENDP").module
        return [callee.name for callee in module.procedures[0].callees]

    assert callees("") == ["INNER", "OUTER"]
    assert callees("EXTERNAL Outer:(x)") == ["OUTER", "INNER"]


@pytest.mark.parametrize(
    ("statement", "depth"),
    [
        ('PRINT "a"+"b"', 0),
        ("a%=1", 8),
        ("a&(1)=2*3", 10),
        ("PRINT 1+2.0", 16),
        ("f:(1,&2)", 10),
        ('@("f"):(1.0)', 10),
        ("IOWAITSTAT a%", 6),
    ],
)
def test_stack_depth(statement, depth):
    assert translate_text(f"PROC Main:\n{statement}\nENDP").module.procedures[0].max_stack == depth
