"""Paints new ground in the style of a piece of a map. `growing` tells the steps."""
