"""Staging a cutscene in the window, by mouse and keys."""

from itertools import pairwise

import pytest
from PyQt6.QtCore import QPoint, QRect
from PyQt6.QtGui import QPainter
from PyQt6.QtTest import QTest

from editor.document.edits.script_edits import ScriptLine
from editor.ui.cutscenes.state import Staging
from editor.ui.forms.screenplay.edit import ScreenplayEdit
from editor.ui.playtest.state import Playback
from editor.ui.widgets.theme import apply_theme
from engine.commands.conditions import HasGold
from engine.commands.dialogue import Choose, Option, Say
from engine.commands.flow import If, Wait
from engine.model.scripts import Trigger
from engine.storage.folder import load_folder
from tests.editor.test_cutscene_timeline import route
from tests.window.audits import faults_in
from tests.window.designer import LEFT, PLAIN, RIGHT
from tests.worlds import SPRITE_COLOUR, Game, N, event, npc, world


def set_the_scene(designer, *script):
    """With a script, there is an event at (1, 4), just north of the start."""
    actors = (
        npc((4, 1), name="ann", sprite="doll", speed=15),
        npc((4, 3), name="bob", sprite="doll", speed=20),
    )
    events = (event((1, 4), Trigger.ENTER, *script),) if script else ()
    made = world(*["." * 20] * 5, ".@" + "." * 18, *["." * 20] * 4, actors=actors, events=events)
    designer.give(made.maps["here"], settings=made.settings.evolve(screen_cells=(9, 7)))
    return Staging.of(designer.session)


def filled(designer):
    staging = Staging.of(designer.session)
    designer.qtbot.waitUntil(lambda: staging.timeline is not None and not staging.is_working)
    designer.settle()
    return staging.timeline


def open_stage(designer, *script):
    staging = set_the_scene(designer, *script)
    designer.press("F7")
    designer.on_map((1, 4))
    designer.click_button(designer.field("pages", "script"), "Stage on the map")
    filled(designer)
    return staging, designer.bench.stage.tracks


def drag_in(designer, surface, start, end):
    QTest.mousePress(surface, LEFT, PLAIN, start)
    designer.move(surface, end, LEFT)
    QTest.mouseRelease(surface, LEFT, PLAIN, end)
    designer.settle()


def test_two_npcs_walk_under_a_pan_in_twelve_steps_or_fewer(designer, tmp_path):
    set_the_scene(designer)
    steps = [
        lambda: designer.menu("Place"),
        lambda: designer.pick_entry("Stage a cutscene"),
        lambda: designer.on_map((1, 4)),
        lambda: designer.on_map((4, 1), (8, 1), (12, 1)),
        lambda: designer.on_map((4, 3), (4, 5), (11, 5)),
        lambda: designer.on_map((2, 7), (9, 7)),
        lambda: designer.click_button(designer.bench.stage, "Play the cutscene"),
    ]
    for step in steps:
        step()
    assert len(steps) <= 12
    assert designer.steps == ["Add Event", "Draw a route for ann", "Draw a route for bob", "Pan the camera"]
    designer.qtbot.waitUntil(lambda: not designer.game.seats[0].busy, timeout=20_000)
    assert designer.game.entities["here/ann"].current_location == (12, 1)
    assert designer.game.entities["here/bob"].current_location == (11, 5)

    designer.session.document.save(tmp_path / "staged")
    game = Game(load_folder(tmp_path / "staged")).walk(N).wait(10)
    camera = game.seat.stage.pan
    assert game.npc("ann").forced_route and game.npc("bob").forced_route
    assert camera.start < camera.at(game.state.tick) < camera.end
    game.until(lambda: not game.seat.busy)
    assert (game.npc("ann").current_location, game.npc("bob").current_location) == ((12, 1), (11, 5))
    assert (game.seat.stage.pan.at(game.state.tick), game.faults) == ((0, 0), [])


def test_scrubbing_shows_everyone_and_the_script_follows_both_ways(designer):
    staging, tracks = open_stage(designer, Wait(seconds=1), route("ann", ("east", 3)), Wait(seconds=1))
    tree = designer.field("pages", "script").tree
    assert designer.colour_at((4, 1)) == SPRITE_COLOUR != designer.colour_at((7, 1))
    drag_in(designer, tracks.surface, QPoint(int(tracks.x_of(0)), 4), QPoint(int(tracks.x_of(100)), 4))
    assert designer.colour_at((7, 1)) == SPRITE_COLOUR != designer.colour_at((4, 1))
    assert [line.number for line in tree.selected_lines()] == [2]
    designer.click_row(tree, "Move ann")
    assert (staging.tick, staging.selected.number) == (60, 1)


def test_the_timeline_is_worked_by_keys_and_a_wait_is_stretched(designer):
    staging, tracks = open_stage(designer, Wait(seconds=1), route("ann", ("east", 3)))
    end = tracks.rect_of(staging.timeline.clips[0]).toRect()
    drag_in(
        designer, tracks.surface, QPoint(end.right() - 2, end.center().y()), QPoint(int(tracks.x_of(30)), 40)
    )
    assert staging.script[0].seconds == 0.5
    designer.press("Down", "Del")
    assert len(staging.script) == 1
    designer.press("Ctrl+Z")
    filled(designer)
    designer.press("Home", "Right", "Right")
    assert staging.tick == 2
    designer.press("Space")
    designer.qtbot.waitUntil(lambda: not staging.previewing, timeout=20_000)
    assert staging.tick == staging.timeline.length == 44


def test_a_line_is_typed_and_a_branch_is_chosen(designer):
    options = Option(text="Stay"), Option(text="Go", script=(route("ann", ("south", 3)),))
    staging, _ = open_stage(designer, Choose(options=options))
    panel = designer.bench.stage
    assert "The player chooses here" in panel.remark.text()
    designer.choose(panel.branch, "“Go”")
    filled(designer)
    assert "ann is blocked at (4, 2): bob stands there" in panel.remark.text()
    designer.click_button(panel, "Add a line of dialogue")
    designer.type("<b>Well")
    assert (staging.script[0], filled(designer).clips[0].command) == (Say(text="<b>Well"),) * 2


def test_it_works_while_the_game_runs(designer):
    staging, _ = open_stage(designer, Wait(seconds=0.1))
    designer.press("Ctrl+R")
    running = Playback.of(designer.session).run
    designer.on_map((4, 1), (6, 1))
    designer.on_map((4, 3), (6, 3))
    designer.on_map((5, 3), button=RIGHT)
    designer.pick_entry("Remove the command")
    designer.click(designer.bench.playtest.game)
    designer.play_keys("Up")
    designer.qtbot.waitUntil(lambda: not designer.game.seats[0].busy, timeout=20_000)
    assert [designer.game.entities[f"here/{name}"].current_location for name in ("ann", "bob")] == [
        (6, 1),
        (4, 3),
    ]
    assert Playback.of(designer.session).run is running
    assert staging.is_open


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_it_fits_a_small_screen_beside_the_game(designer, theme):
    staging, tracks = open_stage(designer, route("ann", ("east", 1)), route("bob", ("east", 1)), Choose())
    apply_theme(theme)
    designer.press("Ctrl+R")
    panel = designer.bench.stage
    assert designer.window.size().width() == 1366 and designer.window.height() == 740
    assert designer.canvas.height() >= 380
    for part in (panel.title, panel.time, panel.buttons, tracks, panel.remark, panel.branch):
        assert panel.rect().contains(part.geometry())
    for part in (panel.time, panel.buttons):
        assert part.width() >= part.sizeHint().width()
    assert panel.title.width() >= panel.title.fontMetrics().horizontalAdvance("event")
    for clip in staging.timeline.clips:
        assert QRect(tracks.surface.rect()).contains(tracks.rect_of(clip).toRect())
    assert not list(faults_in(panel))


def stage_as_text(designer):
    """Beside the game, where the Inspector is narrow and comes from behind the palette."""
    set_the_scene(designer)
    designer.press("Ctrl+R", "Ctrl+Space", "F3", "F7")
    designer.double_click((9, 9))
    designer.press("Ctrl+Shift+T", "F4")
    designer.on_map((12, 8))
    designer.press("F7", "C")
    designer.on_map((1, 4))
    filled(designer)
    return designer.field("pages", "script").findChild(ScreenplayEdit)


def test_a_drawn_route_is_wrapped_in_the_screenplay(designer):
    edit = stage_as_text(designer)
    designer.on_map((4, 1), (7, 1), (7, 2), (9, 2))
    filled(designer)
    assert "Move route" in edit.exact_text and edit.text_document.size().width() <= edit.viewport().width()


def test_a_line_that_is_added_on_the_stage_is_typed_into_the_screenplay(designer):
    stage_as_text(designer)
    designer.click_button(designer.bench.stage, "Add a line of dialogue")
    filled(designer)
    designer.type("Look!")
    assert [say.text for say in designer.map.events[-1].pages[0].script] == ["Look!"]


def test_a_pan_on_a_map_of_one_screen_says_what_to_do(designer):
    designer.press("C")
    designer.on_map((1, 4))
    filled(designer)
    designer.on_map((4, 2), (6, 2))
    assert "make it larger" in designer.hint and not designer.map.events[0].pages[0].script


def test_the_rulers_times_stand_apart_at_any_width(designer, monkeypatch):
    _, tracks = open_stage(designer, Wait())
    written = []
    monkeypatch.setattr(QPainter, "drawText", lambda _, *given: written.append((given[0], given[-1])))
    for width in range(1366, 1700, 40):
        designer.window.resize(width, 740)
        designer.settle()
        written.clear()
        tracks.grab()
        times = [(area.x(), text) for area, text in written if text[0].isdigit()]
        gaps = [b - a - tracks.fontMetrics().horizontalAdvance(text) for (a, text), (b, _) in pairwise(times)]
        assert min(gaps) >= 20


def test_staging_takes_the_branch_of_the_selected_command(designer):
    set_the_scene(designer, If(condition=HasGold(at_least=999), then=(Wait(seconds=2),)))
    designer.press("F7")
    designer.on_map((1, 4))
    script = designer.field("pages", "script")
    designer.click_row(script.tree, "Wait")
    designer.click_button(script, "Stage on the map")
    assert filled(designer).clip_at(ScriptLine(((0, "then"),), 0))
