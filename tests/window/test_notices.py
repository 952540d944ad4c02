"""Who wakes at a change, and that nobody sleeps through one that concerns them."""

import pkgutil
import re
from pathlib import Path
from unittest.mock import patch

import pytest
from PyQt6.QtCore import QThread, QTimer
from PyQt6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QTabBar,
    QWidget,
)

from editor.analysis.checks.dismissing import Findings
from editor.document.document import Document
from editor.session import notices
from editor.session.notices import Change
from editor.shipped_projects import sample_folders
from editor.ui.cutscenes.state import Staging
from editor.ui.playtest.state import GameChange, Playback
from editor.ui.problems.state import Problems
from engine import load
from engine.commands.dialogue import Say
from engine.player.qt.widget import GameWidget
from tests.window.designer import LEFT
from tests.window.fence import fenced
from tests.window.monkey import Monkey
from tests.window.test_long_lists import in_sight
from tests.worlds import drawn_map, npc, place


@pytest.fixture
def woken(monkeypatch):
    """Fills with the class of each watcher that wakes."""
    names, real = [], notices.call_guarded

    def note(wake):
        names.append(getattr(wake, "func", wake).__qualname__.partition(".")[0])
        real(wake)

    monkeypatch.setattr(notices, "call_guarded", note)
    return names


def test_adding_a_command_and_saving_wake_few(designer, woken):
    designer.session.put("Add", designer.map.evolve(actors=(npc((1, 1), name="ann"),)))
    designer.press("F8")
    designer.on_map((1, 1))
    designer.wait_for_checks()
    woken.clear()
    designer.session.put(
        "Talk", designer.map.evolve(actors=(npc((1, 1), name="ann", script=(Say(text="Hello"),)),))
    )
    expected = "Canvas Checker HistoryList Inspector Menus Playback Prover ProverPanel Recovery ThingList"
    of_objects = ["ObjectTool", "ThingOverlay", *["SessionOverlay"] * 3]  # and of neighbours
    assert sorted(woken) == sorted([*expected.split(), "LightingOverlay", "LightingOverlay", *of_objects])
    woken.clear()
    designer.window.menus.trigger("file.save")
    assert sorted(woken) == ["HistoryList", "MainWindow", "Menus", "Recovery", "Recovery"]


def test_a_move_of_the_brush_wakes_the_journal_and_the_minimap(designer, woken):
    designer.wait_for_checks()
    designer.in_palette(place("#"))
    with designer.holding((1, 1), (2, 1)):
        woken.clear()
        designer.move(designer.canvas.surface, designer.canvas.point_of((3, 1)), LEFT)
        assert sorted(woken) == ["Recovery", "Throttle"]  # the latter is the minimap's


def test_the_forms_that_were_left_hear_no_more(designer, woken, qtbot):
    designer.give(designer.map.evolve(actors=(npc((1, 1), name="ann"), npc((2, 1), name="bob"))))
    designer.press("F8")
    for cell in ((1, 1), (2, 1), (1, 1)):
        old = designer.bench.inspector.form
        with qtbot.waitSignal(old.destroyed):
            designer.on_map(cell)
    woken.clear()
    Playback.of(designer.session).changed()
    assert woken.count("ScriptField") == 2  # for its breakpoints, and for its lit line


def test_the_list_of_entities_follows_a_turn_to_a_map_that_holds_the_same(designer):
    designer.give(drawn_map("..", name="there"))
    designer.press("F8")
    designer.on_map((0, 0))  # the party stays in the inspector, whichever map is shown
    things = designer.bench.palettes.things
    assert in_sight(things) == ["Markers", "Party start"]
    designer.session.turn_to_map("there")
    assert in_sight(things) == []


def words_of(widget):
    if isinstance(widget, QLabel | QLineEdit):
        return widget.text()
    if isinstance(widget, QAbstractButton) and not isinstance(widget.parent(), QTabBar):  # Qt's scroll arrows
        return widget.text(), widget.accessibleName(), widget.isChecked(), widget.isEnabled()
    if isinstance(widget, QComboBox):
        return widget.currentText(), widget.count()
    if isinstance(widget, QTabBar):
        return [widget.tabText(number) for number in range(widget.count())], widget.currentIndex()
    if isinstance(widget, QAbstractItemView) and (model := widget.model()):
        return [model.index(row, 0).data() for row in range(model.rowCount())]
    return None


def all_that_shows(window):
    """But for the status bar's passing notice, and for the game, which moves by itself."""
    bench = window.bench
    widgets = [each for each in window.findChildren(QWidget) if each.isVisible()]
    steady = [
        each
        for each in widgets
        if each is not bench.status.hint
        and not bench.playtest.isAncestorOf(each)
        and not bench.debugger.isAncestorOf(each)
    ]
    actions = {
        key: (made.text(), made.isEnabled(), made.isChecked()) for key, made in window.menus.actions.items()
    }
    overlays = [overlay.shown for overlay in bench.canvas.painter.overlays]
    return window.windowTitle(), actions, overlays, sorted(repr(words_of(each)) for each in steady)


def come_to_rest(window):
    """What waits for a timer or a thread happens now, so that the machine's speed does not matter."""
    background = window.session.background
    for _ in range(3):  # a timer may start a thread, whose result starts another timer
        for timer in window.findChildren(QTimer):
            if timer.isActive() and timer.isSingleShot():
                timer.start(0)
        QApplication.processEvents()
        while background.busy:
            QThread.msleep(1)
            background.deliver()
        background.deliver()
    staging = Staging.of(window.session)
    while staging.is_working:
        staging.work(1)
    if staging.previewing:
        staging.preview(False)
    if Playback.of(window.session).run:
        window.bench.playtest.game.tick()
    window.session.notices.announce(GameChange.READOUT)


def stale_parts(window, scratch, seed, rounds):
    """Lets the monkey work, and after every few actions wakes all watchers, which should change nothing."""
    monkey, session, found = Monkey(window, seed, come_to_rest), window.session, []
    set_speed = GameWidget.set_speed
    spared = Change.DOCUMENT, Change.FOLDER, Change.STROKE
    no_clock = patch.object(GameWidget, "set_speed", lambda game, speed: set_speed(game, 0))
    with fenced(window, scratch, monkey.chance), no_clock:
        session.open(Document(load(sample_folders()[0])))
        come_to_rest(window)
        for _ in range(rounds):
            monkey.act(3)
            come_to_rest(window)
            before = all_that_shows(window)
            session.notices.announce(
                *(each for each in Change if each not in spared), Playback, Problems, Findings
            )
            if (after := all_that_shows(window)) != before:
                found.append((list(monkey.trail), before, after))
    return found


def test_waking_every_watcher_changes_nothing_that_shows(launch, tmp_path):
    assert stale_parts(launch().window, tmp_path, seed=1, rounds=40) == []


def test_every_dialog_that_an_action_names_exists():
    sources = [file.read_text("utf-8") for file in (Path(__file__).parents[2] / "editor").rglob("*.py")]
    named = {name for source in sources for name in re.findall(r'"([a-z_]+\.[a-z_]+:[\w.]+)"', source)}
    assert len(named) > 20 and all(callable(pkgutil.resolve_name(f"editor.ui.{name}")) for name in named)
