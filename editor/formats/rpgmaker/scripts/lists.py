"""Turns a list of commands into a script."""

from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.scripts.places import ScriptPlace
from engine.model.scripts import Command


def script(conversion: Conversion, commands: object, place: ScriptPlace) -> tuple[Command, ...]:
    """From a `list` as it is in the file. It never fails: a bad command costs only itself."""
    return ()
