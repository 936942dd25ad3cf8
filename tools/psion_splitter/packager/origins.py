"""Leads from a line of the engine's OPL back to the Python that it came from."""

from collections.abc import Mapping, Sequence

from psion_splitter.epoc.module.opo import DebugInfo, SourceLine
from psion_splitter.oplc import Source
from psion_splitter.support.errors import SourceError

ENGINE = "<engine>"


class EngineLines:
    def __init__(self, origins: Mapping[int, SourceLine], pieces: Sequence[Source], name: str):
        """`pieces` are what the file called `name` is joined from."""
        self._origins = origins
        self._name = name
        # The engine's procedures are its last piece.
        last = max(at for at, piece in enumerate(pieces) if piece.name == ENGINE)
        lines_before = sum(piece.text.count("\n") for piece in pieces[:last])
        self._shift = lines_before + 1 - pieces[last].first_line

    def debug_info(self, debug: DebugInfo) -> DebugInfo:
        return DebugInfo(
            {
                name: {offset: self._traced(line) for offset, line in lines.items()}
                for name, lines in debug.procedures.items()
            }
        )

    def _traced(self, opl: SourceLine) -> SourceLine:
        if opl.file != ENGINE:
            return opl
        number = opl.line + self._shift
        if not (python := self._origins.get(opl.line)):
            return SourceLine(self._name, number, opl.text)
        both = f"{python.text}  [{self._name}:{number}: {opl.text.strip()}]"
        return SourceLine(python.file, python.line, both)

    def error(self, error: SourceError) -> SourceError:
        """The translator's error, at the Python statement if it is about one."""
        if error.file != ENGINE or not (python := self._origins.get(error.line)):
            return error
        reason = f"{error.reason}, in its OPL: {(error.text or '').strip()}"
        return SourceError(reason, python.file, python.line)
