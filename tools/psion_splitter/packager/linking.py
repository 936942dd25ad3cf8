"""Finds at build time the faults that a Psion would report only when a procedure is called."""

from collections.abc import Iterator

from psion_splitter.epoc.module.opo import Module
from psion_splitter.support.errors import SplitterError

# The ROM's Toolbar module supplies TBar... procedures and Tb... variables.
_TOOLBAR_PREFIX = "TB"


def check_links(module: Module) -> None:
    if faults := list(_faults(module)):
        raise SplitterError("\n".join(["the app's OPL does not link:", *faults]))


def _faults(module: Module) -> Iterator[str]:
    defined = {procedure.name for procedure in module.procedures}
    owners: dict[tuple[str, bool], str] = {}
    for procedure in module.procedures:
        for variable in procedure.globals:
            owner = owners.setdefault((variable.name, variable.is_array), procedure.name)
            if owner != procedure.name:
                yield f"  {procedure.name}: and {owner}: both declare GLOBAL {variable.name}"
    for procedure in module.procedures:
        for callee in procedure.callees:
            if callee.name not in defined and not callee.name.startswith(_TOOLBAR_PREFIX):
                yield f"  {procedure.name}: calls {callee.name}:, which does not exist"
        for external in procedure.externals:
            is_declared = (external.name, external.is_array) in owners
            if not is_declared and not external.name.startswith(_TOOLBAR_PREFIX):
                yield f"  {procedure.name}: uses {external.name}, which is not LOCAL or GLOBAL"
