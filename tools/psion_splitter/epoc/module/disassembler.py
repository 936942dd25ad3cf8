"""A module as text for people, checked as it is listed."""

from collections.abc import Iterator

from psion_splitter.epoc.binary import FormatError
from psion_splitter.epoc.module.frame import FrameLayout, Storage, check_frame
from psion_splitter.epoc.module.opo import External, Module, Procedure
from psion_splitter.epoc.module.qcode import SUFFIXES, Instruction, decode, targets
from psion_splitter.epoc.module.stack import trace_stack
from psion_splitter.support.errors import printable


def disassemble(module: Module, name: str) -> str:
    """List every procedure, refusing one whose code, frame or stack depth is wrong."""
    lines = [
        f"source {module.source_name}",
        f"translator version {module.translator_version:#06x}, "
        f"needs runtime {module.runtime_version:#06x}",
        *(f"OPX {opx.name}, UID {opx.uid:#010x}, version {opx.version:#x}" for opx in module.opxs),
    ]
    for procedure in module.procedures:
        lines += ["", *_list_procedure(module, procedure, name)]
    return "".join(printable(line) + "\n" for line in lines)


def _list_procedure(module: Module, procedure: Procedure, name: str) -> Iterator[str]:
    instructions = decode(procedure.code, f"{name}: code of {procedure.name}")
    frame = check_frame(procedure, instructions, name)
    if any(i.op.operand == "opx" and i.operand[0] >= len(module.opxs) for i in instructions):
        reason = "it calls an OPX that the module does not list"
        raise FormatError(printable(f"{name}: procedure {procedure.name}: {reason}"))
    trace_stack(procedure, instructions, frame, lambda *_: None, name)
    names = operand_names(procedure, frame)
    parameters = ",".join(names[at] for at, slot in frame.slots.items() if isinstance(slot, int))
    yield f"PROC {procedure.name}:" + (f"({parameters})" if parameters else "")
    yield (
        f"  line {procedure.line + 1}, frame {procedure.frame_size} bytes, "
        f"stack {procedure.max_stack} bytes, code {len(procedure.code)} bytes"
    )
    global_offsets = {entry.offset for entry in procedure.globals}
    for offset, variable in sorted(frame.variables.items()):
        scope = "GLOBAL" if offset in global_offsets else "LOCAL"
        yield f"  {scope} {names[offset]}{_sizes(variable)}"
    for external in procedure.externals:
        yield f"  EXTERNAL {external.name}{'()' * external.is_array}"
    starts = [*(instruction.offset for instruction in instructions[1:]), len(procedure.code)]
    for instruction, following in zip(instructions, starts, strict=False):
        yield f"  {describe(instruction, names, module)}"
        if gap := following - instruction.end:
            yield f"  {instruction.end:5} (never reached: {gap} byte{'s' * (gap > 1)})"
    yield "ENDP"


def _sizes(variable: Storage) -> str:
    sizes = ",".join(str(size) for size in (variable.length, variable.capacity) if size)
    return sizes and f"({sizes})"


def operand_names(procedure: Procedure, frame: FrameLayout) -> dict[int, str]:
    """A name for each frame offset. A module does not keep those of LOCALs and parameters."""
    names = {at: f"local{at}{SUFFIXES[variable.type]}" for at, variable in frame.variables.items()}
    names |= {entry.offset: entry.name for entry in procedure.globals}
    names |= {at: f"{callee.name}:" for at, callee in frame.callees.items()}
    for at, slot in frame.slots.items():
        if isinstance(slot, External):
            names[at] = slot.name
        else:
            names[at] = f"parameter{slot + 1}{SUFFIXES[procedure.parameters[slot]]}"
    return names


def describe(instruction: Instruction, names: dict[int, str], module: Module) -> str:
    """One instruction on one line. `names` comes from operand_names."""
    operand = _describe_operand(instruction, names, module)
    return printable(f"{instruction.offset:5} {instruction.op.name} {operand}".rstrip())


def _describe_operand(instruction: Instruction, names: dict[int, str], module: Module) -> str:
    operand = instruction.operand
    match instruction.op.operand:
        case "variable" | "slot" | "callee":
            return names[operand]
        case "target" | "targets" | "handler":
            return ", ".join(f"to {target}" for target in targets(instruction)) or "OFF"
        case "string":
            return '"' + str(operand).replace('"', '""') + '"'
        case "device":
            return _logical_name(operand)
        case "fields":
            return ",".join((_logical_name(operand[0]), *(name for _, name in operand[1])))
        case "by_name":
            return f"@{SUFFIXES[operand[1]]} with {operand[0]}"
        case "opx":
            index, ordinal = operand
            return f"{module.opxs[index].name} {ordinal}"
    return "" if operand is None else str(operand)


def _logical_name(device: int) -> str:
    return chr(ord("A") + device)
