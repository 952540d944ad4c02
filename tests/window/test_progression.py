"""Playing from a line, the chart of progression, unseen dialogue, and proving again after edits."""

import pytest
from PyQt6.QtCore import Qt
from PyQt6.QtGui import QContextMenuEvent
from PyQt6.QtWidgets import QApplication

from editor.analysis.progression.goals import thing_goal
from editor.document.document import Document
from editor.session.modes import Mode
from editor.session.navigation import go_to_command
from editor.ui.forms.script_field import ScriptField
from editor.ui.playtest.state import Playback
from editor.ui.problems.state import Problems
from editor.ui.prover import panel
from editor.ui.prover.asking import Asking
from editor.ui.prover.chart_state import Progression
from editor.ui.prover.state import Prover
from engine.commands.dialogue import Say
from engine.commands.switches import SetSwitch
from engine.model.frozen import rebuilt
from engine.state.threads import Address
from tests.side_quests import SAGE_ON_THE_GEM, SAGE_ON_THE_LEVER, SECRETS

pytestmark = pytest.mark.slow
PATIENCE = 60_000


@pytest.fixture
def session(designer):
    designer.session.open(Document(SECRETS))
    return designer.session


def right_click(designer, widget, point):
    designer.click(widget, point, Qt.MouseButton.RightButton)
    menu = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, widget.mapToGlobal(point))
    QApplication.sendEvent(widget, menu)
    designer.settle()


def script_at(designer, line):
    go_to_command(designer.session, line)
    designer.settle()
    return next(each for each in designer.bench.inspector.findChildren(ScriptField) if each.isVisible())


def edit(session, kind, **fields):
    here = rebuilt(
        session.project.maps["here"], lambda each: each.evolve(**fields) if isinstance(each, kind) else each
    )
    session.put("Edit", here)


def test_a_line_is_played_from_or_its_obstacle_is_a_click_away(designer, session, qtbot):
    live, answer = Playback.of(session), designer.bench.prover.answer
    script_at(designer, SAGE_ON_THE_GEM).tree.setFocus()
    designer.press("Ctrl+Alt+R")
    assert answer.progress.isVisible()
    qtbot.waitUntil(lambda: live.run is not None, timeout=PATIENCE)
    assert (live.run.halted.address, live.paused, live.run.timeline.first) == (SAGE_ON_THE_GEM, True, 0)
    designer.press("Ctrl+Space")
    qtbot.waitUntil(lambda: "What a gem" in str(designer.game.seats[0].prompt))
    designer.press("Ctrl+Shift+R")

    script = script_at(designer, SAGE_ON_THE_LEVER)
    script.tree.setFocus()
    designer.press("Ctrl+Shift+T")
    text = script.screenplay.edit
    point = text.cursorRect().center()
    text.setTextCursor(text.cursor_at(0, 0))
    right_click(designer, text.viewport(), point)
    designer.pick_entry("Play from this line")
    qtbot.waitUntil(lambda: answer.answer.text() == "No. Nobody can get there.", timeout=PATIENCE)
    shown = []
    session.requests.show_command.connect(lambda line, _: shown.append(line))
    designer.click_row(answer.rows, "Nothing sets “Lever”")
    assert (shown[-1], live.run) == (Address("sage", number=2), None)


def test_pages_and_cells_offer_it_and_cancelling_at_once_leaves_no_process(designer, session):
    asking = Asking.of(session)
    script_at(designer, Address("casket"))
    tabs = designer.field("pages").tabs
    right_click(designer, tabs, tabs.tabRect(1).center())
    designer.pick_entry("Play from this page")
    assert asking.question == "Can a player get to page 2 of here › casket?"
    first = asking.process
    session.set_mode(Mode.EVENTS)
    designer.on_map((3, 0), button=Qt.MouseButton.RightButton)
    designer.pick_entry("Play up to this cell")
    assert asking.question == "Can a player get to 3, 0 on here?"
    second = asking.process
    designer.click_button(designer.bench.prover.answer, "Cancel")
    assert not (first.is_running or second.is_running or designer.bench.prover.answer.isVisible())
    asking.play_from(thing_goal(SECRETS, "sage"))
    third = asking.process
    session.open(Document(SECRETS))
    assert not (third.is_running or asking.question)


def test_unseen_dialogue_is_a_problem_and_the_proof_follows_only_edits_that_matter(
    designer, session, qtbot, monkeypatch
):
    monkeypatch.setattr(panel, "PAUSE_MS", 0)
    prover, problems = Prover.of(session), Problems.of(session)

    def unseen():
        return [
            each.cause.split(". ")[0] for each in problems.findings.problems if each.code == "unseen-dialogue"
        ]

    designer.press("Ctrl+F9")
    qtbot.waitUntil(lambda: prover.unseen is not None and not prover.process, timeout=PATIENCE)
    designer.wait_for_checks()
    assert unseen() == ["nobody can ever see “You pulled the lever.”"]
    edit(session, Say, text="Hm")
    designer.wait_for_checks()
    assert (unseen(), prover.process, prover.headline) == (
        ["nobody can ever see “Hm”"],
        None,
        "The game can always be finished.",
    )

    designer.press("F6")
    with designer.holding((1, 0)):
        edit(session, SetSwitch, switch="lever")
        qtbot.wait(50)
        assert (unseen(), prover.process) == ([], None)
    qtbot.waitUntil(lambda: prover.process is not None)
    outdone = prover.process
    designer.press("Ctrl+Z", "Ctrl+Z")
    assert not outdone.is_running
    qtbot.waitUntil(lambda: prover.unseen is not None, timeout=PATIENCE)
    assert (unseen(), prover.headline) == (["nobody can ever see “Hm”"], "The game can always be finished.")


def test_the_chart_is_walked_by_keys_leads_to_the_map_and_its_answers_are_played(designer, session, qtbot):
    progression, live = Progression.of(session), Playback.of(session)
    designer.press("Ctrl+Shift+F9")
    qtbot.waitUntil(lambda: progression.chart is not None and not progression.process, timeout=PATIENCE)
    page = designer.bench.prover.chart
    designer.press("Right", "Right", "Return")
    assert (progression.chosen.title, session.selection.subject.id) == ("door", "door")
    zoom = page.view.zoom
    page.view.setFocus()
    designer.press("-")
    assert page.view.zoom < zoom

    casket = [step.title for step in progression.chart.steps].index("casket")
    designer.click(page.view.viewport(), page.view.mapFromScene(page.view.box_of(casket).center()))
    assert (session.selection.subject.id, page.words.text()) == (
        "casket",
        "“Give Gem” (here › casket): optional, can be missed",
    )
    designer.choose(page.part, "Around this step")
    assert {progression.chart.steps[n].title for n in progression.shown} == {"chest", "door", "casket"}
    designer.click_button(page, "Ask…")
    designer.pick_entry("Can it be skipped?")
    qtbot.waitUntil(lambda: live.replayer is not None, timeout=PATIENCE)
    live.set_speed(8.0)
    qtbot.waitUntil(lambda: designer.game.ending == "", timeout=PATIENCE)
    assert "gem" not in designer.game.party().items
