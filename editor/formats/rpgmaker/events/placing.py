"""Puts entities, cell events and markers on the maps."""

from collections import Counter

from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.events.cell_events import cell_pages, with_exits_joined
from editor.formats.rpgmaker.events.drafts import DraftEvent, DraftEvents
from editor.formats.rpgmaker.events.entities import entity_page
from editor.formats.rpgmaker.events.mentions import NamedInScripts, needing_an_entity
from editor.formats.rpgmaker.events.naming import UniqueNames, event_name, is_unnamed
from editor.formats.rpgmaker.markers import Markers
from editor.formats.rpgmaker.notes import properties_of
from engine.model.actors import Marker, Placement
from engine.model.geometry import OrderedPair
from engine.model.ground import ground_at
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.scripts import CellEvent, SpecialEvent
from engine.model.tiles import Tileset
from engine.model.troops import Troop

_LONGEST_NAME = 190


class EventPlacer:
    """Make it once every script has been converted."""

    def __init__(self, conversion: Conversion) -> None:
        self._conversion, self._drafts = conversion, conversion.shared(DraftEvents).by_map
        records = conversion.records.values()
        self._tiles = Project.empty().put(*(each for each in records if isinstance(each, Tileset)))
        self._named: set[str] = set()  # the events that scripts act on
        self._marker_names: dict[str, str] = {}
        holders = [each for each in records if isinstance(each, SpecialEvent | Troop)]
        shared = {each.id: NamedInScripts(*(page.script for page in each.pages)) for each in holders}
        needing = needing_an_entity(shared)
        for event in (event for events in self._drafts.values() for event in events):
            self._note(event, NamedInScripts(*(page.script for page in event.pages)), needing)
        for holder in holders:
            self._named |= shared[holder.id].entities
            for marker in shared[holder.id].markers:
                self._marker_names.setdefault(marker, f"For {holder.name}")

    def _note(self, event: DraftEvent, mentions: NamedInScripts, needing: set[str]) -> None:
        conversion = self._conversion
        self._named |= mentions.entities
        if mentions.itself or mentions.calls & needing:
            self._named.add(conversion.ids.event(event.map, event.number))
        for marker in mentions.markers:
            if marker not in conversion.shared(Markers).by_map.get(event.map, ()):
                if not self._marker_names.get(marker, "").startswith("From "):
                    self._marker_names[marker] = f"From {conversion.maps[event.map].name}"
            elif marker not in self._marker_names:
                own = (
                    f"From {event.data.x}, {event.data.y}" if is_unnamed(event) else f"For {event.data.name}"
                )
                self._marker_names[marker] = own

    def filled(self, number: int) -> Map:
        """The map of that number, with all that stands on it."""
        conversion, game_map = self._conversion, self._conversion.maps[number]
        file, markers = conversion.game.data_file(f"Map{number:03}.json"), self._markers(number)
        drafts, things = self._drafts.get(number, []), list[Placement | CellEvent]()
        sharing = Counter((event.data.x, event.data.y) for event in drafts)
        for event in drafts:
            with conversion.attempt(file, f"event {event.number}"):
                things.append(self._thing(game_map, event, sharing[event.data.x, event.data.y] == 1))
        arrivals = {marker.position for marker in markers}
        if (start := conversion.settings.get("start")) and start.map == game_map.id:
            arrivals.add(start.position)
        names = UniqueNames()
        actors = [each.swap(name=names.of(each.name)) for each in things if isinstance(each, Placement)]
        events = with_exits_joined((each for each in things if isinstance(each, CellEvent)), arrivals)
        return game_map.evolve(
            actors=(*game_map.actors, *actors),
            events=(*game_map.events, *(each.swap(name=names.of(each.name)) for each in events)),
            markers=(*game_map.markers, *markers),
        )

    def _thing(self, game_map: Map, event: DraftEvent, is_alone: bool) -> Placement | CellEvent:
        conversion, cell = self._conversion, OrderedPair(event.data.x, event.data.y)
        key, name = conversion.ids.event(event.map, event.number), event_name(conversion, event)
        ground = ground_at(self._tiles, game_map, cell) if game_map.contains(cell) else None
        properties, is_named = properties_of(event.data.note), key in self._named
        if is_alone and not is_named and (pages := cell_pages(event, ground)):
            return CellEvent(id=key, name=name, position=cell, pages=pages, properties=properties)
        own = tuple(entity_page(conversion, event, page, is_named, ground) for page in event.pages)
        return Placement(id=key, name=name, position=cell, pages=own, properties=properties)

    def _markers(self, number: int) -> list[Marker]:
        conversion, names, markers = self._conversion, UniqueNames(), []
        for key, marker in conversion.shared(Markers).by_map.get(number, {}).items():
            cell = conversion.maps[number].nearest_cell(marker.position)
            if cell != marker.position:
                x, y = marker.position
                text = (
                    f"A command aims at ({x}, {y}), outside the map. Its marker is at ({cell.x}, {cell.y})."
                )
                conversion.report.note(conversion.game.data_file(f"Map{number:03}.json"), text)
            name = names.of(self._marker_names.get(key, marker.name)[:_LONGEST_NAME])
            markers.append(Marker(id=key, name=name, position=cell, facing=marker.facing))
        return markers
