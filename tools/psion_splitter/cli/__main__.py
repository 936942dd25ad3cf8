"""Lets `python -m psion_splitter.cli` stand in for `splitter`."""

from psion_splitter.cli import main

main(prog_name="splitter")
