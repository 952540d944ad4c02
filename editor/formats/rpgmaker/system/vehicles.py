"""The boat, the ship and the airship, each with the entity that the party boards."""

from editor.document.edits.map_edits import new_map
from editor.formats.rpgmaker.art import GameArt, Sounds
from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.maps.flags import VEHICLE_FIELDS
from editor.formats.rpgmaker.system.documents import VehicleData, VehiclesData
from engine.commands.entities import Face
from engine.commands.party import Board
from engine.model.actors import EntityPage, Placement, Vehicle
from engine.model.cells import pack_override
from engine.model.entity_options import EntityOptions
from engine.model.fields import THE_PARTY
from engine.model.geometry import Compass, OrderedPair
from engine.model.maps import Map
from engine.rules.entities.intelligences import Idle

_KINDS = ("boat", "ship", "airship")
_SPEEDS = (3.75, 7.5, 15)  # speeds 4, 5 and 6
_AIRSHIP = 2
AS_THE_VEHICLE_LIES = Face(who=THE_PARTY, way="west")


class Vehicles:
    """By their numbers, from 0. One comes in if it starts on a map, or if its id is asked for."""

    def __init__(self, conversion: Conversion) -> None:
        self._conversion = conversion
        given = conversion.game.system_as(VehiclesData)
        self._data: list[VehicleData] = [getattr(given, kind) or VehicleData() for kind in _KINDS]
        self._placed: set[int] = set()

    def vehicle(self, number: int) -> str:
        """The id of its record."""
        conversion, data = self._conversion, self._data[number]
        vehicle = Vehicle(
            id=conversion.ids.made("vehicle", number),
            name=_KINDS[number].capitalize(),
            sprite=self._sprite(number),
            speed=_SPEEDS[number],
            music=conversion.shared(Sounds).sound("music", data.bgm),
            **VEHICLE_FIELDS[_KINDS[number]],
        )
        conversion.add(vehicle)
        return vehicle.id

    def entity(self, number: int) -> str:
        """The id of its entity."""
        self._placed.add(number)
        return self._conversion.ids.made("vehicle entity", number)

    def place(self) -> None:
        """Puts the entities on their maps. Those that only a command brings wait on a map of their own."""
        maps, waiting = self._conversion.maps, []
        for number, data in enumerate(self._data):
            home, cell = maps.get(data.start_map_id), OrderedPair(data.start_x, data.start_y)
            if home and 0 <= cell.x < home.width and 0 <= cell.y < home.height:
                maps[data.start_map_id] = home.evolve(actors=(*home.actors, self._placement(number, cell)))
            elif number in self._placed:
                waiting.append(self._placement(number, OrderedPair(number, 0)))
        if waiting:
            self._conversion.add(self._waiting_map().evolve(actors=waiting))

    def _sprite(self, number: int) -> str | None:
        data = self._data[number]
        return self._conversion.shared(GameArt).sprite(data.character_name or "", data.character_index)

    def _placement(self, number: int, cell: OrderedPair) -> Placement:
        """The party boards an airship by standing on it, and the others by facing them."""
        is_underfoot = number == _AIRSHIP
        page = EntityPage(
            sprite=self._sprite(number),
            facing=Compass.WEST,
            control=Idle(),
            solid=not is_underfoot,
            options=EntityOptions(
                depth="below_actors" if is_underfoot else "among_actors", through=is_underfoot
            ),
            script=(Board(vehicle=self.vehicle(number)), AS_THE_VEHICLE_LIES),
        )
        return Placement(
            id=self.entity(number), name=_KINDS[number].capitalize(), position=cell, pages=(page,)
        )

    def _waiting_map(self) -> Map:
        side = self._conversion.shared(GameArt).screen.tile
        blank = new_map("Vehicles not yet placed", len(_KINDS), 1)
        ground = blank.overrides.with_cells({(x, 0): pack_override(0) for x in range(len(_KINDS))})
        key = self._conversion.ids.made("vehicles")
        return blank.evolve(id=key, cell_size=OrderedPair(side, side), overrides=ground)


def place_vehicles(conversion: Conversion) -> None:
    """Once the maps have their events."""
    conversion.shared(Vehicles).place()
