"""Widgets that show a map or a tileset, and edit nothing."""
