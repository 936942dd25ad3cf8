"""What the commands that make one file from others have in common."""

from collections.abc import Iterable
from pathlib import Path

from psion_splitter.support.errors import SplitterError
from psion_splitter.support.files import write_files


def write_output(output: Path, data: bytes, inputs: Iterable[Path]) -> None:
    """Write the file whole, unless it would replace one that it was made from."""
    check_output(output, inputs)
    write_files({output: data})


def check_output(output: Path, inputs: Iterable[Path]) -> None:
    if output.exists() and any(output.samefile(path) for path in inputs):
        raise SplitterError(f"{output}: this is one of the inputs, and would be lost")
