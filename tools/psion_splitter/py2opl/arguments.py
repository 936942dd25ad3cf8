"""Binds the arguments of an inline method, copying only those that need it."""

import ast

from psion_splitter.py2opl import fold
from psion_splitter.py2opl.program import Method, Program
from psion_splitter.py2opl.scope import Scope, vouched
from psion_splitter.py2opl.tree import Block, Expression, Scalar, globals_used, has_call, is_leaf


def bind_arguments(
    caller: Scope, method: Method, arguments: list[Expression], out: Block
) -> dict[str, Expression]:
    written = _globals_written(caller.program, method, set())
    bound = {}
    for (name, kind), given in zip(method.parameters.items(), arguments, strict=True):
        value = fold.widen(given) if kind is Scalar.LONG else vouched(given)
        read = globals_used(value)
        may_change = has_call(value) or read & written or (read and has_call(*arguments))
        if may_change or not (is_leaf(value) or _is_read_once(name, method)):
            value = caller.hold(value, out, name=name)
        bound[name] = value
    return bound


def _is_read_once(name: str, method: Method) -> bool:
    def reads(root: ast.AST) -> int:
        return sum(isinstance(node, ast.Name) and node.id == name for node in ast.walk(root))

    loops = (node for node in ast.walk(method.node) if isinstance(node, ast.While | ast.For))
    return reads(method.node) <= 1 and not any(reads(loop) for loop in loops)


def _globals_written(program: Program, method: Method, seen: set[str]) -> set[str]:
    if method.is_hook:
        return {field.name for field in program.fields.values()}
    seen.add(method.name)
    written = set()
    for node in ast.walk(method.node):
        match node:
            case ast.Attribute(_, name, ast.Store()) | ast.Subscript(
                ast.Attribute(_, name), _, ast.Store()
            ) if name in program.fields:
                written.add(program.fields[name].name)
            case ast.Call(ast.Attribute(_, name)) if name in program.methods:
                if program.methods[name].name not in seen:
                    written |= _globals_written(program, program.methods[name], seen)
    return written
