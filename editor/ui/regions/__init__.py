"""Painting where random battles happen."""
