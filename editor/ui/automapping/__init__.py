"""Applying the rules of rule maps, on command and while drawing, and listing those maps."""
