"""Private. Turns the typed Python subset of docs/changing/subset.md into OPL."""

from pathlib import Path

from psion_splitter.py2opl.emit import Transpiled, emit_program
from psion_splitter.py2opl.parts import load_program
from psion_splitter.py2opl.statements import lower_procedure
from psion_splitter.support.errors import SplitterError

__all__ = ["Transpiled", "transpile"]


def transpile(path: Path, class_name: str) -> Transpiled:
    """The OPL for a class and its parts. Only modules named `tables` are run."""
    try:
        program = load_program(path, class_name)
        methods = [method for method in program.methods.values() if method.is_procedure]
        return emit_program(program, [lower_procedure(program, method) for method in methods])
    except RecursionError:
        raise SplitterError(f"{path}: the code is nested too deeply to transpile") from None
