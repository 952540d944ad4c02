"""The editor for text that players read."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PyQt6.QtGui import QTextCursor
from PyQt6.QtWidgets import QPlainTextEdit

from editor.ui.common.widgets import add_entry, below, icon_button, popup_menu, present, quiet
from editor.ui.forms.field import FieldEditor, Spec
from editor.ui.forms.reference_fields import choices
from engine.model.fields import Kind
from engine.model.references import MENTION


class DialogueField(FieldEditor):
    """A mention is stored by id and shown as {Name}, so that it follows a rename."""

    wide = True

    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        self._mentions: dict[str, str] = {}  # as shown, to as stored
        self.text = QPlainTextEdit()
        self.text.setTabChangesFocus(True)
        self.text.setUndoRedoEnabled(False)
        self.text.setFixedHeight(self.fontMetrics().lineSpacing() * 4 + 16)
        self.text.textChanged.connect(lambda: self.typed(self._stored()))
        self._insert = icon_button(
            "mdi6.account-box-outline", "Insert a character's or map's name", self._offer
        )
        self.hold(self.text, self._insert)

    def show_values(self, values: Sequence[Any]) -> None:
        if self._stored() != values[0] or not self.text.hasFocus():
            self._mentions.clear()
            shown = MENTION.sub(lambda found: self._shown(Kind(found[1]), found[2], values[0]), values[0])
            if shown != self.text.toPlainText():
                with quiet(self.text):
                    self.text.setPlainText(shown)
                    self.text.moveCursor(QTextCursor.MoveOperation.End)

    def _shown(self, kind: Kind, target: str, text: str) -> str:
        stored, name = f"{{{kind}:{target}}}", self.workspace.project.name_of(kind, target)
        # Two things may share a name, and the text may hold the same words in braces by chance.
        while self._mentions.get(f"{{{name}}}", stored) != stored or f"{{{name}}}" in text:
            name += "′"
        self._mentions[f"{{{name}}}"] = stored
        return f"{{{name}}}"

    def _stored(self) -> str:
        text = self.text.toPlainText()
        for shown, stored in self._mentions.items():
            text = text.replace(shown, stored)
        return text

    def _offer(self) -> None:
        menu = popup_menu(self)
        for kind, title in ((Kind.CHARACTER, "Character"), (Kind.MAP, "Map")):
            names = present(menu.addMenu(title))
            for option in choices(self.workspace, kind):
                add_entry(names, option.text, partial(self._mention, kind, option.value))
        menu.popup(below(self._insert))

    def _mention(self, kind: Kind, target: str) -> None:
        self.text.setFocus()
        self.text.insertPlainText(self._shown(kind, target, self._stored()))
