"""Plays one script in the engine, to show who is where at each of its ticks."""
