"""EVAL."""
