"""Reads the declarations: constants, classes, fields and the signatures of methods."""

import ast
import runpy
from dataclasses import dataclass, field
from pathlib import Path

from psion_splitter.py2opl import fold
from psion_splitter.py2opl.constants import Evaluator, Value
from psion_splitter.py2opl.names import camel_case, check_name, pascal_case
from psion_splitter.py2opl.source import Located, SourceFile, without_docstring
from psion_splitter.py2opl.tree import Kind, Number
from psion_splitter.support.errors import SplitterError

_MAX_PARAMETERS = 31
# A procedure's variables must fit 64 KB, with its tables of names.
MAX_GLOBAL_BYTES = 65000
_KINDS = {kind.value: kind for kind in Kind}
# This one module is plain Python, run here, so that tables can be computed.
_DATA_MODULE = "tables"
_BUILT_IN_MODULES = ("typing", "__future__", "subset")


@dataclass
class Module:
    file: SourceFile
    values: dict[str, Value] = field(default_factory=dict)
    numbers: dict[str, Number] = field(default_factory=dict)
    classes: dict[str, tuple["Module", ast.ClassDef]] = field(default_factory=dict)

    @property
    def evaluator(self) -> Evaluator:
        return Evaluator(self.file, self.values)

    def kind(self, annotation: ast.expr | None, owner: Located) -> Kind:
        if isinstance(annotation, ast.Name) and annotation.id in _KINDS:
            return _KINDS[annotation.id]
        raise self.file.error(annotation or owner, "the type must be given as Int, Long or bool")


@dataclass
class Field:
    name: str
    kind: Kind
    size: int | None  # None for a scalar
    initial: tuple[int, ...]
    remarks: list[str]


@dataclass
class Class:
    name: str
    remarks: list[str]
    fields: list[Field] = field(default_factory=list)


@dataclass
class Method:
    name: str
    module: Module
    node: ast.FunctionDef
    parameters: dict[str, Kind]
    result: Kind | None
    is_inline: bool = False
    is_hook: bool = False
    is_procedure: bool = True

    @property
    def body(self) -> list[ast.stmt]:
        return without_docstring(self.node.body)


@dataclass
class Program:
    root: str
    constants: list[tuple[Number, list[str]]] = field(default_factory=list)
    classes: list[Class] = field(default_factory=list)
    fields: dict[str, Field] = field(default_factory=dict)
    methods: dict[str, Method] = field(default_factory=dict)


def load_program(path: Path, class_name: str) -> Program:
    loader = _Loader(Program(class_name))
    module = loader.module(path)
    if class_name not in module.classes:
        raise SplitterError(f"{path}: there is no class {class_name}")
    loader.add_class(*module.classes[class_name])
    return loader.program


class _Loader:
    def __init__(self, program: Program) -> None:
        self.program = program
        self._modules: dict[Path, Module] = {}
        self._added: set[ast.ClassDef] = set()
        self._spellings: dict[tuple[str, str], str] = {}

    def module(self, path: Path) -> Module:
        if path not in self._modules:
            module = self._modules[path] = Module(SourceFile(path))
            if path.stem == _DATA_MODULE:
                self._run(module)
            else:
                for statement in without_docstring(module.file.tree.body):
                    self._top_level(module, statement)
        return self._modules[path]

    def _run(self, module: Module) -> None:
        try:
            names = runpy.run_path(str(module.file.path))
        except Exception as error:
            raise SplitterError(f"{module.file.path}: running it failed: {error!r}") from None
        for statement in module.file.tree.body:
            match statement:
                case ast.AnnAssign(ast.Name(name)) if name[0] != "_" and name in names:
                    value = names[name]
                    numbers = value if isinstance(value, tuple) else [value]
                    if all(type(n) is int and n in fold.LONG_RANGE for n in numbers):
                        self._constant(module, statement, name, value)

    def _top_level(self, module: Module, statement: ast.stmt) -> None:
        match statement:
            case ast.ImportFrom(str(source)):
                self._import(module, statement, source.rpartition(".")[2])
            case ast.AnnAssign(
                ast.Name(name),
                ast.Name("Final") | ast.Subscript(ast.Name("Final")),
                ast.expr() as value,
            ):
                self._constant(module, statement, name, module.evaluator.value(value))
            case ast.ClassDef(name):
                module.classes[name] = module, statement
            case _:
                raise module.file.error(
                    statement, "a module may hold only from-imports, Final constants and classes"
                )

    def _import(self, module: Module, statement: ast.ImportFrom, source: str) -> None:
        if any(alias.asname for alias in statement.names):
            raise module.file.error(statement, "import ... as is outside the subset")
        if source in _BUILT_IN_MODULES:
            return
        path = module.file.path.with_name(f"{source}.py")
        if not path.is_file():
            raise module.file.error(statement, f"{source} is not a module of the same folder")
        other = self.module(path)
        for name in (alias.name for alias in statement.names):
            if name in other.classes:
                module.classes[name] = other.classes[name]
            elif name in other.values:
                module.values[name] = other.values[name]
                if name in other.numbers:
                    module.numbers[name] = other.numbers[name]
            else:
                raise module.file.error(statement, f"{source} has no constant or class {name}")

    def _constant(self, module: Module, statement: ast.AnnAssign, name: str, value: Value) -> None:
        self._reserve("constant", name, module, statement)
        module.values[name] = value
        if isinstance(value, int):
            if value not in fold.LONG_RANGE:
                raise module.file.error(statement, f"{name} does not fit 32 bits")
            is_long = ast.unparse(statement.annotation) == "Final[Long]"
            kind = fold.number(value, Kind.LONG if is_long else Kind.INT).kind
            module.numbers[name] = Number(value, kind, f"K{pascal_case(name)}{kind.suffix}")
            self.program.constants.append((module.numbers[name], module.file.remarks(statement)))

    def _reserve(self, role: str, name: str, module: Module, node: Located) -> None:
        check_name(name, module.file, node)
        spelling = role, pascal_case(name).upper()
        # In OPL, constants and fields draw on the same names.
        if role == "constant":
            spelling = "field", f"K{spelling[1]}"
        if spelling in self._spellings:
            other = self._spellings[spelling]
            raise module.file.error(
                node, f"there is already a {other}; OPL ignores case and has no overriding"
            )
        self._spellings[spelling] = f"{role} {name}"

    def add_class(self, module: Module, node: ast.ClassDef) -> None:
        if node in self._added:
            return
        self._added.add(node)
        if node.decorator_list or node.keywords:
            raise module.file.error(node, "a class may have no decorators or keywords")
        self._reserve("class", node.name, module, node)
        for base in node.bases:
            if not (isinstance(base, ast.Name) and base.id in module.classes):
                raise module.file.error(base, "a base must be a class in the subset")
            self.add_class(*module.classes[base.id])
        owner = Class(node.name, module.file.remarks(node))
        self.program.classes.append(owner)
        for member in without_docstring(node.body):
            if not isinstance(member, ast.FunctionDef):
                raise module.file.error(member, "a class may hold only methods")
            if member.name == "__init__":
                self._initialiser(module, member, owner, has_bases=bool(node.bases))
            else:
                self._method(module, member)

    def _initialiser(
        self, module: Module, node: ast.FunctionDef, owner: Class, *, has_bases: bool
    ) -> None:
        body = without_docstring(node.body)
        if ast.unparse(node.args) != "self":
            raise module.file.error(node, "__init__ takes self alone")
        if body and ast.unparse(body[0]) == "super().__init__()":
            body = body[1:]
        elif has_bases:
            raise module.file.error(node, "__init__ must begin with super().__init__()")
        for statement in body:
            match statement:
                case ast.AnnAssign(ast.Attribute(ast.Name("self"), name), _, ast.expr()):
                    self._reserve("field", name, module, statement)
                    self.program.fields[name] = _field(module, statement, name)
                    owner.fields.append(self.program.fields[name])
                case _:
                    raise module.file.error(
                        statement, "__init__ may only declare fields, as in self.turn: Int = 0"
                    )

    def _method(self, module: Module, node: ast.FunctionDef) -> None:
        self._reserve("method", node.name, module, node)
        result = None
        if not (node.returns and ast.unparse(node.returns) == "None"):
            result = module.kind(node.returns, node)
        name = pascal_case(node.name) + (result.suffix if result else "")
        method = Method(name, module, node, _parameters(module, node), result)
        match [ast.unparse(decorator) for decorator in node.decorator_list]:
            case []:
                pass
            case ["inline"]:
                method.is_inline, method.is_procedure = True, False
            case ["inline(keep=True)"]:
                method.is_inline = True
            case ["hook"]:
                method.is_hook, method.is_procedure = True, False
            case _:
                raise module.file.error(node, "the decorators are inline, inline(keep=True), hook")
        self.program.methods[node.name] = method


def _parameters(module: Module, node: ast.FunctionDef) -> dict[str, Kind]:
    given = node.args
    is_plain = not (
        given.posonlyargs or given.kwonlyargs or given.vararg or given.kwarg or given.defaults
    )
    if not (is_plain and given.args and given.args[0].arg == "self"):
        raise module.file.error(node, "a method takes self and plain parameters, with no defaults")
    if len(given.args) > _MAX_PARAMETERS + 1:
        raise module.file.error(node, f"OPL allows {_MAX_PARAMETERS} parameters")
    for parameter in given.args:
        check_name(parameter.arg, module.file, parameter)
    return {p.arg: module.kind(p.annotation, p) for p in given.args[1:]}


def _field(module: Module, statement: ast.AnnAssign, name: str) -> Field:
    assert statement.value
    size: int | None = None
    initial: tuple[int, ...] = ()
    match statement.annotation, statement.value:
        case ast.Subscript(ast.Name("list"), item), ast.Call(ast.Name(maker), [argument], []):
            kind = module.kind(item, statement)
            if maker not in (("flags",) if kind is Kind.BOOL else ("array", "table")):
                raise module.file.error(statement.value, "use array or table, or flags for bool")
            if maker == "table":
                initial = module.evaluator.sequence(argument)
            size = len(initial) if maker == "table" else module.evaluator.integer(argument)
            most = MAX_GLOBAL_BYTES // kind.bytes
            if not 1 <= size <= most:
                raise module.file.error(argument, f"this OPL array can hold 1 to {most} elements")
        case ast.Subscript(ast.Name("list")), _:
            raise module.file.error(statement.value, "use array or table, or flags for bool")
        case ast.Name("bool"), ast.Constant(bool(value)):
            kind, initial = Kind.BOOL, (-value,)
        case ast.Name("bool"), _:
            raise module.file.error(statement.value, "a bool starts as True or False")
        case _:
            kind = module.kind(statement.annotation, statement)
            initial = (module.evaluator.integer(statement.value),)
    if kind is Kind.INT and any(value not in fold.INT_RANGE for value in initial):
        raise module.file.error(statement.value, "a value does not fit 16 bits: use Long")
    remarks = module.file.remarks(statement)
    return Field(camel_case(name) + kind.suffix, kind, size, initial, remarks)
