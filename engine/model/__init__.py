"""Authored content, as immutable values."""
