"""Private. The translator from OPL to the QCode of EPOC release 5.

The stages are source (files and lines), lexer, the parsers (declarations, statements, commands,
expressions), which build the typed nodes of tree, and codegen.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from psion_splitter.epoc.module.opo import DebugInfo, Module, write_module
from psion_splitter.oplc.app import App
from psion_splitter.oplc.codegen import generate
from psion_splitter.oplc.declarations import ModuleParser
from psion_splitter.oplc.source import (
    MAX_LINE_LENGTH,
    MAX_LONG_LINE_LENGTH,
    Includes,
    Source,
    read_rom_header,
    read_source,
)
from psion_splitter.oplc.warnings import Warnings
from psion_splitter.support.errors import SourceError

__all__ = ["App", "Source", "Translation", "read_rom_header", "read_source", "translate"]


class Translation(NamedTuple):
    module: Module
    data: bytes
    app: App | None
    debug: DebugInfo
    included: list[Path]
    warnings: list[SourceError]


def translate(
    sources: Sequence[Source],
    *,
    source_name: str,
    include_dirs: Sequence[Path] = (),
    long_lines: bool = False,
) -> Translation:
    """Translate the sources as if they were joined. `source_name` is stored in the module.

    INCLUDE looks in each of `include_dirs` and then among the ROM headers.
    """
    includes = Includes(include_dirs)
    parser = ModuleParser(includes, MAX_LONG_LINE_LENGTH if long_lines else MAX_LINE_LENGTH)
    procedures, lines, warnings = [], {}, Warnings(parser.scope)
    for definition in parser.parse(sources):
        procedure, lines[definition.name] = generate(definition)
        procedures.append(procedure)
        warnings.add(definition)
    app = parser.app
    module = Module(source_name, tuple(procedures), tuple(parser.opxs), app.uid if app else None)
    found = warnings.find(is_app=app is not None)
    return Translation(module, write_module(module), app, DebugInfo(lines), includes.read, found)
