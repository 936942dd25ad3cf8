"""What a module uses that the emulator lacks."""

from psion_splitter.emulator._compiler.statements import is_supported, keyword_name
from psion_splitter.emulator._keywords import find_opx, find_rom_opx
from psion_splitter.epoc.module.opo import Module
from psion_splitter.epoc.module.qcode import decode


def unsupported_features(module: Module) -> list[str]:
    """Each unsupported keyword or OPX procedure, once, with the first procedure that uses it."""
    found = {f"{opx.name} OPX": "" for opx in module.opxs if not find_rom_opx(opx.name)}
    for procedure in module.procedures:
        for instruction in decode(procedure.code, procedure.name):
            feature = None if is_supported(instruction) else keyword_name(instruction)
            if instruction.op.operand == "opx":
                called = find_opx(module.opxs, *instruction.operand)
                feature = called if isinstance(called, str) else None
            if feature:
                found.setdefault(feature, f" in {procedure.name}:")
    return [feature + place for feature, place in found.items()]
