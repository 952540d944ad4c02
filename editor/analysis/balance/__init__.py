"""Plays a whole game with real battles, as three kinds of player, and measures how hard it is."""
