"""OpoLua reads EPOC's databases, but saves them as lines of text, which we also read."""

import math
import re
import struct

from psion_splitter.epoc.binary import FormatError
from psion_splitter.epoc.database.layout import NUMBERS
from psion_splitter.epoc.database.tables import (
    MAX_CELLS,
    MAX_TEXT,
    OPL_TYPES,
    Cell,
    Column,
    ColumnType,
    Database,
    Table,
)
from psion_splitter.support.errors import printable
from psion_splitter.support.text import from_psion

_TABLE = ":TABLE "
_FIELD = re.compile(r":FIELD ([0-3]) (.+)")
_ESCAPE = re.compile(r"\\x([0-9A-Fa-f]{2})")


def is_opolua_database(data: bytes) -> bool:
    return data.startswith(_TABLE.encode())


def read_opolua_database(data: bytes, name: str) -> Database:
    tables: list[tuple[str, dict[str, Column], list[dict[str, Cell]]]] = []
    room = MAX_CELLS
    for number, line in enumerate(map(from_psion, data.splitlines()), 1):
        try:
            if line.startswith(_TABLE):
                tables.append((line.removeprefix(_TABLE), {}, []))
                continue
            _, columns, records = tables[-1]
            if (field := _FIELD.fullmatch(line)) and not records:
                type_ = list(OPL_TYPES.values())[int(field[1])]
                columns[field[2]] = Column(field[2], type_, MAX_TEXT * (type_ is ColumnType.TEXT))
            elif line == ":RECORD" and (room := room - len(columns)) >= 0:
                records.append(dict.fromkeys(columns))
            elif line:
                column, text = line.split("=", 1)
                records[-1][column] = _cell(text, columns[column].type)
        except (LookupError, ValueError, struct.error):
            reason = "corrupt: not a table, a field, a record or a value that fits its field"
            raise FormatError(printable(f"{name}:{number}: {reason}")) from None
    database = Database()
    for title, columns, records in tables:
        if not columns:
            raise FormatError(printable(f"{name}: corrupt: table {title} has no fields"))
        database.tables.append(table := Table(title, tuple(columns.values())))
        for record in records:
            table.append(tuple(record.values()))
    return database


def _cell(text: str, type_: ColumnType) -> Cell:
    if type_ is ColumnType.TEXT:
        text = _ESCAPE.sub(lambda code: from_psion(bytes.fromhex(code[1])), text)
        if len(text) > MAX_TEXT:
            raise ValueError
        return text or None
    number = float(text) if type_ is ColumnType.REAL64 else int(text)
    NUMBERS[type_].pack(number)
    if not math.isfinite(number):
        raise ValueError
    return number
