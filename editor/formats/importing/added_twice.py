"""Knows the layers and objects that were added here, exported, and now come back with Tiled's ids."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import TypeVar

from editor.document.edits.map_edits import with_layers
from editor.document.edits.rule_edits import with_layer_ids
from editor.formats.importing.added_objects import noted_objects
from editor.formats.importing.origins import MapOrigin, Origins
from engine.model.ids import Named
from engine.model.maps import Map
from engine.model.objects import MapObject
from engine.model.project import Project
from engine.model.references import Use, rewrite

P = TypeVar("P", bound=Named)


def with_ids_of_files(
    before: Project, imported: Project, first: Mapping[str, Named], read: Origins
) -> tuple[Project, Project]:
    """The two, where what a map and its file have both gained since `first` has one id, and so merges."""
    objects: dict[str, str] = {}
    for key, base in first.items():
        if not (isinstance(base, Map) and key in before.maps and key in imported.maps):
            continue
        ours, theirs = before.maps[key], imported.maps[key]
        layers = _paired(
            base.all_layers, ours.all_layers, theirs.all_layers, lambda each: (type(each), each.name)
        )
        noted, unedited = _noted(base, ours, theirs, read.maps[key]) if key in read.maps else ({}, set())
        taken = {*noted, *noted.values()}
        own, other = ([each for each in side.objects if each.id not in taken] for side in (ours, theirs))
        things = noted | _paired(base.objects, own, other, _place_and_look, _name_and_look)
        # The file has the last word on those, so they come in as its own.
        ours = ours.swap(objects=tuple(each for each in ours.objects if each.id not in unedited))
        if layers or things:
            before, objects = before.put(_renamed(ours, layers | things)), objects | things

    def followed(use: Use) -> str:
        return objects.get(use.target, use.target)

    return (rewrite(before, followed), rewrite(imported, followed)) if objects else (before, imported)


def _noted(base: Map, ours: Map, theirs: Map, origin: MapOrigin) -> tuple[dict[str, str], set[str]]:
    """Their ids by ours, as the export noted them, and those of ours that have not been edited since."""
    numbered, ids, unedited = dict(origin.numbered), dict[str, str](), set[str]()
    known = {*base.things_by_id, *ours.things_by_id}
    new = {each.id: each for each in theirs.objects if each.id not in known}
    for thing, number, is_as_exported in noted_objects(origin.path, ours):
        other = None if thing.id in base.things_by_id else new.pop(numbered.get(str(number), ""), None)
        if other and _may_be_one(thing, other):
            ids[thing.id] = other.id
            if is_as_exported:
                unedited.add(thing.id)
    return ids, unedited


def _may_be_one(thing: MapObject, other: MapObject) -> bool:
    """The file may have been replaced since its note was written, and the number given to another."""
    looks = [(each.name, each.category, each.shape, each.tile) for each in (thing, other)]
    boxes = [(each.position, each.width, each.height) for each in (thing, other)]
    return looks[0] == looks[1] or boxes[0] == boxes[1]


def _place_and_look(thing: MapObject) -> Hashable:
    shift = round(thing.shift.x, 3), round(thing.shift.y, 3)
    return thing.name, thing.shape, thing.position, shift, thing.width, thing.height, thing.tile


def _name_and_look(thing: MapObject) -> Hashable:
    """For one that has been moved since. Nameless ones of one shape are too common to go by that."""
    return (thing.name, thing.category, thing.shape) if thing.name else None


def _paired(
    base: Sequence[P], ours: Sequence[P], theirs: Sequence[P], *likenesses: Callable[[P], Hashable]
) -> dict[str, str]:
    """Their ids by ours, of the new ones that are alike. The first likeness counts first."""
    old, own, other = ({each.id for each in parts} for parts in (base, ours, theirs))
    ids: dict[str, str] = {}
    for likeness in likenesses:
        taken, waiting = old | own | set(ids.values()), defaultdict(list)
        for each in reversed(theirs):
            if each.id not in taken and (like := likeness(each)):
                waiting[like].append(each.id)
        for each in ours:
            is_new = each.id not in old and each.id not in other and each.id not in ids
            if is_new and (alike := waiting.get(likeness(each))):
                ids[each.id] = alike.pop()
    return ids


def _renamed(game_map: Map, ids: Mapping[str, str]) -> Map:
    def now(key: str | None) -> str | None:
        return ids.get(key or "", key)

    layers = [each.swap(id=now(each.id), group=now(each.group)) for each in game_map.all_layers]
    renamed = dict[str | None, str](ids.items())
    layers = [with_layer_ids(each, renamed) for each in layers]
    objects = tuple(each.swap(id=now(each.id), layer=now(each.layer)) for each in game_map.objects)
    return with_layers(game_map.swap(objects=objects), layers)
