"""A short run of the monkey, and proof that it notices what it looks for."""

from PyQt6.QtWidgets import QDialog

from editor.document.history import History
from editor.session.notices import Change
from tests.window.monkey import let_loose


def test_the_monkey_meets_no_exception_and_no_leak_and_undoes_everything(launch, tmp_path):
    monkey = let_loose(launch().window, tmp_path, seed=1, actions=300, each_round=150)
    assert not monkey.faults, "\n".join(f"{when}\n{fault}" for fault, when in monkey.faults.items())
    assert monkey.edits > 5


def test_the_monkey_notices_an_exception_a_leak_and_a_wrong_undo(launch, tmp_path, monkeypatch):
    window, seen = launch().window, []

    def misbehave():
        document = window.session.document
        if document.folder and document.folder not in seen:
            seen.append(document.folder)
            QDialog(window)
            document.commit("Rename", document.project.with_settings(name="Other"))
            raise RuntimeError("planted")

    monkeypatch.setattr(History, "go_to", lambda history, _: history.done.pop().after)
    window.session.notices.subscribe(misbehave, Change.DOCUMENT)
    told = "".join(let_loose(window, tmp_path, seed=1, actions=2, each_round=1).faults)
    assert "planted" in told and "leaked: dialogs" in told and "undoing everything left" in told
