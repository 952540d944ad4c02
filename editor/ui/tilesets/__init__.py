"""Adding tilesets, and choosing, animating and replacing tiles."""
