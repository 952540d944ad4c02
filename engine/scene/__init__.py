"""Turns a game state into a draw list."""
