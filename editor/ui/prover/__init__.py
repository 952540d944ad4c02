"""Proving that the game can be finished."""
