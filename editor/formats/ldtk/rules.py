"""Makes a rule set of an LDtk layer's rules."""

import re
import sys
from collections.abc import Collection
from enum import Enum
from typing import NamedTuple

from editor.formats.ldtk.documents import LayerDefinition, LdtkProject, LdtkTileset
from editor.formats.ldtk.rule_documents import LdtkRule, LdtkRuleGroup
from editor.formats.ldtk.values import group_names
from engine.model.frozen import Record, rebuilt
from engine.model.geometry import OrderedPair
from engine.model.ids import new_id
from engine.model.rule_sets import (
    MAX_PATTERN_REACH,
    MAX_RULES,
    Noise,
    PatternCell,
    Rule,
    RuleGroup,
    RuleOutput,
    RuleSet,
    RuleTile,
)
from engine.model.tiles import TileChoice

Version = tuple[int, ...]
NEWEST: Version = (1, 5, 3)


class EarlierWay(Enum):
    """What LDtk once did otherwise, with the first version that no longer did."""

    TRIES_RULES_EVERYWHERE = (1, 5)
    MIRRORS_SHARE_LUCK = (1, 3, 4)
    FIRST_MIRROR_ONLY = (1, 3)
    SAME_NOISE_EVERYWHERE = (0, 6)
    OPAQUE_TILES_STOP_NOTHING = (0, 5)


_ANYTHING, _GROUP_STEP = 1_000_001, 1000
_CHECKERS = {"None": "none", "Horizontal": "across", "Vertical": "down"}


def version_of(project: LdtkProject) -> Version:
    """A file that states none is taken to be new. A debug build comes before the release that it names."""
    version = tuple(int(part) for part in re.findall(r"\d{1,9}", project.version)[:3]) or NEWEST
    if not (any(version) and str(project.header.get("appVersion")).endswith("-debug")):
        return version
    last = max(index for index, part in enumerate(version) if part)
    return *version[:last], version[last] - 1, sys.maxsize


def group_id(uid: int) -> str:
    return f"group-{uid}"


def ways_of(version: Version) -> list[EarlierWay]:
    """In which that version differs from the newest."""
    return [way for way in EarlierWay if version < way.value]


def with_ways(rule_set: RuleSet, ways: Collection[EarlierWay]) -> RuleSet:
    """It draws in these ways, as well as in those that it has."""

    def changed(record: Record) -> Record:
        if isinstance(record, Rule) and record.nearby_reach and EarlierWay.TRIES_RULES_EVERYWHERE in ways:
            record = record.swap(nearby_reach=0)
        if isinstance(record, Rule) and (record.flip_x or record.flip_y):
            is_once = EarlierWay.FIRST_MIRROR_ONLY in ways and not record.stops
            return record.swap(
                mirrors_share_luck=record.mirrors_share_luck or EarlierWay.MIRRORS_SHARE_LUCK in ways,
                first_mirror_only=record.first_mirror_only or is_once,
            )
        if isinstance(record, Noise) and EarlierWay.SAME_NOISE_EVERYWHERE in ways:
            return record.swap(same_everywhere=True)
        if isinstance(record, RuleOutput) and record.opaque and EarlierWay.OPAQUE_TILES_STOP_NOTHING in ways:
            return record.swap(opaque=False)
        return record

    return rebuilt(rule_set, changed) if ways else rule_set


class RuleArt(NamedTuple):
    """The tileset that a layer's rules draw from."""

    id: str
    given: LdtkTileset
    opaque: set[OrderedPair]


class RuleReader:
    """For one layer's rules, which read the values of `source`."""

    def __init__(self, layer: LayerDefinition, source: LayerDefinition, art: RuleArt) -> None:
        self._layer, self._art = layer, art
        self._groups = group_names(source)
        self._numbers = {each.value for each in source.values}

    def rule_set(self, values_id: str, biome_property: str) -> RuleSet:
        """Raises ValueError for rules that are damaged or past a limit."""
        groups = [self._group(LdtkRuleGroup.model_validate(each)) for each in self._layer.rules]
        if (count := sum(len(group.rules) for group in groups)) > MAX_RULES:
            raise ValueError(f"there are {count:,}, and the limit is {MAX_RULES:,}")
        name = self._layer.name
        return RuleSet(
            id=new_id(name), name=name, values=values_id, biome_property=biome_property, groups=tuple(groups)
        )

    def _group(self, given: LdtkRuleGroup) -> RuleGroup:
        """LDtk draws an optional group wherever it is turned on, active or not."""
        return RuleGroup(
            id=group_id(given.uid),
            name=given.name[:200],
            active=given.active or given.optional,
            optional=given.optional,
            biomes=tuple(given.biomes) if given.active else (),
            needs_all_biomes=given.biome_mode == 1,
            rules=tuple(self._rule(each, f"Rule {number}") for number, each in enumerate(given.rules, 1)),
        )

    def _rule(self, given: LdtkRule, name: str) -> Rule:
        if len(given.pattern) != given.size**2:
            raise ValueError(f"the pattern of rule {given.uid} is not {given.size} by {given.size} cells")
        wanted = ((divmod(index, given.size), each) for index, each in enumerate(given.pattern) if each)
        reach = given.size // 2
        return Rule.model_validate(
            {
                "id": f"rule-{given.uid}",
                "name": name,
                "seed": given.uid,
                "active": given.active,
                "pattern": [self._cell(OrderedPair(x - reach, y - reach), each) for (y, x), each in wanted],
                "outputs": [self._output(given, each) for each in given.choices],
                "flip_x": given.flip_x,
                "flip_y": given.flip_y,
                "chance": min(max(0, given.chance * 100), 100),
                "stops": given.stops,
                "noise": self._noise(given),
                "every": (given.every_x, given.every_y),
                "phase": (given.phase_x, given.phase_y),
                "checker": _CHECKERS[given.checker],
                "offset": (given.offset_x, given.offset_y),
                "jitter_from": (given.least_x, given.least_y),
                "jitter_to": (given.most_x, given.most_y),
                "opacity": min(max(0, given.alpha), 1),
                "outside": "never_fits" if given.outside is None else "value",
                "outside_value": max(0, given.outside or 0),
                "nearby_reach": min(reach, MAX_PATTERN_REACH) if given.outside else 0,
            }
        )

    def _noise(self, given: LdtkRule) -> Noise | None:
        if not (given.has_noise and given.noise_octaves > 0):
            return None
        return Noise(seed=given.noise_seed, scale=given.noise_scale, octaves=given.noise_octaves)

    def _cell(self, at: OrderedPair, wanted: int) -> PatternCell:
        number, negated = abs(wanted), wanted < 0
        if number < _GROUP_STEP or (number in self._numbers and not self._groups):
            return PatternCell(at=at, value=number, negated=negated)
        uid = number // _GROUP_STEP - 1
        if number == _ANYTHING or not (uid or self._groups):  # with no groups, every value is in none
            return PatternCell(at=at, negated=negated)
        return PatternCell(at=at, group=self._groups.get(uid, f"Group {uid}"), negated=negated)

    def _output(self, given: LdtkRule, tile_ids: list[int]) -> RuleOutput:
        places = [self._art.given.place_of(each) for each in tile_ids]
        grid, layer = self._layer.grid_size, self._layer
        across = _stamp_offsets([each.x for each in places], given.pivot_x, layer.tile_pivot_x, grid)
        down = _stamp_offsets([each.y for each in places], given.pivot_y, layer.tile_pivot_y, grid)
        tiles = []
        for place, dx, dy in zip(places, across, down, strict=True):
            (column, left), (row, top) = (divmod(each * (given.mode == "Stamp"), grid) for each in (dx, dy))
            choice = TileChoice(tileset=self._art.id, place=place)
            tiles.append(RuleTile(tile=choice, at=OrderedPair(column, row), shift=OrderedPair(left, top)))
        is_opaque = not (given.stops or self._art.opaque.isdisjoint(places))
        return RuleOutput(tiles=tuple(tiles), opaque=is_opaque)


def _stamp_offsets(places: list[int], pivot: float, tile_pivot: float, grid: int) -> list[int]:
    """In pixels, along one side."""
    first, last = min(places, default=0), max(places, default=0)
    return [int((each - first - pivot * (last - first) + tile_pivot) * grid) for each in places]
