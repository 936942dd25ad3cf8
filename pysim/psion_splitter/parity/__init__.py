"""Private. Checks that the three engines give one answer."""
