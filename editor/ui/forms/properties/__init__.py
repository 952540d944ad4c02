"""Editors for custom properties, and for the classes and templates that they come from."""
