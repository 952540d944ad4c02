"""Events as the data files have them."""

from typing import Any

from pydantic import Field

from editor.formats.rpgmaker.documents import DataWithNulls
from editor.formats.rpgmaker.routes import RouteData

BELOW, LEVEL, ABOVE = range(3)  # priorities
ACTION_BUTTON, PLAYER_TOUCH, EVENT_TOUCH, AUTORUN, PARALLEL = range(5)


class PageConditions(DataWithNulls):
    switch1_valid: bool = False
    switch1_id: int = 0
    switch2_valid: bool = False
    switch2_id: int = 0
    variable_valid: bool = False
    variable_id: int = 0
    variable_value: float = 0
    self_switch_valid: bool = False
    self_switch_ch: str = "A"
    item_valid: bool = False
    item_id: int = 0
    actor_valid: bool = False
    actor_id: int = 0


class PageImage(DataWithNulls):
    tile_id: int = 0
    character_name: str = ""
    character_index: int = 0
    direction: int = 2
    pattern: int = 1


class PageData(DataWithNulls):
    conditions: PageConditions = Field(default_factory=PageConditions)
    image: PageImage = Field(default_factory=PageImage)
    move_type: int = 0
    move_speed: float = 3
    move_frequency: float = 3
    move_route: RouteData = Field(default_factory=RouteData)
    walk_anime: bool = True
    step_anime: bool = False
    direction_fix: bool = False
    through: bool = False
    priority_type: int = BELOW
    trigger: int = ACTION_BUTTON
    commands: list[Any] = Field(default=[], alias="list")

    @property
    def has_a_look(self) -> bool:
        return self.image.tile_id > 0 or bool(self.image.character_name)


class EventData(DataWithNulls):
    """Its pages are read one by one, so that a damaged one costs only itself."""

    name: str = ""
    note: str = ""
    x: int = 0
    y: int = 0
    pages: list[Any] = []


class MapEventsData(DataWithNulls):
    events: list[Any] = []


class CommonEventData(DataWithNulls):
    name: str = ""
    trigger: int = 0
    switch_id: int = 0
    commands: list[Any] = Field(default=[], alias="list")
