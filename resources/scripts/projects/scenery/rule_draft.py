"""A rule set under construction, which gathers the art of its rules in a tileset of its own."""

import zlib
from collections.abc import Iterable, Sequence
from typing import Any

from editor.document.edits.tileset_edits import COLLECTION_COLUMNS
from engine.model.geometry import OrderedPair
from engine.model.ids import slug
from engine.model.lights import NO_LIGHT, Light
from engine.model.project import Project
from engine.model.rule_sets import Noise, PatternCell, Rule, RuleGroup, RuleOutput, RuleSet, RuleTile
from engine.model.tiles import AnimationFrame, MapTile, Sheet, TileChoice, Tileset
from resources.scripts.art.picture import TILE, Picture
from resources.scripts.art.sheet import COLUMNS, pieces
from resources.scripts.projects.ids import fixed_id
from resources.scripts.projects.lights import light_of_tile

EMPTY = PatternCell(negated=True)


def at(what: PatternCell, x: int, y: int) -> PatternCell:
    return what.evolve(at=OrderedPair(x, y))


def no(what: PatternCell, x: int = 0, y: int = 0) -> PatternCell:
    return what.evolve(at=OrderedPair(x, y), negated=not what.negated)


def around(what: PatternCell, reach: int) -> list[PatternCell]:
    """The cell and a rounded block about it."""
    steps = range(-reach, reach + 1)
    return [at(what, x, y) for y in steps for x in steps if x * x + y * y <= reach * reach + 1]


def patches(seed: int, threshold: float, scale: float = 0.13) -> Noise:
    return Noise(seed=seed, scale=scale, threshold=threshold)


def seed_of(name: str) -> int:
    return zlib.crc32(name.encode()) % 1_000_000


class RuleDraft:
    def __init__(self, name: str, values: str, is_tall: bool = False) -> None:
        """The tiles of a tall one each have their own size."""
        self.name, self._values, self._is_tall = name, values, is_tall
        self.id, self._tileset = fixed_id("rules", name), fixed_id("tileset", name)
        self._tiles: list[tuple[MapTile, Picture]] = []
        self._known: dict[object, TileChoice] = {}
        self._groups: dict[str, list[Rule]] = {}

    def tile(
        self,
        name: str,
        frames: Sequence[Picture],
        passability: int | None = None,
        light: Light = NO_LIGHT,
        milliseconds: int = 420,
    ) -> TileChoice:
        """Equal ones are kept once."""
        looks = tuple(tuple(map("".join, frame.rows)) for frame in frames)
        if (key := (looks, passability)) not in self._known:
            frames = frames if len(set(looks)) > 1 else frames[:1]
            numbers = range(len(self._tiles), len(self._tiles) + len(frames))
            columns = COLLECTION_COLUMNS if self._is_tall else COLUMNS
            places = [OrderedPair(number % columns, number // columns) for number in numbers]
            animation = tuple(AnimationFrame(place=place, milliseconds=milliseconds) for place in places)
            for place, frame in zip(places, frames, strict=True):
                tile = MapTile(place=place, description=name, passability=passability, light=light)
                is_first = place == places[0] and len(places) > 1
                self._tiles.append((tile.evolve(animation=animation) if is_first else tile, frame))
            self._known[key] = TileChoice(tileset=self._tileset, place=places[0])
        return self._known[key]

    def flat(
        self, name: str, *frames: Picture, shift: tuple[int, int] = (0, 0), weight: int = 1, **more: Any
    ) -> RuleOutput:
        """A picture cut into tiles, with its top left corner on the cell that fits. `more` is for `tile`."""
        tiles = []
        for x, y in Picture(frames[0].width // TILE, frames[0].height // TILE).points():
            parts = [frame.cropped(x * TILE, y * TILE) for frame in frames]
            if any(part.rows != Picture().rows for part in parts):
                tile = self.tile(name, parts, **more)
                tiles.append(RuleTile(tile=tile, at=OrderedPair(x, y), shift=OrderedPair(*shift)))
        return RuleOutput(tiles=tuple(tiles), weight=weight)

    def pieces(self, *names: str, **more: Any) -> list[RuleOutput]:
        """From the starter's sheet, each of one tile. They keep their light, and state no passability."""
        return [
            self.flat(
                name,
                pieces()[name].art,
                *pieces()[name].later_frames,
                weight=names.count(name),
                light=light_of_tile(name, (0, 0)),
                milliseconds=pieces()[name].frame_milliseconds,
                **more,
            )
            for name in dict.fromkeys(names)
        ]

    def standing(
        self, name: str, art: Picture, left: int | None = None, weight: int = 1, **more: Any
    ) -> RuleOutput:
        """One tall tile. It begins `left` cells from the cell that fits, or else is centred on that."""
        shift = OrderedPair((TILE - art.width) // 2 if left is None else 0, 0)
        tile = RuleTile(tile=self.tile(name, [art], **more), at=OrderedPair(left or 0, 0), shift=shift)
        return RuleOutput(tiles=(tile,), weight=weight)

    def rule(
        self,
        group: str,
        name: str,
        pattern: Iterable[PatternCell],
        outputs: Iterable[RuleOutput],
        **more: Any,
    ) -> None:
        """Under all that were added before. A tall thing stops later rules, and a flat one does not."""
        rules = self._groups.setdefault(group, [])
        key = fixed_id(f"rule/{self.name}/{group}/{name}/{len(rules)}", "rule")
        cells = tuple(sorted(dict.fromkeys(pattern), key=lambda cell: (cell.at.y, cell.at.x)))
        fields: dict[str, Any] = {"stops": self._is_tall} | more
        rules.append(Rule(id=key, name=name, pattern=cells, outputs=tuple(outputs), **fields))

    def put_in(self, project: Project) -> Project:
        path = f"assets/tilesets/{slug(self.name)}.png"
        tiles, files = self._collection() if self._is_tall else self._sheet(path)
        sheet = None if self._is_tall else Sheet(art_path=path, art_resolution=OrderedPair(TILE, TILE))
        groups = tuple(
            RuleGroup(id=fixed_id(f"group/{self.name}", name), name=name, rules=tuple(rules))
            for name, rules in self._groups.items()
        )
        return project.evolve(assets=project.assets.merged(files)).put(
            Tileset(id=self._tileset, name=self.name, sheet=sheet, tiles=tuple(tiles)),
            RuleSet(id=self.id, name=self.name, values=self._values, groups=groups),
        )

    def _sheet(self, path: str) -> tuple[list[MapTile], dict[str, bytes]]:
        picture = Picture(COLUMNS * TILE, (self._tiles[-1][0].place.y + 1) * TILE)
        for tile, art in self._tiles:
            picture.put(art, tile.place.x * TILE, tile.place.y * TILE)
        return [tile for tile, _ in self._tiles], {path: picture.png()}

    def _collection(self) -> tuple[list[MapTile], dict[str, bytes]]:
        """A file for each, so that a game ships only those that it shows."""
        tiles, paths = [], dict[bytes, str]()
        for number, (tile, art) in enumerate(self._tiles, 1):
            path = f"assets/tilesets/{slug(self.name)}/{slug(tile.description)}-{number}.png"
            path = paths.setdefault(art.png(), path)
            tiles.append(tile.evolve(art_path=path, art_resolution=OrderedPair(art.width, art.height)))
        return tiles, {path: content for content, path in paths.items()}
