"""Follows references from the start of a game, and keeps what they lead to."""

import operator
import struct
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, TypeVar

from engine.model import grid, media_formats
from engine.model.cells import FLIP_SHIFT, in_slot, unpack_tile
from engine.model.fields import Kind
from engine.model.frozen import FrozenMap, Record
from engine.model.geometry import OrderedPair
from engine.model.layer_tree import layer_fields, with_planes
from engine.model.maps import Depth, Map
from engine.model.played import played
from engine.model.project import FOR_TESTING, TABLES, Project
from engine.model.tagged import plugin_of
from engine.model.tiles import Tileset
from engine.model.worlds import borders_of, is_joined
from engine.storage.plugins import installed, kinds_from_plugins
from engine.storage.stripping import images, notes, sounds
from engine.storage.stripping.named_maps import EVERY_MAP, Key, maps_in_variables
from engine.storage.stripping.needs import EVERY_TILE_OF, Needs, inserted_by, needs_of

IN_GAMES = tuple(kind for kind in TABLES if kind not in (Kind.PREFAB, Kind.RULE_SET, *FOR_TESTING))
# The tables that docs/plugins.md opens to plug-ins, which need no reference to read them.
_PUBLIC = (Kind.MAP, Kind.TILESET, Kind.CHARACTER, Kind.ITEM, Kind.SWITCH, Kind.VARIABLE)
_TYPES = (Kind.CUSTOM_CLASS, Kind.CUSTOM_ENUM)  # which give properties their defaults
_CELLS = struct.Struct(f"<{grid.CHUNK * grid.CHUNK}I")
_WITHOUT_FLIPS = (1 << FLIP_SHIFT) - 1
T = TypeVar("T")


class _Memo:
    """Keeps one result under each key, to spare a host the stripping of all that an edit has left alone."""

    def __init__(self) -> None:
        self._kept: dict[object, tuple[tuple[object, ...], Any]] = {}

    def get(self, key: object, sources: tuple[object, ...], make: Callable[[], T]) -> T:
        """Made anew unless `sources` are the very same objects as the last time."""
        old = self._kept.get(key)
        if old is None or len(old[0]) != len(sources) or not all(map(operator.is_, old[0], sources)):
            old = self._kept[key] = sources, make()
        result: T = old[1]
        return result

    def steady(self, key: object, value: T) -> T:
        """The last value under that key if it is equal, since identity tells a guest what is unchanged."""
        if key not in self._kept or self._kept[key][1] != value:
            self._kept[key] = (), value
        result: T = self._kept[key][1]
        return result


class Stripper:
    """Given version after version of a project, it keeps the identity of whatever has not changed."""

    def __init__(self) -> None:
        self._memos = {False: _Memo(), True: _Memo()}
        self.needs = Needs()  # all that the last game was made to meet

    def game(self, project: Project, also: Needs | None = None) -> Project:
        """It plays exactly as the project does, from a new game or from a state that needs `also`."""
        project = played(project)
        search = _Search(project, self._memos[False], for_plugins=False)
        search.follow(also or Needs())
        if plugins := search.plugins():
            search = _Search(project, self._memos[True], for_plugins=True)
            # Only a plug-in that is missing could say what its commands refer to.
            working = {name for name, plugin in installed().items() if not plugin.failure}
            search.take_whole((*_PUBLIC, *_TYPES) if plugins <= working else IN_GAMES)
            search.follow(also or Needs())
        self.needs = search.needs
        return search.game()


class _Search:
    def __init__(self, project: Project, memo: _Memo, for_plugins: bool) -> None:
        self._project, self._memo, self._for_plugins = project, memo, for_plugins
        self.needs = Needs()
        self._found: dict[Key, Record] = {}
        self._settings, needs = self._stripped("settings", project.settings)
        roots = {(Kind.EVENT, event.id) for event in project.automatic}
        roots |= {(Kind.STATISTIC, key) for key in project.statistics}
        if project.ability_types:  # the orders in battle go by whether there are any
            roots.add((Kind.ABILITY_TYPE, min(project.ability_types)))
        roots |= {(Kind.HUD, key) for key in project.hud}
        roots |= {(Kind.LANGUAGE, key) for key in project.languages}
        if not (project.settings.start and project.settings.start.map in project.maps):
            roots |= {(Kind.MAP, key) for key in project.maps.keys() - project.rule_maps}
        self._waiting = [needs, Needs(roots)]

    def take_whole(self, kinds: tuple[Kind, ...]) -> None:
        """Every record of those kinds, and every tile."""
        records = {(kind, key) for kind in kinds for key in self._project.all_of(kind)}
        records -= {(Kind.MAP, key) for key in self._project.rule_maps}
        tiles = {key: {tile.place for tile in each.tiles} for key, each in self._project.tilesets.items()}
        self._waiting.append(Needs(records, tiles))

    def follow(self, also: Needs) -> None:
        self._waiting.append(also)
        while self._waiting:
            while self._waiting:
                self._take(self._waiting.pop())
            self._name_what_is_inserted()
            if maps := maps_in_variables(self._project, self.needs.records) - self.needs.records:
                self._waiting.append(Needs(maps))

    def plugins(self) -> set[str]:
        """The names of those that what was found needs."""
        kinds = {self._project.settings.move_rules}
        for key, record in self._found.items():
            kinds |= self._memo.get((key, "kinds"), (record,), partial(set[str], kinds_from_plugins(record)))
        return set(filter(None, map(plugin_of, kinds)))

    def game(self) -> Project:
        tables: dict[str, dict[str, Record]] = {table: {} for table, _ in TABLES.values()}
        for (kind, key), record in self._found.items():
            tables[TABLES[kind][0]][key] = record
        for key in tables["tilesets"]:
            tables["tilesets"][key] = self._tileset(self._project.tilesets[key])
        texts = self._memo.steady("texts", self.needs.texts)
        for key, language in self._project.languages.items():
            make = partial(language.cut_to, texts)
            cut = self._memo.get(("lines", key), (language, texts), make)
            tables["languages"][key] = self._memo.steady(("steady language", key), cut)
        frozen = {table: FrozenMap(records) for table, records in tables.items()}
        return Project.empty().swap(settings=self._settings, assets=FrozenMap(self._assets()), **frozen)

    def _take(self, needs: Needs) -> None:
        for key in needs.records - self.needs.records:
            self._waiting += self._needed_by(*key)
        for tileset, places in needs.tiles.items():
            if tileset in self._project.tilesets:
                self._waiting += self._needed_by_tiles(self._project.tilesets[tileset], places)
        self.needs.add(needs)

    def _needed_by(self, kind: Kind, key: str) -> Iterator[Needs]:
        project = self._project
        if (kind, key) == EVERY_MAP:
            yield Needs({(Kind.MAP, each) for each in project.maps.keys() - project.rule_maps})
        elif kind is Kind.TILESET and key.startswith(EVERY_TILE_OF):
            if tileset := project.tilesets.get(key.removeprefix(EVERY_TILE_OF)):
                yield Needs(tiles={tileset.id: {tile.place for tile in tileset.tiles}})
        elif kind in (Kind.MARKER, Kind.ENTITY):
            if found := project.find_marker(key) if kind is Kind.MARKER else project.find_placement(key):
                yield Needs({(Kind.MAP, found[0].id)})
        elif kind in IN_GAMES and (record := project.all_of(kind).get(key)):
            self._found[kind, key], needs = self._stripped((kind, key), record)
            if kind is not Kind.TILESET:  # a map lists all that it ever used, so only its tiles count
                yield needs
            if isinstance(record, Map):
                yield Needs({(Kind.MAP, each.neighbour.map_id) for each in borders_of(project, record)})

    def _needed_by_tiles(self, tileset: Tileset, places: set[OrderedPair]) -> Iterator[Needs]:
        known = self.needs.tiles.get(tileset.id)
        if known is None:
            sheet = {(Kind.ASSET, tileset.sheet.art_path)} if tileset.sheet else set[Key]()
            yield Needs({(Kind.TILESET, tileset.id), *sheet})
        by_place = self._memo.get(("tiles", tileset.id), (tileset,), partial(_needs_of_tiles, tileset))
        yield from (by_place[place] for place in (places - (known or set())) & by_place.keys())

    def _name_what_is_inserted(self) -> None:
        """A text or its translation can insert the name of anything, which is then translated too."""
        more, sources = Needs(), {source for _, source in self.needs.texts}
        for key, language in self._project.languages.items():
            for source, keys in self._memo.get(("inserts", key), (language,), partial(inserted_by, language)):
                if source in sources:
                    more.add(Needs(records=keys, names=keys))
        for kind, key in self.needs.names:
            if record := self._project.all_of(kind).get(key):
                more.texts.add((key, record.name))
        if not self.needs.covers(more):
            self._waiting.append(more)

    def _stripped(self, key: object, record: Record) -> tuple[Record, Needs]:
        def strip() -> tuple[Record, Needs]:
            if isinstance(record, Map):
                return _stripped_map(record, self._for_plugins, self._memo)
            bare = notes.without_notes(record, self._for_plugins)
            return bare, needs_of(bare)

        return self._memo.get(("record", key), (record,), strip)

    def _tileset(self, tileset: Tileset) -> Tileset:
        """One that is only listed stays without its art, since cells count tilesets by their places."""
        places = self.needs.tiles.get(tileset.id)
        bare = self._found[Kind.TILESET, tileset.id]
        assert isinstance(bare, Tileset)
        tiles = tuple(tile for tile in bare.tiles if tile.place in (places or ()))
        used = bare.swap(tiles=tiles, sheet=None if places is None else bare.sheet)
        return self._memo.steady(("steady tileset", tileset.id), used)

    def _assets(self) -> dict[str, bytes]:
        assets = {}
        for kind, path in self.needs.records:
            if kind is Kind.ASSET and (content := self._project.assets.get(path)):
                assets[path] = self._memo.get(("asset", path), (content,), partial(_bare_asset, content))
        return {path: content for path, content in sorted(assets.items()) if content}


def _stripped_map(game_map: Map, for_plugins: bool, memo: _Memo) -> tuple[Map, Needs]:
    """Without what neither shows nor blocks. After a stroke, only the bands it touched are read again."""
    key = game_map.id
    if not for_plugins:
        game_map = _without_unseen(game_map, memo)
    layers = game_map.tiles
    bare = notes.without_own_notes(game_map.swap(tiles=(), overrides=None), for_plugins)
    if game_map.world and is_joined(game_map) and not for_plugins:
        unnamed = str(zlib.crc32(game_map.world.world.encode()))
        bare = bare.swap(world=memo.steady((key, "place"), game_map.world.swap(world=unnamed)))
    stated = {name: getattr(bare, name) for name in Map.model_fields if getattr(bare, name)}
    fields = {
        name: memo.get((key, name), (value,), partial(notes.without_notes, value, for_plugins))
        for name, value in stated.items()
    }
    bare = bare.swap(**fields)
    needs = Needs()
    needs.add(memo.get((key, "needs"), tuple(fields.values()), partial(needs_of, bare)))
    needs.records |= {(Kind.TILESET, layer.values) for layer in layers if layer.values}
    cells: set[int] = set()
    for layer in with_planes(layers):
        for row, band in enumerate(layer.cells.bands):
            cells |= memo.get((key, layer.id, row), (band,), partial(_cells_in, band))
    for slot, place, _ in map(unpack_tile, cells):
        if tileset := in_slot(game_map.tilesets, slot):
            needs.tiles.setdefault(tileset, set()).add(place)
    return bare.swap(tiles=notes.without_notes(layers, for_plugins), overrides=game_map.overrides), needs


def _without_unseen(game_map: Map, memo: _Memo) -> Map:
    """Without the layers and objects that neither show nor block."""
    drawn = {layer.id for layer in game_map.in_effect.values() if layer.in_game}
    objects = tuple(
        each for each in game_map.objects if each.visible and each.has_art and each.layer in drawn
    )
    kept = {thing.layer for thing in objects} | {
        layer.id for layer in game_map.image_layers if layer.id in drawn
    }
    kept |= {
        layer.id for layer in game_map.tiles if layer.id in drawn or layer.depth is not Depth.ABOVE_ACTORS
    }
    for layer in reversed(game_map.in_effect.values()):
        if layer.id in kept:
            kept.add(layer.group)
    fields = layer_fields([layer for layer in game_map.all_layers if layer.id in kept]) | {"objects": objects}
    steady = {
        name: memo.steady((game_map.id, "seen", name), fields[name]) for name in fields if name != "tiles"
    }
    return game_map.swap(tiles=fields["tiles"], **steady)


def _cells_in(band: tuple[bytes, ...]) -> set[int]:
    return {cell & _WITHOUT_FLIPS for cell in set().union(*map(_CELLS.unpack, set(band)))}


def _needs_of_tiles(tileset: Tileset) -> dict[OrderedPair, Needs]:
    """Of those that need anything."""
    by_place = {}
    for tile in tileset.tiles:
        needs = needs_of(tile)
        if tile.animation:
            needs.tiles[tileset.id] = {frame.place for frame in tile.animation}
        if needs != Needs():
            by_place[tile.place] = needs
    return by_place


def _bare_asset(content: bytes) -> bytes:
    """Nothing, for a file that no game could use. A font stays whole, since it holds its own licence."""
    if media_formats.declared_size(content):
        bare = images.bare_image(content)
    elif media_formats.sound_suffix(content):
        bare = sounds.bare_sound(content)
    else:
        bare = content if media_formats.font_suffix(content) else b""
    return content if bare == content else bare
