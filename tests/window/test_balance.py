"""The Balance panel."""

from editor.document.document import Document
from editor.ui.balance.state import Balance, EnemyTuning
from tests.balanced import duel

PATIENCE = 120_000


def test_a_battle_is_measured_gone_to_tuned_and_measured_again(designer, qtbot):
    designer.session.open(Document(duel()))
    balance, panel = Balance.of(designer.session), designer.bench.balance
    designer.press("Ctrl+Alt+B")
    view = panel.view
    assert view.progress.bar.isVisible()
    designer.click_button(view.progress, "Cancel")
    assert balance.process is None and not balance.is_due

    designer.press("Ctrl+Alt+B")
    qtbot.waitUntil(lambda: balance.is_current, timeout=PATIENCE)
    assert "1 forced battle" in view.summary.text() and view.points.currentItem().text() == "2. Rival"
    view.plots.setFocus()
    designer.press("Right")
    assert view.plots.accessibleDescription().startswith("Ending. hasty: Level")
    view.plots.repaint()
    designer.click(view.plots, view.plots.place_of(3, 1).toPoint())
    assert (
        designer.session.selection.subject.id == "guard"
        and "Chance of defeat" in view.plots.accessibleDescription()
    )

    designer.click(panel.tabs, panel.tabs.tabRect(2).center())
    view.tuning.rate.setValue(95)
    designer.click_button(view.tuning, "Propose")
    qtbot.waitUntil(lambda: EnemyTuning.of(designer.session).proposal is not None, timeout=PATIENCE)
    before = designer.project
    designer.click_button(view.tuning, "Apply")
    assert designer.steps[-1] == "Tune Rival" and view.summary.text().startswith("Before the latest edits")
    assert not view.tuning.apply.isEnabled()
    qtbot.waitUntil(lambda: balance.is_current, timeout=PATIENCE)
    assert balance.chosen.readings["ordinary"].defeat.chance < 0.12

    designer.click_button(designer.bench.panels["Balance"], "Close")
    designer.press("Ctrl+Z")
    assert designer.project == before and balance.is_due and not panel.pause.isActive()
