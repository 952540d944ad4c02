"""Painting who can go where."""
