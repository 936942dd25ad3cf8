"""The commands, options, names and parameters of each release are all still there.

Run in the environment of a release, this file prints its list for `released_names/`.
"""

import inspect
import runpy
import sys
from pathlib import Path

import click
import pytest

from psion_splitter import emulator, reference
from psion_splitter.cli import main

LISTS = sorted(Path(__file__).with_name("released_names").glob("*.txt"))


def commands():
    context = click.Context(main)
    for name in main.list_commands(context):
        parameters = main.get_command(context, name).params
        words = [f"needs={sum(each.required for each in parameters)}"]
        for each in parameters:
            if isinstance(each, click.Option):
                choices = getattr(each.type, "choices", ())
                words += [*each.opts, *(f"{each.opts[-1]}={choice}" for choice in choices)]
        yield f"splitter-{name}", words


def parameters_of(value):
    """Each by its place and name, and how many must be given."""
    try:
        parameters = inspect.signature(value).parameters.values()
    except (TypeError, ValueError):
        return []
    named = [each for each in parameters if each.kind is not each.VAR_POSITIONAL]
    return [
        f"needs={sum(each.default is each.empty for each in named)}",
        *(p.name if p.kind is p.KEYWORD_ONLY else f"{at}:{p.name}" for at, p in enumerate(named)),
    ]


def names():
    for package in (reference, emulator):
        for name in package.__all__:
            value, path = getattr(package, name), f"{package.__name__.partition('.')[2]}.{name}"
            yield path, parameters_of(value)
            classes = value.__mro__ if inspect.isclass(value) else ()
            for own in (each for each in classes if each.__module__.startswith("psion_splitter")):
                for member in (member for member in vars(own) if member[0] != "_"):
                    yield f"{path}.{member}", parameters_of(getattr(value, member))


def offered():
    return dict([*commands(), *names()])


@pytest.mark.parametrize("path", LISTS, ids=lambda path: path.stem)
def test_nothing_that_was_released_has_gone(path):
    now = {name: {name, *words} for name, words in offered().items()}
    lines = [line.split() for line in path.read_text("utf-8").splitlines()]
    assert len(lines) > 100
    gone = {line[0]: set(line) - now.get(line[0], set()) for line in lines}
    assert {name: words for name, words in gone.items() if words} == {}


@pytest.mark.parametrize("module", ["art", "emulator._ui.make_fonts"])
def test_the_first_releases_modules_still_run(module, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", [module, "--help"])
    with pytest.raises(SystemExit, match="0"):
        runpy.run_module(f"psion_splitter.{module}", run_name="__main__")
    assert "FOLDER" in capsys.readouterr().out


if __name__ == "__main__":
    for name, words in sorted(offered().items()):
        print(name, *words)
