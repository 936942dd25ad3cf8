"""Runs engines side by side, and describes the first difference."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest

from psion_splitter.parity.engines import GameEngine, MirroredEngine
from psion_splitter.parity.golden import IF_AI_CHANGED, IF_RULES_CHANGED
from psion_splitter.parity.positions import after
from psion_splitter.reference import Game, Result
from psion_splitter.support.errors import SplitterError


class MismatchError(SplitterError):
    """Engines differ, or one of them failed. `game` is the shortest record that shows it."""

    def __init__(self, message: str, game: Game) -> None:
        super().__init__(message)
        self.game = game


def compare_game(
    name: str, game: Game, engines: Sequence[GameEngine], expected: Result | None = None
) -> None:
    """Compare the engines after every move, and at the end with the expected result."""
    moves = game.moves
    for played in range(len(moves) + 1):
        results = {}
        fault = ""
        for engine in engines:
            try:
                engine.play(moves[played - 1]) if played else engine.start(game)
                results[engine.name] = engine.result()
            except SplitterError as error:
                fault = f"the {engine.name} engine failed: {error}"
        advice = fault or _disagreement(results)
        if expected and played == len(moves):
            results["golden"] = expected
            if not advice and results[engines[0].name] != expected:
                advice = f"The engines agree, but not with the golden result. {IF_RULES_CHANGED}"
        if advice:
            place = f"move {played}, {moves[played - 1]}" if played else "the start"
            message = f"{name}: the first difference is at {place}\n{side_by_side(results)}"
            raise MismatchError(f"{message}\n{advice}", after(game, moves[:played]))


def compare_move(
    position: Game, level: int, seed: int, engines: Sequence[MirroredEngine], expected: str = ""
) -> None:
    """Compare the AI's choice, and see that thinking leaves the position alone."""
    place = f"move {len(position.moves) + 1}, level {level}, seed {seed}"
    choices = {}
    results = {"reference": position.result()}
    for engine in engines:
        try:
            engine.load(position)
            choices[engine.name] = engine.think(level, seed)
            results[engine.name] = engine.result()
        except SplitterError as error:
            message = f"the {engine.name} engine failed to think at {place}: {error}"
            raise MismatchError(message, position) from None
    choice = choices[engines[0].name]
    shown = results
    if _disagreement(results):
        advice = "After thinking, an engine's position is no longer that of the game."
    elif not (advice := _disagreement(choices)):
        shown = {"position": results["reference"]}
        if choice not in position.legal_moves():
            advice = f"{choice} is not a legal move."
        elif expected and choice != expected:
            advice = f"The engines agree, but the golden move is {expected}. {IF_AI_CHANGED}"
    if advice:
        told = ", ".join(f"{name} plays {square}" for name, square in choices.items())
        message = f"the AI differs at {place}: {told}\n{side_by_side(shown)}\n{advice}"
        raise MismatchError(message, position)


def _disagreement(answers: Mapping[str, object]) -> str:
    """Where to look for the fault if the answers differ, or else nothing."""
    first, *_ = answers.values()
    if all(answer == first for answer in answers.values()):
        return ""
    first, *others = (answer for name, answer in answers.items() if name != "reference")
    if all(answer == first for answer in others):
        return "The reference and the procedures differ. A rule is changed in both, or in neither."
    return (
        "These engines run the same procedures, so no refresh will mend this: "
        "the fault is in py2opl, or in what translates or runs its output."
    )


def side_by_side(results: Mapping[str, Result]) -> str:
    """Each engine's board and state in a column, with the rows that differ marked."""
    columns = [[name, *_describe(result)] for name, result in results.items()]
    widths = [max(map(len, column)) for column in columns]
    lines = []
    for number, row in enumerate(zip_longest(*columns, fillvalue="")):
        cells = " | ".join(text.ljust(width) for text, width in zip(row, widths, strict=True))
        lines.append(f"{'>' if number and len(set(row)) > 1 else ' '} {cells}".rstrip())
    return "\n".join(lines)


def _describe(result: Result) -> list[str]:
    return [
        *(" ".join(cell.rjust(2) for cell in row.split()) for row in result.board),
        f"turn {result.turn or '-'}, winner {result.winner or '-'}",
        f"scores {result.scores}",
        f"out {result.out}",
    ]
