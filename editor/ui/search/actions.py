"""Opening anything by its name."""

from collections.abc import Callable, Iterator
from functools import partial

from editor.analysis.finding.places import Place
from editor.analysis.finding.usage import as_sought
from editor.document.edits.map_edits import things_on
from editor.document.edits.record_edits import by_name, kind_of
from editor.document.edits.subjects import InTable, OnMap
from editor.media.assets import KEPT_SOURCES
from editor.painting.terrain_sets import terrains_of
from editor.session.actions import Action
from editor.session.asserts import not_none
from editor.session.holding import hold_prefab, hold_terrain, show_tileset
from editor.session.icon_names import KIND_ICONS, emblem
from editor.session.navigation import go_to, inspect_subject
from editor.session.prompts import FINDER, FinderEntry
from editor.session.session import Session
from engine.model.fields import Kind
from engine.model.ids import Named
from engine.model.maps import Map
from engine.model.objects import MapObject
from engine.storage.collector import collector_paused


def _uses(session: Session, subject: InTable | OnMap) -> Callable[[], object] | None:
    if isinstance(subject, InTable) and not as_sought(session.project, subject):
        return None
    return partial(session.requests.find_uses.emit, subject)


def _inspect_tileset(session: Session, tileset_id: str) -> None:
    show_tileset(session, tileset_id)
    inspect_subject(session, InTable(Kind.TILESET, tileset_id))


def _records(session: Session, maps: list[Map]) -> Iterator[FinderEntry]:
    def entry(record: Named, detail: str, picture: str, go: Callable[[], object]) -> FinderEntry:
        return FinderEntry(
            record.label, detail, picture, go, uses=_uses(session, InTable(kind_of(record), record.id))
        )

    for game_map in maps:
        detail = f"Map in {game_map.folder}" if game_map.folder else "Map"
        found = entry(game_map, detail, "mdi6.map-outline", partial(session.show_map, game_map.id))
        yield found._replace(preferred=True)
    for kind, picture in KIND_ICONS.items():
        for record in sorted(session.project.all_of(kind).values(), key=by_name):
            look_up = partial(session.requests.look_up.emit, InTable(kind, record.id))
            yield entry(record, kind.noun.capitalize(), picture, look_up)
    for tileset in sorted(session.project.tilesets.values(), key=by_name):
        yield entry(
            tileset, "Tileset", "mdi6.view-grid-outline", partial(_inspect_tileset, session, tileset.id)
        )


def _everything(session: Session) -> Iterator[FinderEntry]:
    project = session.project
    maps = sorted(project.maps.values(), key=lambda m: (m.id not in session.view.open_maps, by_name(m)))
    yield from _records(session, maps)
    for prefab in sorted(project.prefabs.values(), key=by_name):
        yield FinderEntry(prefab.label, "Prefab", "mdi6.stamper", partial(hold_prefab, session, prefab.id))
    for tileset in project.tilesets.values():
        for terrain in terrains_of(tileset):
            name, hold = not_none(terrain.find(project)).name, partial(hold_terrain, session, terrain)
            yield FinderEntry(name, f"Terrain of {tileset.label}", "mdi6.terrain", hold)
    for game_map in maps:
        for thing in things_on(game_map):
            subject, (x, y) = OnMap(game_map.id, thing.id), thing.position
            go = partial(go_to, session, Place("", game_map.id, thing.position, subject))
            uses = None if isinstance(thing, MapObject) else _uses(session, subject)
            yield FinderEntry(thing.label, f"{game_map.label}  {x}, {y}", emblem(thing)[0], go, uses=uses)
    for path in sorted(path for path in project.assets if not path.startswith(KEPT_SOURCES)):
        find = partial(session.requests.find_uses.emit, InTable(Kind.ASSET, path))
        yield FinderEntry(path.partition("/")[2] or path, "File", "mdi6.file-outline", find, uses=find)


def _list_everything(session: Session) -> list[FinderEntry] | None:
    with collector_paused():
        return session.prompts.run("Listing", lambda _: list(_everything(session)))


@Action("find.anything", "Open anything…", "mdi6.magnify", "Ctrl+P")
def open_anything(session: Session) -> None:
    """Finds a map, an entity or a record by its name, and goes there."""
    if (entries := _list_everything(session)) is not None:
        session.prompts.open(FINDER, "Open anything", "A map, entity, event, switch, prefab…", entries)


@Action("uses.anything", "Find uses of anything…", "mdi6.magnify", "Shift+F12")
def find_uses_of_anything(session: Session) -> None:
    """Asks for a switch, an item or the like, and lists the places that use it."""
    if (entries := _list_everything(session)) is not None:
        entries = [
            entry._replace(go=entry.uses, uses=None, preferred=False) for entry in entries if entry.uses
        ]
        session.prompts.open(FINDER, "Find the uses of", "A switch, item, map, marker, file…", entries)
