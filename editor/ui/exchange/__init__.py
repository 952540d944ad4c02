"""Importing and exporting other editors' maps, and dropped files."""
