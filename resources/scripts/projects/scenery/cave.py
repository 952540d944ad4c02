"""Solid rock, out of which the painter digs floors, pools and lava."""

from editor.document.edits.value_edits import PaintValue
from engine.model.geometry import OrderedPair
from engine.model.limits import SOLID
from engine.model.rule_sets import PatternCell
from resources.scripts.art import outlines
from resources.scripts.art.picture import Picture
from resources.scripts.art.pieces import AIRSHIP, BOAT, WALK
from resources.scripts.art.sheet import pieces
from resources.scripts.art.trees import stalagmite
from resources.scripts.projects.lights import light_of_tile
from resources.scripts.projects.scenery import grounds
from resources.scripts.projects.scenery.rule_draft import RuleDraft, at, no, patches

VALUES = (
    PaintValue(1, "Floor", "#9194ab", ("open", "way"), WALK),
    PaintValue(2, "Water", "#3a7fc6", ("open", "wet", "gap"), BOAT),
    PaintValue(3, "Lava", "#f28a3c", ("open", "gap"), AIRSHIP),
    PaintValue(4, "Rock", "#472a35", (), SOLID),
    PaintValue(5, "Crystals", "#b06cc0", ("open",), SOLID),
    PaintValue(6, "Stalagmites", "#c28a52", ("open",), SOLID),
    PaintValue(7, "Bridge", "#eed497", ("open",), WALK),
)
FLOOR, WATER, LAVA, ROCK, CRYSTALS, STALAGMITES, BRIDGE = (PatternCell(value=each.number) for each in VALUES)
_WALL = PatternCell(group="open", negated=True)


def drafts(values: str) -> tuple[RuleDraft, RuleDraft]:
    flat, tall = RuleDraft("Cave", values), RuleDraft("Cave spires", values, is_tall=True)
    spires = [tall.standing("stalagmite", stalagmite(height)) for height in (15, 21, 28)]
    tall.rule("Spires", "Stalagmites", [STALAGMITES], spires, **grounds.scattered(2))
    for name, where in (("red crystals", patches(51, 0.1)), ("blue crystals", None)):
        crystals = tall.standing(name, pieces()[name].art, light=light_of_tile(name, (0, 0)))
        tall.rule("Spires", name.capitalize(), [CRYSTALS], [crystals], noise=where, **grounds.scattered(2))
    # These stand in the wall's own cell, so that they are in nobody's way.
    foot, low = [_WALL, at(FLOOR, 0, 1)], {"offset": OrderedPair(0, 4)}
    tall.rule("Along the walls", "Crystals", foot, [crystals], noise=patches(54, 0.2), chance=40, **low)
    tall.rule("Along the walls", "Stalagmites", foot, spires[:2], noise=patches(55, 0.15), chance=45, **low)
    tall.rule("Along the walls", "Near side", [_WALL, at(FLOOR, 0, -1)], spires[1:], chance=14)

    _on_the_walls(flat)
    grounds.bridges(flat, BRIDGE, PatternCell(group="gap"))
    grounds.rock(flat, "Wall", _WALL, outlines.cave_top, "Kghijh")
    grounds.open_water(flat, WATER, "p", "n")
    grounds.liquid(flat, "Lava", LAVA, outlines.lava, light=light_of_tile("lava", (0, 0)))
    grounds.liquid(flat, "Pools", grounds.WET, outlines.pool)
    _on_the_floor(flat)
    floors = [
        flat.flat("cave floor", Picture(colour="3"), weight=6, passability=WALK),
        *flat.pieces(*("cave floor",) * 3, "cracked cave floor", "gravel", passability=WALK),
    ]
    flat.rule("Floor", "Solid rock", [ROCK], flat.pieces("cave floor", passability=SOLID), stops=True)
    flat.rule("Floor", "Unpainted rock", [_WALL], flat.pieces("cave floor", passability=SOLID), stops=True)
    flat.rule("Floor", "Floor", [], floors)
    return flat, tall


def _on_the_walls(flat: RuleDraft) -> None:
    face = [_WALL, at(_WALL, -1, 0), at(FLOOR, 0, 1), at(_WALL, 1, 0), at(_WALL, 0, -1)]
    flat.rule("On the walls", "Torches", face, flat.pieces("torch"), every=OrderedPair(3, 1))
    gems = [
        flat.flat("ore", Picture().put(".s. srq .q.", 3, 6).put("s q", 10, 10).recoloured("srq", colours))
        for colours in ("srq", "yxw")
    ]
    flat.rule("On the walls", "Ore", [_WALL, no(_WALL, 0, 1), at(_WALL, 0, -1)], gems, chance=10)
    marks = (".11 1..", "11. ..1", ".11. 1221 .11.", "1 . .. ...11")
    stones = [flat.flat("stones in the dark", Picture().put(mark, 6, 6)) for mark in marks]
    flat.rule("On the walls", "Stones", grounds.on_top_of(_WALL), stones, chance=40, **grounds.scattered(5))


def _on_the_floor(flat: RuleDraft) -> None:
    group, loose = "On the floor", grounds.scattered(3)
    ways = {"flip_x": True, "first_mirror_only": True}
    nook = [FLOOR, at(_WALL, -1, 0), at(_WALL, 0, -1)]
    flat.rule(group, "Cobwebs", nook, flat.pieces("cobweb"), chance=18, **ways)
    mushrooms = flat.pieces("glowing mushrooms")
    flat.rule(group, "Mushrooms", [FLOOR], mushrooms, chance=35, noise=patches(52, 0.33, 0.17), **loose)
    flat.rule(group, "Embers", [FLOOR, at(LAVA, 2, 0)], flat.pieces("embers"), chance=25, **ways)
    flat.rule(group, "Fallen stones", [FLOOR, at(_WALL, 0, -1)], flat.pieces("pebbles"), chance=30)
    flat.rule(group, "Bones", [FLOOR], flat.pieces("bones", *("pebbles",) * 4), chance=3, **loose)
    for name, colour, seed in (("moss", "b", 52), ("dust", "4", 53)):
        patch = flat.flat(name, outlines.blot(colour, 0), shift=(-8, -8))
        where = patches(seed, 0.25, 0.17)
        flat.rule(group, name.capitalize(), [FLOOR], [patch], noise=where, opacity=0.6, **grounds.STAGGERED)
