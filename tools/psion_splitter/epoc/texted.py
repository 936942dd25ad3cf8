"""Source files as the Psion's Program editor (TextEd) saves them."""

import struct

from psion_splitter._support.text import from_psion
from psion_splitter.epoc import uids, word
from psion_splitter.epoc.binary import FormatError, Reader, cardinal, descriptor, encode

PARAGRAPH_END = "\x06"

_PAGE = 0x10000105
_APPLICATION = 0x10000089
# The text's section is a mark, a list of optional parts, and then the text itself.
_PARTS, _FIELDS, _TEXT = 0x1000005C, 0x10000063, 0x10000064
_KIND = uids.DIRECT_FILE_STORE, uids.DOCUMENT, uids.TEXTED
# A non-breaking tab has the code of a newline, and a non-breaking space that of nothing at all.
_AS_PLAIN_TEXT = str.maketrans({PARAGRAPH_END: "\n", "\n": "\t", "\x10": "\xa0"})


def read_paragraphs(data: bytes, name: str) -> str:
    """The text exactly as stored, with PARAGRAPH_END after each line."""
    reader = Reader(data, name)
    uids.read_header(reader, "an OPL source (TextEd) file", *_KIND)
    table = reader.at(reader.u32("section table's offset"), "section table")
    sections = dict(table.unpack("II") for _ in range(table.u8("section table") // 2))
    if uids.TEXTED not in sections:
        raise table.error("corrupt: there is no text section")
    text = table.at(sections[uids.TEXTED], "text section")
    if text.u32("text section") != _PARTS:
        raise text.error("corrupt: this is not a text section", text.offset - 4)
    while text.u32("text section") != _TEXT:
        text.u32("text section")
    return from_psion(text.take(text.cardinal("length of the text"), "text"))


def read_texted(data: bytes, name: str) -> str:
    """The text with ordinary newlines."""
    return read_paragraphs(data, name).translate(_AS_PLAIN_TEXT)


def write_texted(text: str) -> bytes:
    """The inverse of read_texted."""
    if PARAGRAPH_END in text:
        raise FormatError("the text holds the character that ends a TextEd line (0x06)")
    stored = (text.removesuffix("\n") + "\n").replace("\n", PARAGRAPH_END).replace("\xa0", "\x10")
    data = bytearray(uids.write_header(*_KIND)) + bytes(4)
    table = [uids.TEXTED, len(data)]
    data += struct.pack("<4I", _PARTS, _FIELDS, 0, _TEXT) + cardinal(len(stored)) + encode(stored)
    page = word._a4_page(word._empty_running_text(data), word._empty_running_text(data))
    table += _PAGE, len(data), _APPLICATION, len(data) + len(page)
    data += page + struct.pack("<I", uids.TEXTED) + descriptor("TextEd.app")
    struct.pack_into("<I", data, uids.HEADER_SIZE, len(data))
    return bytes(data) + struct.pack(f"<B{len(table)}I", len(table), *table)
