"""Darkness, lights and shadows on the canvas."""
