"""Reads the art, sounds and fonts that a designer adds."""
