"""The world view."""
