"""Where anything is used: a record, a file, a thing on a map, or tiles."""

from collections.abc import Collection, Iterable, Iterator
from functools import partial
from pathlib import PurePosixPath

from editor.analysis.finding.hits import Hit, HitRole, gathered, hits_at
from editor.analysis.finding.map_uses import all_uses
from editor.analysis.finding.places import Place, place_in, tile_name
from editor.analysis.finding.type_uses import CUSTOM_TYPES, type_uses
from editor.analysis.memo import Memo
from editor.document.edits.cell_replacing import tile_mask
from editor.document.edits.record_edits import ids_within, lies_within
from editor.document.edits.rule_edits import rules_naming
from editor.document.edits.subjects import InTable, OnMap, Subject, Tiles
from editor.media.media_files import suffixes_like
from engine.model.actors import Marker, Placement
from engine.model.fields import Kind
from engine.model.frozen import Record
from engine.model.geometry import OrderedPair
from engine.model.maps import Layer, Map
from engine.model.objects import MapObject
from engine.model.openings import StartingState
from engine.model.played import played
from engine.model.project import Project
from engine.model.recordings import Adjust, Recording, SetOff
from engine.model.references import Use
from engine.model.rule_sets import value_number
from engine.model.scripts import CellEvent
from engine.model.wording import and_more, counted

# A marker, an entity or a file may be given as `InTable` too, as a reference names it.
Sought = InTable | OnMap | Tiles

# Nothing refers to these: a player chooses a language.
_NEVER_NAMED = (Kind.LANGUAGE, Kind.PLAYTEST)

_painted: Memo[tuple[int, OrderedPair]] = Memo()


def as_sought(project: Project, subject: Subject | None) -> Sought | None:
    """None if it is gone, or of a kind that nothing can use. Markers and entities come as `InTable`."""
    if isinstance(subject, InTable) and subject.kind is Kind.PREFAB:
        prefab = project.prefabs.get(subject.id)
        return subject if prefab and prefab.pattern else None  # any other is only copied
    if isinstance(subject, InTable):
        return subject if subject.kind not in _NEVER_NAMED and project.has(subject.kind, subject.id) else None
    if isinstance(subject, Tiles):
        return subject if subject.places and subject.tileset_id in project.tilesets else None
    if isinstance(subject, OnMap):
        return next(iter(sought_among(subject.map_id, subject.read(project))), None)
    return None


def sought_among(map_id: str, parts: Iterable[Record]) -> list[InTable | OnMap]:
    """The markers, entities, cell events and objects among the parts of a map."""
    kinds: dict[type, Kind] = {Marker: Kind.MARKER, Placement: Kind.ENTITY}
    things = (part for part in parts if isinstance(part, Marker | Placement | CellEvent | MapObject))
    return [InTable(kinds[type(t)], t.id) if type(t) in kinds else OnMap(map_id, t.id) for t in things]


def noun_of(sought: Sought) -> str:
    if isinstance(sought, Tiles):
        return "tile" if len(sought.places) == 1 else "tiles"
    if isinstance(sought, OnMap):
        return "event or object"
    return "file" if sought.kind is Kind.ASSET else sought.kind.noun


def name_of(project: Project, sought: Sought) -> str:
    """It must exist."""
    if isinstance(sought, Tiles):
        tileset, (place, *others) = project.tilesets[sought.tileset_id], sought.places
        first = tileset.stored(place).description or f"{tileset.label} {place.x}, {place.y}"
        return and_more(first, len(others))
    if isinstance(sought, InTable) and sought.kind is Kind.ASSET:
        return PurePosixPath(sought.id).name
    return str(getattr(sought.read(project)[0], "label", ""))


def references_to(project: Project, *sought: InTable | OnMap) -> list[Use]:
    """Also from within themselves. Those of a map include those of its markers and entities."""
    wanted = {(each.kind, each.id) for each in sought if isinstance(each, InTable)}
    wanted |= {(Kind.THING, each.id) for each in sought}
    for each in (each for each in sought if each == InTable(Kind.MAP, each.id)):
        within = ids_within(played(project), each)
        wanted |= {(kind, key) for key in within for kind in (Kind.MARKER, Kind.ENTITY)}
    found = list(all_uses(project))
    if any(kind in CUSTOM_TYPES for kind, _ in wanted):
        found += type_uses(project)
    # What a template holds names that template too.
    return [use for use in found if (use.kind, use.target) in wanted and not _is_own_link(use)]


def _is_own_link(use: Use) -> bool:
    return use.kind is Kind.PREFAB and getattr(use.trail[0], "id", None) == use.target


def find_uses(project: Project, sought: Sought) -> list[Hit]:
    """What a map's own events do with its markers and entities is no use of the map."""
    if isinstance(sought, Tiles):
        return gathered(_of_tiles(project, sought))
    found = references_to(project, sought)
    if sought == InTable(Kind.MAP, sought.id):
        found = [use for use in found if use.kind is Kind.MAP or not lies_within(use, [sought])]
    return _listed(project, found, ids_within(project, sought))


def left_dangling(project: Project, doomed: Collection[InTable | OnMap]) -> list[Hit]:
    """The uses that would outlast these."""
    found = (use for use in references_to(project, *doomed) if not lies_within(use, doomed))
    return _listed(project, found, {key for each in doomed for key in ids_within(project, each)})


def uses_of_stage(project: Project, quest_id: str, stage: str) -> list[Hit]:
    """The uses of a quest that name this one of its stages."""
    found = references_to(project, InTable(Kind.QUEST, quest_id))
    return _listed(project, (use for use in found if getattr(use.trail[-1], "stage", None) == stage), ())


def _listed(project: Project, found: Iterable[Use], ids: Collection[str]) -> list[Hit]:
    project = played(project)
    return gathered((*(hit for use in found for hit in _hits_of(project, use)), *_as_owners(project, ids)))


def _hits_of(project: Project, use: Use) -> Iterator[Hit]:
    if isinstance(use.trail[0], Recording | StartingState):
        role = HitRole.TESTS
    elif use.kind is Kind.TILESET and isinstance(use.trail[-1], Map):
        return hits_at(project, HitRole.PAINTED, use.trail, use.field, "Tiles")
    else:
        role = HitRole.WRITES if use.writes or (use.ref and use.ref.alters) else HitRole.READS
    return hits_at(project, role, use.trail, use.field)


def ids_in_use(project: Project) -> set[str]:
    """Of all the things on maps that anything names, whether or not they exist."""
    ids = {use.target for use in all_uses(project) if use.kind in (Kind.MARKER, Kind.ENTITY, Kind.THING)}
    for recording in project.playtests.values():
        ids.update(key for step in recording.steps for key in _owners_in_step(step))
    return ids.union(*map(_owners_in_state, project.starting_states.values()))


def _owners_in_step(step: Record) -> list[str]:
    named = step.cell_event if isinstance(step, SetOff) else isinstance(step, Adjust) and step.owner
    return named.split("/") if named else []


def _owners_in_state(state: StartingState) -> list[str]:
    return [part for key in state.own_switches for part in key.rpartition("#")[0].split("/")]


def _as_owners(project: Project, ids: Collection[str]) -> Iterator[Hit]:
    """Tests also name cell events and the owners of own switches."""
    for recording in project.playtests.values():
        for step in recording.steps:
            if any(key in ids for key in _owners_in_step(step)):
                yield from hits_at(project, HitRole.TESTS, (recording, step), "after")
    for state in project.starting_states.values():
        if any(key in ids for key in _owners_in_state(state)):
            yield Hit(HitRole.TESTS, place_in((state,)), "Own switches")


def _count_on(game_map: Map, layer: Layer, tiles: Tiles) -> tuple[int, OrderedPair]:
    mask = tile_mask(game_map, layer, tiles.tileset_id, tiles.places)
    y, x = divmod(int(mask.argmax()), layer.cells.width)
    return int(mask.sum()), OrderedPair(x, y)


def _of_tiles(project: Project, tiles: Tiles) -> Iterator[Hit]:
    tileset, places = project.tilesets[tiles.tileset_id], set(tiles.places)
    holders = [*((m, m) for m in project.maps.values()), *((p, p.content) for p in project.prefabs.values())]
    seen = set()
    for holder, game_map in holders:
        if tileset.id in game_map.tilesets:
            for layer in game_map.tiles:
                seen.add(key := (holder.id, layer.id))
                source = tiles, game_map.tilesets, layer.cells
                count, first = _painted.get(key, source, partial(_count_on, game_map, layer, tiles))
                if count:
                    place = place_in((holder,))
                    cell = first if place.map_id else None
                    place = place._replace(words=f"{place.words} › {layer.label}", cell=cell)
                    yield Hit(HitRole.PAINTED, place, counted(count, "cell"), layer_id=layer.id)
    _painted.keep_only(seen)
    for use in references_to(project, InTable(Kind.TILESET, tileset.id)):
        if getattr(use.trail[-1], "place", None) in places:
            yield from _hits_of(project, use)
    for number in map(value_number, places if tileset.holds_values else ()):
        for trail in rules_naming(project, tileset.id, number):
            yield Hit(HitRole.READS, place_in(trail), "Pattern")
    for tile in tileset.tiles:
        if tile.place not in places and any(frame.place in places for frame in tile.animation):
            place = Place(f"{tileset.label} › animations", subject=Tiles(tileset.id, (tile.place,)))
            yield Hit(HitRole.READS, place, tile_name(tile))
    for terrains in tileset.terrains:
        if any(tile.place in places for tile in terrains.tiles):
            yield Hit(HitRole.READS, place_in((tileset,)), f"Terrains: {terrains.name}")


def stand_ins(project: Project, old: InTable) -> list[str]:
    """The ids of all that would fit wherever this is used."""
    if old.kind is Kind.ASSET:
        suffixes = suffixes_like(old.id)
        return [path for path in project.assets if path != old.id and suffixes_like(path) == suffixes]
    if old.kind is Kind.PREFAB:
        kinds = {key: type(prefab.pattern) for key, prefab in project.prefabs.items()}
        return [key for key, kind in kinds.items() if key != old.id and kind is kinds[old.id]]
    refs = {use.ref for use in references_to(project, old) if use.ref and use.kind is old.kind}
    found = project.find_placement(old.id) if old.kind is Kind.ENTITY else None
    nearby = found[0].placements if found and not all(ref.anywhere for ref in refs) else None
    return [
        key
        for key, record in project.all_of(old.kind).items()
        if key != old.id
        and all(getattr(record, "role", None) in ref.roles for ref in refs if ref.roles)
        and (nearby is None or key in nearby)
    ]
