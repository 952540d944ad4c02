"""Placing the elements of the HUD, on a preview of the screen."""
