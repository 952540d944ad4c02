"""Finds things by the words that a designer types."""

import unicodedata
from collections.abc import Iterator

from engine.model.project import Project
from engine.model.tiles import MapTile, Tileset


def folded(text: str) -> str:
    """Without case and accents."""
    if text.isascii():
        return text.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


def find_tiles(project: Project, query: str) -> Iterator[tuple[Tileset, MapTile]]:
    """Those with every word in their description or tags. Later frames of animations are left out."""
    words = folded(query).split()
    with_art = (tileset for tileset in project.tilesets.values() if not tileset.holds_values)
    for tileset in sorted(with_art, key=lambda tileset: tileset.name.casefold()):
        frames = {frame.place for tile in tileset.tiles for frame in tile.animation}
        for tile in tileset.tiles:
            text = folded(" ".join((tile.description, *tile.tags)))
            if all(word in text for word in words) and (tile.animation or tile.place not in frames):
                yield tileset, tile
