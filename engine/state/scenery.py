"""What scripts have changed of how the maps look. All seats see the same."""

from dataclasses import dataclass, field

from engine.model.atmosphere import Parallaxes, ambient_light, weather_strengths
from engine.model.frozen import FrozenMap
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.state.stage import Tween

OUTDOORS = ""  # stands for every map that is not indoors
Numbers = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class LookChange:
    """A change over time. With no `end` it leads back to what the map has, as that is then."""

    start: Numbers
    end: Numbers | None
    began: int = 0
    ticks: int = 0

    def at(self, tick: int, usual: Numbers) -> Numbers:
        return Tween(self.start, self.end or usual, self.began, self.ticks).at(tick)


@dataclass(frozen=True, slots=True)
class OnFighters:
    """Some of those in a seat's battle. They are not numbered, as members may join and leave meanwhile."""

    seat: int
    members: tuple[str, ...]
    places: tuple[int, ...]  # of enemies in their troop


@dataclass(frozen=True, slots=True)
class RunningAnimation:
    animation: str
    began: int
    map_id: str
    cell: OrderedPair  # where it plays, unless its entity is on that map
    entity: str | None = None
    fighters: OnFighters | None = None  # with these it is on no map


@dataclass(frozen=True)
class SceneryChanges:
    """Each table is by map, and the first two may have a row for `OUTDOORS`."""

    darkness: FrozenMap[str, LookChange] = field(default_factory=FrozenMap)  # as `ambient_light` gives it
    weather: FrozenMap[str, LookChange] = field(default_factory=FrozenMap)  # as `weather_strengths` does
    parallaxes: FrozenMap[str, Parallaxes] = field(default_factory=FrozenMap)
    battle_backgrounds: FrozenMap[str, str] = field(default_factory=FrozenMap)
    tilesets: FrozenMap[str, FrozenMap[str, str]] = field(default_factory=FrozenMap)  # what each is drawn as
    animations: tuple[RunningAnimation, ...] = ()

    def ambient_on(self, game_map: Map, tick: int) -> Numbers:
        """The red, green and blue that the map is multiplied by where no light shines."""
        own = game_map.atmosphere
        return _changed(self.darkness, game_map, tick, ambient_light(own.darkness, own.darkness_colour))

    def weather_on(self, game_map: Map, tick: int) -> Numbers:
        """The strengths of rain, storm and snow."""
        own = game_map.atmosphere
        return _changed(self.weather, game_map, tick, weather_strengths(own.weather, own.weather_strength))

    def parallaxes_on(self, game_map: Map) -> Parallaxes:
        return self.parallaxes.get(game_map.id, game_map.atmosphere.parallaxes)

    def battle_background_on(self, game_map: Map) -> str | None:
        return self.battle_backgrounds.get(game_map.id, game_map.battle_background)


UNCHANGED_SCENERY = SceneryChanges()


def _changed(table: FrozenMap[str, LookChange], game_map: Map, tick: int, value: Numbers) -> Numbers:
    if OUTDOORS in table and not game_map.atmosphere.indoors:
        value = table[OUTDOORS].at(tick, value)
    if game_map.id in table:
        value = table[game_map.id].at(tick, value)
    return value
