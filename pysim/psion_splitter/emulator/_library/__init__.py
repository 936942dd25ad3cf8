"""The keywords and OPX procedures that need no screen. _keywords.py imports them as needed."""
