"""Balance over the whole game."""
