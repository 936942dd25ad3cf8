"""The parser for APP...ENDA, which makes a module an application and describes its AIF."""

from typing import NamedTuple

from psion_splitter.oplc.constants import parse_new_name, parse_value
from psion_splitter.oplc.lexer import Cursor, TokenPlace
from psion_splitter.oplc.symbols import ModuleScope

FLAG_DOCUMENTS = 1
FLAG_HIDDEN = 2


class App(NamedTuple):
    """`captions` is by language code; `mime_types` gives each type's priority."""

    name: str
    uid: int
    captions: dict[int, str]
    icon_files: list[tuple[str, TokenPlace]]
    mime_types: dict[str, int]
    flags: int = 0


def parse_app(cursor: Cursor, scope: ModuleScope) -> App:
    """app = "APP" NAME "," constant END_OF_LINE (entry? END_OF_LINE)* "ENDA" END_OF_LINE"""
    name = parse_new_name(cursor, scope, "the application's name", "f").text
    cursor.expect(",", '"," and the UID')
    app = App(name, parse_value(cursor, scope, "l") & 0xFFFFFFFF, {}, [], {})
    cursor.end_line()
    while not cursor.accept("ENDA"):
        app = _parse_entry(cursor, scope, app)
        cursor.end_line("CAPTION, ICON, FLAGS, MIME or ENDA on a line of its own")
    cursor.end_line()
    return app


def _parse_entry(cursor: Cursor, scope: ModuleScope, app: App) -> App:
    """entry = "CAPTION" constant "," constant | "ICON" constant | "FLAGS" constant
    | "MIME" constant "," constant
    """
    if cursor.accept("CAPTION"):
        caption = parse_value(cursor, scope, "s")
        cursor.expect(",", '"," and a language code')
        app.captions[parse_value(cursor, scope, "i") & 0xFFFF] = caption
    elif cursor.accept("ICON"):
        place = cursor.place()
        app.icon_files.append((parse_value(cursor, scope, "s"), place))
    elif cursor.accept("MIME"):
        priority = parse_value(cursor, scope, "i")
        cursor.expect(",")
        if not (mime_type := parse_value(cursor, scope, "s")):
            raise cursor.error("the MIME type is empty", cursor.position - 1)
        app.mime_types[mime_type] = priority
    elif cursor.accept("FLAGS"):
        flags = parse_value(cursor, scope, "i")
        if app.flags or not 0 < flags <= FLAG_DOCUMENTS | FLAG_HIDDEN:
            raise cursor.error("FLAGS is given once, as 1, 2 or 3", cursor.position - 1)
        return app._replace(flags=flags)
    return app
