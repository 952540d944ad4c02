"""Streets and houses. Each straight stretch of a block's southern edge is the front of one house."""

from collections.abc import Iterable
from functools import cache
from itertools import product

from editor.document.edits.value_edits import PaintValue
from engine.model.geometry import OrderedPair
from engine.model.limits import SOLID
from engine.model.rule_sets import PatternCell, RuleOutput
from resources.scripts.art import outlines
from resources.scripts.art.pieces import BOAT, WALK
from resources.scripts.art.sheet import pieces
from resources.scripts.art.town_houses import STYLES, house, wing
from resources.scripts.projects.lights import light_of_tile
from resources.scripts.projects.scenery import grounds, outdoors
from resources.scripts.projects.scenery.rule_draft import EMPTY, RuleDraft, around, at, no

VALUES = (
    PaintValue(1, "House", "#d9553f", (), SOLID),
    PaintValue(2, "Street", "#bcc0cc", ("way",), WALK),
    PaintValue(3, "Wood", "#286b4a", (), SOLID),
    PaintValue(4, "Water", "#4f9fdc", ("wet",), BOAT),
    PaintValue(5, "Bridge", "#f28a3c", ("way", "wet"), WALK),
    PaintValue(6, "Grass", "#66b056", (), WALK),
)
HOUSE, STREET, WOOD, WATER, BRIDGE, GRASS = (PatternCell(value=value.number) for value in VALUES)
_house = cache(house)


def drafts(values: str) -> tuple[RuleDraft, RuleDraft]:
    flat, tall = RuleDraft("Town", values), RuleDraft("Town houses", values, is_tall=True)
    _fronts(tall)
    _behind_the_fronts(tall)
    _street_furniture(tall)
    outdoors.woods(tall, WOOD)
    outdoors.strays(tall)

    grounds.bridges(flat, BRIDGE, WATER)
    _yards(flat)
    outdoors.water_plants(flat, WATER)
    grounds.open_water(flat, WATER, "r", "p")
    grounds.liquid(flat, "Ponds", grounds.WET, outlines.pond)
    grounds.outline(flat, "Streets", PatternCell(group="way"), outlines.street)
    grounds.outline(flat, "Forest floor", WOOD, outlines.forest_floor)
    outdoors.meadow(flat, GRASS)
    return flat, tall


def _block(columns: Iterable[int], rows: Iterable[int]) -> list[PatternCell]:
    return [at(HOUSE, x, y) for x, y in product(columns, rows)]


def _front(columns: range) -> list[PatternCell]:
    return [*_block(columns, [0]), *(no(HOUSE, x, 1) for x in columns)]


def _houses(tall: RuleDraft, columns: range, depth: int) -> list[RuleOutput]:
    name = f"house, {len(columns)} by {depth}"
    return [tall.standing(name, _house(len(columns), depth, style), columns.start) for style in STYLES]


def _fronts(tall: RuleDraft) -> None:
    """The widest and deepest house that fits is tried first, from a cell that can see all of its front."""

    def add(name: str, seen: range, end: int, built: range | None) -> None:
        depths = (4, 3, 2, 1) if built else (1,)
        for depth, beyond in product(depths, (no(HOUSE, end, 0), at(HOUSE, end, 1))):
            pattern = [*_front(seen), beyond, *_block(built or (), range(1 - depth, 0))]
            outputs = _houses(tall, built, depth) if built else [RuleOutput()]
            title = f"{name}, {depth} deep" if built else name
            tall.rule("Houses", title, pattern, outputs, outside="value")

    add("Left end of a terrace", range(-3, 5), -4, range(-3, 1))
    add("Right end of a terrace", range(-4, 4), 4, range(4))
    for name, has_door, every in (("Door of a terrace", True, 3), ("Window of a terrace", False, 1)):
        part = tall.standing("terrace", wing(has_door))
        tall.rule("Houses", name, _front(range(-4, 5)), [part], every=OrderedPair(every, 1), outside="value")
    for width in (7, 6, 5):
        add(f"{width} wide", range(-3, width - 3), -4, range(-3, width - 3))
    add("Leave wider ones to their fourth cell", range(5), -1, None)
    for width in (4, 3, 2):
        add(f"{width} wide", range(width), -1, range(width))
    # The rest are fronts of one cell, but for those that the rules above have built over.
    for name, side in (("Part of the house to the left", -1), ("Part of the house to the right", 1)):
        tall.rule(
            "Houses", name, _front(range(min(0, side), max(0, side) + 1)), [RuleOutput()], outside="value"
        )
    _slanting_fronts(tall)
    for depth in (2, 1):
        hut = [*_front(range(1)), *_block([0], range(1 - depth, 0))]
        tall.rule("Houses", f"Hut, {depth} deep", hut, _houses(tall, range(1), depth), outside="value")


def _slanting_fronts(tall: RuleDraft) -> None:
    """A house on every other step, which reaches into the block. Low things fill the steps between."""
    for width, (row, side) in product((3, 2), enumerate((1, -1))):
        columns = range(width) if side > 0 else range(1 - width, 1)
        behind = _block(columns, [-1]) if width > 2 else []
        pattern = [*_front(range(1)), *_block(columns, [0]), *_block(set(columns) - {0}, [1]), *behind]
        rows = {"every": OrderedPair(1, 2), "phase": OrderedPair(0, row), "outside": "value"}
        tall.rule("Houses", f"On a slant, {width} wide", pattern, _houses(tall, columns, width - 1), **rows)
    names = ("bush", "berry bush", "flower bed", "barrel", "crate")
    low = [tall.standing(name, pieces()[name].art) for name in names]
    step = [*_front(range(1)), at(HOUSE, 1, 0)]
    tall.rule("Houses", "Beside a house", step, low, flip_x=True, outside="value")


def _behind_the_fronts(tall: RuleDraft) -> None:
    group, rows = "Back houses", range(-1, 5)
    wide = [*_houses(tall, range(-1, 3), 2), *_houses(tall, range(-1, 2), 2)]
    tall.rule(group, "In a deep block", _block(range(-1, 3), rows), wide, every=OrderedPair(5, 3))
    for width in (3, 2, 1):
        strip = [*_block(range(width), range(-1, 4)), no(HOUSE, -1, 0), no(HOUSE, width, 0)]
        outputs = _houses(tall, range(width), 2)
        tall.rule(group, f"In a strip {width} wide", strip, outputs, every=OrderedPair(1, 3))
    between = {"every": OrderedPair(5, 3), "phase": OrderedPair(3, 1), "chance": 70}
    tall.rule(group, "Garden trees", _block(range(-1, 2), range(5)), outdoors.oaks(tall), **between)


def _street_furniture(tall: RuleDraft) -> None:
    """On unpainted cells with a way round them."""
    light = light_of_tile("street lamp", (0, 0))
    lamp = [tall.standing("street lamp", pieces()["street lamp"].art, passability=SOLID, light=light)]
    above = [*(at(EMPTY, x, y) for x in (-1, 0, 1) for y in (-1, 0)), *(at(STREET, x, 1) for x in (-1, 0, 1))]
    below = [at(cell, cell.at.x, -cell.at.y) for cell in above]
    beside = [at(cell, cell.at.y, cell.at.x) for cell in above]
    for name, pattern, phase in (("Lamps above a street", above, 0), ("Lamps below a street", below, 3)):
        tall.rule("Lamps", name, pattern, lamp, every=OrderedPair(6, 1), phase=OrderedPair(phase, 0))
    tall.rule("Lamps", "Lamps beside a street", beside, lamp, every=OrderedPair(1, 5), flip_x=True)


def _yards(flat: RuleDraft) -> None:
    """What no roof covers of a block is full of things, since it cannot be walked on."""
    yard = [HOUSE, at(HOUSE, 0, 1)]
    stores = flat.pieces("barrel", "crate", "haystack")
    plants = flat.pieces(*("bush",) * 9, *("berry bush", "flower bed") * 2)
    inner = around(HOUSE, 1)
    flat.rule("Yards", "Vegetables", inner, flat.pieces("cabbages"))
    flat.rule("Yards", "Hedges and stores", yard, [*plants, *stores])
