"""Private. The recipe from the sources to Splitter.sis."""

from psion_splitter.packager.recipe import Build, build

__all__ = ["Build", "build"]
