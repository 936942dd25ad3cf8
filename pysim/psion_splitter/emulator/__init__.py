"""A strict, headless Psion that installs a SIS and runs its OPL."""
