"""Actions and tools, worked without a window."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from editor.document.edits.map_edits import new_map
from editor.document.edits.subjects import InTable, OnMap
from editor.painting.stamps import tile_stamp
from editor.session.holding import hold_stamp
from editor.session.notices import Change
from editor.session.state import ViewState
from editor.ui.main_window.features import all_actions
from editor.ui.map_editor.tool import ToolInput
from editor.ui.playtest.state import Playback
from engine import load
from engine.commands.dialogue import Say
from engine.model.fields import Kind
from engine.model.geometry import OrderedPair
from tests.session.scripted import new_session, run, steps
from tests.worlds import as_text, npc, place, world


@pytest.fixture
def session(tmp_path):
    return new_session(world("@...", "....", "...."), tmp_path / "data")


def take(session, symbol):
    hold_stamp(session, tile_stamp(session.tileset.id, [place(symbol)]))


def press(session, *cells):
    pointer = ToolInput.of(session)
    pointer.move(OrderedPair(*cells[0]))
    pointer.press(OrderedPair(*cells[0]), False)
    for cell in cells[1:]:
        pointer.move(OrderedPair(*cell))


def drag(session, *cells):
    press(session, *cells)
    ToolInput.of(session).release()


@pytest.mark.slow
def test_every_action_can_be_asked_about_and_qt_is_never_loaded():
    program = """
import sys
from tests.session.scripted import all_actions, new_session
from tests.worlds import world
session = new_session(world("@."))
enabled = [key for key, action in all_actions().items() if action.enabled(session)]
print("edit.select_all" in enabled, "edit.undo" in enabled, "PyQt6" in sys.modules)
"""
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=Path(__file__).parents[2], capture_output=True, text=True
    )
    assert done.stdout == "True False False\n", done.stderr


def test_every_action_has_its_help():
    assert [key for key, action in all_actions().items() if not action.help] == []


def test_a_stroke_is_painted_undone_saved_and_read_again(session, tmp_path):
    take(session, "#")
    drag(session, (0, 1), (3, 1))
    assert (as_text(session.map)[1], steps(session)) == ("####", ["Paint tiles"])
    run(session, "edit.undo")
    assert as_text(session.map)[1] == "...."
    run(session, "edit.redo")
    run(session, "file.save", (session.project.settings.name, tmp_path / "game", False))
    assert load(tmp_path / "game") == session.project and not session.document.modified


def test_undo_during_a_drag_takes_back_that_drag_alone(session):
    take(session, "#")
    drag(session, (0, 2))
    run(session, "tool.rectangle")
    press(session, (1, 0), (3, 1))
    run(session, "edit.undo")
    ToolInput.of(session).release()
    assert (as_text(session.map), session.drag) == (["....", "....", "#..."], None)


def test_cells_are_selected_cut_and_pasted(session):
    take(session, "#")
    drag(session, (0, 1))
    run(session, "tool.marquee")
    drag(session, (0, 1), (1, 1))
    run(session, "edit.copy")
    run(session, "edit.paste")
    drag(session, (3, 2))
    assert (as_text(session.map)[2], steps(session)[-1]) == ("..#.", "Paste")


def test_a_cancelled_dialog_changes_nothing_and_an_answered_one_adds_the_map(session):
    run(session, "map.new", None)
    assert steps(session) == []
    run(session, "map.new", cave := new_map("Cave", 5, 4))
    assert (session.view.open_maps, session.selection.subject) == (
        ("here", cave.id),
        InTable(Kind.MAP, cave.id),
    )
    run(session, "map.delete", "Delete")
    assert (session.view, steps(session)) == (ViewState("here", ("here",)), ["Add Cave", "Delete Cave"])


def test_an_npc_is_placed_dragged_and_deleted(session):
    run(session, "tool.npc")
    drag(session, (1, 1))
    drag(session, (1, 1), (3, 2))
    (placed,) = session.map.actors
    assert (placed.position, session.selection.subject) == ((3, 2), OnMap("here", placed.id))
    run(session, "edit.delete")
    assert (session.map.actors, session.selection.subject) == ((), InTable(Kind.MAP, "here"))


def test_a_playtest_gets_edits_and_can_be_stopped(session):
    run(session, "game.play")
    take(session, "#")
    playback = Playback.of(session)
    press(session, (0, 1), (2, 1))
    playback.after_tick()
    assert as_text(playback.run.project.maps["here"])[1] == "###."
    run(session, "game.pause")
    ToolInput.of(session).move(OrderedPair(3, 1))
    assert as_text(playback.run.project.maps["here"])[1] == "####"
    run(session, "game.stop")
    assert not all_actions()["game.pause"].enabled(session)


def heard(session, act):
    """The topics whose watchers `act` wakes."""
    topics = []
    for change in Change:
        session.notices.subscribe(lambda change=change: topics.append(change.name), change)
    act()
    return topics


def test_a_notice_says_what_changed(session):
    session.put("Add", session.map.evolve(actors=(npc((1, 1), name="ann"),)))
    talking = session.map.evolve(actors=(npc((1, 1), name="ann", script=(Say(text="Hello"),)),))
    assert heard(session, lambda: session.put("Talk", talking)) == ["HISTORY", "PROJECT", "THINGS"]
    assert heard(session, lambda: run(session, "view.grid")) == ["OVERLAYS"]
    assert heard(session, lambda: session.update(tools=replace(session.tools))) == []


def test_the_moves_of_a_stroke_are_announced_alone_and_the_rest_at_its_end(session):
    take(session, "#")
    press(session, (0, 1))
    assert heard(session, lambda: ToolInput.of(session).move(OrderedPair(1, 1))) == ["STROKE"]
    assert heard(session, ToolInput.of(session).release) == ["PROJECT", "CELLS", "DRAG"]


def test_a_watcher_that_fails_is_reported_and_stops_no_other(session, monkeypatch):
    reported, woken = [], []
    monkeypatch.setattr(sys, "excepthook", lambda kind, error, trace: reported.append(kind))
    session.notices.subscribe(lambda: 1 / 0, Change.OVERLAYS)
    session.notices.subscribe(lambda: woken.append(True), Change.OVERLAYS)
    run(session, "view.grid")
    assert (reported, woken) == ([ZeroDivisionError], [True])


def test_background_work_ends_only_when_the_session_delivers_it(session):
    ended = []
    worker = session.background.start(lambda progress: 7, lambda worker: ended.append(worker.outcome()))
    worker.join()
    assert (ended, session.background.busy) == ([], True)
    session.background.deliver()
    assert (ended, session.background.busy) == ([7], False)
