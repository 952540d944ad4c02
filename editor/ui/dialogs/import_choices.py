"""Shows what an import found and guessed, for the designer to change."""

from collections.abc import Mapping
from itertools import pairwise

from PyQt6.QtGui import QShowEvent
from PyQt6.QtWidgets import QCheckBox, QComboBox, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from editor.formats.importing.guesses import Answer, Answers, LayerRole, ObjectRole, Question, Topic, Usage
from editor.formats.importing.haul import Haul
from editor.render.overlays.passability import level_colour
from editor.ui.common.binding import present
from editor.ui.common.choices import Option, choice_box, fill_box
from editor.ui.common.dialog import Dialog
from editor.ui.common.layouts import column
from editor.ui.common.messages import some_of
from editor.ui.common.pictures import swatch
from editor.ui.common.widgets import label, tooltip, with_help
from engine.model.project import Settings


def _options(settings: Settings, answer: Answer) -> list[Option]:
    if isinstance(answer, LayerRole | ObjectRole | Usage):
        return [Option(member.value, member) for member in type(answer)]
    numbers = sorted({level.value for level in settings.levels} | ({answer} if answer is not None else set()))
    levels = [Option(settings.level_name(n), n, swatch(level_colour(settings.levels, n))) for n in numbers]
    return [Option("No effect", None), *levels]


def _found(haul: Haul) -> str:
    names = [draft.map.label for draft in haul.maps] or [
        source.tileset.label for source in haul.tilesets.values()
    ]
    noun = ("map" if haul.maps else "tileset") + "s" * (len(names) != 1)
    return f"{len(names)} {noun}: {some_of(names)}"


class ImportDialog(Dialog):
    def __init__(self, parent: QWidget, haul: Haul, guesses: Mapping[Question, Answer]) -> None:
        super().__init__(parent, "Import", "Import")
        self.boxes: dict[Question, QComboBox] = {}
        self._options = {q: _options(haul.project.settings, answer) for q, answer in guesses.items()}
        self.tree = QTreeWidget()
        self.tree.setAccessibleName("Guesses")
        self.tree.setHeaderLabels(["In the files", "Becomes"])
        self.tree.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        header = present(self.tree.header())
        header.setStretchLastSection(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.resizeSection(1, 220)
        for topic in Topic:
            if questions := [question for question in guesses if question.topic is topic]:
                group = QTreeWidgetItem(self.tree, [topic.value])
                for question in questions:
                    self._ask(group, question, guesses[question])
        self.tree.expandAll()
        self.as_drawn = with_help(
            QCheckBox("Import as drawn, and guess nothing"),
            "Keeps the look of the maps, and sets aside all the guesses above.",
        )
        self.as_drawn.toggled.connect(self.tree.setDisabled)
        self.start_here = with_help(
            QCheckBox("Start the game on an imported map, even if the files name no start"),
            "Moves the party's start. The Start tool can move it again.",
        )
        # A project that has more than the map it began with is somebody's game already.
        self.start_here.setChecked(len(haul.project.maps) <= 1)
        refused = len(haul.report.refused)
        warning = label(f"{refused} cannot be imported. The report will say why.", "error")
        advice = label("These guesses make the maps playable. Change any that is wrong.", "muted")
        self.lay_out(
            column(
                label(_found(haul), "heading", wrap=True),
                warning,
                advice,
                self.tree,
                self.start_here,
                self.as_drawn,
                spacing=8,
            )
        )
        warning.setVisible(refused > 0)
        self.start_here.setVisible(bool(haul.maps) and haul.project.settings.start is not None)
        self.resize(640, 560)
        self.ok.setFocus()

    def showEvent(self, event: QShowEvent | None) -> None:
        super().showEvent(event)
        for first, second in pairwise((self.tree, *self.boxes.values())):
            QWidget.setTabOrder(first, second)

    @property
    def answers(self) -> Answers | None:
        if self.as_drawn.isChecked():
            return None
        return {
            question: self._options[question][box.currentIndex()].value
            for question, box in self.boxes.items()
        }

    def _ask(self, group: QTreeWidgetItem, question: Question, guess: Answer) -> None:
        box, options = choice_box(), self._options[question]
        with_help(box, "What this becomes in the game.", question.about)
        fill_box(box, options, [option.value for option in options].index(guess))
        item = QTreeWidgetItem(group, [question.about])
        item.setToolTip(0, tooltip(question.about))
        self.tree.setItemWidget(item, 1, box)
        self.boxes[question] = box
