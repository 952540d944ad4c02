"""The canvas, and the modes, tools and palettes around it."""
