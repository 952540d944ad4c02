"""A furnished room. The two rows below its top edge are the far wall, in which W is a window."""

from typing import NamedTuple

from engine.model.items import Item
from engine.model.maps import Map
from resources.scripts.projects.draft import DARK, GROUND, Draft
from resources.scripts.projects.legends import FURNITURE
from resources.scripts.projects.scripting import Talker, shop_of


class Style(NamedTuple):
    floor: str
    wall: str
    window: str
    rug: str
    music: str


TIMBER = Style("wooden floor", "room wall", "room window", "rug", "Town")
PLASTER = Style("tiled floor", "plaster wall", "plaster window", "blue rug", "Village")


class Room(Draft):
    def __init__(self, name: str, plan: str, style: Style, rug: tuple[int, int, int, int]) -> None:
        """The rug is given by its left, top, width and height."""
        super().__init__(name, plan)
        self.style = style
        self.cover((style.floor,))
        self.terrain("Room wall", self.where("#"))
        for x in range(self.plan.width):
            if (letter := self.plan.at(x, 1)) != "#":
                self.stamp(style.window if letter == "W" else style.wall, (x, 1), layer=GROUND)
        left, top, width, height = rug
        self.stretch(style.rug, left, top, width, rows=(0, *[1] * (height - 2), 2))
        if counter := self.where("="):
            self.stretch("counter", *counter[0], len(counter))
        self.stamp_plan(FURNITURE)
        self.way_out(self.at("d"))

    def shopkeeper(
        self, name: str, letter: str, voice: Talker, greeting: str, goods: tuple[Item, ...]
    ) -> None:
        self.actor(name, voice.face, self.at(letter), voice(greeting), shop_of(*goods))

    def furnished(self) -> Map:
        return self.finish(background=DARK, music=self.style.music)
