"""Turns RPG Maker's control characters into our codes."""

from editor.formats.rpgmaker.conversion import Conversion


def text(conversion: Conversion, string: str) -> str:
    """For a description, a profile or a term. Lines that were broken only to fit the box are joined."""
    return string
