"""System.json: a game's settings, terms, party and vehicles."""

from editor.formats.rpgmaker.system.settings import convert

__all__ = ["convert"]
