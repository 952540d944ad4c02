"""Asks for a new map's name and size."""

from PyQt6.QtWidgets import QFormLayout, QLineEdit, QWidget

from editor.ui.common.dialog import Dialog
from editor.ui.common.layouts import row
from editor.ui.common.widgets import label, number_box, with_help
from engine.model.limits import MAX_MAP_SIDE


class NewMapDialog(Dialog):
    def __init__(self, parent: QWidget, name: str) -> None:
        super().__init__(parent, "New map", "Create")
        self.name = with_help(QLineEdit(name), "What the editor calls it. Renaming breaks nothing.")
        self.name.setMaxLength(200)
        self.name.selectAll()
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
