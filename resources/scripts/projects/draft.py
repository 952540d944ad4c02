"""A map under construction: paints pieces by name, and fits the edges of terrain."""

from collections.abc import Iterable
from itertools import product
from string import digits
from typing import Any

from engine.commands.conditions import OwnSwitchIs
from engine.commands.dialogue import Say
from engine.commands.members import FullHeal
from engine.commands.scenes import Save
from engine.commands.switches import SetOwnSwitch
from engine.model.actors import EntityPage, Marker, Placement
from engine.model.cells import REGION_SHIFT, pack_override, pack_tile
from engine.model.geometry import Compass, OrderedPair
from engine.model.grid import Grid
from engine.model.items import Item
from engine.model.limits import SOLID
from engine.model.maps import Depth, Layer, Map
from engine.model.scripts import CellEvent, Command, Condition, Page, Trigger
from resources.scripts.art.picture import Picture, drawn, noise
from resources.scripts.art.pieces import Cell
from resources.scripts.art.shapes import PART_OF, Shape, shape_of
from resources.scripts.art.sheet import pieces, places
from resources.scripts.art.terrains import EDGED_PIECES, GRASS_TILES, TERRAINS
from resources.scripts.projects.common import TILESET_ID
from resources.scripts.projects.ids import fixed_id
from resources.scripts.projects.scripting import give, page, sound, transfer_to

GROUND, OBJECTS, DETAILS, OVERHEAD = _LAYERS = "Ground", "Objects", "Details", "Overhead"
DARK = "#241c34"  # what shows around a room or a dungeon
GRASSES = tuple(name for name in GRASS_TILES for _ in range(int(pieces()[name].weight)))


class Draft:
    def __init__(self, name: str, plan: str | Picture) -> None:
        """The plan has one letter for each cell. What the letters mean is up to the caller."""
        self.name = name
        self.id = fixed_id("map", name)
        self.plan = drawn(plan) if isinstance(plan, str) else plan
        self._layers: dict[str, dict[Cell, int]] = {name: {} for name in _LAYERS}
        self._terrains: dict[Cell, str] = {}
        self._overrides: dict[Cell, int] = {}
        self._actors: list[Placement] = []
        self._markers: list[Marker] = []
        self._events: list[CellEvent] = []

    def where(self, letters: str) -> list[Cell]:
        """The cells of the plan that have any of these letters."""
        return [cell for cell in self.plan.points() if self.plan.at(*cell) in letters]

    def at(self, letter: str) -> Cell:
        """The one cell that has the letter."""
        (cell,) = self.where(letter)
        return cell

    def under(self, letter: str, things: Iterable[str]) -> list[Cell]:
        """The cells of a ground, with the things on it: a thing stands on the ground to its left."""
        standing, cells = {*things, *digits}, list[Cell]()
        for x, y in self.plan.points():
            here = self.plan.at(x, y)
            if here == letter or (here in standing and cells[-1:] == [(x - 1, y)]):
                cells.append((x, y))
        return cells

    def paint(self, layer: str, name: str, part: Cell, *cells: Cell) -> None:
        """`part` is the cell of the named piece to paint with."""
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

    def terrain_plan(self, legend: dict[str, str]) -> None:
        """Each key holds all the letters of one terrain."""
        for letters, name in legend.items():
            self.terrain(name, self.where(letters))

    def _shape_at(self, x: int, y: int) -> Shape:
        kind = self._terrains[x, y]

        def same(dx: int, dy: int) -> bool:
            on_map = 0 <= x + dx < self.plan.width and 0 <= y + dy < self.plan.height
            return not on_map or self._terrains.get((x + dx, y + dy)) in (kind, *TERRAINS[kind].joins)

        return shape_of(same)

    def stamp(self, name: str, *corners: Cell, layer: str = OBJECTS) -> None:
        """Place a whole piece by its top left cell, which may lie off the map. On another, it is a detail."""
        piece = pieces()[name]
        for (left, top), (x, y) in product(corners, piece.cells()):
            cell = (left + x, top + y)
            free = DETAILS if layer == OBJECTS and cell in self._layers[OBJECTS] else layer
            self.paint(OVERHEAD if y < piece.overhead_rows else free, name, (x, y), cell)

    def stamp_plan(self, legend: dict[str, str]) -> None:
        """A letter marks a piece's bottom left cell, which is where it stands."""
        for x, y in self.where("".join(legend)):
            name = legend[self.plan.at(x, y)]
            self.stamp(name, (x, y - pieces()[name].rows + 1))

    def strew(self, letters: str, share: float, *names: str) -> None:
        """Scatters small things over those cells of these letters that are still bare."""
        for cell in self.where(letters):
            if cell not in self._layers[OBJECTS] and (luck := noise(*cell, seed=11) / share) < 1:
                self.stamp(names[int(luck * len(names))], cell)

    def door_of(self, letter: str, legend: dict[str, str]) -> Cell:
        """The cell of the door of the building that the letter marks."""
        (x, y), door = self.at(letter), pieces()[legend[letter]].door
        assert door
        return x + door[0], y - pieces()[legend[letter]].rows + 1 + door[1]

    def way_in(self, place: str, door: Cell, condition: Condition | None = None) -> None:
        """The outer half of a doorway, which `way_out` completes on the map of that name."""
        self.event(
            f"Enter {place}", Trigger.ENTER, [door], transfer_to(f"{place}, inside"), condition=condition
        )
        self.marker(f"{place}, outside", (door[0], door[1] + 1), Compass.SOUTH)

    def way_out(self, *cells: Cell) -> None:
        """The inner half of a doorway, which `way_in` begins."""
        self.event(f"Leave {self.name}", Trigger.ENTER, cells, transfer_to(f"{self.name}, outside"))
        x, y = cells[len(cells) // 2]
        self.marker(f"{self.name}, inside", (x, y - 1), Compass.NORTH)

    def stretch(self, name: str, left: int, top: int, width: int, rows: Iterable[int] = (0,)) -> None:
        """Paint these rows of a three-wide piece at any width, by repeating its middle column."""
        for y, row in enumerate(rows):
            for x in range(width):
                column = {width - 1: 2, 0: 0}.get(x, 1)
                self.paint(OBJECTS, name, (column, row), (left + x, top + y))

    def block(self, *cells: Cell, passability: int = SOLID) -> None:
        self._overrides |= dict.fromkeys(cells, pack_override(passability))

    def marker(self, name: str, cell: Cell, facing: Compass, scope: str = "marker") -> None:
        position = OrderedPair(*cell)
        self._markers.append(Marker(id=fixed_id(scope, name), name=name, position=position, facing=facing))

    def event(
        self,
        name: str,
        trigger: Trigger,
        cells: Iterable[Cell],
        *script: Command,
        condition: Condition | None = None,
    ) -> None:
        """One event if the cells make a rectangle, or else the same on each."""
        pages = (Page(trigger=trigger, script=script, condition=condition),)
        cells = list(cells)
        (left, top), (right, bottom) = min(cells), max(cells)
        size = OrderedPair(1, 1)
        if sorted(cells) == list(product(range(left, right + 1), range(top, bottom + 1))):
            cells, size = [(left, top)], OrderedPair(right - left + 1, bottom - top + 1)
        for cell in cells:
            key = fixed_id(f"event/{self.name}/{cell}", name)
            self._events.append(
                CellEvent(id=key, name=name, position=OrderedPair(*cell), size=size, pages=pages)
            )

    def notice(self, name: str, cells: Iterable[Cell], text: str) -> None:
        self.event(name, Trigger.ACTION, cells, Say(text=text))

    def actor(
        self,
        name: str,
        sprite: str,
        cell: Cell,
        *script: Command,
        later: tuple[EntityPage, ...] = (),
        **fields: Any,
    ) -> None:
        """All but `later` make its first page."""
        pages = (page(sprite, *script, **fields), *later)
        key = fixed_id(f"entity/{self.name}", name)
        self._actors.append(Placement(id=key, name=name, position=OrderedPair(*cell), pages=pages))

    def chest(self, cell: Cell, item: Item, amount: int = 1) -> None:
        found = give(item, amount)
        opened = page("Open chest", condition=OwnSwitchIs())
        self.actor(
            f"Chest: {item.name}", "Chest", cell, sound("Chest"), SetOwnSwitch(), found, later=(opened,)
        )

    def save_point(self, cell: Cell) -> None:
        self.actor("Crystal", "Save crystal", cell, FullHeal(), sound("Heal"), Save())

    def region(self, number: int, cells: Iterable[Cell]) -> None:
        for cell in cells:
            self._overrides[cell] = self._overrides.get(cell, 0) | number << REGION_SHIFT

    def finish(self, background: str | None = None, music: str = "", **fields: Any) -> Map:
        """`fields` are further fields of the map."""
        empty = Grid.empty(self.plan.width, self.plan.height)
        layers = tuple(
            Layer(
                id=fixed_id(f"layer/{self.name}", name),
                name=name,
                depth=Depth.ABOVE_ACTORS if name == OVERHEAD else Depth.BELOW_ACTORS,
                cells=empty.with_cells(cells),
            )
            for name, cells in self._layers.items()
            if cells or name != DETAILS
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
