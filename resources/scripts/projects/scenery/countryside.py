"""Meadows with paths, water, woods and cliffs."""

from editor.document.edits.value_edits import PaintValue
from engine.model.limits import SOLID
from engine.model.rule_sets import PatternCell
from resources.scripts.art import outlines
from resources.scripts.art.pieces import BOAT, WALK
from resources.scripts.projects.scenery import grounds, outdoors
from resources.scripts.projects.scenery.rule_draft import RuleDraft, around, patches

VALUES = (
    PaintValue(1, "Wood", "#286b4a", (), SOLID),
    PaintValue(2, "Water", "#4f9fdc", ("wet",), BOAT),
    PaintValue(3, "Path", "#dcb070", ("way",), WALK),
    PaintValue(4, "Cliff", "#9a6240", (), SOLID),
    PaintValue(5, "Bridge", "#f28a3c", ("way", "wet"), WALK),
    PaintValue(6, "Grass", "#66b056", (), WALK),
)
WOOD, WATER, PATH, CLIFF, BRIDGE, GRASS = (PatternCell(value=value.number) for value in VALUES)


def drafts(values: str) -> tuple[RuleDraft, RuleDraft]:
    flat, tall = RuleDraft("Countryside", values), RuleDraft("Countryside trees", values, is_tall=True)
    outdoors.woods(tall, WOOD)
    high = grounds.STAGGERED | {"noise": patches(41, 0), "chance": 50}
    tall.rule("Strays", "Firs on the heights", around(CLIFF, 2), outdoors.firs(tall), **high)
    outdoors.strays(tall)

    grounds.bridges(flat, BRIDGE, WATER)
    heath = flat.pieces("rock", "pebbles", "pebbles", "tall grass", "tall grass", "buttercups", "bush")
    flat.rule("On the cliffs", "Heath", grounds.on_top_of(CLIFF), heath, chance=22)
    grounds.rock(flat, "Cliff", CLIFF, outlines.cliff_top, "ghijbf")
    outdoors.water_plants(flat, WATER)
    grounds.open_water(flat, WATER, "r", "p")
    grounds.liquid(flat, "Shores", grounds.WET, outlines.shore)
    flat.rule("Paths", "Pebbles", [PATH], flat.pieces("pebbles"), chance=6)
    grounds.outline(flat, "Paths", PatternCell(group="way"), outlines.path)
    grounds.outline(flat, "Forest floor", WOOD, outlines.forest_floor)
    outdoors.meadow(flat, GRASS)
    return flat, tall
