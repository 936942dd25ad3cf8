"""What a program declares: its constants, and its parts with their fields and methods."""

import ast
from dataclasses import dataclass, field

from psion_splitter.py2opl.modules import Constant, Module
from psion_splitter.py2opl.source import without_docstring
from psion_splitter.py2opl.tree import Scalar

# A procedure's variables must fit 64 KB, with its tables of names.
MAX_GLOBAL_BYTES = 65000


@dataclass
class Field:
    name: str
    kind: Scalar
    size: int | None  # None for a scalar
    initial: tuple[int, ...]
    remarks: list[str]


@dataclass
class Part:
    """The one instance of a class. Its members go by their Python names."""

    name: str
    remarks: list[str]
    fields: dict[str, Field] = field(default_factory=dict)
    methods: dict[str, "Method"] = field(default_factory=dict)
    parts: dict[str, "Part"] = field(default_factory=dict)


@dataclass
class Method:
    name: str
    module: Module
    node: ast.FunctionDef
    parameters: dict[str, Scalar]
    result: Scalar | None
    is_inline: bool = False
    is_hook: bool = False
    is_procedure: bool = True

    @property
    def body(self) -> list[ast.stmt]:
        return without_docstring(self.node.body)


@dataclass
class Program:
    """The members of all parts, as one set of names."""

    root: str
    constants: list[Constant] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)
    fields: dict[str, Field] = field(default_factory=dict)
    methods: dict[str, Method] = field(default_factory=dict)
