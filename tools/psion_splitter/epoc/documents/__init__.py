"""Word and TextEd files, and the source of a help file."""
