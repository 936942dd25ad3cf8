"""Private. What only maintainers run: art, fonts, the benchmark and the outside checks."""
