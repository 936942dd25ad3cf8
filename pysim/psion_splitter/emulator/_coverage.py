"""What a module uses that the emulator lacks."""

from psion_splitter.emulator._keywords.table import FILE_OF, LIBRARY
from psion_splitter.emulator._vm.compiler.statements import is_built_in, keyword_name
from psion_splitter.epoc.module.opo import Module
from psion_splitter.epoc.module.qcode import decode


def unsupported_features(module: Module) -> list[str]:
    """Each unsupported keyword or OPX procedure, once, with the first procedure that uses it."""
    found = {f"{opx.name} OPX": "" for opx in module.opxs if not LIBRARY.find_opx(opx.name.upper())}
    for procedure in module.procedures:
        for instruction in decode(procedure.code, procedure.name):
            supported = is_built_in(instruction) or instruction.op.name in FILE_OF
            feature = None if supported else keyword_name(instruction)
            if instruction.op.operand == "opx":
                called = LIBRARY.find_call(module.opxs, *instruction.operand)
                feature = called if isinstance(called, str) else None
            if feature:
                found.setdefault(feature, f" in {procedure.name}:")
    return [feature + place for feature, place in found.items()]
