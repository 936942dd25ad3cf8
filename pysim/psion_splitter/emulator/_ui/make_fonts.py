"""`splitter fonts FOLDER`, under the name for `python -m` that the first release's manual gave."""

from psion_splitter.cli.fonts import command

if __name__ == "__main__":
    command()
