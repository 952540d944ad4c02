"""A map's duplicate is written from the text of the original, and so has all that is unknown here too."""

from collections.abc import Iterable

from editor.document.edits.copies import object_id_in_copy
from editor.document.edits.repointing import with_ids
from editor.formats.importing.origins import MapOrigin
from engine.model.maps import Map


def original_of(game_map: Map, others: Iterable[MapOrigin]) -> MapOrigin | None:
    """A duplicate keeps the ids of its layers."""
    layers = {layer.id for layer in game_map.all_layers}
    return next((each for each in others if not layers.isdisjoint(each.layers)), None)


def origin_of_copy(original: MapOrigin, map_id: str, path: str) -> MapOrigin:
    """`path` is in the original's folder, so that it finds the same tilesets and templates."""
    record = original.record
    ids = {key: object_id_in_copy(key, map_id) for key in original.objects} | {record.id: map_id}
    objects = tuple(thing.swap(id=ids[thing.id]) for thing in record.objects)
    return original._replace(
        record=with_ids(ids, record.swap(objects=objects)),
        path=path,
        objects=tuple(ids[key] for key in original.objects),
        start=None,
    )
