"""Private. The computer player on a PC: its analysis, its line protocol, and matches."""
