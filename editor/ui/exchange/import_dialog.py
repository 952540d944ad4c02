"""Shows what an import found and guessed, for the designer to change."""

from itertools import pairwise

from PyQt6.QtGui import QShowEvent
from PyQt6.QtWidgets import QCheckBox, QComboBox, QTreeWidget, QTreeWidgetItem, QWidget

from editor.formats.importing import guesses
from editor.formats.importing.staged import StagedImport
from editor.session.wording import some_of
from editor.shipped_projects import is_untouched
from editor.ui.widgets.combo_box import ListOption, choice_box, fill_box, index_of, level_options
from editor.ui.widgets.controls import label, plain_tree, stretch_first_column, tooltip, with_help
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.layouts import column
from engine.model.settings import Settings
from engine.model.wording import counted


def _options(settings: Settings, answer: guesses.Answer) -> list[ListOption]:
    if isinstance(answer, guesses.LayerRole | guesses.ObjectRole | guesses.Usage):
        return [ListOption(member.value, member) for member in type(answer)]
    return [ListOption("No effect", None), *level_options(settings, [answer])]


def _found(staged: StagedImport) -> str:
    noun, names = "map", [draft.map.label for draft in staged.maps]
    if names and all(draft.is_rule_map for draft in staged.maps):
        noun = "rule map"
    if not names:
        noun, names = "tileset", [source.tileset.label for source in staged.tilesets.values()]
    return f"{counted(len(names), noun)}: {some_of(names)}"


class ImportDialog(Dialog):
    def __init__(self, parent: QWidget, staged: StagedImport) -> None:
        super().__init__(parent, "Import", "Import")
        guessed = guesses.guess(staged)
        self.boxes: dict[guesses.ImportQuestion, QComboBox] = {}
        self._options = {q: _options(staged.project.settings, answer) for q, answer in guessed.items()}
        self.tree = plain_tree("Guesses", "In the files", "Becomes")
        self.tree.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        stretch_first_column(self.tree).resizeSection(1, 220)
        for topic in guesses.Topic:
            if questions := [question for question in guessed if question.topic is topic]:
                group = QTreeWidgetItem(self.tree, [topic.value])
                for question in questions:
                    self._add_question(group, question, guessed[question])
        self.tree.expandAll()
        tip = "Keeps the look of the maps, and sets aside all the guesses above."
        self.as_drawn = with_help(QCheckBox("Import as drawn, and guess nothing"), tip)
        self.as_drawn.toggled.connect(self.tree.setDisabled)
        self.start_here = QCheckBox("Start the game on an imported map")
        with_help(self.start_here, "Moves the party's start. The Start tool can move it again.")
        # A project that has more than the map it began with is somebody's game already.
        self.start_here.setChecked(not staged.naming.known and is_untouched(staged.project))
        refused = len(staged.report.refused)
        warning = label(f"{refused} cannot be imported. The report will say why.", "error")
        advice = label(
            "These guesses make the maps playable. Change any that is wrong, here or later in Map › Mapping.",
            "muted",
            wrap=True,
        )
        found = label(_found(staged), "heading", wrap=True)
        self.lay_out(column(found, warning, advice, self.tree, self.start_here, self.as_drawn, spacing=8))
        warning.setVisible(refused > 0)
        self.start_here.setVisible(
            not all(draft.is_rule_map for draft in staged.maps) and staged.project.settings.start is not None
        )
        self.resize(640, 560)
        self.ok.setFocus()

    def showEvent(self, event: QShowEvent | None) -> None:
        super().showEvent(event)
        for first, second in pairwise((self.tree, *self.boxes.values())):
            QWidget.setTabOrder(first, second)

    def _add_question(
        self, group: QTreeWidgetItem, question: guesses.ImportQuestion, guessed: guesses.Answer
    ) -> None:
        box = choice_box(question.about, "What this becomes in the game.")
        fill_box(box, self._options[question], index_of(self._options[question], guessed))
        item = QTreeWidgetItem(group, [question.about])
        item.setToolTip(0, tooltip(question.about))
        self.tree.setItemWidget(item, 1, box)
        self.boxes[question] = box

    def answer(self) -> tuple[guesses.Answers | None, bool]:
        """The guesses as corrected, unless they are set aside, and whether the start should move."""
        answers = None
        if not self.as_drawn.isChecked():
            answers = {q: self._options[q][box.currentIndex()].value for q, box in self.boxes.items()}
        return answers, self.start_here.isChecked()
