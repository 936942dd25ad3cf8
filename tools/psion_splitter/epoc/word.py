"""Files of the Psion's Word: their text, headings, bullets, bold, italics and underlining."""

import struct
from typing import NamedTuple

from psion_splitter._support.text import from_psion
from psion_splitter.epoc import layout_codes as layout
from psion_splitter.epoc import uids
from psion_splitter.epoc.binary import (
    FormatError,
    Reader,
    cardinal,
    descriptor,
    encode,
    is_showable,
)
from psion_splitter.epoc.document import MAX_HEADING_LEVEL, Document, Paragraph, Run, merge_runs
from psion_splitter.epoc.layout_codes import ON, Codes, read_codes, twips, write_codes

MAX_CHARACTERS = 1_000_000

# The sections of a file.
_PASSWORD = 0x100000CD
_STATUS = 0x10000243
_STYLES = 0x10000104
_PAGE = 0x10000105
_TEXT = 0x10000106
_LAYOUT = 0x10000143
_APPLICATION = 0x10000089
_REQUIRED = {
    _STATUS: "status",
    _STYLES: "styles",
    _PAGE: "page layout",
    _TEXT: "text",
    _APPLICATION: "application",
}

_FIXED_STYLE = 0x1000004C
_REMOVABLE_STYLE = 0x1000004F
_NORMAL_ID = 0
_FIRST_STYLE_ID = 0xFF
_BULLET_CHARACTER_AT = 4

_END_OF_PARAGRAPH = "\x06"
_TO_PSION = str.maketrans({"\n": "\x07", "\xa0": "\x10"})
_FROM_PSION = str.maketrans(
    {
        **dict.fromkeys(map(chr, range(32)), ""),
        **{"\x07": "\n", "\x08": "\n", "\x09": "\t", "\x0a": "\t", "\x0b": "-"},
        **{"\x0e": "[object]", "\x0f": " ", "\x10": "\xa0"},
    }
)


class _Look(NamedTuple):
    """What a reader keeps of a paragraph's style and layout."""

    heading_level: int = 0
    bullet: bool = False

    def under(self, codes: Codes) -> "_Look":
        if self.heading_level or layout.BULLET not in codes:
            return self
        return _Look(bullet=any(codes[layout.BULLET][_BULLET_CHARACTER_AT:][:1]))


def read_word(data: bytes, name: str) -> Document:
    """Read a document. Fonts, indents, headers and embedded objects are left behind."""
    reader = Reader(data, name)
    uids.read_header(reader, "a Word file", uids.DIRECT_FILE_STORE, uids.DOCUMENT, uids.WORD)
    sections = _read_sections(reader)
    text = _read_text(sections[_TEXT])
    if _LAYOUT not in sections:
        lines = text.removesuffix(_END_OF_PARAGRAPH).split(_END_OF_PARAGRAPH)
        return Document(tuple(Paragraph(merge_runs([_run(line, {})])) for line in lines))
    return _read_layout(sections[_LAYOUT], text, _read_styles(sections[_STYLES]))


def _read_sections(reader: Reader) -> dict[int, Reader]:
    table = reader.at(reader.u32("section table's offset"), "section table")
    entries = [table.unpack("II", "section table") for _ in range(table.u8("section table") // 2)]
    sections = {uid: table.at(offset, "section") for uid, offset in entries}
    if _PASSWORD in sections:
        raise sections[_PASSWORD].error("the document is protected by a password")
    for uid, what in _REQUIRED.items():
        if uid not in sections:
            raise table.error(f"corrupt: there is no {what} section")
    return sections


def _read_text(reader: Reader) -> str:
    size = reader.cardinal("length of the text")
    if size > MAX_CHARACTERS:
        raise reader.error(_too_long(size))
    return from_psion(reader.take(size, "text"))


def _read_styles(reader: Reader) -> dict[int, _Look]:
    styles = {_NORMAL_ID: _Look().under(read_codes(reader))}
    read_codes(reader)
    reader.u32("hotkey")
    reader.take(4 * reader.u8("number of hotkeys"), "hotkeys")
    for number in range(reader.u8("number of styles")):
        reader.descriptor("style's name")
        kind, level = reader.unpack("II", "style")
        # Before the 5mx no level is stored, and the headings are the styles that cannot be removed.
        if not level and kind == _FIXED_STYLE and number < MAX_HEADING_LEVEL:
            level = number + 1
        read_codes(reader)
        look = _Look(min(level, MAX_HEADING_LEVEL))
        styles[_FIRST_STYLE_ID - number] = look.under(read_codes(reader))
    return styles


def _read_layout(reader: Reader, text: str, styles: dict[int, _Look]) -> Document:
    """A paragraph in one manner names a shared type; any other has runs in a list at the end."""
    has_styles = reader.u16("layout")

    def read_look() -> _Look:
        codes = read_codes(reader)
        style = reader.u8("style") if has_styles else _NORMAL_ID
        return styles.get(style, styles[_NORMAL_ID]).under(codes)

    types = {}
    for _ in range(reader.u8("number of paragraph types")):
        number = reader.u32("paragraph type")
        types[number] = (read_look(), read_codes(reader))
    shapes: list[tuple[int, _Look, Codes | int]] = []
    for _ in range(_count(reader, "paragraphs", len(text) + 1)):
        size, number = reader.unpack("IB", "paragraph")
        if number and number not in types:
            raise reader.error(f"corrupt: there is no paragraph type {number}", reader.offset - 1)
        shapes.append((size, *(types[number] if number else (read_look(), reader.u32("runs")))))
    _count(reader, "runs", len(text) + 1)
    paragraphs = []
    start = 0
    for size, look, manner in shapes:
        content = text[start : start + size]
        start += size
        if _END_OF_PARAGRAPH in content[:-1] or start > len(text) + 1:
            raise reader.error("corrupt: the layout's paragraphs are not those of the text")
        runs = (
            _read_runs(reader, content, manner)
            if isinstance(manner, int)
            else [_run(content, manner)]
        )
        paragraphs.append(Paragraph(merge_runs(runs), *look))
    if start < len(text):
        raise reader.error("corrupt: the layout does not cover the text")
    return Document(tuple(paragraphs))


def _count(reader: Reader, what: str, most: int) -> int:
    count = reader.u32(f"number of {what}")
    if count > most:
        raise reader.error(f"corrupt: {count:,} {what} are more than the text can have")
    return count


def _read_runs(reader: Reader, text: str, count: int) -> list[Run]:
    runs = []
    start = 0
    for _ in range(count):
        is_object, size = reader.unpack("BI", "run")
        if start > len(text) or not size:
            raise reader.error("corrupt: the runs do not fit their paragraph")
        runs.append(_run(text[start : start + size], read_codes(reader)))
        start += size
        if is_object:
            reader.take(16, "embedded object")
    return [*runs, _run(text[start:], {})]


def _run(text: str, codes: Codes) -> Run:
    flags = (codes.get(code) == ON for code in (layout.BOLD, layout.ITALIC, layout.UNDERLINE))
    return Run(text.translate(_FROM_PSION), *flags)


class _Style(NamedTuple):
    sample: Paragraph
    hotkey: str
    character: Codes
    paragraph: Codes


def _heading(level: int, points: int) -> _Style:
    spacing = {layout.SPACE_BEFORE: twips(160), layout.SPACE_AFTER: twips(60)}
    return _Style(
        Paragraph(heading_level=level),
        str(level),
        {layout.FONT_SIZE: twips(20 * points), layout.BOLD: ON},
        {**spacing, layout.KEEP_WITH_NEXT: ON},
    )


_NORMAL = _Style(
    Paragraph(),
    "N",
    # A font is its name and the number of the screen font that stands for it.
    {layout.FONT_SIZE: twips(200), layout.FONT: b"Arial\x01"},
    {layout.ALIGNMENT: b"\0", layout.SPACE_AFTER: twips(100)},
)
# Its size, its character, a hanging indent, black, and its font.
_BULLET = twips(179) + b"\x95" + ON + bytes(3) + b"\x06Swiss\x00"
_OTHER_STYLES = (
    _heading(1, points=14),
    _heading(2, points=12),
    _heading(3, points=10),
    _Style(
        Paragraph(bullet=True),
        "B",
        {},
        {layout.FIRST_LINE_INDENT: twips(283), layout.BULLET: _BULLET},
    ),
)
_STYLE_IDS = {
    _NORMAL.sample.style: _NORMAL_ID,
    **{style.sample.style: _FIRST_STYLE_ID - n for n, style in enumerate(_OTHER_STYLES)},
}

_WRAP_TO_SCREEN = 0x08
_ZOOM_PER_MILLE = 800


def write_word(document: Document) -> bytes:
    """Write a document, with its sections in the order and form that Word itself gives them."""
    paragraphs = document.paragraphs or (Paragraph(),)
    data = bytearray(uids.HEADER_SIZE + 4)
    table: list[int] = []

    def add(uid: int, section: bytes) -> None:
        table.extend((uid, len(data)))
        data.extend(section)

    # No marks shown, objects shown in full, both toolbars, and the cursor at the start.
    add(_STATUS, struct.pack("<6BII", 2, 0, 3, 1, 1, _WRAP_TO_SCREEN, 0, _ZOOM_PER_MILLE))
    add(_STYLES, _styles())
    header, footer = _empty_running_text(data), _empty_running_text(data)
    add(_PAGE, _a4_page(header, footer))
    add(_TEXT, _text(paragraphs))
    add(_LAYOUT, _layout(paragraphs))
    add(_APPLICATION, struct.pack("<I", uids.WORD) + descriptor("Word.app"))
    start = uids.write_header(uids.DIRECT_FILE_STORE, uids.DOCUMENT, uids.WORD)
    data[: uids.HEADER_SIZE + 4] = start + struct.pack("<I", len(data))
    return bytes(data) + struct.pack(f"<B{len(table)}I", len(table), *table)


def _styles() -> bytes:
    count = len(_OTHER_STYLES)
    parts = [write_codes(_NORMAL.paragraph), write_codes(_NORMAL.character)]
    hotkeys = [ord(style.hotkey) for style in _OTHER_STYLES]
    parts.append(struct.pack(f"<IB{count}IB", ord(_NORMAL.hotkey), count, *hotkeys, count))
    for sample, _, character, paragraph in _OTHER_STYLES:
        kind = _FIXED_STYLE if sample.heading_level else _REMOVABLE_STYLE
        parts += [descriptor(sample.style), struct.pack("<II", kind, sample.heading_level)]
        parts += [write_codes(character), write_codes(paragraph)]
    return b"".join(parts) + b"\xff" * count


def _empty_running_text(data: bytearray) -> bytes:
    """Add the two parts that a page's header or footer points to, and return the one itself."""
    fields_at = len(data)
    data += struct.pack("<II", 1, 0)
    layout_at = len(data)
    # One paragraph, of one type, with a tab every 360 twips, a centre tab and a right tab.
    tabs = struct.pack("<IBIBIBBIB", 17, 0x16, 360, 0x17, 4147, 2, 0x17, 8306, 3)
    data += struct.pack("<HBI", 0, 1, 1) + tabs + write_codes({}) + struct.pack("<IIBI", 1, 1, 1, 0)
    parts = (0x1000005C, 0x10000063, fields_at, 0x10000065, 0, 0x10000066, layout_at, 0x10000064)
    flags = ON + bytes(4)
    return flags + 2 * write_codes({}) + struct.pack("<8I", *parts) + _text((Paragraph(),))


def _a4_page(header: bytes, footer: bytes) -> bytes:
    first_page, header_gap, footer_gap = 1, 720, 720
    margins = struct.pack("<7I", first_page, header_gap, footer_gap, 1800, 1800, 1440, 1440)
    return margins + header + footer + struct.pack("<3IB", 0x100000FD, 11906, 16838, 0)


def _text(paragraphs: tuple[Paragraph, ...]) -> bytes:
    for character in sorted({c for paragraph in paragraphs for c in paragraph.text} - {"\n", "\t"}):
        if not is_showable(character):
            raise FormatError(f"the Psion cannot show {character!r} in the document")
    text = "".join(paragraph.text + _END_OF_PARAGRAPH for paragraph in paragraphs)
    if len(text) > MAX_CHARACTERS:
        raise FormatError(_too_long(len(text)))
    return cardinal(len(text)) + encode(text.translate(_TO_PSION))


def _layout(paragraphs: tuple[Paragraph, ...]) -> bytes:
    """Word does not allow a list of just one run, so such a paragraph must use a shared type."""
    types: dict[bytes, int] = {}
    entries, run_entries = [], []
    for paragraph in paragraphs:
        runs = merge_runs(paragraph.runs) or (Run(""),)
        look = write_codes({}) + bytes([_STYLE_IDS[paragraph.style]])
        size = len(paragraph.text) + 1
        if len(runs) == 1:
            number = types.setdefault(look + _manner(runs[0]), len(types) + 1)
            entries.append(struct.pack("<IB", size, number))
            continue
        entries.append(struct.pack("<IB", size, 0) + look + struct.pack("<I", len(runs)))
        sizes = [len(run.text) for run in runs]
        sizes[-1] += len(_END_OF_PARAGRAPH)
        run_entries += [
            struct.pack("<BI", 0, size) + _manner(run)
            for size, run in zip(sizes, runs, strict=True)
        ]
    return b"".join(
        [
            struct.pack("<HB", 1, len(types)),
            *(struct.pack("<I", number) + definition for definition, number in types.items()),
            struct.pack("<I", len(entries)),
            *entries,
            struct.pack("<I", len(run_entries)),
            *run_entries,
        ]
    )


def _manner(run: Run) -> bytes:
    flags = {layout.UNDERLINE: run.underline, layout.ITALIC: run.italic, layout.BOLD: run.bold}
    return write_codes({code: ON for code, is_on in flags.items() if is_on})


def _too_long(size: int) -> str:
    return f"a text of {size:,} characters is over the limit of {MAX_CHARACTERS:,}"
