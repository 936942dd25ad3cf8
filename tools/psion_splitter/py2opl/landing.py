"""The labels that stand in for an inlined return, or for continue in a for loop."""

from dataclasses import dataclass

from psion_splitter.py2opl import fold
from psion_splitter.py2opl.names import LocalNames
from psion_splitter.py2opl.tree import Block, If, Jump, Label, code_of, walk


@dataclass
class Landing:
    names: LocalNames
    purpose: str
    name: str = ""

    def jump(self) -> Jump:
        self.name = self.name or self.names.label(self.purpose)
        return Jump(f"GOTO {self.name}")

    def after(self, block: Block) -> Block:
        """The block, then the label if any jump to it does more than falling through would."""
        if not self.name:
            return block
        jump = self.jump()
        block = _without_last(jump, block)
        return [*block, Label(self.name)] if jump in walk(block) else block


def _without_last(jump: Jump, block: Block) -> Block:
    last = next(reversed(code_of(block)), None)
    ending: Block
    if isinstance(last, If):
        branches = (_without_last(jump, branch) for branch in (last.body, last.otherwise))
        ending = fold.branch(last.test, *branches)
    elif last == jump:
        ending = []
    else:
        return block
    at = max(index for index, statement in enumerate(block) if statement is last)
    return [*block[:at], *ending, *block[at + 1 :]]
