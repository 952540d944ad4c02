"""Selecting and moving cells."""
