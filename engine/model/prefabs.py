"""Pieces of a map that are kept to be stamped again."""

from typing import Annotated

from engine.model.fields import Hint
from engine.model.ids import Named
from engine.model.maps import Map


class Prefab(Named):
    """Tiles on several layers, with their passability, events, entities and markers. Games never read it."""

    content: Annotated[Map, Hint.HIDDEN]
