"""Lists of event commands, their conditions and their texts."""

from editor.formats.rpgmaker.scripts.lists import script
from editor.formats.rpgmaker.scripts.places import MessageOrigins, ScriptPlace
from editor.formats.rpgmaker.texts import text

__all__ = ["MessageOrigins", "ScriptPlace", "script", "text"]
