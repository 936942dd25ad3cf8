"""psiconv, another reader of Word files, sees in ours and in real ones what we do."""

import tempfile
from collections.abc import Iterator, Sequence
from html.parser import HTMLParser
from itertools import zip_longest
from pathlib import Path

from psion_splitter.epoc.documents.document import Paragraph, Run, merge_runs
from psion_splitter.epoc.documents.word import EMBEDDED_OBJECT, read_word
from psion_splitter.epoc.inspection import kind_of
from psion_splitter.maintenance.outside.frame import Check, Checkouts, CheckResult
from psion_splitter.maintenance.outside.real_files import epoc_files
from psion_splitter.packager import build
from psion_splitter.support.files import read_bytes


class _Page(HTMLParser):
    """The paragraphs of psiconv's XHTML, where a style is a class and a bullet is a list item."""

    def __init__(self, page: str) -> None:
        super().__init__()
        self._blocks: list[tuple[str, str, list[Run]]] = []
        self._manners: list[str] = []
        self.feed(page)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        if tag in ("p", "li"):
            self._blocks.append((tag, attributes.get("class") or "", []))
        if tag in ("p", "li", "span"):
            self._manners.append(attributes.get("style") or "")
        elif tag == "br":
            self.handle_data("\n")
        else:
            # psiconv does not escape text in angle brackets.
            self.handle_data(self.get_starttag_text() or "")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("p", "li", "span"):
            self._manners.pop()

    def handle_data(self, data: str) -> None:
        if self._manners:
            manner = self._manners[-1]
            self._blocks[-1][2].append(Run(data, ":bold" in manner, ":italic" in manner))

    def paragraphs(self) -> list[Paragraph]:
        return [
            Paragraph(merge_runs(runs), int(style[-1]) if "Heading" in style else 0, tag == "li")
            for tag, style, runs in self._blocks
        ]


def _run(checkouts: Checkouts) -> Iterator[CheckResult]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "splitterhelp")
        path.write_bytes(build().files[path.name])
        yield _compare_help(checkouts, path)
    for name, path in epoc_files(checkouts, "psiconv"):
        if kind_of(data := read_bytes(path)) == "Word":
            ours = _letters(read_word(data, name).paragraphs)
            yield _compare(name, ours, _letters(_convert(checkouts, path)[0]))


def _convert(checkouts: Checkouts, path: Path) -> tuple[list[Paragraph], str]:
    result = checkouts.run("psiconv", "-n", "W", "-T", "XHTML", "-e", "UTF8", path)
    complaints = result.stderr.decode(errors="replace").strip()
    return _Page(result.stdout.decode(errors="replace")).paragraphs(), complaints


def _compare_help(checkouts: Checkouts, path: Path) -> CheckResult:
    ours = read_word(read_bytes(path), path.name).paragraphs
    theirs, complaints = _convert(checkouts, path)
    if complaints:
        return CheckResult(path.name, False, complaints)
    return _compare(path.name, ours, theirs)


def _compare(name: str, ours: Sequence[object], theirs: Sequence[object]) -> CheckResult:
    for number, (our, their) in enumerate(zip_longest(ours, theirs), 1):
        if our != their:
            return CheckResult(
                name, False, f"paragraph {number} is {our!r}, but it reads {their!r}"
            )
    return CheckResult(name, True, f"{len(ours)} paragraphs")


def _letters(paragraphs: Sequence[Paragraph]) -> list[str]:
    """The two readers spell tabs, hard spaces and embedded objects differently."""
    texts = (paragraph.text.replace(EMBEDDED_OBJECT, "") for paragraph in paragraphs)
    return ["".join(filter(str.isalnum, text)) for text in texts]


CHECK = Check("psiconv", "psiconv reads Word files as we do", ("psiconv",), _run, ("psiconv",))
