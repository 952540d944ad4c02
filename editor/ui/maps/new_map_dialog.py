"""Asks for a new map's name, size and layers."""

from PyQt6.QtWidgets import QFormLayout, QWidget

from editor.document.edits.map_edits import new_map
from editor.document.edits.map_layouts import layered_like
from editor.ui.widgets.combo_box import choice_box
from editor.ui.widgets.controls import label, name_line, number_box
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.layouts import row
from engine.model.limits import MAX_MAP_SIDE, check_map_size
from engine.model.maps import Map


class NewMapDialog(Dialog):
    def __init__(self, parent: QWidget, name: str, model: Map | None = None) -> None:
        """The `model`'s layers are offered. They come first if it is from a file, or has object layers."""
        super().__init__(parent, "New map", "Create")
        self._model = model
        self.name = name_line(name, "What the editor calls it. Renaming breaks nothing.")
        self.columns = number_box(
            "Width", 1, MAX_MAP_SIDE, 20, "Cells across. Map › Resize changes it later."
        )
        self.rows = number_box("Height", 1, MAX_MAP_SIDE, 15, "Cells down. Map › Resize changes it later.")
        self.layers = choice_box("Layers", "The layers that it starts with, all empty.")
        self.layers.addItem("Ground, Objects and Overhead")
        if model:
            self.layers.addItem(f"Like those of {model.label}")
            self.layers.setCurrentIndex(1 if model.file_stem or model.object_layers else 0)
        form = QFormLayout()
        form.addRow("Name", self.name)
        form.addRow("Size", row(self.columns, label("×"), self.rows, label("cells"), None))
        form.addRow("Layers", self.layers)
        form.addRow(label("Its cells take the size of the first tiles that you paint.", "muted"))
        self.lay_out(form)
        self.name.textChanged.connect(self._check)
        self.columns.valueChanged.connect(self._check)
        self.rows.valueChanged.connect(self._check)
        self.layers.currentIndexChanged.connect(self._check)
        self.name.setFocus()

    def _check(self) -> None:
        problem = None if self.name.text().strip() else "Give the map a name."
        if self._model and self.layers.currentIndex():
            try:
                check_map_size(self.columns.value(), self.rows.value(), len(self._model.tiles))
            except ValueError as error:
                problem = f"That is too large: {error}."
        self.show_problem(problem)

    def answer(self) -> Map:
        made = new_map(self.name.text().strip(), self.columns.value(), self.rows.value())
        return layered_like(made, self._model) if self._model and self.layers.currentIndex() else made
