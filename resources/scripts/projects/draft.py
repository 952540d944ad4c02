"""A map under construction: paints pieces by name, and fits the edges of terrain."""

from collections.abc import Iterable
from typing import Any

from engine.commands.dialogue import Say
from engine.commands.party import Transfer
from engine.model.actors import EntityPage, Intelligence, Marker, Placement
from engine.model.cells import REGION_SHIFT, pack_override, pack_tile
from engine.model.geometry import Compass, OrderedPair
from engine.model.grid import Grid
from engine.model.limits import SOLID
from engine.model.maps import Depth, Layer, Map
from engine.model.scripts import CellEvent, Command, Page, Trigger
from engine.rules.entities.intelligences import Idle
from resources.scripts.art.picture import drawn, noise
from resources.scripts.art.pieces import Cell
from resources.scripts.art.shapes import PART_OF, Shape, shape_of
from resources.scripts.art.sheet import pieces, places
from resources.scripts.art.terrains import EDGED_PIECES, GRASS_TILES, TERRAINS
from resources.scripts.projects.common import TILESET_ID
from resources.scripts.projects.ids import fixed_id

GROUND, OBJECTS, OVERHEAD = "Ground", "Objects", "Overhead"
GRASSES = tuple(name for name in GRASS_TILES for _ in range(int(pieces()[name].weight)))


def transfer_to(marker: str) -> Transfer:
    return Transfer(marker=fixed_id("marker", marker))


def page(sprite: str, *script: Command, **fields: Any) -> EntityPage:
    return EntityPage(**{"control": Idle(), **fields}, sprite=fixed_id("sprite", sprite), script=script)


def says(speaker: str, face: str, text: str) -> Say:
    return Say(speaker=speaker, portrait=fixed_id("portrait", face), text=text)


class Draft:
    def __init__(self, name: str, plan: str) -> None:
        """The plan has one letter for each cell. What the letters mean is up to the caller."""
        self.name = name
        self.id = fixed_id("map", name)
        self.plan = drawn(plan)
        self._layers: dict[str, dict[Cell, int]] = {GROUND: {}, OBJECTS: {}, OVERHEAD: {}}
        self._terrains: dict[Cell, str] = {}
        self._overrides: dict[Cell, int] = {}
        self._actors: list[Placement] = []
        self._markers: list[Marker] = []
        self._events: list[CellEvent] = []

    def where(self, letters: str) -> list[Cell]:
        return [cell for cell in self.plan.points() if self.plan.at(*cell) in letters]

    def paint(self, layer: str, name: str, part: Cell, *cells: Cell) -> None:
        self._layers[layer] |= dict.fromkeys(cells, pack_tile(1, places()[name, part][0]))

    def cover(self, names: tuple[str, ...]) -> None:
        """Fill the ground with a scattering of these tiles."""
        for cell in self.plan.points():
            self.paint(GROUND, names[int(noise(*cell, seed=7) * len(names))], (0, 0), cell)

    def terrain(self, name: str, cells: Iterable[Cell]) -> None:
        """Paint as the editor's brush does, which also refits the terrain that is already there."""
        self._terrains |= dict.fromkeys(cells, name)
        for cell, kind in self._terrains.items():
            self.paint(GROUND, EDGED_PIECES[kind], PART_OF[self._shape_at(*cell)], cell)

    def _shape_at(self, x: int, y: int) -> Shape:
        kind = self._terrains[x, y]

        def same(dx: int, dy: int) -> bool:
            on_map = 0 <= x + dx < self.plan.width and 0 <= y + dy < self.plan.height
            return not on_map or self._terrains.get((x + dx, y + dy)) in (kind, *TERRAINS[kind].joins)

        return shape_of(same)

    def stamp(self, name: str, *corners: Cell, layer: str = OBJECTS) -> None:
        """Place a whole piece by its top left cell, which may lie off the map."""
        piece = pieces()[name]
        for left, top in corners:
            for x, y in piece.cells():
                self.paint(OVERHEAD if y < piece.overhead_rows else layer, name, (x, y), (left + x, top + y))

    def stamp_plan(self, legend: dict[str, str]) -> None:
        """A letter marks a piece's bottom left cell, which is where it stands."""
        for letter, name in legend.items():
            self.stamp(name, *((x, y - pieces()[name].rows + 1) for x, y in self.where(letter)))

    def stretch(self, name: str, left: int, top: int, width: int, rows: Iterable[int] = (0,)) -> None:
        """Paint these rows of a three-wide piece at any width, by repeating its middle column."""
        for y, row in enumerate(rows):
            for x in range(width):
                self.paint(
                    OBJECTS, name, (0 if x == 0 else 2 if x == width - 1 else 1, row), (left + x, top + y)
                )

    def block(self, *cells: Cell, passability: int = SOLID) -> None:
        self._overrides |= dict.fromkeys(cells, pack_override(passability))

    def marker(self, name: str, cell: Cell, facing: Compass, scope: str = "marker") -> None:
        position = OrderedPair(*cell)
        self._markers.append(Marker(id=fixed_id(scope, name), name=name, position=position, facing=facing))

    def event(self, name: str, trigger: Trigger, cells: Iterable[Cell], *script: Command) -> None:
        for cell in cells:
            event_id = fixed_id(f"event/{self.name}/{cell}", name)
            position = OrderedPair(*cell)
            self._events.append(
                CellEvent(
                    id=event_id, name=name, position=position, pages=(Page(trigger=trigger, script=script),)
                )
            )

    def actor(
        self,
        name: str,
        sprite: str,
        cell: Cell,
        control: Intelligence,
        *script: Command,
        later: tuple[EntityPage, ...] = (),
        **fields: Any,
    ) -> None:
        """All but `later` make its first page."""
        pages = (page(sprite, *script, control=control, **fields), *later)
        key = fixed_id(f"entity/{self.name}", name)
        self._actors.append(Placement(id=key, name=name, position=OrderedPair(*cell), pages=pages))

    def region(self, number: int, cells: Iterable[Cell]) -> None:
        for cell in cells:
            self._overrides[cell] = self._overrides.get(cell, 0) | number << REGION_SHIFT

    def finish(self, background: str | None = None, music: str = "", **fields: Any) -> Map:
        empty = Grid.empty(self.plan.width, self.plan.height)
        layers = tuple(
            Layer(
                id=fixed_id(f"layer/{self.name}", name),
                name=name,
                depth=Depth.ABOVE_ACTORS if name == OVERHEAD else Depth.BELOW_ACTORS,
                cells=empty.with_cells(cells),
            )
            for name, cells in self._layers.items()
        )
        return Map(
            id=self.id,
            name=self.name,
            width=empty.width,
            height=empty.height,
            background=background,
            tilesets=(TILESET_ID,),
            tiles=layers,
            overrides=empty.with_cells(self._overrides),
            actors=tuple(self._actors),
            markers=tuple(self._markers),
            events=tuple(self._events),
            music=fixed_id("music", music) if music else None,
            **fields,
        )


# What the letters in an outdoor plan stand for.
OUTDOORS = {
    "T": "oak",
    "Y": "cherry tree",
    "P": "pine",
    "b": "bush",
    "B": "berry bush",
    "o": "rock",
    "u": "stump",
    "S": "sign",
    "*": "daisies",
    "+": "poppies",
    "'": "buttercups",
    ",": "tall grass",
    "m": "toadstools",
    ":": "pebbles",
}
