"""Asks for a new map's name and size."""

from PyQt6.QtWidgets import QFormLayout, QWidget

from editor.document.edits.map_edits import new_map
from editor.ui.widgets.controls import label, name_line, number_box
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.layouts import row
from engine.model.limits import MAX_MAP_SIDE
from engine.model.maps import Map


class NewMapDialog(Dialog):
    def __init__(self, parent: QWidget, name: str) -> None:
        super().__init__(parent, "New map", "Create")
        self.name = name_line(name, "What the editor calls it. Renaming breaks nothing.")
        self.columns = number_box(
            "Width", 1, MAX_MAP_SIDE, 20, "Cells across. Map › Resize changes it later."
        )
        self.rows = number_box("Height", 1, MAX_MAP_SIDE, 15, "Cells down. Map › Resize changes it later.")
        form = QFormLayout()
        form.addRow("Name", self.name)
        form.addRow("Size", row(self.columns, label("×"), self.rows, label("cells"), None))
        form.addRow(label("Its cells take the size of the first tiles that you paint.", "muted"))
        self.lay_out(form)
        self.name.textChanged.connect(
            lambda text: self.show_problem(None if text.strip() else "Give the map a name.")
        )
        self.name.setFocus()

    def answer(self) -> Map:
        return new_map(self.name.text().strip(), self.columns.value(), self.rows.value())
