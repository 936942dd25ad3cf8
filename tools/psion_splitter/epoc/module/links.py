"""The names that modules use and do not define, which a Psion seeks only as it runs them."""

from collections.abc import Iterator

from psion_splitter.epoc.module.opo import Module, Procedure


def is_toolbar_module(path: str) -> bool:
    return path.upper().removesuffix(".OPO") == "Z:\\SYSTEM\\OPL\\TOOLBAR"


def is_toolbar_name(name: str) -> bool:
    """The ROM's Toolbar module supplies TBar... procedures and Tb... variables."""
    return name.startswith("TB")


def missing_names(module: Module, *others: Module) -> Iterator[tuple[Procedure, str]]:
    """Each use of a name that none of the modules defines, as in `NAME%:`, `A%` or `A%()`."""
    everything = [procedure for each in (module, *others) for procedure in each.procedures]
    known = {f"{procedure.name}:" for procedure in everything}
    known |= {g.name + "()" * g.is_array for procedure in everything for g in procedure.globals}
    for procedure in module.procedures:
        used = [f"{callee.name}:" for callee in procedure.callees]
        used += [external.name + "()" * external.is_array for external in procedure.externals]
        yield from ((procedure, n) for n in used if n not in known and not is_toolbar_name(n))
