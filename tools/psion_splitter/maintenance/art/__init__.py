"""Draws the pictures in opl/art: `splitter art opl/art`.

The build reads only the committed PNG files, so they may also be retouched in any editor.
"""
