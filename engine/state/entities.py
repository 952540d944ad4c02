"""Live entities. Motion is kept as the tick at which it ends, so a waiting entity never changes."""

from dataclasses import dataclass

from engine.model.actors import AnyIntelligence, Character
from engine.model.geometry import Compass, OrderedPair

TICKS_PER_SECOND = 60


@dataclass(frozen=True, slots=True, kw_only=True)
class MapEntity:
    id: str
    map_id: str
    current_location: OrderedPair
    last_location: OrderedPair
    control: AnyIntelligence
    memory: tuple[int, ...] = ()  # the Intelligence's own
    behaviours: tuple[str, ...] = ()
    placement: str | None = None
    facing: Compass = Compass.SOUTH
    sprite: str | None = None
    travel_power: int = 0
    solid: bool = True
    step_ticks: int = 12
    steps_taken: int = 0
    arrives_at: int = 0  # until this tick it is seen between its last and current location
    ready_at: int = 0  # its Intelligence is not asked before this tick
    partners: tuple[str, ...] = ()  # it stands still while it interacts with these entities
    resume_facing: Compass | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Party(MapEntity):
    seat: int
    members: tuple[Character, ...]
    transferred_at: int | None = None
    hp_changed_at: int | None = None


def party_id(seat: int) -> str:
    return f"party/{seat}"


def entity_id(map_id: str, placement_id: str) -> str:
    return f"{map_id}/{placement_id}"


def step_ticks(cells_per_second: int) -> int:
    return TICKS_PER_SECOND // cells_per_second
