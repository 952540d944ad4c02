"""Asks for a new map's name, size, layers and properties."""

from PyQt6.QtWidgets import QCheckBox, QFormLayout, QWidget

from editor.document.edits.map_edits import new_map
from editor.document.edits.map_layouts import layered_like
from editor.document.edits.repointing import IID
from editor.document.edits.rule_layers import rule_sets_for, usable_rule_sets, with_rule_layers
from editor.document.edits.usual_properties import UsualProperties
from editor.session.asserts import not_none
from editor.session.wording import some_of
from editor.shipped_scenery import SCENERY_NAMES, scenery_rule_sets, with_scenery
from editor.ui.widgets.combo_box import choice_box
from editor.ui.widgets.controls import ElidedLabel, label, name_line, number_box, with_help
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.layouts import row
from engine.model.limits import MAX_MAP_SIDE, check_map_size
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.rule_sets import RuleSet

_PLAIN_LAYERS = 3
_MOST_LISTED = 8  # of the properties


class NewMapDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        name: str,
        model: Map | None = None,
        usual: UsualProperties | None = None,
        project: Project | None = None,
    ) -> None:
        """The `model`'s layers are offered, and come first if it is from a file or has objects or rules.

        So are the `project`'s rule sets: together, those that read the same values. Then come those of
        the starter that it lacks, which `with_scenery_of` the new map adds.
        """
        super().__init__(parent, "New map", "Create")
        self._model, self._usual, self._project = model, usual, project
        self._rule_sets: dict[int, list[RuleSet]] = {}  # by their row in the list of layers
        self.name = name_line(name, "What the editor calls it. Renaming breaks nothing.")
        self.columns = number_box(
            "Width", 1, MAX_MAP_SIDE, 20, "Cells across. Map › Resize changes it later."
        )
        self.rows = number_box("Height", 1, MAX_MAP_SIDE, 15, "Cells down. Map › Resize changes it later.")
        self.layers = choice_box("Layers", "The layers that it starts with, all empty.")
        self.layers.addItem("Ground, Objects and Overhead")
        if model:
            self.layers.addItem(f"Like those of {model.label}")
            has_rules = any(layer.rules for layer in model.tiles)
            self.layers.setCurrentIndex(1 if model.file_stem or model.object_layers or has_rules else 0)
        if project:
            for key in dict.fromkeys(each.values for each in usable_rule_sets(project)):
                self._rule_sets[self.layers.count()] = together = rule_sets_for(project, key)
                self.layers.addItem(f"Drawn by {some_of([each.label for each in together])}")
            for scenery in SCENERY_NAMES:
                together = scenery_rule_sets(scenery)
                if not any(each.id in project.rule_sets for each in together):
                    self._rule_sets[self.layers.count()] = together
                    self.layers.addItem(f"Drawn by the starter's {scenery}")
        form = QFormLayout()
        form.addRow("Name", self.name)
        form.addRow("Size", row(self.columns, label("×"), self.rows, label("cells"), None))
        form.addRow("Layers", self.layers)
        self.with_usual, self.listed = QCheckBox("As the other maps have them"), list[ElidedLabel]()
        with_help(
            self.with_usual, "Your game may expect these of every map. Map properties changes them later."
        )
        if usual:
            self.with_usual.setChecked(True)
            form.addRow("Properties", self.with_usual)
            self.listed = [ElidedLabel("muted") for _ in self._lines()]
        for line in self.listed:
            form.addRow("", line)
            self.with_usual.toggled.connect(line.setEnabled)
        form.addRow(label("Its cells take the size of the first tiles that you paint.", "muted"))
        self.lay_out(form)
        self.name.textChanged.connect(self._check)
        self.columns.valueChanged.connect(self._check)
        self.rows.valueChanged.connect(self._check)
        self.layers.currentIndexChanged.connect(self._check)
        self.name.setFocus()
        self._check()

    def _lines(self) -> list[str]:
        if not self._usual:
            return []
        values = self._usual.values(self.name.text().strip())
        lines = [f"Class: {self._usual.category}"] if self._usual.category else []
        lines += [f"{name}: {value}" for name, value in values.items() if name != IID]
        return [*lines[:_MOST_LISTED], "…"] if len(lines) > _MOST_LISTED + 1 else lines

    def _check(self) -> None:
        for line, text in zip(self.listed, self._lines(), strict=True):
            line.setText(text)
        problem = None if self.name.text().strip() else "Give the map a name."
        if self.layers.currentIndex():
            rule_sets = self._rule_sets.get(self.layers.currentIndex())
            layers = _PLAIN_LAYERS + 1 + len(rule_sets) if rule_sets else len(not_none(self._model).tiles)
            try:
                check_map_size(self.columns.value(), self.rows.value(), layers)
            except ValueError as error:
                problem = f"That is too large: {error}."
        self.show_problem(problem)

    def answer(self) -> Map:
        made = new_map(self.name.text().strip(), self.columns.value(), self.rows.value())
        if self._usual and self.with_usual.isChecked():
            made = self._usual.given_to(made)
        if self._project and (rule_sets := self._rule_sets.get(self.layers.currentIndex())):
            return with_rule_layers(with_scenery(self._project, rule_sets), made, rule_sets)
        return layered_like(made, self._model) if self._model and self.layers.currentIndex() else made
