"""Reads one LDtk level as it is drawn."""

from collections import Counter
from functools import partial

from editor.formats.importing.files import locate, plain_path
from editor.formats.importing.origins import MapOrigin, TileNumbers, TilesetOrigin
from editor.formats.importing.staged import DraftMap, StagedImport
from editor.formats.ldtk import documents
from editor.formats.ldtk.checking import StoredLayer
from editor.formats.ldtk.definitions import SharedDefinitions
from editor.formats.ldtk.fields import fit_of
from editor.formats.ldtk.tile_layers import TileLayerReader, cell_side
from engine.model.fields import Kind, PropertyValue
from engine.model.frozen import FrozenMap
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.grid import Grid
from engine.model.ids import fixed_id
from engine.model.layer_tree import layer_fields
from engine.model.layers import AnyLayer, ImageLayer, ObjectLayer, ScrollFactor
from engine.model.limits import MAX_LAYERS, check_map_size
from engine.model.maps import Map, WorldPlace
from engine.model.objects import STRETCHED, ImagePart, MapObject
from engine.model.references import targets
from engine.scene.objects import anchored


def _stated(own: dict[str, PropertyValue]) -> dict[str, PropertyValue]:
    """Those of LDtk's own values that are set."""
    return {name: value for name, value in own.items() if value}


class LevelReader:
    def __init__(self, staged: StagedImport, shared: SharedDefinitions, level: documents.LdtkLevel) -> None:
        self._staged = staged
        self._shared = shared
        self._level = level
        self._lose = partial(staged.report.lose, f"{shared.file}, level {level.name}")
        self._id = staged.naming.map_id(shared.file, level.name)
        self._times_named = Counter[str]()
        self._given = list(reversed(level.layers or []))  # LDtk lists the top layer first
        self._side = cell_side(shared, self._given)
        self._cell_size = OrderedPair(self._side, self._side)
        self._size = OrderedPair(-(-level.width // self._side), -(-level.height // self._side))
        check_map_size(*self._size, min(MAX_LAYERS, len(self._given)))
        self._art_layers: set[str] = set()
        self._layers: list[AnyLayer] = []
        self._objects: list[MapObject] = []
        self._layer_names: dict[str, tuple[str, ...]] = {}
        self._group_names: dict[str, tuple[str, ...]] = {}

    def _part_id(self, name: str, iid: str = "") -> str:
        """The same when the level is imported again, so that what was done to it here can be kept."""
        self._times_named[iid or name] += 1
        return fixed_id(name, f"{self._id} {iid or name} {self._times_named[iid or name]}")

    def read(self, world: WorldPlace) -> tuple[DraftMap, list[StoredLayer]]:
        """Raises ValueError for a level that is damaged or past a limit."""
        level, types = self._level, self._shared.types
        if level.layers is None:
            self._lose("The level has no layers in the project, and no file of its own.")
        blank = Map(
            id=self._id,
            name=level.name,
            width=self._size.x,
            height=self._size.y,
            cell_size=self._cell_size,
            background=level.colour,
            world=world,
            category=types.level_class,
            properties=FrozenMap(
                _stated({"iid": level.iid, "world depth": level.depth})
                | types.properties(types.level_class, level)
            ),
            overrides=Grid.empty(*self._size),
        )
        self._read_background()
        reader = TileLayerReader(self._staged, self._shared, level, blank, self._part_id)
        for layer, tile_layers in zip(self._given, reader.read(), strict=True):
            first = len(self._layers)
            self._layers += tile_layers
            art = [each.id for each in tile_layers if not each.values]
            self._layer_names |= dict.fromkeys(art, (layer.name,))
            self._art_layers.update(art if layer.type != "Tiles" else ())
            if layer.type == "Entities" or layer.entities:
                self._read_entities(layer)
            self._layers[first:] = [self._scrolling(layer, made) for made in self._layers[first:]]
        has_parallax = any(layer.has_parallax for layer in self._layers)
        game_map = blank.evolve(
            parallax_origin=OrderedPair(level.width // 2, level.height // 2) if has_parallax else ORIGIN,
            tilesets=tuple(reader.slots),
            objects=tuple(self._objects),
            **layer_fields(self._layers),
        )
        file = self._shared.file
        used = tuple(TilesetOrigin(key, TileNumbers()) for key in sorted(targets(game_map, Kind.TILESET)))
        draft = DraftMap(
            game_map,
            file,
            self._layer_names,
            self._group_names,
            origin=MapOrigin(game_map, plain_path(file).as_posix(), tilesets=used),
            art_layers=self._art_layers,
            open_ground=True,
        )
        return draft, reader.stored

    def _scrolling(self, given: documents.LdtkLayer, layer: AnyLayer) -> AnyLayer:
        """LDtk's parallax factor is 0 for a layer that moves with the level."""
        definition = self._shared.layers.get(given.definition or -1)
        if definition is None:
            return layer
        layer = layer.evolve(colour=definition.colour) if definition.colour else layer
        if not (definition.parallax_x or definition.parallax_y):
            return layer
        if definition.parallax_scaling:
            self._lose(f"“{given.name}” scrolls by its parallax, but is not scaled by it.")
        return layer.evolve(parallax=ScrollFactor(x=1 - definition.parallax_x, y=1 - definition.parallax_y))

    def _read_background(self) -> None:
        level = self._level
        if not level.background:
            return
        art = self._staged.art(locate(self._shared.file, level.background), self._shared.file)
        if art.size is None:
            # A placeholder the size of the level would hide what there is to see.
            self._lose(f"The background image {level.background} is missing, and was left out.")
            return
        whole = {"topLeftPx": (0, 0), "scale": (1, 1), "cropRect": (0, 0, *art.size)}
        place = level.background_place or documents.BackgroundPlace.model_validate(whole)
        x, y, width, height = map(int, place.crop)
        size = OrderedPair(max(1, min(width, art.size.x - x)), max(1, min(height, art.size.y - y)))
        drawn = OrderedPair(
            *(max(1, round(side * scale)) for side, scale in zip(size, place.scale, strict=True))
        )
        repeats = level.background_mode == "Repeat"
        picture = ImageLayer(
            id=self._part_id("background"),
            name="Background",
            offset=OrderedPair(*map(round, place.corner)),
            image=ImagePart(art_path=art.path, origin=OrderedPair(x, y), size=size),
            size=None if drawn == size else drawn,
            repeat_across=repeats,
            repeat_down=repeats,
        )
        self._layers.append(picture)

    def _read_entities(self, layer: documents.LdtkLayer) -> None:
        pictures = [self._picture(entity) for entity in layer.entities]
        home = ObjectLayer(
            id=self._part_id(layer.name),
            name=layer.name,
            visible=layer.visible,
            in_game=layer.visible,
            opacity=layer.opacity,
            offset=OrderedPair(layer.offset_x, layer.offset_y),
            draw_order="as_listed",
        )
        self._layers.append(home)
        self._group_names[home.id] = (layer.name,)
        if any(pictures):
            self._layer_names[home.id] = (layer.name,)
        for entity, picture in zip(layer.entities, pictures, strict=True):
            usual = self._shared.entities.get(entity.definition or -1) or documents.EntityDefinition(uid=0)
            width, height = entity.width or usual.width, entity.height or usual.height
            pivot = entity.pivot or (usual.pivot_x, usual.pivot_y)
            x = entity.px[0] - pivot[0] * width
            y = entity.px[1] - pivot[1] * height
            fields = self._shared.types.properties(entity.name, entity, partial(self._cell_of, layer))
            thing = MapObject(
                id=self._part_id(entity.name, entity.iid),
                name=entity.name,
                category=entity.name,
                width=width,
                height=height,
                image=picture,
                layer=home.id,
                shape="ellipse" if usual.look == "Ellipse" and not picture else "rectangle",
                fit=fit_of(usual, pivot) if picture else STRETCHED,
                properties=FrozenMap(_stated({"iid": entity.iid, "tags": ", ".join(entity.tags)}) | fields),
                **anchored(x, y, self._cell_size),
            )
            self._objects.append(thing)

    def _cell_of(self, layer: documents.LdtkLayer, column: int, row: int) -> OrderedPair:
        """The map's cell under the middle of one of the layer's."""
        x, y = (at * layer.grid_size + layer.grid_size // 2 for at in (column, row))
        return OrderedPair((x + layer.offset_x) // self._side, (y + layer.offset_y) // self._side)

    def _picture(self, entity: documents.LdtkEntity) -> ImagePart | None:
        tile = entity.tile
        draft = self._shared.tilesets.get(tile.tileset) if tile else None
        if not (tile and draft and draft.tileset.sheet):
            return None
        if not draft.wanted:
            self._lose(f"The icon of “{entity.name}” is one of LDtk's own, and was not carried.")
            return None
        x, y, width, height = tile.source or (tile.x, tile.y, tile.w, tile.h)
        path = draft.tileset.sheet.art_path
        return ImagePart(art_path=path, origin=OrderedPair(x, y), size=OrderedPair(width, height))
