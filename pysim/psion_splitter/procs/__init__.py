"""Private. The game's procedures, in the Python subset that py2opl turns into OPL."""
