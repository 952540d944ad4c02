"""The values to paint with, and the name, colour and passability of the one in hand."""

from PyQt6.QtGui import QColor
from PyQt6.QtWidgets import QColorDialog, QWidget

from editor.document.edits.value_edits import put_values, values_of
from editor.session.asserts import not_none
from editor.session.holding import hold_value
from editor.session.modes import Tool
from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.forms.field import Edit, FieldSpec
from editor.ui.forms.form import make_editor
from editor.ui.rules.state import held_value
from editor.ui.widgets.controls import icon_button, label, with_help
from editor.ui.widgets.layouts import Grow, as_widget, column, row
from editor.ui.widgets.row_list import ListRow, RowList
from editor.ui.widgets.theme import icon, swatch
from editor.ui.widgets.watching import watch_while_shown
from engine.model.shapes import shapes
from engine.model.tiles import MapTile

_PASSABILITY = "Who can walk where it is painted. If it is not set, the tiles that the rules draw decide."


class ValuePalette(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.values = RowList("Values", "The values of this layer are missing.")
        fields = shapes(MapTile)
        self.name = with_help(
            make_editor(FieldSpec(session, "Name", fields["description"], make_editor)), "Of this value."
        )
        self.colour = icon_button("mdi6.palette-outline", "Choose its colour", self._choose_colour)
        self.passability = make_editor(FieldSpec(session, "Passability", fields["passability"], make_editor))
        with_help(self.passability, _PASSABILITY)
        lines = (
            row(self.colour, Grow(self.name)),
            row(label("Passability"), Grow(self.passability), spacing=6),
        )
        self._fields = as_widget(column(*lines, margin=2))
        self.setLayout(column(self.values, self._fields, spacing=2))
        self.values.chosen.connect(self._take_up)
        self.name.edited.connect(lambda change, gesture: self._change("name", change, gesture))
        self.passability.edited.connect(lambda change, gesture: self._change("passability", change, gesture))
        watch_while_shown(
            self, session, self._refresh, Change.ART, Change.SETTINGS, Change.BRUSH, Change.TOOL, Change.LAYER
        )

    def _take_up(self, number: int) -> None:
        if number:
            hold_value(self._session, not_none(self._session.value_set).id, number)
        else:
            self._session.set_tool(Tool.ERASER)

    def _refresh(self) -> None:
        session, value_set, held = self._session, self._session.value_set, held_value(self._session)
        rows = []
        for value in values_of(value_set) if value_set else ():
            remarks = [*value.groups]
            if value.passability is not None:
                remarks.insert(0, session.project.settings.level_name(value.passability))
            text = value.name or f"Value {value.number}"
            rows.append(
                ListRow(
                    value.number,
                    "  ·  ".join((text, *remarks)),
                    swatch(QColor(value.colour)),
                )
            )
        if value_set:
            rows.append(ListRow(0, "No value", icon("mdi6.eraser")))
        is_erasing = session.tools.tool is Tool.ERASER
        self.values.show_rows(rows, held.number if held and not is_erasing else 0)
        self._fields.setEnabled(held is not None and not is_erasing)
        if held:
            self.name.show_values([held.name])
            self.passability.show_values([held.passability])
            self.colour.setIcon(swatch(QColor(held.colour)))

    def _choose_colour(self) -> None:
        if held := held_value(self._session):
            chosen = QColorDialog.getColor(QColor(held.colour), self)
            if chosen.isValid():
                self._change("colour", lambda _: chosen.name(), None)

    def _change(self, field: str, change: Edit, gesture: object) -> None:
        session, held = self._session, held_value(self._session)
        if held and (changed := held._replace(**{field: change(getattr(held, field))})) != held:
            project = put_values(session.project, not_none(session.value_set), changed)
            session.commit(f"Change a value's {field}", project, gesture)
