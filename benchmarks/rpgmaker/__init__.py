"""Compares an imported RPG Maker game with what its own runtime computes."""
