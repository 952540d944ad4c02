"""The prover's panel."""

import pytest
from PyQt6.QtWidgets import QLabel

from editor.document.document import Document
from editor.ui.playtest.state import Playback
from editor.ui.prover.state import Prover
from tests.quests import chest, door, goal, quest

PATIENCE = 60_000


@pytest.fixture
def panel(designer):
    things = (chest((0, 1)), door((1, 1), name="cupboard"), door((2, 0)), goal((3, 1)))
    designer.session.open(Document(quest("@...", "..#.", things=things)))
    designer.press("Ctrl+F9")
    return designer.bench.prover.verdict


def test_a_softlock_is_found_in_the_background_and_can_be_watched_played_and_kept(designer, panel, qtbot):
    assert panel.progress.bar.isVisible()
    qtbot.waitUntil(lambda: Prover.of(designer.session).proof is not None, timeout=PATIENCE)
    assert (panel.headline.text(), panel.findings.item(0).text()) == (
        "A player can get stuck.",
        "Softlock after “cupboard” on here",
    )
    designer.click_row(panel.steps, "here › door needs “the party has Key”")
    assert designer.session.selection.subject.id == "door"

    dock, live = designer.bench.panels["Prover"], Playback.of(designer.session)
    designer.click_button(dock, "Play on from its end")
    assert "here/cupboard#A" in designer.game.switches and not designer.game.party().items
    designer.click_row(panel.findings, "Walkthrough")
    designer.click_button(dock, "Watch it in the pane")
    # Not "Step 2 of 5", which the shorter list beside it would contradict.
    qtbot.waitUntil(lambda: designer.bench.playtest.advice.text().startswith("Walkthrough: "))
    live.set_speed(8.0)
    qtbot.waitUntil(lambda: designer.game.ending == "", timeout=PATIENCE)
    designer.press("Ctrl+Shift+R")
    designer.click_button(dock, "Keep it as a playtest")
    designer.press("Shift+F9")
    assert (designer.bench.playtests.verdict.text(), panel.headline.text()) == (
        "It passed.",
        "A player can get stuck.",
    )

    designer.press("F6")
    designer.on_map((3, 0))
    assert panel.headline.text().startswith("Before the latest edits")

    def warned(dialog):
        texts = [each.text() for each in dialog.findChildren(QLabel)]
        assert "From the prover: Before the latest edits: A player can get stuck." in texts
        designer.click_button(dialog, "Cancel")

    with designer.answering(warned):
        designer.press("Ctrl+E")


def test_cancel_ends_it_with_no_verdict(designer, panel):
    designer.click_button(panel, "Cancel")
    assert (
        Prover.of(designer.session).process,
        Prover.of(designer.session).proof,
        panel.progress.bar.isVisible(),
    ) == (None, None, False)
