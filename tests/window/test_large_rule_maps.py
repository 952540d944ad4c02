"""The window never waits for rules to draw all of a large map."""

import threading

import pytest
from PyQt6.QtCore import QPointF

from editor.render import rules_in_sight
from editor.session.navigation import go_to_cell
from engine.model.autotiling import redrawing
from engine.model.chunk_sets import chunk_count
from engine.model.drawn_tiles import undrawn_part
from tests.rule_maps import GRASS, rule, ruled

SIDE = 320


def draw_grass_as(designer, tile):
    rule_set = ruled([[GRASS]], rule("grass", GRASS, tile)).rule_sets["rules"]
    designer.session.commit("Edit a rule", designer.project.put(rule_set))
    designer.settle()


@pytest.mark.slow
def test_a_large_map_is_drawn_in_steps_and_the_view_follows_a_rule(designer, qtbot, monkeypatch):
    waited_for, redrawn = [], redrawing._redrawn

    def counting(job, painted, old, due):
        if threading.current_thread() is threading.main_thread():
            waited_for.append(chunk_count(due))
        return redrawn(job, painted, old, due)

    monkeypatch.setattr(redrawing, "_redrawn", counting)
    monkeypatch.setattr(rules_in_sight, "_SECONDS_A_STEP", 0)
    field = ruled([[GRASS] * SIDE] * SIDE, rule("grass", GRASS, 0))
    session, canvas = designer.session, designer.canvas
    designer.give(
        *field.tilesets.values(),
        *field.rule_sets.values(),
        field.maps["field"],
        settings=designer.project.settings.evolve(mapping=[{"category": "Player", "means": "start"}]),
        assets={**designer.project.assets, **field.assets},
    )
    go_to_cell(session, "field", None)
    canvas.set_zoom(4)
    canvas.centre_on(QPointF(300, 300))
    designer.hover((302, 302))
    before = designer.colour_at((300, 300))
    draw_grass_as(designer, 1)
    assert designer.colour_at((300, 300)) != before
    canvas.fit()
    draw_grass_as(designer, 2)
    qtbot.waitUntil(lambda: undrawn_part(designer.project, designer.map, (0, 0, SIDE, SIDE)) is None)
    assert 0 < max(waited_for) <= 16
