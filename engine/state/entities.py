"""Live entities. Motion is kept as the tick at which it ends, so a waiting entity never changes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Literal

from pydantic import Field

from engine.model.actors import AnyIntelligence, Placement
from engine.model.characters import Character
from engine.model.entity_options import USUAL_OPTIONS, EntityOptions
from engine.model.frozen import FrozenMap
from engine.model.geometry import ORIGIN, Compass, OrderedPair
from engine.model.routes import RouteStep
from engine.model.scripts import Trigger

TICKS_PER_SECOND = 60
_ALL_MOVERS = "@movers/"

ArrivalFade = Literal["black", "white", "none"]


@dataclass(frozen=True, slots=True)
class ForcedRoute:
    """Steps that a script has an entity take, in place of what its Intelligence would."""

    steps: tuple[RouteStep, ...]
    place: str  # of the command, for a fault to name
    goal: OrderedPair | None = None  # to find the way to, once the steps are taken
    skips_blocked: bool = False
    blocked_since: int | None = None
    way: tuple[Compass, ...] = ()  # what is left of the way to the goal
    keeps_trying: bool = False  # a blocked step is waited out, however long that takes
    again: tuple[RouteStep, ...] = ()  # the steps to start over with, for good


@dataclass(frozen=True, slots=True)
class Leap:
    """An entity's latest jump."""

    lands_at: int
    ticks: int
    followers_from: tuple[OrderedPair, ...] = ()


@dataclass(frozen=True, slots=True)
class Trail:
    """The cells that a party has come by, from its own backwards. Its followers stand on them."""

    map_id: str
    cells: tuple[OrderedPair, ...]
    settles_at: int = 0  # until this tick they are on their way along it


@dataclass(frozen=True, slots=True)
class Balloon:
    sign: str
    until: int


@dataclass(frozen=True, slots=True)
class ParkedVehicle:
    """Where an entity that serves as a vehicle was left. With no map, it is being ridden."""

    home: str
    placement: str
    map_id: str | None = None
    cell: OrderedPair = ORIGIN
    facing: Compass = Compass.SOUTH


@dataclass(frozen=True, slots=True)
class Ride:
    vehicle: str
    walking_power: int  # the travel power to go back to
    entity: str | None = None  # what was boarded, and is left behind again


@dataclass(frozen=True, kw_only=True)
class MapEntity:
    id: str
    map_id: str
    current_location: OrderedPair
    last_location: OrderedPair
    control: AnyIntelligence
    memory: tuple[int, ...] = ()  # the Intelligence's own
    behaviours: tuple[str, ...] = ()
    placement: str | None = None
    home: str | None = None  # the map that its placement is on
    page: int | None = None  # the active one of its placement's
    trigger: Trigger | None = None  # that page's
    hidden: bool = False  # it is not seen, and neither blocks nor fires
    removed: bool = False  # it is away until its map is next entered
    # How it was authored when it was last looked at, to tell an edit from what a script has done:
    placed_at: OrderedPair | None = None
    page_stamp: int = 0
    forced_route: Annotated[ForcedRoute | None, Field(alias="errand")] = None  # as saves have it
    balloon: Balloon | None = None
    facing: Compass = Compass.SOUTH
    sprite: str | None = None
    options: EntityOptions = USUAL_OPTIONS
    leap: Leap | None = None
    travel_power: int = 0
    solid: bool = True
    step_ticks: int = 12
    steps_taken: int = 0
    arrives_at: int = 0  # until this tick it is seen between its last and current location
    ready_at: int = 0  # its Intelligence is not asked before this tick
    partners: tuple[str, ...] = ()  # it stands still while it interacts with these entities
    resume_facing: Compass | None = None

    @property
    def is_obstacle(self) -> bool:
        """Whether others cannot walk through it."""
        return self.solid and not self.hidden and not self.options.through

    def is_in_the_air(self, tick: int) -> bool:
        """Whether the motion that it is in at that tick is a jump."""
        return self.leap is not None and tick < self.leap.lands_at == self.arrives_at

    @staticmethod
    def without_page(key: str, home: str, placement: Placement, map_id: str, at: OrderedPair) -> "MapEntity":
        """With no page yet. `engine.rules.events.pages` gives it one, with its looks and behaviours."""
        return MapEntity(
            id=key,
            home=home,
            placement=placement.id,
            map_id=map_id,
            current_location=at,
            last_location=at,
            control=placement.pages[0].control,
            solid=False,
            placed_at=placement.position,
        )


@dataclass(frozen=True, kw_only=True)
class Party(MapEntity):
    seat: int
    members: tuple[Character, ...]
    reserve: tuple[Character, ...] = ()  # those who have left, as they were then
    had_members: bool = False  # so that having none is a defeat
    gold: int = 0
    items: FrozenMap[str, int] = field(default_factory=FrozenMap)
    ride: Ride | None = None
    calm_steps: int = 0  # since the last random battle; in hundredths where one may come at any step
    transferred_at: int | None = None
    arrival_fade: ArrivalFade = "black"  # what the map appears from after that transfer
    hp_changed_at: int | None = None
    speed: float | None = None  # on foot, if a route has changed it
    given_sprites: FrozenMap[str, str] = field(default_factory=FrozenMap)  # by character or vehicle
    followers_shown: bool | None = None  # None leaves it to the project
    trail: Trail | None = None

    @property
    def leader_id(self) -> str:
        """Empty while it has no members."""
        return self.members[0].id if self.members else ""

    @property
    def walking_power(self) -> int:
        """Its travel power on foot, also while it rides."""
        return self.ride.walking_power if self.ride else self.travel_power

    def count_of(self, item_id: str) -> int:
        """In its bag and worn."""
        return self.items.get(item_id, 0) + sum(member.equipment.count(item_id) for member in self.members)

    def has_member(self, character_id: str) -> bool:
        """Fallen or not. Those who have left do not count."""
        return any(member.id == character_id for member in self.members)


@cache
def party_id(seat: int) -> str:
    return f"party/{seat}"


def entity_id(map_id: str, placement_id: str) -> str:
    return f"{map_id}/{placement_id}"


def all_movers_on(map_id: str) -> str:
    """What a script that waits for everyone there has in place of an entity's id."""
    return f"{_ALL_MOVERS}{map_id}"


def awaited_walkers(entities: Mapping[str, MapEntity], waits_for: str) -> list[MapEntity]:
    """Those whose routes are not yet done, by an entity's id or by `all_movers_on`."""
    if not waits_for.startswith(_ALL_MOVERS):
        entity = entities.get(waits_for)
        return [entity] if entity and entity.forced_route else []
    map_id = waits_for.removeprefix(_ALL_MOVERS)
    here = (entity for _, entity in sorted(entities.items()) if entity.map_id == map_id)
    return [entity for entity in here if entity.forced_route and not entity.forced_route.again]


def step_ticks(cells_per_second: float) -> int:
    return int(TICKS_PER_SECOND / cells_per_second + 1e-9)  # 60 / 0.1 must not come to 599


def ticks_in(seconds: float) -> int:
    return round(seconds * TICKS_PER_SECOND)
