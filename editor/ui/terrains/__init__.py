"""Marking up terrains, and choosing one to paint with."""
