"""One Python file: its syntax tree, its comments, and errors that point into it."""

import ast
import bisect
import io
import tokenize
from collections import defaultdict
from pathlib import Path

from psion_splitter.support.errors import SourceError, printable
from psion_splitter.support.text import read_text, to_psion

_TOOL_COMMENTS = ("noqa", "type:", "fmt:", "ruff:")

Located = ast.stmt | ast.expr | ast.arg


class SourceFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        text = read_text(path)
        self._lines = text.split("\n")
        try:
            self.tree = ast.parse(text)
        except SyntaxError as error:
            raise SourceError(
                error.msg, str(path), error.lineno or 1, error.offset, (error.text or "").rstrip()
            ) from None
        self._comments = self._attach_comments(text)

    def error(self, node: Located, reason: str) -> SourceError:
        line = self._lines[node.lineno - 1]
        # The tree counts columns in UTF-8 bytes.
        column = len(line.encode()[: node.col_offset].decode(errors="ignore")) + 1
        return SourceError(reason, str(self.path), node.lineno, column, line)

    def remarks(self, statement: ast.stmt) -> list[str]:
        """The comments above and beside a statement, then its docstring."""
        lines = list(self._comments.get(statement.lineno, ()))
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            lines += (ast.get_docstring(statement) or "").split("\n")
        remarks = [printable(" ".join(line.split())) for line in lines if line.strip()]
        try:
            to_psion("".join(remarks))
        except UnicodeEncodeError as error:
            character = error.object[error.start]
            raise self.error(
                statement, f"the Psion cannot show {character!r} in a comment"
            ) from None
        return remarks

    def _attach_comments(self, text: str) -> dict[int, list[str]]:
        starts = sorted({node.lineno for node in ast.walk(self.tree) if isinstance(node, ast.stmt)})
        comments = defaultdict(list)
        for token in tokenize.generate_tokens(io.StringIO(text).readline):
            remark = token.string[1:].strip()
            if token.type != tokenize.COMMENT or remark.startswith(_TOOL_COMMENTS):
                continue
            line, column = token.start
            index = bisect.bisect_right(starts, line)
            if token.line[:column].strip() or index == len(starts):
                index -= 1
            if starts:
                comments[starts[index]].append(remark)
        return comments


def without_docstring(body: list[ast.stmt]) -> list[ast.stmt]:
    match body:
        case [ast.Expr(ast.Constant(str())), *rest]:
            return rest
    return body
