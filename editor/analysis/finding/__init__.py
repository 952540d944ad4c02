"""Finds things by name, by text and by what refers to them."""
