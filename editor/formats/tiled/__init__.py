"""Tiled's maps, tilesets, templates and worlds, as XML and as JSON."""
