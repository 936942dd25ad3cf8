"""Bitmaps, and the MBM and AIF files that hold them."""
