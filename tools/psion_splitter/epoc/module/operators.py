"""OPL's binary operators and their precedence, for all that read or write expressions."""

from typing import NamedTuple

# From the loosest to the tightest. SIGN is unary minus and NOT. Only POWER groups rightwards.
LOGIC, COMPARISON, SUM, PRODUCT, SIGN, POWER, ATOM = range(7)


class Operator(NamedTuple):
    """`family` names its instructions in the QCode table."""

    level: int
    family: str

    @property
    def right_level(self) -> int:
        """The loosest operator that its right operand can hold without brackets."""
        return min(self.level + 1, POWER)


BINARY = {
    "AND": Operator(LOGIC, "AND"),
    "OR": Operator(LOGIC, "OR"),
    "<": Operator(COMPARISON, "LESS"),
    "<=": Operator(COMPARISON, "LESS_EQUAL"),
    ">": Operator(COMPARISON, "GREATER"),
    ">=": Operator(COMPARISON, "GREATER_EQUAL"),
    "=": Operator(COMPARISON, "EQUAL"),
    "<>": Operator(COMPARISON, "NOT_EQUAL"),
    "+": Operator(SUM, "ADD"),
    "-": Operator(SUM, "SUBTRACT"),
    "*": Operator(PRODUCT, "MULTIPLY"),
    "/": Operator(PRODUCT, "DIVIDE"),
    "**": Operator(POWER, "POWER"),
}
