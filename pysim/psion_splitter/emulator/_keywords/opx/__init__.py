"""A file an OPX. Its `PROCEDURES` gives a handler for each name in the OPX's header."""
