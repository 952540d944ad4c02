"""Rules that draw tiles from painted values. A rule set is shared by all the maps of a project."""

import zlib
from functools import cached_property
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from engine.model.fields import BothWithin, Hint, NoneMeans, StartsAs, TilesetRef, Unit, only_if
from engine.model.frozen import Record
from engine.model.geometry import ONE_CELL, ORIGIN, OrderedPair
from engine.model.ids import Name, Named
from engine.model.tiles import TileChoice

MAX_VALUE = 8192
MAX_PATTERN_REACH = 4  # so a pattern is 9 by 9 cells at most
MAX_STAMP_REACH = 64
MAX_RULE_SHIFT = 1024  # in pixels
MAX_RULE_REACH = 96  # in cells
MAX_RULES = 4000  # in a group. Only so many of a set's are in force on one layer
VALUES_ACROSS = 8

Seed = Annotated[int, Field(ge=-(1 << 31), lt=1 << 31)]
ValueNumber = Annotated[int, Field(ge=0, le=MAX_VALUE)]
_Shift = Annotated[OrderedPair, BothWithin(-MAX_RULE_SHIFT, MAX_RULE_SHIFT)]


def value_place(number: int) -> OrderedPair:
    """Where the value with this number, from 1, lies in its tileset."""
    return OrderedPair((number - 1) % VALUES_ACROSS, (number - 1) // VALUES_ACROSS)


def value_number(place: OrderedPair) -> int:
    """The reverse of `value_place`. 0 for a place that no value can have."""
    return place.y * VALUES_ACROSS + place.x + 1 if place.x < VALUES_ACROSS else 0


class PatternCell(Record):
    """What one cell must hold: a value, one of a group's values, or with neither of these any value."""

    at: Annotated[OrderedPair, BothWithin(-MAX_PATTERN_REACH, MAX_PATTERN_REACH)] = ORIGIN  # from the middle
    value: ValueNumber = 0
    group: Name = ""
    negated: bool = False  # it must not


class RuleTile(Record):
    tile: TileChoice
    at: Annotated[OrderedPair, BothWithin(-MAX_STAMP_REACH, MAX_STAMP_REACH)] = ORIGIN  # from the match
    shift: _Shift = ORIGIN  # and so many pixels further
    flip: int = Field(default=0, ge=0, le=7)


class RuleOutput(Record):
    """One tile, or a stamp of several. With none, the rule draws nothing this time."""

    tiles: tuple[RuleTile, ...] = Field(default=(), max_length=1024)
    weight: int = Field(default=1, ge=1, le=1000)
    # Later rules then pass over the cell, unless this rule is faded or has an offset.
    opaque: bool = False


class Noise(Record):
    """Keeps a rule to soft patches of the map."""

    seed: Seed = Field(default=0, description="Rules with the same seed and scale share their patches.")
    scale: float = Field(default=0.2, ge=0, le=100, description="The smaller it is, the larger the patches.")
    octaves: int = Field(default=2, ge=1, le=16, title="Roughness", description="1 gives smooth outlines.")
    threshold: float = Field(
        default=0, ge=-1, le=1, description="At 0 the patches cover half of the map, and above that less."
    )
    same_everywhere: bool = Field(default=False, description="A layer's own seed does not move the patches.")

    def seed_on(self, layer_seed: int) -> int:
        """The one that counts on a layer with that seed."""
        return self.seed if self.same_everywhere else self.seed + layer_seed


class Rule(Named):
    active: bool = Field(default=True, title="On", description="A rule that is off draws nothing.")
    pattern: Annotated[tuple[PatternCell, ...], Hint.HIDDEN] = Field(default=(), max_length=1024)
    outputs: Annotated[tuple[RuleOutput, ...], Hint.HIDDEN] = Field(default=(), max_length=4096)
    flip_x: bool = Field(
        default=False, title="Mirror across", description="It also fits left for right, and flips its tiles."
    )
    flip_y: bool = Field(
        default=False, title="Mirror down", description="It also fits upside down, and flips its tiles."
    )
    first_mirror_only: Annotated[bool, Hint.RARE] = Field(
        default=False, description="Where it fits in several ways it draws once, even if it stops no rule."
    )
    mirrors_share_luck: Annotated[bool, Hint.RARE] = Field(
        default=False, description="In one cell it chooses the same tile, whichever way it is mirrored."
    )
    chance: Annotated[float, Unit("%")] = Field(
        default=100, ge=0, le=100, description="In how many of the cells where it fits it draws."
    )
    stops: bool = Field(
        default=True, title="Stops later rules", description="Turn it off to have them draw underneath."
    )
    noise: Annotated[Annotated[Noise, StartsAs(Noise.model_construct())] | None, NoneMeans("Everywhere")] = (
        Field(default=None, description="Keeps it to soft patches of the map.")
    )
    every: Annotated[OrderedPair, BothWithin(1, 4096), Hint.RARE] = Field(
        default=ONE_CELL, description="It draws only in every so many columns and rows."
    )
    phase: Annotated[OrderedPair, BothWithin(-4096, 4096), Hint.RARE] = Field(
        default=ORIGIN, title="Starting at", description="The column and row from which those are counted."
    )
    checker: Annotated[Literal["none", "across", "down"], Hint.RARE] = Field(
        default="none", description="Moves every other of those rows across, or columns down, by one cell."
    )
    offset: Annotated[_Shift, Hint.RARE] = Field(
        default=ORIGIN, description="Moves its tiles by so many pixels."
    )
    jitter_from: Annotated[_Shift, Hint.RARE] = Field(
        default=ORIGIN, description="The least of a further move by chance, in pixels."
    )
    jitter_to: Annotated[_Shift, Hint.RARE] = Field(default=ORIGIN, description="The most of that move.")
    opacity: Annotated[float, Hint.RARE] = Field(
        default=1.0, ge=0, le=1, description="How much of what is underneath its tiles cover."
    )
    outside: Annotated[Literal["continues", "never_fits", "value"], Hint.RARE] = Field(
        default="continues", title="Past the edge", description="What its pattern finds beyond the map."
    )
    outside_value: Annotated[ValueNumber, only_if("outside", "value"), Hint.HIDDEN] = 0  # 0 is none
    # Unless it is 0, a value past the edge counts only if one is painted so near: see `nearby_values`.
    nearby_reach: Annotated[int, Hint.HIDDEN] = Field(default=0, ge=0, le=MAX_PATTERN_REACH)
    seed: Annotated[Seed | None, Hint.HIDDEN] = None  # with None, its id gives one

    @property
    def own_seed(self) -> int:
        """What sets its luck apart from that of other rules, wherever it stands among them."""
        return zlib.crc32(self.id.encode()) >> 1 if self.seed is None else self.seed

    @property
    def named_values(self) -> set[int]:
        """The numbers of those that it mentions singly."""
        return {self.outside_value * (self.outside == "value"), *(cell.value for cell in self.pattern)} - {0}

    @cached_property
    def _furthest(self) -> tuple[int, int]:
        """That a tile lies from its match: in cells, and pixels more."""
        tiles = [tile for output in self.outputs for tile in output.tiles]
        pixels = max(map(abs, self.offset)) + max(map(abs, (*self.jitter_from, *self.jitter_to)))
        shift = max((max(map(abs, tile.shift)) for tile in tiles), default=0)
        return max((max(map(abs, tile.at)) for tile in tiles), default=0), pixels + shift

    def reach(self, cell_size: OrderedPair) -> int:
        """How many cells from its match a tile may land. Past `MAX_RULE_REACH` it draws nothing."""
        cells, pixels = self._furthest
        return cells - (-pixels // min(cell_size))

    @property
    def has_offset(self) -> bool:
        return any((*self.offset, *self.jitter_from, *self.jitter_to))


class RuleGroup(Named):
    active: bool = Field(default=True, title="On", description="A group that is off draws nothing.")
    optional: bool = Field(default=False, description="It draws only on the layers that turn it on.")
    biomes: Annotated[tuple[Name, ...], Hint.RARE] = Field(
        default=(), description="It draws only on maps whose biome property has one of these values."
    )
    needs_all_biomes: Annotated[bool, Hint.RARE] = Field(
        default=False, description="The map must have all of them."
    )
    rules: Annotated[tuple[Rule, ...], Hint.HIDDEN] = Field(default=(), max_length=MAX_RULES)


class RuleSet(Named):
    """Its rules are tried in their order in each cell, and the first lies on top."""

    values: Annotated[TilesetRef, Hint.HIDDEN] = ""  # the values that its patterns name
    biome_property: Annotated[Name, Hint.RARE] = Field(
        default="", description="The custom property of a map that says which biomes it has."
    )
    groups: Annotated[tuple[RuleGroup, ...], Hint.HIDDEN] = Field(default=(), max_length=1000)

    # The module whose `draw_chunks` works rules out. The editor, which has NumPy, names a quicker one.
    evaluator: ClassVar[str] = "engine.model.autotiling.cell_by_cell"

    @property
    def rules(self) -> list[Rule]:
        """Of all its groups, on or off."""
        return [rule for group in self.groups for rule in group.rules]

    @cached_property
    def tilesets(self) -> tuple[str, ...]:
        """Those that its rules draw from."""
        outputs = (output for rule in self.rules for output in rule.outputs)
        return tuple(sorted({each.tile.tileset for output in outputs for each in output.tiles}))
