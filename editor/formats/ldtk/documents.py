"""The parts of LDtk's JSON that an import needs. A second name for a field is what older versions wrote."""

from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, ConfigDict, Field

from editor.formats.importing.field_types import Count, Name, Side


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
    px: tuple[int, int]
    src: tuple[Count, Count]
    flips: int = named("f", default=0)
    alpha: Annotated[float, Field(ge=0, le=1)] = named("a", default=1)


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
    auto_tiles: list[LdtkTile] = named("autoLayerTiles", default=[])
    older_auto_tiles: list[Any] = named("autoTiles", default=[])
    entities: list[LdtkEntity] = named("entityInstances", default=[])

    @property
    def tiles(self) -> list[LdtkTile]:
        return self.auto_tiles + self.grid_tiles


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


class LayerDefinition(LdtkElement):
    uid: int
    name: Name = named("identifier")
    values: list[GridValueDefinition] = named("intGridValues", default=[])
    tileset: int | None = named("tilesetDefUid", default=None)
    auto_tileset: int | None = named("autoTilesetDefUid", default=None)
    rules: list[Any] = named("autoRuleGroups", default=[])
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


class LdtkTileset(LdtkElement):
    uid: int
    name: Name = named("identifier")
    image: str | None = named("relPath", default=None)
    width: Count = named("pxWid", default=0)
    height: Count = named("pxHei", default=0)
    tile_size: Side = named("tileGridSize")
    spacing: Count = 0
    padding: Count = 0
    tags: list[str] = []
    tile_tags: list[TileTag] = named("enumTags", default=[])
    tile_data: list[TileData] = named("customData", default=[])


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
    worlds: list[LdtkWorld] = []
