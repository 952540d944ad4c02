"""Placing entities, events and markers on a map."""
