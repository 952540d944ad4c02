"""Asks what a run is to be called, and what it should expect, before it is kept as a test."""

from PyQt6.QtGui import QIcon
from PyQt6.QtWidgets import QWidget

from editor.analysis.debugging.readings import true_of
from editor.session.asserts import not_none
from editor.ui.widgets.controls import label, name_line
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.layouts import column
from editor.ui.widgets.row_list import ListRow, RowList
from engine.commands.base import words_for
from engine.model.ids import new_id
from engine.model.recordings import Recording
from engine.session.playtesting.endings import place_of_ending
from engine.session.playtesting.playtest import Playtest

_ENDING = -1


class KeepPlaytestDialog(Dialog):
    def __init__(self, parent: QWidget, run: Playtest, name: str) -> None:
        super().__init__(parent, "Keep this run as a test", "Keep")
        self._run = run
        self._steps = run.recorder.steps(run.frame, run.state)
        self._state = state = run.recorder.finale(run.frame) or run.state
        self._offered = true_of(run.project, state)
        self._ticked = {0 if state.ending is None else _ENDING}
        self.name = name_line(name, "What the list of recorded playtests calls it.")
        self.name.textChanged.connect(lambda text: self.ok.setEnabled(bool(text.strip())))
        self.expectations = RowList("Expectations")
        self.expectations.setMinimumSize(380, 220)
        self.expectations.toggled.connect(lambda key: self._ticked.symmetric_difference_update({key}))
        words = {}
        if state.ending:
            words[_ENDING] = f"the ending “{state.ending}” is reached"
        elif state.ending is not None:
            words[_ENDING] = "an ending is reached"
        words |= {n: words_for(each, run.project) for n, each in enumerate(self._offered)}
        rows = [ListRow(n, w[0].upper() + w[1:], QIcon(), n in self._ticked) for n, w in words.items()]
        self.expectations.show_rows(rows, None)
        about = "Its steps keep what you meant to do, and not the keys that you pressed."
        ending = label("It passes if, at its end:"), self.expectations, label(about, "muted", wrap=True)
        self.lay_out(column(label("Name"), self.name, *ending, spacing=6))

    def answer(self) -> Recording:
        name = self.name.text().strip()
        return Recording(
            id=new_id(name),
            name=name,
            opening=not_none(self._run.opening),
            steps=self._steps,
            expects=tuple(each for n, each in enumerate(self._offered) if n in self._ticked),
            ending=self._state.ending if _ENDING in self._ticked else None,
            ending_place=place_of_ending(self._run.project, self._state),
        )
