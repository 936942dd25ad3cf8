"""What Word and TextEd files share: a table of sections, a page layout and an application."""

import struct
from collections.abc import Mapping

from psion_splitter.epoc import uids
from psion_splitter.epoc.binary import FormatError, Reader, cardinal, descriptor, encode
from psion_splitter.epoc.documents.layout_codes import write_codes
from psion_splitter.support.text import from_psion

PARAGRAPH_END = "\x06"

PAGE = 0x10000105
APPLICATION = 0x10000089
_PASSWORD = 0x100000CD

# An editor's text is a mark, the offsets of some optional parts, and then the text itself.
_EDITOR, _FIELDS, _STYLES, _LAYOUT = 0x1000005C, 0x10000063, 0x10000065, 0x10000066
_EDITOR_TEXT = 0x10000064
_PAPER = 0x100000FD


def read_sections(
    data: bytes, name: str, kind: str, application: int, required: Mapping[int, str]
) -> dict[int, Reader]:
    """A cursor at each section, by UID. `required` names those that must be there."""
    reader = Reader(data, name)
    uids.read_header(reader, kind, uids.DIRECT_FILE_STORE, uids.DOCUMENT, application)
    table = reader.at(reader.u32("section table's offset"), "section table")
    entries = [table.unpack("II", "section table") for _ in range(table.u8("section table") // 2)]
    sections = {uid: table.at(offset, "section") for uid, offset in entries}
    if _PASSWORD in sections:
        raise sections[_PASSWORD].error("the document is protected by a password")
    for uid, what in required.items():
        if uid not in sections:
            raise table.error(f"corrupt: there is no {what} section")
    return sections


def read_text_section(reader: Reader, limit: int) -> str:
    size = reader.cardinal("length of the text")
    if size > limit:
        raise reader.error(_too_long(size, limit))
    return from_psion(reader.take(size, "text"))


def text_section(text: str, limit: int) -> bytes:
    if len(text) > limit:
        raise FormatError(_too_long(len(text), limit))
    return cardinal(len(text)) + encode(text)


def read_editor_section(reader: Reader, limit: int) -> str:
    if reader.u32("text section") != _EDITOR:
        raise reader.error("corrupt: this is not a text section", reader.offset - 4)
    while reader.u32("text section") != _EDITOR_TEXT:
        reader.u32("text section")
    return read_text_section(reader, limit)


def editor_section(text: bytes, fields_at: int = 0, layout_at: int = 0) -> bytes:
    """Wrap a text section. An offset of 0 means that there is no such part."""
    parts = (_FIELDS, fields_at, *((_STYLES, 0, _LAYOUT, layout_at) if layout_at else ()))
    return struct.pack(f"<{len(parts) + 2}I", _EDITOR, *parts, _EDITOR_TEXT) + text


def _too_long(size: int, limit: int) -> str:
    return f"a text of {size:,} characters is over the limit of {limit:,}"


class SectionWriter:
    """Builds a document. Sections are stored, and listed, in the order that they are added."""

    def __init__(self) -> None:
        self._data = bytearray(uids.HEADER_SIZE + 4)
        self._table: list[int] = []

    def add(self, uid: int, section: bytes) -> None:
        self._table += uid, self._store(section)

    def add_page(self) -> None:
        """A4 with Word's usual margins, and an empty header and footer."""
        first_page, header_gap, footer_gap = 1, 720, 720
        margins = struct.pack("<7I", first_page, header_gap, footer_gap, 1800, 1800, 1440, 1440)
        header, footer = self._running_text(), self._running_text()
        self.add(PAGE, margins + header + footer + struct.pack("<3IB", _PAPER, 11906, 16838, 0))

    def finish(self, application: int, application_name: str) -> bytes:
        self.add(APPLICATION, struct.pack("<I", application) + descriptor(application_name))
        table_at = self._store(
            struct.pack(f"<B{len(self._table)}I", len(self._table), *self._table)
        )
        start = uids.write_header(uids.DIRECT_FILE_STORE, uids.DOCUMENT, application)
        return start + struct.pack("<I", table_at) + self._data[uids.HEADER_SIZE + 4 :]

    def _store(self, part: bytes) -> int:
        self._data += part
        return len(self._data) - len(part)

    def _running_text(self) -> bytes:
        """Store the two parts that an empty header or footer points to, and return it."""
        fields_at = self._store(struct.pack("<II", 1, 0))
        # One paragraph, of one type, with a tab every 360 twips, a centre tab and a right tab.
        tabs = struct.pack("<IBIBIBBIB", 17, 0x16, 360, 0x17, 4147, 2, 0x17, 8306, 3)
        types = struct.pack("<HBI", 0, 1, 1) + tabs + write_codes({})
        layout_at = self._store(types + struct.pack("<IIBI", 1, 1, 1, 0))
        is_present = struct.pack("<B4x", 1)
        text = editor_section(text_section(PARAGRAPH_END, limit=1), fields_at, layout_at)
        return is_present + 2 * write_codes({}) + text
