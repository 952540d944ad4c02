"""The ways of travel, from the humblest up."""

from collections.abc import Iterable
from typing import NamedTuple

from editor.analysis.walking import Traveller
from engine.model.actors import Vehicle
from engine.model.limits import SOLID
from engine.model.project import Project
from engine.model.settings import Settings

MOST_LEVELS = 16


class Way(NamedTuple):
    power: int
    vehicle: Vehicle | None = None  # with none, the power is the party's own

    @property
    def rank(self) -> tuple[int, str, str]:
        return (self.power, self.vehicle.label, self.vehicle.id) if self.vehicle else (self.power, "", "")

    def title(self, settings: Settings) -> str:
        if self.vehicle:
            return self.vehicle.label
        level = settings.level(self.power)
        return level.name if level else f"Power {self.power}"


def way_of(who: Traveller) -> Way:
    """How it moves just now."""
    return Way(who.vehicle.travel_power, who.vehicle) if who.vehicle else Way(who.on_foot)


def in_order(ways: Iterable[Way]) -> list[Way]:
    """By rank, and each once."""
    return [way for _, way in sorted({way.rank: way for way in ways}.items())]


def levels_of(project: Project) -> list[int]:
    """The travel powers that are worth telling apart: those with a name, and those that tiles ask for."""
    named = {0, *(level.value for level in project.settings.levels)}
    asked = {tile.passability or 0 for tileset in project.tilesets.values() for tile in tileset.tiles}
    return sorted([*sorted(named - {SOLID}), *sorted(asked - named - {SOLID})][:MOST_LEVELS])


def need_of(who: Traveller) -> tuple[int, str, str]:
    """The rank of the greatest way that it has."""
    return max(way_of(who).rank, Way(who.on_foot).rank)
