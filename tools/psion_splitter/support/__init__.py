"""Private. Errors, text decoding and safe file writing, shared by every other package."""
