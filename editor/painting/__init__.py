"""Painting tools as gestures on cells."""
