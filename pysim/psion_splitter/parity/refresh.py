"""Makes the golden data, and the self-test's share of it, from the engines as they now play."""

import re
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from psion_splitter.packager.places import opl_folder
from psion_splitter.parity.engines import ProcsEngine
from psion_splitter.parity.golden import GAMES_FILE, LEVELS, MOVES_FILE, GoldenGame, GoldenMove
from psion_splitter.parity.positions import after
from psion_splitter.procs.ai.levels import MAX_LEVEL
from psion_splitter.reference import TIMEOUT, Game, format_record, parse_record
from psion_splitter.support.errors import SplitterError
from psion_splitter.support.text import read_text

SELF_TEST_FILE = opl_folder() / "selftest" / "selftest_cases.opl"

_NOTICE = 'Written by "splitter parity --refresh-moves"'
_SETTING = re.compile(r"(?:size|players|target) \S+")
_STAGES = (0.3, 0.55, 0.7)  # how far into a golden game each position is


def refreshed_game(golden: GoldenGame) -> GoldenGame:
    """The game by the reference's rules as they now are, up to any move that they forbid."""
    game = parse_record(" ".join(_SETTING.findall(golden.record)))
    moves = _SETTING.sub("", golden.record).split()
    with suppress(SplitterError):
        for move in moves:
            game.play(move)
    if len(game.moves) == len(moves) and game.result() == golden.result:
        return golden
    return GoldenGame(golden.name, format_record(game), game.result(), is_refreshed=True)


def changed_files(games: list[GoldenGame], moves: list[GoldenMove]) -> dict[Path, bytes]:
    texts = {
        GAMES_FILE: "".join(f"{game}\n" for game in games),
        MOVES_FILE: "".join(f"{line}\n" for line in (f"# {_NOTICE}.", *moves)),
        SELF_TEST_FILE: self_test_opl(games, moves),
    }
    return {path: text.encode() for path, text in texts.items() if text != read_text(path)}


def refreshed_moves(goldens: list[GoldenGame]) -> Iterator[GoldenMove]:
    engine = ProcsEngine()
    games = [golden.game for golden in goldens]
    for players in (2, 3, 4):
        suitable = [game for game in games if game.players == players and len(game.moves) >= 24]
        cases = [(level, stage) for level in LEVELS for stage in _STAGES]
        for number, (level, stage) in enumerate(cases):
            game = suitable[number * len(suitable) // len(cases)]
            position = after(game, game.moves[: int(len(game.moves) * stage)])
            seed = number * 1801 + players
            engine.load(position)
            yield GoldenMove(level, seed, engine.think(level, seed), position)
        # The top level would take too long anywhere but in a small board's opening.
        game = min(suitable, key=lambda each: each.width * each.height)
        position = after(game, game.moves[:players])
        engine.load(position)
        yield GoldenMove(MAX_LEVEL, players, engine.think(MAX_LEVEL, players), position)


def self_test_opl(games: list[GoldenGame], moves: list[GoldenMove]) -> str:
    """A few seconds' worth on a 5mx: short games that use every rule, and the cheaper levels."""
    lines = [line for golden in _varied_games(games) for line in _game_case(golden)]
    for players, level in ((2, 1), (2, 2), (2, 3), (2, 4), (3, 2), (4, 3)):
        fitting = (m for m in moves if (m.position.players, m.level) == (players, level))
        # Short games are often decided at a glance, and long ones are slow to replay.
        move = min(fitting, key=lambda each: abs(len(each.position.moves) - 50))
        lines += _play(f"level {level}, {players} players", move.position)
        lines.append(f'ExpectMove:({move.level},{move.seed},"{move.square}")')
    body = textwrap.indent("\n".join(lines), "  ")
    return f"REM {_NOTICE}.\n\nPROC SelfTestCases:\n{body}\nENDP\n"


def _varied_games(games: list[GoldenGame]) -> list[GoldenGame]:
    """The first game of moderate length for each mix of players, target and time-outs."""
    chosen: dict[tuple[int, bool, bool], GoldenGame] = {}
    for golden in games:
        game = golden.game
        if 15 <= len(game.moves) <= 70:
            chosen.setdefault((game.players, bool(game.target), TIMEOUT in game.moves), golden)
    return list(chosen.values())


def _game_case(golden: GoldenGame) -> list[str]:
    result = golden.result
    return [
        *_play(golden.name, golden.game),
        *(f'ExpectRow:({number},"{row}")' for number, row in enumerate(result.board, 1)),
        f"ExpectOutcome:({result.turn or 0},{result.winner or 0})",
    ]


def _play(name: str, game: Game) -> list[str]:
    label = name[:60].replace('"', '""')
    return [
        f'StartCase:("{label}",{game.width},{game.height},{game.players},{game.target or 0})',
        *(f'PlayCase:("{line} ")' for line in textwrap.wrap(" ".join(game.moves), 80)),
    ]
