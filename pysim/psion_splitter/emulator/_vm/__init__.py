"""Runs QCode: memory, modules, the compiler to Python, events and the call loop."""
