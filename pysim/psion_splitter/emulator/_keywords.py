"""Where the Python behind keywords, OPX procedures and ROM modules is registered."""

from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias, TypeVar

Value: TypeAlias = int | float | str

_Result = TypeVar("_Result")
Blocking: TypeAlias = Generator[Any, Any, _Result]
"""What a handler returns if it waits or calls OPL, which it does with `yield from`."""

Handler: TypeAlias = Callable[..., Any]
_Handler = TypeVar("_Handler", bound=Handler)

KEYWORDS: dict[str, Handler] = {}
ER5_KEYWORDS: set[str] = set()


def keyword(*names: str, er5: bool = False) -> Callable[[_Handler], _Handler]:
    """Register a handler under its names in the QCode table; `er5` if the Series 5 lacks it.

    It is called with the runtime, the instruction's operands, then its arguments in source
    order. A variable passed by reference arrives as its address.
    """

    def register(handler: _Handler) -> _Handler:
        KEYWORDS.update(dict.fromkeys(names, handler))
        if er5:
            ER5_KEYWORDS.update(names)
        return handler

    return register


@dataclass(frozen=True)
class NativeProcedure:
    """A procedure written in Python. See NativeModule.procedure."""

    parameters: str
    run: Handler
    declares: Mapping[str, int]
    er5: bool


@dataclass
class NativeModule:
    """A ROM module written in Python, which LOADM finds at `path`."""

    path: str
    procedures: dict[str, NativeProcedure] = field(default_factory=dict)

    def __post_init__(self) -> None:
        ROM_MODULES[self.path.upper()] = self

    def procedure(
        self,
        name: str,
        parameters: str = "",
        declares: Mapping[str, int] | None = None,
        er5: bool = False,
    ) -> Callable[[_Handler], _Handler]:
        """Register a handler, which is called with the runtime and the arguments.

        `parameters` has a character for each: % & $, or . for a float. `declares` gives the
        procedure's GLOBALs: a name ending in "()" maps to its length, a string to its capacity
        and any other to 0.
        """

        def register(handler: _Handler) -> _Handler:
            self.procedures[name.upper()] = NativeProcedure(
                parameters, handler, declares or {}, er5
            )
            return handler

        return register


ROM_MODULES: dict[str, NativeModule] = {}
