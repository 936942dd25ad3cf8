"""Every keyword, OPX and ROM module that the emulator has, and where its Python is.

A file is imported when a program first needs it, since importing them all would take longer than
most headless runs.
"""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from psion_splitter.emulator._vm.library import (
    Handler,
    Library,
    NativeOpx,
    RomModule,
    native_opx,
)

# By file: each keyword's name in the QCode table, and its handler. A handler is called with the
# `Program`, the instruction's operands, then the arguments in source order. A variable passed by
# reference arrives as its address. One that waits or calls OPL is a generator.
KEYWORDS = {
    "addresses": {
        "PEEKB": "peek_byte",
        "PEEKW": "peek_word",
        "PEEKL": "peek_long",
        "PEEKF": "peek_float",
        "PEEK$": "peek_string",
        "POKEB": "poke_byte",
        "POKEW": "poke_word",
        "POKEL": "poke_long",
        "POKEF": "poke_float",
        "POKE$": "poke_string",
        "ALLOC": "allocate",
        "LENALLOC": "cell_size",
        "FREEALLOC": "free",
        "REALLOC": "reallocate",
        "ADJUSTALLOC": "adjust",
    },
    "control": {
        "STOP": "stop",
        "RAISE": "raise_error",
        "ERR": "last_error",
        "ERR$": "describe_error",
        "ERRX$": "error_place",
        "LOADM": "load_module",
        "UNLOADM": "unload_module",
        "CMD$": "command_line",
        "SETDOC": "set_document",
        "GETDOC$": "get_document",
        "LOCK": "lock",
        "ESCAPE": "escape",
        "SETFLAGS": "set_flags",
        "CLEARFLAGS": "clear_flags",
    },
    "dates": {
        "DATIM$": "datim",
        "DOW": "day_of_week",
        "WEEK": "week",
        "DAYS": "days",
        "DATETOSECS": "date_to_seconds",
        "SECSTODATE": "seconds_to_date",
        "DAYSTODATE": "days_to_date",
        "YEAR": "this_year",
        "MONTH": "this_month",
        "DAY": "this_day",
        "HOUR": "this_hour",
        "MINUTE": "this_minute",
        "SECOND": "this_second",
        "DAYNAME$": "day_name",
        "MONTH$": "month_name",
    },
    "dialogs": {
        "DINIT": "begin",
        "DIALOG": "show",
        "DTEXT": "text",
        "DCHOICE": "choice",
        "DCHECKBOX": "checkbox",
        "DLONG": "number",
        "DFLOAT": "number",
        "DDATE": "date",
        "DTIME": "time",
        "DEDIT": "edit",
        "DEDIT_WIDTH": "edit",
        "DXINPUT": "secret",
        "DEDITMULTI": "edit_lines",
        "DFILE": "file",
        "DBUTTONS": "buttons",
        "DPOSITION": "position",
        "ALERT": "alert",
    },
    "drawables": {
        "GCREATE": "create",
        "GCREATE_FLAGS": "create",
        "GCREATEBIT": "create_bitmap",
        "GLOADBIT": "load_bitmap",
        "GSAVEBIT": "save_bitmap",
        "GCLOSE": "close",
        "GUSE": "use",
        "DEFAULTWIN": "default_window",
        "GSETWIN": "set_window",
        "GVISIBLE": "set_visible",
        "GORDER": "order",
        "GUPDATE": "update",
        "POINTERFILTER": "pointer_filter",
        "GCLOCK": "set_clock",
        "CURSOR": "cursor",
        "GIDENTITY": "identity",
        "GRANK": "rank",
        "GWIDTH": "drawable_width",
        "GHEIGHT": "drawable_height",
        "GORIGINX": "origin_x",
        "GORIGINY": "origin_y",
        "GINFO32": "info",
        "GCOLORINFO": "colour_info",
        "GPEEKLINE": "peek_line",
    },
    "drawing": {
        "GAT": "at",
        "GMOVE": "move",
        "GX": "position_x",
        "GY": "position_y",
        "GCOLOR": "set_colour",
        "GCOLORBACKGROUND": "set_background",
        "GGREY": "set_grey",
        "GGMODE": "set_line_mode",
        "GSETPENWIDTH": "set_pen_width",
        "GCLS": "clear",
        "GFILL": "fill",
        "GBOX": "box",
        "GINVERT": "invert",
        "GLINETO": "line_to",
        "GLINEBY": "line_by",
        "GPOLY": "polygon",
        "GELLIPSE": "ellipse",
        "GCIRCLE": "circle",
        "GCOPY": "copy",
        "GPATT": "pattern",
        "GSCROLL": "scroll",
        "GBORDER": "border",
        "GXBORDER": "extended_border",
        "GBUTTON": "button",
    },
    "evaluate": {
        "EVAL": "evaluate",
    },
    "files": {
        "EXIST": "exist",
        "DIR$": "list_folder",
        "DELETE": "delete",
        "COPY": "copy_files",
        "RENAME": "rename",
        "MKDIR": "make_folder",
        "RMDIR": "remove_folder",
        "SETPATH": "set_path",
        "PARSE$": "parse_name",
    },
    "io": {
        "IOOPEN": "ioopen",
        "IOOPEN_UNIQUE": "ioopen",
        "IOREAD": "ioread",
        "IOWRITE": "iowrite",
        "IOSEEK": "ioseek",
        "IOCLOSE": "ioclose",
        "IOCANCEL": "iocancel",
        "IOW": "iow",
        "IOA": "ioa",
        "IOC": "ioc",
        "LOPEN": "lopen",
        "LCLOSE": "lclose",
        "LPRINT_INT": "lprint",
        "LPRINT_LONG": "lprint",
        "LPRINT_FLOAT": "lprint",
        "LPRINT_STRING": "lprint",
        "LPRINT_SPACE": "lprint_space",
        "LPRINT_NEWLINE": "lprint_new_line",
    },
    "lettering": {
        "GFONT": "set_font",
        "GLOADFONT": "load_font_file",
        "GUNLOADFONT": "unload_font_file",
        "GSTYLE": "set_style",
        "GTMODE": "set_text_mode",
        "GTWIDTH": "text_width",
        "GPRINT_INT": "print_value",
        "GPRINT_LONG": "print_value",
        "GPRINT_FLOAT": "print_value",
        "GPRINT_STRING": "print_value",
        "GPRINT_SPACE": "print_value",
        "GPRINTCLIP": "print_clipped",
        "GPRINTB": "print_boxed",
        "GXPRINT": "print_highlighted",
    },
    "maths": {
        "IABS": "iabs",
        "UADD": "uadd",
        "USUB": "usub",
        "LONG_TO_UNSIGNED": "to_unsigned",
        "FLOAT_TO_UNSIGNED": "to_unsigned",
        "RANDOMIZE": "randomize",
        "RND": "rnd",
        "ABS": "absolute",
        "SQR": "square_root",
        "EXP": "exp",
        "PI": "pi",
        "SIN": "sin",
        "COS": "cos",
        "TAN": "tan",
        "ASIN": "asin",
        "ACOS": "acos",
        "ATAN": "atan",
        "DEG": "degrees",
        "RAD": "radians",
        "LN": "ln",
        "LOG": "log",
        "INTF": "whole_part",
        "POWER_FLOAT": "power_float",
        "PERCENT_ADD": "percent_add",
        "PERCENT_SUBTRACT": "percent_subtract",
        "PERCENT_MULTIPLY": "percent_multiply",
        "PERCENT_DIVIDE": "percent_divide",
        "PERCENT_GREATER": "percent_greater",
        "PERCENT_LESS": "percent_less",
        "MAX": "maximum",
        "MIN": "minimum",
        "SUM": "total",
        "MEAN": "mean",
        "VAR": "variance",
        "STD": "deviation",
        "POWER_INT": "power_int",
        "POWER_LONG": "power_long",
    },
    "menus": {
        "MINIT": "begin",
        "MCARD": "add_card",
        "MCASC": "add_cascade",
        "MENU": "show",
        "MENU_MEMORY": "show",
        "MPOPUP": "pop_up",
    },
    "messages": {
        "GIPRINT": "inform",
        "BUSY": "busy",
    },
    "printing": {
        "PRINT_INT": "print_value",
        "PRINT_LONG": "print_value",
        "PRINT_FLOAT": "print_value",
        "PRINT_STRING": "print_value",
        "PRINT_SPACE": "print_value",
        "PRINT_NEWLINE": "new_line",
    },
    "strings": {
        "LEFT$": "left",
        "RIGHT$": "right",
        "MID$": "mid",
        "REPT$": "repeat",
        "UPPER$": "upper_case",
        "LOWER$": "lower_case",
        "LOC": "locate",
        "ASC": "asc",
        "CHR$": "character",
        "HEX$": "hexadecimal",
        "VAL": "val",
        "FIX$": "fix",
        "SCI$": "sci",
        "NUM$": "num",
        "GEN$": "gen",
    },
    "text_screen": {
        "AT": "at",
        "CLS": "clear",
        "SCREEN": "set_area",
        "SCREEN_AT": "set_area",
        "SCREENINFO": "screen_info",
        "FONT": "set_font",
        "STYLE": "set_style",
        "INPUT_INT": "input_int",
        "INPUT_LONG": "input_long",
        "INPUT_FLOAT": "input_float",
        "INPUT_STRING": "input_string",
        "EDIT": "edit",
        "BEEP": "beep",
    },
    "waiting": {
        "GET": "get",
        "GET$": "get_string",
        "KEY": "key",
        "KEY$": "key_string",
        "KMOD": "key_modifiers",
        "PAUSE": "pause",
        "GETEVENT": "get_event",
        "GETEVENT32": "get_event32",
        "GETEVENTA32": "request_event",
        "KEYA": "request_key",
        "GETEVENTC": "cancel_request",
        "KEYC": "cancel_request",
        "TESTEVENT": "test_event",
        "GETCMD$": "get_command",
        "IOWAIT": "iowait",
        "IOWAITSTAT": "iowait_for",
        "IOYIELD": "ioyield",
        "IOSIGNAL": "iosignal",
    },
}
# Each OPX's header among the translator's, which alone gives names, ordinals and types, and its
# file. A module that lists one without a file loads, and stops only if it calls it.
OPXS = {
    "BMP": ("Bmp.oxh", None),
    "DATE": ("Date.oxh", "opx.date"),
    "DBASE": ("Dbase.oxh", None),
    "PRINTER": ("Printer.oxh", None),
    "SYSTEM": ("System.oxh", "opx.system"),
}
ROM_MODULES = {"Z:\\SYSTEM\\OPL\\TOOLBAR.OPO": "rom_toolbar"}
ER5_ONLY = frozenset(
    ("GCOLORBACKGROUND", "GCOLORINFO", "IsExternalPowerPresent&", "TBarInitC", "TBarColor")
)

FILE_OF = {name: file for file, handlers in KEYWORDS.items() for name in handlers}


def _load(file: str, name: str) -> Any:
    return getattr(import_module(f"{__package__}.{file}"), name)


def _find_keyword(name: str) -> Handler | None:
    return _load(file, KEYWORDS[file][name]) if (file := FILE_OF.get(name)) else None


@cache
def _find_opx(name: str) -> NativeOpx | None:
    if name not in OPXS:
        return None
    header, file = OPXS[name]
    # Finding the translator's folder is far quicker than importing it.
    translator = find_spec("psion_splitter.oplc")
    assert translator and translator.origin
    text = Path(translator.origin).with_name("headers").joinpath(header).read_text("utf-8")
    return native_opx(text, _load(file, "PROCEDURES") if file else {})


def _find_rom_module(path: str) -> RomModule | None:
    return _load(ROM_MODULES[path], "procedures") if path in ROM_MODULES else None


LIBRARY = Library(_find_keyword, _find_opx, _find_rom_module, ER5_ONLY)
