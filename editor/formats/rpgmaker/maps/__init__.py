"""Maps and tilesets."""
