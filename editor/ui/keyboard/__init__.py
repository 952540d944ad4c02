"""Shortcuts, and which widget gets which keys."""
