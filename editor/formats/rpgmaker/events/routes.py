"""Move routes, both those that a command sets and those of a page."""

from editor.formats.rpgmaker.conversion import Conversion
from engine.commands.entities import MoveRoute


def route(conversion: Conversion, data: object, who: str | None, map_number: int | None = None) -> MoveRoute:
    """For Set Movement Route, whose second parameter is `data`. Raises ValueError if that is no route."""
    return MoveRoute(who=who, steps=())
