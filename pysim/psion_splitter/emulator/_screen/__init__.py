"""Pixels: surfaces, fonts, windows and the text screen."""
