"""Small projects with value layers and rules, made by hand or at random."""

import random

import numpy as np

from editor.document.blocks import grid_of
from editor.document.edits.value_edits import PaintValue, put_values
from editor.media.assets import encode_pixels
from engine.model.actors import Start
from engine.model.cells import pack_tile
from engine.model.geometry import OrderedPair
from engine.model.grid import Grid
from engine.model.layers import LayerRules
from engine.model.maps import Layer, Map
from engine.model.project import Project
from engine.model.rule_sets import (
    Noise,
    PatternCell,
    Rule,
    RuleGroup,
    RuleOutput,
    RuleSet,
    RuleTile,
    value_place,
)
from engine.model.settings import Settings
from engine.model.tiles import Sheet, TileChoice, Tileset

SIDE = 8
WALL, WATER, GRASS = 1, 2, 3
VALUES = (
    PaintValue(WALL, "Wall", "#404040", ("blocking",), 255),
    PaintValue(WATER, "Water", "#2040c0", ("blocking", "wet")),
    PaintValue(GRASS, "Grass", "#20a020"),
)


def sheet_pixels(side=SIDE):
    """Four by four tiles of noise. Those of the lower two rows have holes."""
    dice = np.random.default_rng(1)
    pixels = dice.integers(0, 256, (4 * side, 4 * side, 4), np.uint8)
    pixels[..., 3] = 255
    pixels[2 * side :, :, 3] *= dice.integers(0, 2, (2 * side, 4 * side), np.uint8)
    return pixels


def tile(number, **fields):
    return RuleTile(tile=TileChoice(tileset="art", place=(number % 4, number // 4)), **fields)


def rule(name, value, *tiles, **fields):
    """It draws these tiles, or those with these numbers, wherever the value is."""
    output = RuleOutput(tiles=[tile(each) if isinstance(each, int) else each for each in tiles])
    return Rule(
        **{"id": name, "name": name, "pattern": [PatternCell(value=value)], "outputs": [output], **fields}
    )


def value_cells(numbers):
    table = np.array([0, *(pack_tile(1, value_place(number)) for number in range(1, 10))], np.uint32)
    return table[np.asarray(numbers)]


def ruled(numbers, *rules, tile_side=SIDE, seed=0, span=1, **map_fields):
    """Its map “field” has the layers “values” and “drawn”. Rows are of numbers, or texts of digits."""
    cells = grid_of(value_cells([[int(each) for each in row] for row in numbers]))
    blank = Grid.empty(cells.width, cells.height)
    use = LayerRules(rule_set="rules", source="values", seed=seed, span=span)
    layers = (
        Layer(id="values", name="Values", values="meanings", in_game=False, visible=False, cells=cells),
        Layer(id="drawn", name="Drawn", rules=use, cells=blank),
    )
    game_map = Map(
        id="field",
        name="Field",
        width=cells.width,
        height=cells.height,
        cell_size=(SIDE, SIDE),
        tilesets=("meanings",),
        tiles=layers,
        overrides=blank,
        **map_fields,
    )
    sheet = Sheet(art_path="assets/art.png", art_resolution=(tile_side, tile_side))
    group = RuleGroup(id="all", name="All", rules=rules)
    project = Project(
        settings=Settings(name="Rules", start=Start(map="field", position=(0, 0))),
        assets={sheet.art_path: encode_pixels(sheet_pixels(tile_side))},
    )
    project = put_values(
        project, Tileset(id="meanings", name="Meanings", holds_values=True, fit_to_cell=True), *VALUES
    )
    rule_set = RuleSet(id="rules", name="Rules", values="meanings", groups=[group])
    return project.put(game_map, Tileset(id="art", name="Art", sheet=sheet), rule_set)


def with_layer(project, layer_id, **fields):
    game_map = project.maps["field"]
    layers = [layer.evolve(**fields) if layer.id == layer_id else layer for layer in game_map.tiles]
    return project.put(game_map.evolve(tiles=layers))


def painted(project, changes):
    """With these values, by cell."""
    cells = project.maps["field"].layer("values").cells
    return with_layer(
        project, "values", cells=cells.with_cells({at: int(value_cells(n)) for at, n in changes.items()})
    )


def random_rule(dice: random.Random, number, loose):
    def sometimes(share, **fields):
        return fields if dice.random() < share else {}

    def pair(most):
        return OrderedPair(dice.randint(-most, most), dice.randint(-most, most))

    def pattern_cell():
        wanted = dice.choice([{}, {"value": dice.randint(1, 4)}, {"group": dice.choice(["blocking", "wet"])}])
        return PatternCell(at=pair(dice.choice([0, 1, 1, 4])), negated=dice.random() < 0.5, **wanted)

    def output():
        places = dict.fromkeys(pair(2) for _ in range(3)) if dice.random() < 0.3 else [(0, 0)]
        shift = sometimes(0.1 * loose, shift=pair(5))
        tiles = [tile(dice.randrange(16), at=at, flip=dice.choice([0, 0, 1, 5]), **shift) for at in places]
        return RuleOutput(tiles=tiles, weight=dice.randint(1, 3), opaque=dice.random() < 0.2)

    noise = Noise(seed=dice.randrange(10**7), octaves=dice.randint(1, 3), threshold=dice.choice([0, 0.1]))
    return Rule(
        id=f"rule-{number}",
        name="",
        pattern=[pattern_cell() for _ in range(dice.randint(number < 5, 3))],
        outputs=[output() for _ in range(dice.randint(1, 3))],
        flip_x=dice.random() < 0.4,
        flip_y=dice.random() < 0.4,
        first_mirror_only=dice.random() < 0.3,
        mirrors_share_luck=dice.random() < 0.3,
        stops=dice.random() < 0.4,
        outside=dice.choice(["continues", "never_fits", "value"]),
        outside_value=dice.randint(0, 3),
        **sometimes(0.6, chance=dice.uniform(1, 70)),
        **sometimes(0.2, noise=noise),
        **sometimes(0.3, every=(dice.randint(1, 3), dice.randint(1, 3)), phase=pair(3)),
        **sometimes(0.3, checker=dice.choice(["across", "down"])),
        **sometimes(0.3 * loose, offset=pair(12)),
        **sometimes(0.3 * loose, jitter_from=pair(6), jitter_to=pair(6)),
        **sometimes(0.2 * loose, opacity=0.5),
    )


def random_ruled(seed, width, height, **options):
    dice = random.Random(seed)
    numbers = [[dice.randrange(5) for _ in range(width)] for _ in range(height)]
    rules = [random_rule(dice, number, loose=seed % 3 > 0) for number in range(7)]
    project = ruled(numbers, *rules, seed=dice.randrange(10**7), **options)
    return put_values(project, project.tilesets["meanings"], PaintValue(4, "Sand", "#e0d080"))
