"""Checks against other people's files and programs, which are not in this repository."""

# Each of these modules has a frame.Check called CHECK.
CHECK_MODULES: tuple[str, ...] = (
    "modules",
    "wide_modules",
    "refusals",
    "opolua_compiler",
    "language",
    "language_further",
    "files_and_opxs",
    "graphics",
    "real_files",
    "psiconv",
    "opolua_files",
    "databases",
    "opolua_games",
)
