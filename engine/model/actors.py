"""Who and what stands on a map, as authored."""

from typing import Annotated, Literal

from pydantic import Field

from engine.model.fields import (
    AssetRef,
    CharacterRef,
    Hint,
    MapRef,
    Position,
    Properties,
    SpriteRef,
    TravelPower,
    properties_field,
    shapes,
)
from engine.model.frozen import FrozenMap, Record
from engine.model.geometry import ORIGIN, Compass, OrderedPair
from engine.model.ids import Named
from engine.model.limits import MAX_CELL_SIDE
from engine.model.scripts import Script
from engine.model.tagged import ByTag, Tagged
from engine.model.tiles import PixelOffset, PixelSize

Facing = Annotated[Compass, Hint.FACING]
Speed = Annotated[int, Field(ge=1, le=30, description="Cells a second.")]


class Intelligence(Tagged):
    """Decides an entity's next intent. Members are in `engine.rules.intelligences`."""


AnyIntelligence = Annotated[Intelligence, ByTag()]


class Sprite(Named):
    """Three frames by four rows: down, left, right, up. The middle frame stands still."""

    art_path: AssetRef = Field(title="Sheet", description="The image that holds the frames.")
    frame_size: PixelSize = Field(default=OrderedPair(16, 16), description="One frame's size in pixels.")
    origin: PixelOffset = Field(default=ORIGIN, description="Where the first frame starts in the image.")
    cell_size: int = Field(
        default=16,
        ge=1,
        le=MAX_CELL_SIDE,
        description="The cell width it was drawn for. It scales on other maps.",
    )


class Character(Named):
    """Someone who can be in the party."""

    sprite: SpriteRef | None = Field(
        default=None, description="How the party looks when this character leads it."
    )
    maximum_hp: int = Field(
        default=30, ge=1, le=999_999, title="Maximum HP", description="HP when fully healed."
    )
    current_hp: int = Field(
        default=30,
        ge=0,
        le=999_999,
        title="Starting HP",
        description="HP as the game begins, up to the maximum.",
    )
    statistics: Annotated[FrozenMap[str, int], Hint.HIDDEN] = FrozenMap()
    equipment: Annotated[tuple[str, ...], Hint.HIDDEN] = ()
    abilities: Annotated[tuple[str, ...], Hint.HIDDEN] = ()


def route_field(control: Intelligence) -> str | None:
    """The name of its field that holds a route drawn on the map, if it has one."""
    return next((name for name, shape in shapes(type(control)).items() if shape.hinted(Hint.ROUTE)), None)


class Placement(Named):
    """Where and how an entity begins each time its map is entered."""

    position: Annotated[Position, Hint.HIDDEN]
    sprite: SpriteRef | None = Field(default=None, description="How it looks. With none it is invisible.")
    facing: Facing = Field(default=Compass.SOUTH, description="Which way it looks at first.")
    control: AnyIntelligence = Field(title="Intelligence", description="What decides where it goes.")
    speed: Speed = 3
    travel_power: TravelPower = Field(
        default=0, description="It can enter cells of this passability or lower."
    )
    solid: bool = Field(default=True, description="Others cannot walk through it.")
    trigger: Literal["action", "bump"] = Field(
        default="action",
        title="Fires on",
        description="Action: the player presses the action key facing it. Bump: the party walks into it.",
    )
    script: Script = Field(default=(), description="What happens then, from top to bottom.")
    properties: Properties = properties_field()


class Marker(Named):
    """A named cell that transfers aim at."""

    position: Annotated[Position, Hint.HIDDEN]
    facing: Facing | None = Field(default=None, description="Which way the party looks on arrival.")


class Start(Record):
    """Where a new game begins."""

    map: MapRef
    position: Position


class PartySetup(Record):
    """The party as a new game finds it."""

    members: tuple[CharacterRef, ...] = Field(
        default=(), description="The first one leads, and is seen on the map."
    )
    travel_power: TravelPower = Field(
        default=0, description="It can enter cells of this passability or lower."
    )
    speed: Speed = 5
    facing: Facing = Field(default=Compass.SOUTH, description="Which way it looks at first.")
