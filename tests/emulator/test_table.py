"""The table of keywords and OPXs."""

import pytest

from emulator.harness import translated
from psion_splitter.emulator._keywords.table import FILE_OF, KEYWORDS, LIBRARY, OPXS
from psion_splitter.epoc.module.qcode import OPS, decode


def test_each_keyword_is_an_instruction_and_has_one_handler():
    assert len(FILE_OF) == sum(map(len, KEYWORDS.values()))
    assert [n for n in FILE_OF if not (n in OPS and callable(LIBRARY.find_keyword(n)))] == []


@pytest.mark.parametrize("name", OPXS)
def test_the_emulator_reads_a_header_as_the_translator_does(name):
    opx, values = LIBRARY.find_opx(name), {"i": "v%", "l": "v&", "f": "v", "s": "v$"}

    def arguments(called):
        # A BYREF parameter is read as a long, its address.
        listed = enumerate(called.parameters)
        return ",".join("#" * (n in called.by_reference) + values[type_] for n, type_ in listed)

    calls = [f"{p.name}:({arguments(p)})".removesuffix("()") for p in opx.procedures.values()]
    lines = [f'INCLUDE "{OPXS[name][0]}"', "PROC A:", "LOCAL v%,v&,v,v$(1)", *calls, "ENDP"]
    module = translated("\n".join(lines)).module
    made = [i.operand[1] for i in decode(module.procedures[0].code, "A") if i.op.operand == "opx"]
    assert made == list(opx.procedures) and sorted(made) == list(range(1, len(made) + 1))
    assert (module.opxs[0].uid, module.opxs[0].version) == (opx.uid, opx.version)
