"""Draws the font and the starter art, and builds the projects that ship with Tilewright."""
