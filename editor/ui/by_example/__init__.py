"""Painting by example: taking an example, painting with it, and rolling again."""
