"""Rule layers under 100 rules, and under the starter's: python -m benchmarks.rules

A brush move is all from the ink to painting the changed part of the view again. CPU times, as medians.
The rules have edges with mirrors, patterns up to 5 by 5, chance, noise, spacing, stamps, offsets and fading.
"""

import os
import statistics
import time
from collections.abc import Callable
from functools import partial
from itertools import count

import numpy as np
from PyQt6.QtGui import QGuiApplication, QPainter

from editor.document.autotiling.luck import in_patches
from editor.document.blocks import grid_of
from editor.document.document import Document
from editor.document.edits.map_edits import new_map, put_part, with_layers
from editor.document.edits.rule_layers import with_rule_layers
from editor.document.edits.value_edits import (
    PaintValue,
    new_rule_layer,
    new_value_layer,
    new_value_set,
    put_values,
)
from editor.media.assets import encode_pixels
from editor.painting.inks import PatternInk
from editor.painting.regions import Region
from editor.painting.stamps import tile_stamp
from editor.render.changes import changed_areas
from editor.render.layers import LayerRenderer
from editor.render.viewport import Viewport
from editor.shipped_scenery import SCENERY_NAMES, scenery_rule_sets, with_scenery
from engine.model.cells import pack_tile
from engine.model.drawn_tiles import with_drawn_tiles
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.maps import Map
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
from engine.model.tiles import Sheet, TileChoice, Tileset
from engine.player.qt.art import blank_image
from engine.scene.draw import Rect

_VALUES, _MOVES, _RUNS = 4, 200, 5
_VIEW = Viewport(0, 0, 1, Rect(0, 0, 1600, 900))


def _rules_of(value: int) -> list[Rule]:
    """25 of them, the topmost first."""
    numbers = count(value * 64 - 64)

    def tile(x: int = 0, y: int = 0) -> RuleTile:
        row, column = divmod(next(numbers) % 256, 16)
        return RuleTile(tile=TileChoice(tileset="art", place=OrderedPair(column, row)), at=OrderedPair(x, y))

    def rule(own: list[tuple[int, int]], other: list[tuple[int, int]], **fields: object) -> Rule:
        places = [(at, False) for at in (ORIGIN, *own)] + [(at, True) for at in other]
        pattern = [PatternCell(at=OrderedPair(*at), value=value, negated=negated) for at, negated in places]
        outputs = [RuleOutput(tiles=(tile(),)) for _ in range(2)]
        usual = {"id": f"rule-{value}-{next(numbers)}", "name": "", "pattern": pattern, "outputs": outputs}
        return Rule.model_validate(usual | fields)

    up, down, left, right = sides = [(0, -1), (0, 1), (-1, 0), (1, 0)]
    both, over = {"flip_x": True, "flip_y": True}, {"stops": False}
    tree = RuleOutput(tiles=tuple(tile(x, y) for y in (-2, -1, 0) for x in (0, 1)))
    return [
        rule([*sides, (0, -2), (2, 0)], [], outputs=[tree], chance=10, noise=Noise(seed=value), **over),
        rule(sides, [], chance=6, jitter_from=(-4, -4), jitter_to=(4, 4), flip_x=True, **over),
        rule([], [up], offset=(0, -3), chance=50, **over),
        rule([], [left], opacity=0.4, **over),
        rule([up], [(0, -2)], opacity=0.4, **over),
        *(rule(sides, [], chance=2, **over) for _ in range(3)),
        rule([], sides),
        rule([], [up, left, right], flip_y=True),
        rule([], [left, up, down], flip_x=True),
        rule([], [up, down]),
        rule([], [left, right]),
        rule([], [up, left], flip_x=True),
        rule([], [down, left], flip_x=True),
        rule([], [up]),
        rule([], [down]),
        rule([], [left], flip_x=True),
        rule([up, left], [(-1, -1)], **both),
        rule([down], [(0, 2)]),
        rule([left], [(-2, 0)], flip_x=True),
        rule([], [], every=(2, 2), checker="across", chance=30),
        rule([], [], noise=Noise(seed=9, scale=0.1)),
        rule([], [], chance=20),
        rule([], []),
    ]


def ruled_project(side: int) -> Project:
    """Its one map is painted all over, in patches of four values."""
    pixels = np.random.default_rng(1).integers(0, 256, (256, 256, 4), np.uint8)
    sheet = Sheet(art_path="assets/art.png", art_resolution=OrderedPair(16, 16))
    project, value_set = (
        Project.empty().evolve(assets={sheet.art_path: encode_pixels(pixels)}),
        new_value_set("V"),
    )
    project = put_values(
        project, value_set, *(PaintValue(n + 1, "", f"#00{n * 60:02x}00") for n in range(_VALUES))
    )
    groups = (RuleGroup(id=f"group-{n}", name="", rules=tuple(_rules_of(n + 1))) for n in range(_VALUES))
    rule_set = RuleSet(id="rules", name="", values=value_set.id, groups=tuple(groups))
    y, x = np.indices((256, 256)).reshape(2, -1) * 0.08
    ones = np.ones(len(x), np.int64)
    patches = sum(in_patches(ones * seed, x, y, ones * 2, x * 0) * seed for seed in (1, 2))
    cells = np.array([pack_tile(1, value_place(n + 1)) for n in range(_VALUES)], np.uint32)[patches]
    game_map = new_map("Field", side, side).evolve(tilesets=(value_set.id,))
    painted = grid_of(np.tile(cells.reshape(256, 256), (-(-side // 256),) * 2)[:side, :side])
    values = new_value_layer(game_map, value_set).evolve(cells=painted, visible=False)
    game_map = with_layers(game_map, [values, new_rule_layer(game_map, rule_set, values)])
    return project.put(game_map, rule_set, Tileset(id="art", name="", sheet=sheet))


def starter_project(name: str, side: int) -> Project:
    """The same patches, under one of the starter's kinds of scenery."""
    rule_sets = scenery_rule_sets(name)
    project = with_scenery(Project.empty(), rule_sets)
    game_map = with_rule_layers(project, new_map("Field", side, side), rule_sets)
    values = game_map.tiles[0].evolve(cells=_only_map(ruled_project(side)).tiles[0].cells)
    return project.put(put_part(game_map.evolve(tilesets=(rule_sets[0].values,)), values))


def _milliseconds(work: Callable[[], object]) -> float:
    start = time.thread_time()
    work()
    return (time.thread_time() - start) * 1000


def _only_map(project: Project) -> Map:
    return next(iter(project.maps.values()))


def _with_rules_edited(project: Project, seed: int) -> Project:
    rule_set = next(iter(project.rule_sets.values()))
    group, *others = rule_set.groups
    group = group.evolve(rules=(group.rules[0].evolve(seed=seed), *group.rules[1:]))
    return project.put(rule_set.evolve(groups=(group, *others)))


def whole_map(project: Project, runs: int) -> float:
    """After an edit of the rules, so that nothing of them is known yet."""
    times = []
    for number in range(runs):
        edited = _with_rules_edited(project, number)
        times.append(_milliseconds(lambda: with_drawn_tiles(edited, _only_map(edited))))  # noqa: B023
    return statistics.median(times)


def brush_moves(project: Project) -> list[float]:
    """Of a brush three cells wide, which goes to and fro over the borders of chunks."""
    document, renderer, image = Document(project), LayerRenderer(), blank_image(*_VIEW.area[2:])
    values = _only_map(project).tiles[0]
    assert values.values
    inks = [PatternInk(values.id, tile_stamp(values.values, [value_place(n + 1)])) for n in range(_VALUES)]

    def move(number: int) -> None:
        before, cell = document.project, OrderedPair(5 + number % 50, 24 + number // 50 * 4)
        region = Region.of(Rect(*cell, 3, 3))
        game_map = inks[number % _VALUES].lay(before, _only_map(before), region, ORIGIN)
        document.commit("Paint", before.put(game_map), "stroke")
        now = document.project, game_map
        areas = changed_areas((before, _only_map(before)), now, renderer.atlas(*now).reach, _VIEW.map_area())
        with QPainter(image) as painter:
            for area in [_VIEW.map_area()] if areas is None else areas:
                renderer.paint(painter, *now, _VIEW.showing(_VIEW.to_device(area)), game_map.art_in_editor())

    with QPainter(image) as painter:
        renderer.paint(painter, project, _only_map(project), _VIEW, _only_map(project).art_in_editor())
    return [_milliseconds(lambda: move(number)) for number in range(_MOVES)]  # noqa: B023


def repaint(project: Project, scale: float) -> float:
    renderer, image, game_map = LayerRenderer(), blank_image(*_VIEW.area[2:]), _only_map(project)
    with QPainter(image) as painter:
        view, layers = _VIEW._replace(scale=scale), game_map.art_in_editor()
        times = [
            _milliseconds(lambda: renderer.paint(painter, project, game_map, view, layers))
            for _ in range(_RUNS)
        ]
    return statistics.median(times)


def view_after_an_edit(project: Project) -> float:
    """From new rules to the whole view, painted."""
    renderer, image, game_map = LayerRenderer(), blank_image(*_VIEW.area[2:]), _only_map(project)

    def paint(edited: Project) -> None:
        with QPainter(image) as painter:
            renderer.paint(painter, edited, game_map, _VIEW, game_map.art_in_editor())

    edits = [_with_rules_edited(project, number) for number in range(_RUNS)]
    return statistics.median(_milliseconds(partial(paint, edited)) for edited in edits)


def _spread(project: Project) -> str:
    times = sorted(brush_moves(project))
    return f"{statistics.median(times):.1f} ms; 95% within {times[len(times) * 95 // 100]:.1f} ms"


def main() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application = QGuiApplication([])
    print("| work | time | target |\n| --- | --- | --- |")
    project = ruled_project(256)
    print(f"| All of a 256×256 map | {whole_map(project, _RUNS):.0f} ms | 200 ms |")
    for scale in (1, 0.25):
        print(f"| Painting the whole view at {scale:.0%} | {repaint(project, scale):.0f} ms | |")
    for side in (64, 256, 1024, 4096):
        print(f"| A brush move, {side}×{side} | {_spread(ruled_project(side))} | 8 ms |", flush=True)
    for name in SCENERY_NAMES:
        print(f"| A brush move, the starter's {name} | {_spread(starter_project(name, 256))} | 8 ms |")
    for side in (1024, 4096):
        shown = view_after_an_edit(starter_project("Countryside", side))
        print(f"| The view after an edit of Countryside's rules, {side}×{side} | {shown:.0f} ms | |")
    application.quit()


if __name__ == "__main__":
    main()
