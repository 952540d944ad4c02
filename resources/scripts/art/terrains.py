"""The terrains that the brush offers, and the pieces that draw them."""

from typing import NamedTuple

GRASS_TILES = ("grass", "grass with tufts", "grass with clover")


class Terrain(NamedTuple):
    colour: str
    piece: str | None  # grass has no edges, and so no piece of shapes
    joins: tuple[str, ...] = ()  # the terrains towards which it shows no edge


# The order numbers the kinds and places their further tiles on the sheet, so add only at the end.
TERRAINS = {
    "Grass": Terrain("#66b056", None),
    "Path": Terrain("#dcb070", "dirt path", ("Cobbles",)),
    "Cobbles": Terrain("#bcc0cc", "cobbles", ("Path",)),
    "Sand": Terrain("#eed497", "sand", ("Flagstones", "Canal", "Mesa")),
    "Water": Terrain("#4f9fdc", "water", ("Shore",)),
    "Shore": Terrain("#86cdec", "shallow sea", ("Water", "Deep sea")),
    "Deep sea": Terrain("#2f5fa8", "deep sea"),
    "Forest": Terrain("#286b4a", "dense forest"),
    "Cliff": Terrain("#9a6240", "cliff"),
    "Dungeon wall": Terrain("#4c4a6b", "dungeon wall top"),
    "Room wall": Terrain("#c28a52", "room wall top"),
    "Lava": Terrain("#d9553f", "lava"),
    "Mountains": Terrain("#6e4139", "mountains"),
    "Woods": Terrain("#43914e", "woods"),
    "Flagstones": Terrain("#f8c9a0", "flagstones"),
    "Canal": Terrain("#3a7fc6", "canal"),
    "Cave wall": Terrain("#472a35", "cave wall"),
    "Tower wall": Terrain("#cff1f5", "tower wall"),
    "Sky": Terrain("#23356e", "sky"),
    "Mesa": Terrain("#dd9673", "mesa"),
}
EDGED_PIECES = {name: terrain.piece for name, terrain in TERRAINS.items() if terrain.piece}
