"""What a tile's flags say, as the fields of a tile."""

from functools import cache
from typing import Any

from engine.model.geometry import Compass, Edges
from engine.model.limits import SOLID

STAR, LADDER, BUSH, COUNTER, DAMAGE = 0x10, 0x20, 0x40, 0x80, 0x100
_NO_BOAT, _NO_SHIP, _NO_LANDING = 0x200, 0x400, 0x800
CLOSED = 0x0F
_TAG_SHIFT = 12
EFFECTS = LADDER | BUSH | COUNTER | DAMAGE | 0xF << _TAG_SHIFT  # these count on any layer, and with a star
_SIDES = (Compass.SOUTH, Compass.WEST, Compass.EAST, Compass.NORTH)
_BOAT, _SHIP, _AIRSHIP = 1, 2, 3  # the passability levels of a new project

VEHICLE_FIELDS: dict[str, dict[str, Any]] = {
    "boat": {"travel_power": _BOAT, "tags": ("boat",), "leave_by": "action_key"},
    "ship": {"travel_power": _SHIP, "tags": ("ship",), "leave_by": "action_key", "encounter_rate": 50},
    "airship": {"travel_power": _AIRSHIP, "flies": True, "leave_by": "action_key", "encounters": False},
}


def passability_of(flags: int) -> int | None:
    """None for a star, which leaves it to the tile underneath."""
    if flags & STAR:
        return None
    if flags & CLOSED != CLOSED:
        return 0
    if not flags & _NO_BOAT:
        return _BOAT
    return SOLID if flags & _NO_SHIP else _SHIP


@cache
def tile_fields(flags: int) -> dict[str, Any]:
    """Those of a `MapTile` that differ from their defaults, but for the damage floor."""
    level = passability_of(flags)
    fields: dict[str, Any] = {
        "ladder": bool(flags & LADDER),
        "bush": bool(flags & BUSH),
        "counter": bool(flags & COUNTER),
        "terrain_tag": flags >> _TAG_SHIFT & 0xF,
    }
    if level is not None:
        fields["hides_edges"] = level != SOLID
        fields["tags"] = ("boat",) * (not flags & _NO_BOAT) + ("ship",) * (not flags & _NO_SHIP)
    if level == 0:
        fields["edges"] = Edges(sum(Edges.fence(side) for bit, side in enumerate(_SIDES) if flags >> bit & 1))
        fields["no_landing"] = bool(flags & _NO_LANDING)
    return {"passability": level} | {name: value for name, value in fields.items() if value}
