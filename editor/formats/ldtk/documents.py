"""The parts of LDtk's JSON that an import needs. A second name for a field is what older versions wrote."""

from functools import cached_property
from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, model_validator

from editor.formats.importing.field_types import Count, Name, Side
from engine.model.geometry import OrderedPair


def named(*names: str, default: Any = ...) -> Any:
    """A field that LDtk writes under one of these names."""
    return Field(default=default, validation_alias=AliasChoices(*names))


class LdtkElement(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)


class FieldInstance(LdtkElement):
    name: str = named("__identifier")
    type: str = named("__type", default="")
    value: Any = named("__value", default=None)
    edited: list[Any] = named("realEditorValues", default=[])  # with null for what is left at its default


class FieldDefault(LdtkElement):
    params: list[Any] = []


class FieldDefinition(LdtkElement):
    uid: int | None = None
    name: Name = named("identifier")
    type: str = named("__type", default="")
    default: FieldDefault | None = named("defaultOverride", default=None)
    tileset: int | None = named("tilesetUid", default=None)
    help: str | None = named("doc", default=None)
    least: Any = named("min", default=None)
    most: Any = named("max", default=None)


class EnumValueDefinition(LdtkElement):
    name: Name = named("id")


class EnumDefinition(LdtkElement):
    name: Name = named("identifier")
    values: list[EnumValueDefinition] = []


class WithFields(LdtkElement):
    field_instances: list[FieldInstance] = named("fieldInstances", default=[])


class LdtkTile(LdtkElement):
    px: tuple[int, int] | None = None
    src: tuple[Count, Count] | None = None
    # The oldest files have only these.
    index: Count = named("coordId", default=0)
    number: Count = named("tileId", "v", default=0)
    flips: int = named("f", default=0)
    alpha: Annotated[float, Field(ge=0, le=1)] = named("a", default=1)

    @model_validator(mode="before")
    @classmethod
    def _in_pairs(cls, given: Any) -> Any:
        """Early versions wrote each number under a name of its own."""
        if not isinstance(given, dict) or ("px" in given and "src" in given):
            return given
        if "tileId" not in given and "v" not in given:
            raise ValueError("a tile needs its “px” and its “src”")
        pairs = {"px": ("__x", "__y"), "src": ("__srcX", "__srcY")}
        return given | {name: (given[x], given.get(y)) for name, (x, y) in pairs.items() if x in given}


class OlderMatch(LdtkElement):
    tiles: list[LdtkTile] = []
    flips: int = 0


class OlderRuleTiles(LdtkElement):
    """What one rule drew, as early versions wrote it."""

    results: list[OlderMatch] = []


class TileRect(LdtkElement):
    tileset: int = named("tilesetUid")
    x: int = 0
    y: int = 0
    w: int = 0
    h: int = 0
    source: tuple[int, int, int, int] | None = named("srcRect", default=None)


class LdtkEntity(WithFields):
    name: Name = named("__identifier")
    definition: int | None = named("defUid", default=None)
    iid: str = ""
    px: tuple[float, float]
    pivot: tuple[float, float] | None = named("__pivot", default=None)
    width: float | None = None
    height: float | None = None
    tags: list[str] = named("__tags", default=[])
    tile: TileRect | None = named("__tile", default=None)

    @model_validator(mode="before")
    @classmethod
    def _in_a_pair(cls, given: Any) -> Any:
        """Early versions wrote its place as two numbers."""
        is_early = isinstance(given, dict) and "px" not in given and "x" in given
        return given | {"px": (given["x"], given.get("y"))} if is_early else given


class SparseValue(LdtkElement):
    index: Count = named("coordId")
    value: int = named("v")  # counted from 0


class LdtkLayer(LdtkElement):
    name: Name = named("__identifier")
    type: str = named("__type")
    definition: int | None = named("layerDefUid", default=None)
    columns: Count = named("__cWid")
    rows: Count = named("__cHei")
    grid_size: Side = named("__gridSize")
    opacity: Annotated[float, Field(ge=0, le=1)] = named("__opacity", default=1)
    offset_x: int = named("__pxTotalOffsetX", "pxOffsetX", default=0)
    offset_y: int = named("__pxTotalOffsetY", "pxOffsetY", default=0)
    visible: bool = True
    tileset: int | None = named("__tilesetDefUid", default=None)
    override_tileset: int | None = named("overrideTilesetUid", default=None)
    values: list[Count] | None = named("intGridCsv", default=None)
    sparse_values: list[SparseValue] | None = named("intGrid", default=None)
    grid_tiles: list[LdtkTile] = named("gridTiles", default=[])
    auto_tiles: list[LdtkTile] | None = named("autoLayerTiles", default=None)
    older_auto_tiles: list[OlderRuleTiles] | None = named("autoTiles", default=None)
    seed: int = 0
    optional_rules: list[int] = named("optionalRules", default=[])
    entities: list[LdtkEntity] = named("entityInstances", default=[])

    @cached_property
    def tiles(self) -> list[LdtkTile]:
        """In the order of drawing."""
        matches = (match for rule in reversed(self.older_auto_tiles or ()) for match in rule.results)
        older = [tile.model_copy(update={"flips": match.flips}) for match in matches for tile in match.tiles]
        return older + (self.auto_tiles or []) + self.grid_tiles


class BackgroundPlace(LdtkElement):
    corner: tuple[float, float] = named("topLeftPx")
    scale: tuple[float, float]
    crop: tuple[float, float, float, float] = named("cropRect")


class LdtkLevel(WithFields):
    name: Name = named("identifier")
    iid: str = ""
    width: Side = named("pxWid")
    height: Side = named("pxHei")
    x: int = named("worldX", default=0)
    y: int = named("worldY", default=0)
    depth: int = named("worldDepth", default=0)
    colour: str | None = named("__bgColor", default=None)
    background: str | None = named("bgRelPath", default=None)
    background_mode: str | None = named("bgPos", default=None)
    background_place: BackgroundPlace | None = named("__bgPos", default=None)
    file: str | None = named("externalRelPath", default=None)
    layers: list[LdtkLayer] | None = named("layerInstances", default=None)


class GridValueDefinition(LdtkElement):
    value: int | None = None  # before LDtk 0.8, its place in the list
    name: Name | None = named("identifier", default=None)
    colour: Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")] = named("color", default="#808080")
    group: int = named("groupUid", default=0)


class ValueGroupDefinition(LdtkElement):
    uid: int
    name: str | None = named("identifier", default=None)


class LayerDefinition(LdtkElement):
    uid: int
    name: Name = named("identifier")
    values: list[GridValueDefinition] = named("intGridValues", default=[])
    tileset: int | None = named("tilesetDefUid", default=None)
    auto_tileset: int | None = named("autoTilesetDefUid", default=None)
    value_groups: list[ValueGroupDefinition] = named("intGridValuesGroups", default=[])
    grid_size: Side = named("gridSize", default=16)
    # Checked apart, so that bad rules do not keep the levels out.
    rules: list[Any] = named("autoRuleGroups", default=[])
    source: int | None = named("autoSourceLayerDefUid", default=None)
    blocked_by: int | None = named("autoTilesKilledByOtherLayerUid", default=None)
    biome_field: int | None = named("biomeFieldUid", default=None)
    tile_pivot_x: float = named("tilePivotX", default=0)
    tile_pivot_y: float = named("tilePivotY", default=0)
    parallax_x: float = named("parallaxFactorX", default=0)
    parallax_y: float = named("parallaxFactorY", default=0)
    parallax_scaling: bool = named("parallaxScaling", default=True)
    colour: str | None = named("uiColor", default=None)


class EntityDefinition(LdtkElement):
    uid: int
    name: Name = named("identifier", default="")
    colour: str = named("color", default="")
    fields: list[FieldDefinition] = named("fieldDefs", default=[])
    look: str = named("renderMode", default="")
    tile_mode: str | None = named("tileRenderMode", default=None)
    borders: list[Count] = named("nineSliceBorders", default=[])  # top, right, bottom, left
    width: float = 16
    height: float = 16
    pivot_x: float = named("pivotX", default=0)
    pivot_y: float = named("pivotY", default=0)


class TileData(LdtkElement):
    tile: Count = named("tileId")
    data: str


class TileTag(LdtkElement):
    name: str = named("enumValueId")
    tiles: list[Count] = named("tileIds")


class PixelData(LdtkElement):
    opaque: str | None = named("opaqueTiles", default=None)  # a 1 or a 0 for each tile


class LdtkTileset(LdtkElement):
    uid: int
    name: Name = named("identifier")
    image: str | None = named("relPath", default=None)
    width: Count = named("pxWid", default=0)
    height: Count = named("pxHei", default=0)
    tile_size: Side = named("tileGridSize")
    spacing: Count = named("spacing", "tileGridSpacing", default=0)
    padding: Count = 0
    tags: list[str] = []
    tile_tags: list[TileTag] = named("enumTags", default=[])
    tile_data: list[TileData] = named("customData", default=[])
    pixel_data: PixelData | None = named("cachedPixelData", default=None)

    def place_of(self, number: int) -> OrderedPair:
        """LDtk numbers tiles by the width that it last saw, and counts a part of a column as one."""
        columns = max(1, -((2 * self.padding - self.width) // (self.tile_size + self.spacing)))
        return OrderedPair(number % columns, number // columns)


class LdtkDefinitions(LdtkElement):
    layers: list[LayerDefinition] = []
    entities: list[EntityDefinition] = []
    tilesets: list[LdtkTileset] = []
    level_fields: list[FieldDefinition] = named("levelFields", default=[])
    enums: list[EnumDefinition] = []
    external_enums: list[EnumDefinition] = named("externalEnums", default=[])


class LdtkWorld(LdtkElement):
    name: Name = named("identifier", default="")
    layout: str | None = named("worldLayout", default=None)
    # Checked one by one, so that a bad level does not keep the others out.
    levels: list[dict[str, Any]] = []


class LdtkProject(LdtkWorld):
    definitions: LdtkDefinitions = named("defs")
    grid_size: Side = named("defaultGridSize", default=16)
    header: dict[str, Any] = named("__header__", default={})
    version: str = named("jsonVersion", default="")
    worlds: list[LdtkWorld] = []
