"""Asks what a run is to be called, and what it should expect, before it is kept as a test."""

from PyQt6.QtGui import QIcon
from PyQt6.QtWidgets import QLineEdit, QWidget

from editor.analysis.debugging.readings import true_of
from editor.ui.common.binding import present
from editor.ui.common.dialog import Dialog
from editor.ui.common.layouts import column
from editor.ui.common.rows import Row, RowList
from editor.ui.common.widgets import label, with_help
from engine.commands.base import words_for
from engine.model.ids import new_id
from engine.model.recordings import Recording
from engine.session.playtesting.endings import place_of_ending
from engine.session.playtesting.playtest import Playtest

_ENDING = -1


class KeepPlaytestDialog(Dialog):
    def __init__(self, parent: QWidget, run: Playtest, name: str) -> None:
        super().__init__(parent, "Keep this run as a test", "Keep")
        self._run, self._steps = run, run.recorder.steps(run.frame, run.state)
        self._state = state = run.recorder.finale(run.frame) or run.state
        self._offered = true_of(run.project, state)
        self._ticked = {0 if state.ending is None else _ENDING}
        self.name = QLineEdit(name)
        with_help(self.name, "What the list of recorded playtests calls it.", "Name")
        self.name.setMaxLength(200)
        self.name.selectAll()
        self.name.textChanged.connect(lambda text: self.ok.setEnabled(bool(text.strip())))
        self.expectations = RowList("Expectations")
        self.expectations.setMinimumSize(380, 220)
        self.expectations.toggled.connect(
            lambda key, on: self._ticked.add(key) if on else self._ticked.discard(key)
        )
        words = {n: words_for(each, run.project) for n, each in enumerate(self._offered)}
        if state.ending is not None:
            words = {
                _ENDING: f"the ending “{state.ending}” is reached" if state.ending else "an ending is reached"
            } | words
        rows = [Row(n, text[0].upper() + text[1:], QIcon(), n in self._ticked) for n, text in words.items()]
        self.expectations.show_rows(rows, None)
        about = "Its steps keep what you meant to do, and not the keys that you pressed."
        self.lay_out(
            column(
                label("Name"),
                self.name,
                label("It passes if, at its end:"),
                self.expectations,
                label(about, "muted", wrap=True),
                spacing=6,
            )
        )

    def recording(self) -> Recording:
        name = self.name.text().strip()
        return Recording(
            id=new_id(name),
            name=name,
            opening=present(self._run.opening),
            steps=self._steps,
            expects=tuple(each for n, each in enumerate(self._offered) if n in self._ticked),
            ending=self._state.ending if _ENDING in self._ticked else None,
            ending_place=place_of_ending(self._run.project, self._state),
        )
