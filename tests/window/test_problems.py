import pytest
from PyQt6.QtCore import QPoint

from editor.analysis.checks import find_problems
from editor.document.edits.subjects import OnMap
from editor.ui.problems import checker
from editor.ui.problems.overlay import ERROR, WARNING
from editor.ui.problems.state import Problems
from engine import load
from engine.commands.conditions import HasGold
from engine.commands.dialogue import Say
from engine.commands.flow import If
from engine.commands.party import Transfer
from engine.commands.switches import SetSwitch
from engine.model.items import Item
from engine.model.scripts import CellEvent, Page
from tests.worlds import event, place

_NESTED = If(condition=HasGold(), then=(Say(text="Click."), SetSwitch(switch="lever")))
LEVER = CellEvent(
    id="handle", name="Handle", position=(3, 2), pages=(Page(), Page(condition=HasGold(), script=(_NESTED,)))
)
DOOR = event((5, 4), "enter", Transfer(marker="gone"), name="door")


def checked(designer):
    designer.qtbot.waitUntil(lambda: designer.bench.checker.is_current)
    designer.settle()
    return designer.bench.status.problems.text()


def listed(designer):
    rows = designer.bench.problems.rows
    return [rows.item(n).text().partition(":")[0] for n in range(rows.count())]


def badges(designer):
    image = designer.on_screen(designer.canvas.surface)
    seen = {image.pixel(x, y) for x in range(0, image.width(), 2) for y in range(0, image.height(), 2)}
    return [colour.rgb() in seen for colour in (ERROR, WARNING)]


@pytest.fixture(autouse=True)
def _short_pause(monkeypatch):
    monkeypatch.setattr(checker, "PAUSE_MS", 5)


@pytest.fixture
def flawed(designer):
    project = designer.project.put(designer.map.evolve(events=(LEVER, DOOR)), Item(id="gem", name="Gem"))
    designer.session.document.commit("Spoil", project)
    assert checked(designer) == "3 problems"
    designer.click(designer.bench.status.problems)
    return designer


def test_undo_and_redo_bring_back_the_problems_of_each_version(flawed):
    for keys, count in (("Ctrl+Z", "No problems"), ("Ctrl+Shift+Z", "3 problems")) * 2:
        flawed.press(keys)
        assert checked(flawed) == count
        assert Problems.of(flawed.session).findings.problems == find_problems(flawed.project)


def test_a_click_goes_to_the_very_command(flawed):
    assert listed(flawed) == ["here › door › Transfer", "Gem", "here › Handle › If › Set switch"]
    flawed.click_row(flawed.bench.problems.rows, "here › Handle")
    assert (flawed.session.selection.subject, flawed.session.selection.page) == (OnMap("here", "handle"), 1)
    assert flawed.field("pages", "script").tree.currentItem().text(0) == "Turn Lever on"
    flawed.press("Ctrl+J")
    assert flawed.session.selection.subject == OnMap("here", "door")
    flawed.click_row(flawed.bench.problems.rows, "Gem")
    assert flawed.window.database.isVisible()
    flawed.window.database.close()


def test_a_warning_is_dismissed_saved_undone_and_shown_again(flawed, tmp_path):
    panel, rows = flawed.bench.panels["Problems"], flawed.bench.problems.rows
    assert badges(flawed) == [True, True]
    flawed.click_row(rows, "here › door")
    assert not flawed.window.menus.actions["problems.dismiss"].isEnabled()
    flawed.click_row(rows, "here › Handle")
    flawed.click_button(panel, "Dismiss this warning")
    assert (listed(flawed), badges(flawed)) == (["here › door › Transfer", "Gem"], [True, False])
    flawed.press("Ctrl+S")
    assert len(find_problems(load(tmp_path / "game"))) == 2
    flawed.press("Ctrl+Z")
    assert checked(flawed) == "3 problems"
    flawed.press("Ctrl+Shift+Z")
    flawed.click(flawed.bench.problems.dismissed, QPoint(8, flawed.bench.problems.dismissed.height() // 2))
    flawed.click_row(rows, "here › Handle")
    flawed.click_button(panel, "Show this warning again")
    assert (listed(flawed), checked(flawed), flawed.project.dismissals) == ([], "3 problems", {})


def test_the_list_is_filtered_and_a_badge_explains_itself(flawed):
    problems = flawed.bench.problems
    flawed.click(problems.this_map, QPoint(8, problems.this_map.height() // 2))
    assert len(listed(flawed)) == 2
    flawed.replace_text(problems.search, "NEVER-read lever")
    assert listed(flawed) == ["here › Handle › If › Set switch"]
    flawed.hover(DOOR.position)
    assert flawed.bench.status.cell.text() == "5, 4  ·  its marker no longer exists"


def test_it_keeps_up_with_painting_but_never_checks_during_a_stroke(designer, monkeypatch, qtbot):
    designer.give(designer.map.evolve(events=(event((5, 4), "enter", Say(text="Hello")),)))
    assert checked(designer) == "No problems"
    calls, examine = [], checker.examine
    monkeypatch.setattr(checker, "examine", lambda project: calls.append(project) or examine(project))
    designer.in_palette(place("#"))
    with designer.holding((2, 0), (2, 5)):
        qtbot.waitUntil(lambda: not designer.bench.checker.pause.isActive())
        assert calls == []
    assert (checked(designer), len(calls), badges(designer)) == ("1 problem", 1, [False, True])
    designer.press("Ctrl+Z")
    assert (checked(designer), badges(designer)) == ("No problems", [False, False])
