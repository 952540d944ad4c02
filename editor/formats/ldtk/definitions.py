"""What the levels of an LDtk project share, by LDtk's uids."""

from pathlib import Path

from editor.document.edits.tileset_edits import put_tiles
from editor.formats.importing.files import locate
from editor.formats.importing.staged import DraftTileset, StagedImport
from editor.formats.ldtk.documents import LayerDefinition, LdtkLayer, LdtkProject, LdtkTileset
from editor.formats.ldtk.fields import LdtkTypes
from editor.formats.ldtk.rules import RuleArt, RuleReader, version_of, ways_of, with_ways
from editor.formats.ldtk.values import read_value_set
from editor.media.assets import pixels_of
from engine.model.fields import PropertyValue
from engine.model.frozen import FrozenMap
from engine.model.geometry import OrderedPair
from engine.model.ids import new_id
from engine.model.rule_sets import RuleSet
from engine.model.tiles import MapTile, Sheet, Tileset
from engine.scene.draw import Rect
from engine.storage.errors import explain


class SharedDefinitions:
    """Making it adds the project's tilesets and classes to the import. The rest come when asked for."""

    def __init__(self, staged: StagedImport, file: Path, project: LdtkProject) -> None:
        given = project.definitions
        self._staged, self.file = staged, file
        self.grid_size, self.version = project.grid_size, version_of(project)
        self.layers = {layer.uid: layer for layer in given.layers}
        self.entities = {entity.uid: entity for entity in given.entities}
        self.tilesets = {tileset.uid: _read_tileset(staged, file, tileset) for tileset in given.tilesets}
        self.types = LdtkTypes(staged, file, given)
        self._given_tilesets = {tileset.uid: tileset for tileset in given.tilesets}
        self._level_fields = {field.uid: field.name for field in given.level_fields if field.uid is not None}
        self._value_sets: dict[int, DraftTileset] = {}
        self._art: dict[int, RuleArt] = {}
        self._rule_sets: dict[tuple[int, int], RuleSet | None] = {}

    def value_set(self, uid: int) -> DraftTileset:
        """Of the IntGrid layer with that definition."""
        if uid not in self._value_sets:
            self._value_sets[uid] = read_value_set(self._staged, self.file, self.layers[uid])
        return self._value_sets[uid]

    def definition_of(self, layer: LdtkLayer) -> LayerDefinition | None:
        return None if layer.definition is None else self.layers.get(layer.definition)

    def art_of(self, layer: LdtkLayer) -> RuleArt | None:
        """The tileset that a level's layer draws from."""
        uids = [layer.override_tileset, layer.tileset]
        if definition := self.definition_of(layer):
            uids += definition.tileset, definition.auto_tileset
        uid = next((uid for uid in uids if uid in self.tilesets), None)
        if uid is None:
            return None
        if uid not in self._art:
            given, tileset = self._given_tilesets[uid], self.tilesets[uid].tileset
            self._art[uid] = RuleArt(tileset.id, given, self._opaque_tiles(given, tileset))
        return self._art[uid]

    def source_of(self, layer: LdtkLayer) -> LayerDefinition | None:
        """That of the IntGrid layer which its rules read. None if it has no rules."""
        definition = self.definition_of(layer)
        if not (definition and definition.rules) or layer.type not in ("IntGrid", "AutoLayer"):
            return None
        if layer.type == "IntGrid":
            return definition
        return None if definition.source is None else self.layers.get(definition.source)

    def rule_set(self, layer: LdtkLayer) -> RuleSet | None:
        """A level that draws from another tileset gets another. None if the layer has no rules that work."""
        definition, source = self.definition_of(layer), self.source_of(layer)
        if not (definition and source and (art := self.art_of(layer))):
            return None
        key = definition.uid, art.given.uid
        if key not in self._rule_sets:
            self._rule_sets[key] = self._read_rules(definition, source, art)
        return self._rule_sets[key]

    def _read_rules(self, layer: LayerDefinition, source: LayerDefinition, art: RuleArt) -> RuleSet | None:
        biomes = "" if layer.biome_field is None else self._level_fields.get(layer.biome_field, "")
        try:
            newest = RuleReader(layer, source, art).rule_set(self.value_set(source.uid).tileset.id, biomes)
            rule_set = with_ways(newest, ways_of(self.version))
        except ValueError as error:
            cause = ": ".join(filter(None, explain(error)))
            words = f"The rules of “{layer.name}” were not carried ({cause}); the tiles that they made were."
            self._staged.report.lose(self.file, words)
            return None
        if art.given.uid not in (layer.tileset, layer.auto_tileset):
            rule_set = rule_set.evolve(name=f"{layer.name}, with {art.given.name}"[:200])
        self._staged.rule_sets[rule_set.id] = rule_set
        return rule_set

    def _opaque_tiles(self, given: LdtkTileset, tileset: Tileset) -> set[OrderedPair]:
        """As LDtk noted them, or else as it would find them in the image."""
        if given.pixel_data and given.pixel_data.opaque:
            return {
                given.place_of(number) for number, mark in enumerate(given.pixel_data.opaque) if mark == "1"
            }
        sheet = tileset.sheet
        if not (
            sheet
            and sheet.art_path in self._staged.assets
            and any(each.rules for each in self.layers.values())
        ):
            return set()
        is_solid = pixels_of(self._staged.assets[sheet.art_path])[..., 3] == 255
        places = Rect(0, 0, *sheet.extent((is_solid.shape[1], is_solid.shape[0]))).cells()
        corners, side = zip(places, map(sheet.origin_of, places), strict=True), given.tile_size
        return {place for place, (x, y) in corners if is_solid[y : y + side, x : x + side].all()}


def _read_tileset(staged: StagedImport, file: Path, given: LdtkTileset) -> DraftTileset:
    """One with no image file is LDtk's own atlas of icons, which is not ours to copy."""
    if given.image:
        art = staged.art(locate(file, given.image), file)
    else:
        art = staged.missing_art(file.parent / given.name)
    size = OrderedPair(given.tile_size, given.tile_size)
    sheet = Sheet(art_path=art.path, art_resolution=size, margin=given.padding, spacing=given.spacing)
    properties = {"tags": ", ".join(given.tags)} if given.tags else {}
    tileset = Tileset(id=new_id(given.name), name=given.name, sheet=sheet, properties=FrozenMap(properties))
    tags: dict[int, tuple[str, ...]] = {}
    for tag in given.tile_tags:
        tags |= {number: (*tags.get(number, ()), tag.name) for number in tag.tiles}
    data = {entry.tile: FrozenMap[str, PropertyValue](data=entry.data) for entry in given.tile_data}
    tiles = [
        MapTile(
            place=given.place_of(number), tags=tags.get(number, ()), properties=data.get(number, FrozenMap())
        )
        for number in {**tags, **data}
    ]
    return staged.add_tileset(DraftTileset(put_tiles(tileset, tiles), file, wanted=bool(given.image)))
