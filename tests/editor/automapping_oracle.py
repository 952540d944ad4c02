"""Automapping one cell at a time, on plain dicts, and random cases for it.

A layer is a dict from (x, y) to a tile: a number with its flips, as (3, 4), or the name of a special one.
"""

from itertools import product
from typing import NamedTuple

SPECIAL = ("Negate", "Ignore", "NonEmpty", "Empty", "Other")
TARGETS = ("a", "b", "c")


class Drawing(NamedTuple):
    layers: list  # of a name, cells and properties
    properties: dict


def islands(cells):
    left, found = set(cells), []
    while left:
        island = {min(left)}
        while (
            more := {(x + i, y + j) for x, y in island for i, j in product((-1, 0, 1), repeat=2)}
            & left - island
        ):
            island |= more
        left -= island
        found.append(island)
    return sorted(found, key=lambda each: corner(each)[::-1])


def corner(cells, pick=min):
    return pick(x for x, _ in cells), pick(y for _, y in cells)


def passes(seen, place, region, wanted, unwanted, is_legacy):
    def pattern(tile, properties):
        return None if tile == "Empty" else (*tile, 4 if properties.get("IgnoreHorizontalFlip") else 0)

    def is_like(each):
        return (
            each == seen
            if None in (each, seen)
            else (each[0], each[1] | each[2]) == (seen[0], seen[1] | each[2])
        )

    drawn = [(cells.get(at), properties) for cells, properties in wanted for at in region]
    used = [pattern(*each) for each in drawn if each[0] == "Empty" or isinstance(each[0], tuple)]
    yes, no, is_negated = [], [], False
    for layers, same, opposite in ((wanted, yes, no), (unwanted, no, yes)):
        for cells, properties in layers:
            tile = cells.get(place, "Empty" if properties.get("AutoEmpty") else "Ignore")
            is_negated |= tile == "Negate"
            opposite += {"NonEmpty": [None], "Other": used}.get(tile, [])
            same += [pattern(tile, properties)] if tile == "Empty" or tile not in SPECIAL else []
    if is_legacy and not yes and not unwanted:
        no += [*used, None]
    if is_negated:
        yes, no = no, yes
    if yes:
        return any(is_like(each) for each in yes if each not in no)
    return not any(map(is_like, no)) if no else None


def apply(layers, size, drawings, where=None):
    """Changes `layers`, which are by name."""
    everywhere = set(product(*map(range, size)))
    where = set(where or everywhere)
    for drawing in drawings:
        where |= _apply(layers, size, drawing, where) & everywhere


def _apply(layers, size, drawing, where):  # noqa: C901
    options, (width, height) = drawing.properties, size
    wraps, overflows, radius = (
        options.get("WrapBorder"),
        options.get("OverflowBorder"),
        options.get("AutomappingRadius", 0),
    )
    outside = wraps or overflows or options.get("MatchOutsideMap")
    named = [(*name.split("_"), cells, own) for name, cells, own in drawing.layers if name != "regions"]
    inputs, outputs = ([each for each in named if each[0].startswith(kind)] for kind in ("input", "output"))
    regions = next((set(cells) for name, cells, _ in drawing.layers if name == "regions"), None)
    reads, writes = (
        regions if regions is not None else {at for each in side for at in each[2]}
        for side in (inputs, outputs)
    )
    zone = {(x + i, y + j) for x, y in where for i, j in product(range(-radius, radius + 1), repeat=2)}
    if options.get("DeleteTiles"):
        erased = zone & {at for each in inputs for at in layers.get(each[1], ())}
        for each in outputs:
            layers[each[1]] = {at: tile for at, tile in layers.get(each[1], {}).items() if at not in erased}

    def seen(name, x, y):
        if wraps or overflows:
            x, y = (
                (x % width, y % height) if wraps else (min(max(x, 0), width - 1), min(max(y, 0), height - 1))
            )
        return layers.get(name, {}).get((x, y))

    def fits(region, dx, dy):
        for index in {each[0].removeprefix("inputnot").removeprefix("input") for each in inputs}:
            verdicts, own = [], [each for each in inputs if each[0] in (f"input{index}", f"inputnot{index}")]
            for name in {each[1] for each in own}:
                sides = [
                    [each[2:] for each in own if each[:2] == (kind + index, name)]
                    for kind in ("input", "inputnot")
                ]
                verdicts += [
                    passes(seen(name, x + dx, y + dy), (x, y), region, *sides, regions is not None)
                    for x, y in region
                ]
            ignores = any(each[2].get(at) == "Ignore" for each in own for at in region)
            if False not in verdicts and (True in verdicts or ignores):
                return True
        return False

    def matches(island):
        region = island & reads
        (left, top), (right, bottom) = corner(region), corner(region, max)
        spans, lines = (right - left, bottom - top), []
        for axis, span, side in zip("XY", spans, size, strict=True):
            first, step = -span - radius if outside else 0, options.get(f"Mod{axis}", 1)
            first += (first + options.get(f"Offset{axis}", 0)) % 2**32 % step
            lines.append(range(first, side + radius if outside else side - span, step))
        for y, x in product(*lines[::-1]):
            is_near = any(
                (x + i, y + j) in zone for i, j in product(range(spans[0] + 1), range(spans[1] + 1))
            )
            if is_near and fits(region, x - left, y - top):
                yield x - left, y - top

    rules = [each for each in islands(reads | writes) if each & reads and each & writes]
    found, reached = [matches(each) for each in rules], set()
    if not options.get("MatchInOrder", regions is not None):
        found = list(map(list, found))
    for island, shifts in zip(rules, found, strict=True):
        taken = set()
        for dx, dy in shifts:
            written = [
                (name, x + dx, y + dy, tile)
                for _, name, cells, _ in outputs
                for (x, y), tile in cells.items()
                if (x, y) in island
            ]
            if options.get("NoOverlappingOutput") and taken & {each[:3] for each in written}:
                continue
            taken |= {each[:3] for each in written}
            reached |= {(x + dx, y + dy) for x, y in island & writes}
            for name, x, y, tile in written:
                at = (x % width, y % height) if wraps else (x, y)
                if tile == "Empty":
                    layers.get(name, {}).pop(at, None)
                elif tile not in SPECIAL and 0 <= at[0] < width and 0 <= at[1] < height:
                    layers.setdefault(name, {})[at] = tile
    return reached


def random_tile(chance):
    return chance.choice((0, 0, 1, 2)), chance.choice((0, 0, 0, 0, 4))


def random_layer(chance, size):
    return {at: random_tile(chance) for at in product(*map(range, size)) if chance.random() < 0.8}


def random_drawing(chance, reads=TARGETS[:2], writes=TARGETS, without=()):
    """Two rules side by side, of up to 3 by 2 cells."""
    blocks = [product(range(x, x + chance.randint(1, 3)), range(chance.randint(1, 2))) for x in (0, 4)]
    places = [at for block in blocks for at in block]

    def cells(share):
        filled = (at for at in places if chance.random() < share)
        return {
            at: chance.choice(SPECIAL) if chance.random() < 0.25 else random_tile(chance) for at in filled
        }

    layers = []
    for number in range(chance.randint(1, 3)):
        kind = chance.choice(("input", "inputnot", "input1")) if number else "input"
        own = {name: True for name in ("AutoEmpty", "IgnoreHorizontalFlip") if chance.random() < 0.15}
        layers.append((f"{kind}_{chance.choice(reads)}", cells(0.3 if number else 0.7), own))
    layers += [(f"output_{chance.choice(writes)}", cells(0.7), {}) for _ in range(chance.randint(1, 2))]
    if "regions" not in without and chance.random() < 0.2:
        layers.append(("regions", dict.fromkeys(places, (0, 0)), {}))
    flags = (
        "MatchInOrder MatchInOrder MatchOutsideMap WrapBorder OverflowBorder DeleteTiles NoOverlappingOutput"
    )
    options = {name: True for name in flags.split() if chance.random() < 0.2}
    numbers = "ModX ModY OffsetX OffsetY AutomappingRadius"
    options |= {name: chance.randint(1, 3) for name in numbers.split() if chance.random() < 0.15}
    return Drawing(layers, {name: value for name, value in options.items() if name not in without})
