"""A running game, as an immutable value, and the ways to change and share it."""
