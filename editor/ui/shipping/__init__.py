"""Exporting the game for players."""
