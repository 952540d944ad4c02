"""Editing what layers, classes and properties mean in play."""
