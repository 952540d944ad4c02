"""Keeps the tiles that an import left on a rule layer out of a merge's conflicts."""

from editor.document.edits.rule_edits import read_by
from engine.model.maps import Map


def without_outdated_tiles(base: Map, ours: Map, theirs: Map) -> tuple[Map, Map, Map]:
    """Where both sides changed such tiles or the values under them, all three leave it to the rules."""
    versions = base, ours, theirs
    outdated = set()
    for key in {layer.id for each in versions for layer in each.tiles if layer.rules and layer.drawn}:
        layers = [(each, each.layer(key)) for each in versions]
        old, own, other = (layer and (layer.drawn, read_by(each, layer)) for each, layer in layers)
        if old != own != other != old and all(layer is None or layer.rules for _, layer in layers):
            outdated.add(key)
    if not outdated:
        return versions
    base, ours, theirs = (
        each.swap(
            tiles=tuple(layer.swap(drawn=()) if layer.id in outdated else layer for layer in each.tiles)
        )
        for each in versions
    )
    return base, ours, theirs
