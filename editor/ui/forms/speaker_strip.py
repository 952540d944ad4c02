"""Buttons that give a line of dialogue to another of the conversation's speakers."""

from collections.abc import Sequence
from functools import partial

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QSizePolicy, QWidget

from editor.screenplay.cast import CastMember
from editor.ui.forms.record_icons import record_icon
from editor.ui.widgets.controls import push_button
from editor.ui.widgets.layouts import STRETCH, as_widget, column, discard, row
from engine.commands.dialogue import in_brief
from engine.model.project import Project
from engine.player.qt.signals import Signal

_MOST, _WIDEST_NAME = 3, 90


class SpeakerStrip(QWidget):
    chosen = Signal(object)  # a Speaker

    def __init__(self) -> None:
        super().__init__()
        self._shown: list[CastMember] = []
        self._buttons = QWidget()
        self._layout = column(self._buttons)
        self.setLayout(self._layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_speakers(self, project: Project, speakers: Sequence[CastMember]) -> None:
        """The first few. With none it takes no room."""
        self.setVisible(bool(speakers))
        if list(speakers[:_MOST]) == self._shown:
            return
        self._shown = list(speakers[:_MOST])
        buttons = as_widget(row(*(self._button(project, each) for each in self._shown), STRETCH))
        self._layout.replaceWidget(self._buttons, buttons)
        discard(self._buttons)
        self._buttons = buttons
        buttons.show()

    def _button(self, project: Project, speaker: CastMember) -> QWidget:
        name, face = in_brief(speaker.name, project), project.pictures.get(speaker.portrait or "")
        short = self.fontMetrics().elidedText(name or "No name", Qt.TextElideMode.ElideRight, _WIDEST_NAME)
        portrait = f"the portrait {face.label}" if face else "no portrait"
        tip = f"{name or 'Nobody'} says this line, with {portrait}."
        button = push_button(short, partial(self.chosen.emit, speaker), tip=tip)
        button.setMinimumWidth(40)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        if picture := face and record_icon(project, face):
            button.setIcon(picture)
        return button
