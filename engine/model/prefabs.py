"""Pieces of a map that are kept to be stamped again."""

from typing import Annotated

from engine.model.actors import Placement
from engine.model.fields import Hint
from engine.model.ids import Named
from engine.model.maps import Map
from engine.model.objects import MapObject


class Prefab(Named):
    """Tiles on several layers, with their passability, events, entities and markers. Games never read it."""

    content: Annotated[Map, Hint.HIDDEN]

    @property
    def pattern(self) -> MapObject | Placement | None:
        """In a template, the one thing that it holds. What is stamped from that stays linked to it."""
        things: tuple[MapObject | Placement, ...] = (*self.content.objects, *self.content.actors)
        return things[0] if len(things) == 1 and things[0].template == self.id else None
