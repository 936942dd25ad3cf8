"""Translated modules: their instructions, frames and stack use."""
