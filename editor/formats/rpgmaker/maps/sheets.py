"""One sheet of a tileset, with its flags, as one of our tilesets."""

import zlib
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from editor.formats.rpgmaker.art import GameArt
from editor.formats.rpgmaker.art.naming import record_name
from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.maps.battle_backgrounds import TERRAIN_TAGS
from editor.formats.rpgmaker.maps.damage_floor import damage_floor
from editor.formats.rpgmaker.maps.documents import Numbers
from editor.formats.rpgmaker.maps.flags import COUNTER, DAMAGE, STAR, tile_fields
from editor.formats.rpgmaker.maps.placeholder_tiles import placeholder_sheet
from editor.formats.rpgmaker.maps.tile_ids import GROUNDS, SHAPES, SheetKind, autotile_of, locate
from editor.formats.rpgmaker.notes import properties_of
from editor.media.assets import encode_pixels, pixels_of
from editor.media.autotile_art import assembled_sheet
from editor.media.autotile_blocks import AutotileBlock, blocks_of
from editor.media.autotiles import animation_of, terrain_kind, terrain_marks
from engine.model.geometry import OrderedPair
from engine.model.tiles import Autotiles, MapTile, Sheet, TerrainSet, Tileset


def flagged_tile(conversion: Conversion, place: OrderedPair, flags: int, **more: Any) -> MapTile:
    """With all that its flags say."""
    specials = (conversion.shared(damage_floor),) if flags & DAMAGE else ()
    return MapTile(place=place, specials=specials, **tile_fields(flags) | more)


@dataclass
class TileSheet:
    """Tilesets that give an image the same flags have it in common."""

    id: str
    name: str
    kind: SheetKind
    image: str  # with none its tiles are not seen, but count
    flags: Numbers  # by tile id
    is_overworld: bool
    note: str
    painted: set[AutotileBlock] = field(default_factory=set)  # these are terrains even if they are clear

    @property
    def tables(self) -> tuple[int, ...]:
        """The numbers of its blocks that have legs."""
        if self.kind != GROUNDS:
            return ()
        blocks = self.flags[GROUNDS.ids.start : GROUNDS.ids.stop].reshape(-1, SHAPES)
        return tuple(np.flatnonzero((blocks & COUNTER).any(1)).tolist())

    def tileset(self, conversion: Conversion, side: int, numbered: bool) -> Tileset:
        """Also adds its art. Tiles that are `numbered` keep their ids, for formulas."""
        path, content = self._art(conversion, side)
        source, terrains, blocks = None, None, {}
        if layout := self.kind.layout:
            source = Autotiles(art_path=path, layout=layout, tables=self.tables)
            made, drawn = None, dict.fromkeys(blocks_of(layout))
            if content:
                sheet = assembled_sheet(content, layout, self.tables)
                made, drawn = sheet.content, {**sheet.drawn}
                source = source.evolve(checksum=zlib.crc32(content))
            blocks = {b: drawn.get(b) for b in blocks_of(layout) if b in drawn or b in self.painted}
            path = conversion.add_file(f"{(self.image or self.name)[:22]} terrains", made, "tilesets")
            terrains = TerrainSet(
                name=self.name,
                matches="mixed",
                kinds=tuple(terrain_kind(*each) for each in blocks.items()),
                tiles=tuple(mark for n, block in enumerate(blocks, 1) for mark in terrain_marks(block, n)),
            )
        return Tileset(
            id=self.id,
            name=self.name,
            sheet=Sheet(art_path=path, art_resolution=OrderedPair(side, side)),
            autotiles=source,
            terrains=(terrains,) if terrains else (),
            tiles=self._tiles(conversion, set(blocks), numbered),
            properties=properties_of(self.note),
        )

    def _tiles(
        self, conversion: Conversion, blocks: set[AutotileBlock], numbered: bool
    ) -> tuple[MapTile, ...]:
        tiles = []
        for tile_id in self.kind.ids:
            found, flags = locate(tile_id), int(self.flags[tile_id])
            if found is None or (found.block and found.block not in blocks):
                continue
            more: dict[str, Any] = {"overhead": bool(flags & STAR), "number": tile_id if numbered else None}
            if found.block:
                more |= {
                    "description": found.block.name,
                    "animation": animation_of(found.block, found.shape_index),
                }
            if self.is_overworld and (tag := TERRAIN_TAGS.get(autotile_of(tile_id))):
                more["tags"] = (tag, *tile_fields(flags).get("tags", ()))
            tiles.append(flagged_tile(conversion, found.place, flags, **more))
        return tuple(tiles)

    def _art(self, conversion: Conversion, side: int) -> tuple[str, bytes | None]:
        """An image of another size is cut or filled out: the runtime reads it as if it had the usual."""
        size = OrderedPair(self.kind.extent.x * side, self.kind.extent.y * side)
        given = np.zeros((0, 0, 4), np.uint8)
        if self.image:
            image = conversion.shared(GameArt).image("tilesets", self.image, size, OrderedPair(side, side))
            if image.is_encrypted:
                content = placeholder_sheet(self.kind, self.flags, side)
                return conversion.add_file(record_name(self.image), content, "placeholder"), content
            if image.content is None or image.size == size:
                return image.path, image.content
            given = pixels_of(image.content)[: size.y, : size.x]
        pixels = np.zeros((size.y, size.x, 4), np.uint8)
        pixels[: given.shape[0], : given.shape[1]] = given
        content = encode_pixels(pixels)
        return conversion.add_file(record_name(self.image or "clear"), content, "tilesets"), content
