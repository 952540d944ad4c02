"""From a proof's reason to a placeholder's form, and stating there what it does."""

from editor.document.document import Document
from editor.ui.prover.state import Prover
from engine.commands.placeholders import Placeholder, placeholders_in
from tests.quests import goal, quest
from tests.worlds import npc


def test_a_reason_opens_the_form_where_all_alike_are_stated_in_one_undo_step(designer, qtbot):
    zoom, pan = (Placeholder(source=f"Plug-in Camera: {each}") for each in ("zoom", "pan"))
    things = goal((2, 0)), npc((0, 1), name="ann", script=(zoom,)), npc((2, 1), name="bo", script=(pan,))
    designer.session.open(Document(quest("@..", "...", things=things)))
    designer.press("Ctrl+F9")
    qtbot.waitUntil(lambda: Prover.of(designer.session).proof is not None, timeout=60_000)
    panel = designer.bench.prover.verdict
    designer.click_row(panel.findings, "Why nothing is proved")
    designer.click_row(panel.steps, "Here › ann comes to the placeholder “Plug-in Camera: zoom”")

    def stated():
        return [each.does for each in placeholders_in(designer.map)]

    field = designer.field("pages", "script").card.form.editors["does"]
    designer.choose(field.box, "Nothing that matters")
    designer.click_button(field, "For all alike")
    designer.pick_entry("All 2 calls to the plug-in Camera")
    assert stated() == ["nothing_that_matters"] * 2
    designer.press("Ctrl+Z")
    assert stated() == ["nothing_that_matters", "not_known"]
