"""Measures the emulator's speed, alone or beside OpoLua."""
