"""Asks what a new rule map is called, and which layers its rules read and write."""

from PyQt6.QtWidgets import QFormLayout, QWidget

from editor.ui.widgets.combo_box import choice_box, fill_box, index_of, options_for
from editor.ui.widgets.controls import label, name_line
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.layouts import column
from engine.model.layers import Layer
from engine.model.maps import Map

_ADVICE = (
    "Each island of tiles on a rule map is one rule. Wherever a map has the tiles of its input layer, "
    "it gets those of its output layer. Players never see a rule map."
)


class NewRuleMapDialog(Dialog):
    def __init__(self, parent: QWidget, name: str, game_map: Map, layer_id: str | None) -> None:
        super().__init__(parent, "New rule map", "Add")
        self._layers = game_map.tiles[::-1]
        self.name = name_line(name, "What the list of maps calls it.")
        self.reads = choice_box("Looks at", "The layer on which its patterns are looked for.")
        self.writes = choice_box("Draws on", "The layer that it changes. It may be the same one.")
        options = options_for(self._layers)
        for box in (self.reads, self.writes):
            fill_box(box, options, index_of(options, layer_id, len(options) - 1))
        fields = QFormLayout()
        fields.addRow("Name", self.name)
        fields.addRow("Looks at", self.reads)
        fields.addRow("Draws on", self.writes)
        self.lay_out(column(label(_ADVICE, "muted", wrap=True), fields, spacing=10))
        self.setMinimumWidth(420)
        self.name.textChanged.connect(
            lambda text: self.show_problem(None if text.strip() else "It needs a name.")
        )

    def answer(self) -> tuple[str, Layer, Layer]:
        reads, writes = (self._layers[box.currentIndex()] for box in (self.reads, self.writes))
        return self.name.text().strip(), reads, writes
