"""The two evaluators agree, strokes may come in any order, and what is drawn is painted exactly."""

import random

import numpy as np
import pytest
from PyQt6.QtGui import QImage, QPainter

from editor.document.autotiling import evaluator
from editor.document.autotiling.explaining import cells_drawn_by, rules_at
from editor.render.image_cache import CachedImage
from editor.render.layers import LayerRenderer
from editor.render.picture import render_map
from editor.render.pixels import to_pixels
from editor.render.viewport import Viewport
from engine import new_game
from engine.model.autotiling import cell_by_cell
from engine.model.autotiling.jobs import job_of
from engine.model.autotiling.redrawing import forget_other_drawings
from engine.model.drawn_tiles import undrawn_part, with_drawn_tiles
from engine.model.geometry import OrderedPair
from engine.model.ground import ground_at
from engine.model.played import played
from engine.player.qt.art import ArtCache, blank_image
from engine.scene.draw import Rect
from engine.scene.map_items import MapItems, MapRows
from engine.scene.placement import place_cell, tilesets_of
from engine.scene.sight import MapSight
from tests.rule_maps import GRASS, SIDE, WALL, painted, random_ruled, rule, ruled, tile, with_layer

WRAPS = ("never", "never", "both_ways", "across", "never")


def drawn(project):
    return with_drawn_tiles(project, project.maps["field"]).layer("drawn").drawn


def work_of(project):
    game_map = project.maps["field"]
    return job_of(project, game_map, game_map.layer("drawn"))


@pytest.mark.parametrize("seed", range(15))
def test_the_quick_evaluator_draws_what_the_plain_one_does(seed):
    project = random_ruled(seed, 36, 7, wraps=WRAPS[seed % 5], span=2 if seed % 5 == 4 else 1)
    if seed % 2:
        use, cells = (project.maps["field"].layer("drawn").__dict__[name] for name in ("rules", "cells"))
        blocking = cells.with_cells({(x, x % 7): 1 << 20 for x in range(36)})
        project = with_layer(
            project, "drawn", rules=use.evolve(blocked_by="drawn"), cells=blocking, offset=(5, -12)
        )
    quick = evaluator.draw_chunks(*work_of(project), range(2), 0)
    assert quick[0]
    assert quick == cell_by_cell.draw_chunks(*work_of(project), range(2), 0)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
def test_the_order_of_strokes_never_matters(seed):
    dice = random.Random(seed)
    start = random_ruled(seed + 20, 70, 40, wraps=WRAPS[seed], span=2 if seed == 4 else 1)
    columns, rows = (0, 1, 25, 27, 30, 31, 32, 36, 38, 63, 64, 69), (0, 2, 26, 28, 31, 32, 35, 39)
    changes = {(dice.choice(columns), dice.choice(rows)): dice.randrange(4) for _ in range(25)}
    results = []
    for _ in range(2):
        project = start
        for cell in dice.sample(sorted(changes), len(changes)):
            drawn(project)
            project = painted(project, {cell: changes[cell]})
        results.append(drawn(project))
    forget_other_drawings(())
    assert results[0] == results[1] == drawn(painted(start, changes)) != drawn(start)


def test_a_stroke_leaves_far_chunks_and_an_undo_needs_no_new_drawing():
    before = ruled([[GRASS] * 100] * 40, rule("wall", WALL, 1), rule("grass", GRASS, 0))
    old, new = drawn(before), drawn(painted(before, {(3, 3): WALL}))
    assert new[0].cells.bands[1] is old[0].cells.bands[1]
    assert new[0].cells.get(3, 3) == old[0].cells.get(3, 3) + 1
    assert drawn(before) is old


def large_field(seed):
    """Of 18 chunks, which is more than are drawn unasked."""
    forget_other_drawings(())
    return random_ruled(seed, 9 * 32, 33)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 3])
def test_a_map_that_is_drawn_in_parts_between_edits_ends_as_if_drawn_at_once(seed):
    project, dice = large_field(seed), random.Random(seed)
    for step in range(6):
        area = dice.randrange(-9, 280), dice.randrange(-9, 30), 20, 20
        with_drawn_tiles(project, project.maps["field"], area)
        assert undrawn_part(project, project.maps["field"], area) is None
        project = painted(project, {(dice.randrange(288), dice.randrange(33)): dice.randrange(4)})
        if step == 3:
            project = project.put(random_ruled(seed + 3, 1, 1).rule_sets["rules"])
    assert undrawn_part(project, project.maps["field"], (0, 0, 288, 33))
    in_parts = drawn(project)
    forget_other_drawings(())
    assert in_parts == drawn(painted(project, {}))


@pytest.mark.slow
def test_a_view_and_a_cell_have_only_their_own_chunks_drawn_and_are_right(qapp):
    project, view = large_field(4), Viewport(-30 * SIDE, 0, 1, Rect(0, 0, 2 * SIDE, 10 * SIDE))
    game_map, images = project.maps["field"], []
    for is_whole in (False, True):
        images.append(blank_image(*view.area[2:]))
        with QPainter(images[-1]) as painter:
            LayerRenderer().paint(painter, project, game_map, view, game_map.art_in_editor())
        assert ground_at(project, game_map, OrderedPair(287, 3))
        assert (undrawn_part(project, game_map, (64, 0, 192, 33)) is None) == is_whole
        drawn(project)
    assert images[0] == images[1]


def tile_by_tile(project):
    """Every tile that the plain evaluator gives, painted singly in the order of rule, row and column."""
    job, cells = work_of(project)
    game_map = with_drawn_tiles(project, project.maps["field"])
    reader, art = cell_by_cell.CellReader(job, cells), ArtCache()
    tiles = [each for x, y in Rect(0, 0, *game_map.size).cells() for each in reader.tiles_from(x, y)]
    art.use(project.assets)
    image = blank_image(game_map.width * SIDE, game_map.height * SIDE)
    with QPainter(image) as painter:
        for each in sorted(
            tiles, key=lambda each: (each.rank, *each.match[::-1], each.mirror, *each.corner[::-1])
        ):
            blit = place_cell(tilesets_of(project, game_map), each.cell, game_map.cell_size)
            painter.setOpacity(each.rule.opacity)
            art.paint(painter, blit._replace(target=blit.target.moved(*each.corner)))
    return image


def as_played(project):
    game, art = played(project), ArtCache()
    game_map, rows = game.maps["field"], MapRows(None)
    screen = Rect(0, 0, game_map.width * SIDE, game_map.height * SIDE)
    MapItems().add(rows, game, new_game(game), MapSight(game_map, screen, 1, OrderedPair(0, 0)))
    art.use(game.assets)
    image = blank_image(screen.width, screen.height)
    with QPainter(image) as painter:
        for each in rows.in_order():
            painter.drawImage(
                each.x + each.batch.bounds.x, each.y + each.batch.bounds.y, art.flatten(each.batch)
            )
    return image


def difference(one: QImage, other: QImage):
    return np.abs(to_pixels(one).view(np.uint8).astype(int) - to_pixels(other).view(np.uint8)).max()


@pytest.mark.parametrize("seed", range(6))
def test_the_editor_and_the_game_paint_every_tile_where_and_when_it_belongs(qapp, seed):
    project = random_ruled(seed + 30, 19, 6)
    expected = tile_by_tile(project)
    assert difference(render_map(project, project.maps["field"], tiles_only=True), expected) <= 2
    assert difference(as_played(project), expected) <= 2


def test_tiles_larger_than_their_cells_overlap_by_rule_and_then_by_row(qapp):
    project = ruled(["1313", "3131", "1133"], rule("a", WALL, 9), rule("b", GRASS, 2), tile_side=12)
    assert difference(render_map(project, project.maps["field"], tiles_only=True), tile_by_tile(project)) == 0
    assert difference(as_played(project), tile_by_tile(project)) == 0


@pytest.mark.slow
@pytest.mark.parametrize("scale", [1, 0.75, 0.25])
def test_a_kept_picture_follows_strokes_and_edits_of_rules(qapp, scale):
    project, dice = random_ruled(41, 36, 12), random.Random(1)
    viewport, kept = Viewport(0, 0, scale, Rect(0, 0, 300, 100)), CachedImage(LayerRenderer())
    for step in range(6):
        project = painted(project, {(dice.randrange(36), dice.randrange(12)): dice.randrange(4)})
        if step == 4:
            project = project.put(random_ruled(42, 1, 1).rule_sets["rules"])
        game_map, fresh = project.maps["field"], CachedImage(LayerRenderer())
        for each in (kept, fresh):
            each.refresh(project, game_map, viewport, game_map.art_in_editor())
        assert kept.image == fresh.image


def test_it_says_which_rules_drew_a_cell():
    tree = rule("tree", WALL, tile(8, at=(0, -1)), 9, stops=False)
    project = ruled(["333", "313"], tree, rule("ground", 0, 0))
    game_map = project.maps["field"]
    found = rules_at(project, game_map, game_map.layer("drawn"), OrderedPair(1, 0))
    assert [(each.rule.name, each.match) for each in found] == [("tree", (1, 1)), ("ground", (1, 0))]
    mask = cells_drawn_by(project, game_map, game_map.layer("drawn"), ["tree"], Rect(0, 0, 4, 2))
    assert mask.tolist() == [[False, True, False, False]] * 2
