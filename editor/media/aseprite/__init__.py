"""Reads Aseprite's files, by its published file specification."""
