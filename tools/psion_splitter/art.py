"""`python -m psion_splitter.art FOLDER`, which is `splitter art FOLDER` by another name."""

from psion_splitter.cli.art import command

if __name__ == "__main__":
    command()
