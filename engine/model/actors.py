"""Who and what stands on a map, as authored."""

import zlib
from functools import cached_property
from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, Field

from engine.model import fields
from engine.model.entity_options import MAX_FRAMES, USUAL_OPTIONS, EntityOptions, Pace, Speed
from engine.model.fields import Hint
from engine.model.frozen import Record
from engine.model.geometry import ORIGIN, Compass, OrderedPair
from engine.model.ids import Named
from engine.model.lights import NO_LIGHT, Light
from engine.model.limits import MAX_CELL_SIDE, MAX_OF_AN_ITEM
from engine.model.scripts import AUTOMATIC_HELP, OptionalCondition, Script, Trigger
from engine.model.shapes import shapes
from engine.model.tagged import ByTag, Tagged, plugin_of
from engine.model.tiles import PixelOffset, PixelSize

_ENTITY_TRIGGERS = tuple(t for t in Trigger if t not in (Trigger.ENTER, Trigger.LEAVE, Trigger.CALLED))

Facing = Annotated[Compass, Hint.FACING]
_Power = Annotated[fields.TravelPower, Field(description="It can enter cells of this passability or lower.")]


class Intelligence(Tagged):
    """Decides for someone: on a map as a `Mind`, and in battle as `Tactics`."""

    has_a_home: ClassVar[bool] = False  # an entity's `memory` begins with the cell that it keeps near

    @property
    def roams(self) -> bool:
        """Whether it leaves its cell sooner or later, so that it bars no way for good."""
        return True


AnyIntelligence = Annotated[Intelligence, ByTag()]


class Sprite(Named):
    """A row of frames for each way: down, left, right, up.

    Of three frames the middle one stands still. Any other number play in a loop, and the first stands still.
    """

    art_path: fields.AssetRef = Field(title="Sheet", description="The image that holds the frames.")
    frame_size: PixelSize = Field(default=OrderedPair(16, 16), description="One frame's size in pixels.")
    origin: PixelOffset = Field(default=ORIGIN, description="Where the first frame starts in the image.")
    cell_width: int = Field(
        default=16,
        ge=1,
        le=MAX_CELL_SIDE,
        description="The cell width it was drawn for. It scales on other maps.",
    )
    light: Annotated[Light, fields.Hint.FOLDED] = Field(
        default=NO_LIGHT, description="It shines from every entity that looks like this."
    )
    frames: int = Field(default=3, ge=1, le=MAX_FRAMES, description="How many there are in a row.")
    turns: bool = Field(
        default=True, title="Four rows", description="One for each way. Otherwise one row serves for all."
    )
    lift: int = Field(
        default=0,
        ge=0,
        le=MAX_CELL_SIDE,
        title="Raised by",
        description="Pixels above its cell's lower edge.",
    )
    sinks: bool = Field(default=True, title="Sinks into bushes", description="Turn it off for a chest.")

    @property
    def standing_frame(self) -> int:
        """Counted from 0."""
        return 1 if self.frames == 3 else 0


def route_field(control: Intelligence) -> str | None:
    """The name of its field that holds a route drawn on the map, if it has one."""
    return next((name for name, shape in shapes(type(control)).items() if shape.hinted(Hint.ROUTE)), None)


def _from_plugins(names: tuple[str, ...]) -> tuple[str, ...]:
    for name in names:
        if not plugin_of(name):
            raise ValueError(f"“{name[:40]}” is no plug-in's behaviour, which is named like “weather.rusts”")
    return tuple(dict.fromkeys(names))


class EntityPage(Record):
    """One way for an entity to be. Of those whose condition holds, the last is active."""

    condition: OptionalCondition = Field(
        default=None,
        title="Active when",
        description="A later page that is active hides this one. With no active page, the entity is away.",
    )
    sprite: fields.SpriteRef | None = Field(
        default=None, description="How it looks. With none it is invisible."
    )
    facing: Facing = Field(default=Compass.SOUTH, description="Which way it looks at first.")
    control: AnyIntelligence = Field(title="Intelligence", description="What decides where it goes.")
    behaviours: Annotated[tuple[str, ...], AfterValidator(_from_plugins), Hint.BEHAVIOURS] = Field(
        default=(), description="What plug-ins have it do while this page is active."
    )
    speed: Speed = 3
    travel_power: _Power = 0
    solid: bool = Field(default=True, description="Others cannot walk through it.")
    options: Annotated[EntityOptions, Hint.FOLDED] = Field(
        default=USUAL_OPTIONS, description="More about how it looks and moves."
    )
    trigger: Annotated[Trigger, fields.Among(_ENTITY_TRIGGERS)] = Field(
        default=Trigger.ACTION,
        title="Fires on",
        description=f"The action key works facing it, also across a counter. {AUTOMATIC_HELP}",
    )
    light: Annotated[Light, fields.Hint.FOLDED] = Field(
        default=NO_LIGHT, description="It shines while this page is active."
    )
    script: Script = Field(default=(), description="What happens then, from top to bottom.")

    @property
    def is_obstacle(self) -> bool:
        """Whether others cannot walk through it."""
        return self.solid and not self.options.through

    @cached_property
    def stamp(self) -> int:
        """Changes with all that an entity takes from the page. Saves hold it, so defaults are left out."""
        text = self.model_dump_json(exclude={"condition", "light", "script"}, exclude_defaults=True)
        return zlib.crc32(text.encode())


class Placement(Named):
    """Where and how an entity begins each time its map is entered."""

    template: fields.TemplateRef = fields.template_field()
    overridden: fields.Overridden = ()
    position: Annotated[fields.Position, Hint.HIDDEN]
    pages: Annotated[tuple[EntityPage, ...], Hint.PAGES] = Field(
        min_length=1, description="The last page whose condition holds is the active one."
    )
    category: fields.Category = fields.class_field()
    properties: fields.Properties = fields.properties_field()

    @property
    def opens_on_bump(self) -> bool:
        """Whether walking into it sets it off, as a door or a lock. Its first page decides."""
        return self.pages[0].trigger is Trigger.BUMP

    def page(self, number: int | None) -> EntityPage | None:
        """None for no number, and for one that an edit has taken away."""
        return self.pages[number] if number is not None and number < len(self.pages) else None


class Vehicle(Named):
    """Something that the party can board, to go where it cannot walk."""

    name_is_shown = True

    sprite: fields.SpriteRef | None = Field(default=None, description="How the party looks while it rides.")
    flies: bool = Field(
        default=False,
        description="It passes over everything, and lands on its own cell where the tiles allow.",
    )
    travel_power: fields.TravelPower = Field(
        default=1, description="The party's travel power while it rides."
    )
    tags: Annotated[tuple[str, ...], fields.unless("flies", True)] = Field(
        default=(),
        title="Only on tags",
        description="It keeps to tiles with one of these tags, such as “water”. With none it goes anywhere.",
    )
    speed: Speed = 6
    leave_by: Literal["stepping_ashore", "action_key", "command_only"] = Field(
        default="stepping_ashore", description="How the party gets off. It always needs ground to walk on."
    )
    encounters: bool = Field(default=True, description="Random battles happen while the party rides.")
    encounter_rate: Annotated[fields.Chance, fields.only_if("encounters", True)] = Field(
        default=100, title="How often", description="At 50% they come half as often as on foot."
    )
    music: fields.MusicRef | None = Field(default=None, description="Plays in place of the map's.")


class Marker(Named):
    """A named cell that transfers aim at."""

    position: Annotated[fields.Position, Hint.HIDDEN]
    facing: Facing | None = Field(default=None, description="Which way the party looks on arrival.")


class Start(Record):
    """Where a new game begins."""

    map: fields.MapRef
    position: fields.Position


class Stock(Record):
    item: fields.GivenItem = Field(default="", description="Which item.")
    count: int = Field(default=1, ge=1, le=MAX_OF_AN_ITEM, description="How many.")


class PartySetup(Record):
    """The party as a new game finds it."""

    members: tuple[fields.GivenMember, ...] = Field(
        default=(), description="The first one leads, and is seen on the map."
    )
    travel_power: _Power = 0
    speed: Speed = 5
    running_speed: Pace = Field(default=9, description="Cells a second while Shift is held.")
    followers: bool = Field(
        default=False, description="The other members are seen walking behind the leader."
    )
    most_followers: Annotated[int, fields.Hint.RARE] = Field(
        default=3, ge=1, le=32, description="So many follow, while followers are shown."
    )
    invisible: Annotated[bool, fields.Hint.RARE] = Field(
        default=False, description="It is not drawn at first, until a route turns that off."
    )
    gold: fields.Count = Field(default=0, description="What it starts with.")
    items: tuple[Stock, ...] = Field(default=(), description="What it carries at the start.")
    facing: Facing = Field(default=Compass.SOUTH, description="Which way it looks at first.")
    light: Annotated[Light, fields.Hint.FOLDED] = Field(
        default=NO_LIGHT, description="What it carries. A command can change it."
    )
