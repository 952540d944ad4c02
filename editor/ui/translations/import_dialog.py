"""Shows what a translator's file holds, and asks which language it is for."""

from PyQt6.QtCore import QLocale
from PyQt6.QtWidgets import QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from editor.formats.gettext.languages import language_for, new_language, same_language
from editor.formats.gettext.read import Catalogue
from editor.formats.gettext.take import take_catalogue
from editor.ui.widgets.combo_box import ChoiceBox
from editor.ui.widgets.controls import label, with_help
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.layouts import column
from engine.model.languages import Language
from engine.model.project import Project
from engine.storage.errors import FileError


def _own_name(code: str) -> str:
    """What speakers call the language, if Qt knows."""
    name = QLocale(code).nativeLanguageName() if code else ""
    return name[:1].upper() + name[1:]


class TranslationDialog(Dialog):
    def __init__(self, parent: QWidget, project: Project, catalogue: Catalogue) -> None:
        super().__init__(parent, "Import translations", "Import")
        self._project, self._catalogue = project, catalogue
        self._doubt = ""  # why the designer has to say which language it is
        try:
            likely: Language | None = language_for(project, catalogue)
        except FileError as error:
            likely, self._doubt = None, str(error)
        self._known = sorted(project.languages.values(), key=lambda language: language.name.casefold())
        self.into = with_help(ChoiceBox(), "The language that gets these lines.")
        self.into.setSizeAdjustPolicy(ChoiceBox.SizeAdjustPolicy.AdjustToContents)
        self.into.addItems([*(language.label for language in self._known), "A new language"])
        self.into.setPlaceholderText("Choose a language")
        name = _own_name(catalogue.code) or catalogue.file.stem
        if likely is None:
            self.into.setCurrentIndex(-1)
        elif likely in self._known:
            self.into.setCurrentIndex(self._known.index(likely))
        else:
            self.into.setCurrentIndex(len(self._known))
            if likely.name != catalogue.code:
                name = likely.name
        self.name = QLineEdit(name)
        self.name.setMaxLength(200)
        self.name.setPlaceholderText("As the game's language menu will show it")
        self.counts = label(role="heading", wrap=True)
        self.notes = QPlainTextEdit()
        self.notes.setReadOnly(True)
        self.notes.setAccessibleName("Remarks")
        self.notes.setPlaceholderText("Every line of the file fits the game.")
        self._form = QFormLayout()
        self._form.addRow("Into", self.into)
        self._form.addRow("Name", self.name)
        advice = (
            "Players see the original of a stale or untranslated text. Export the language to finish those."
        )
        parts = self._form, self.counts, label(advice, "muted", wrap=True), self.notes
        self.lay_out(column(label(catalogue.file.name, "muted"), *parts, spacing=8))
        self.into.currentIndexChanged.connect(self._work_out)
        self.name.textChanged.connect(self._check_name)
        self._work_out()
        self.resize(680, 400)
        self.ok.setFocus()

    @property
    def _is_new(self) -> bool:
        return self.into.currentIndex() == len(self._known)

    def _work_out(self) -> None:
        index = self.into.currentIndex()
        language = self._known[index] if 0 <= index < len(self._known) else Language(id="new", name="")
        self.taken = take_catalogue(self._project, self._catalogue, language)
        self.counts.setText(self.taken.summary())
        self.notes.setPlainText("\n".join(n for notes in self.taken.report.notes().values() for n in notes))
        self._form.setRowVisible(self.name, self._is_new)
        self._check_name()

    def _check_name(self) -> None:
        name, problem = self.name.text().strip(), None
        if self.into.currentIndex() < 0:
            problem = self._doubt
        elif self._is_new and not name:
            problem = "A new language needs a name."
        elif self._is_new and (same := same_language(self._project, self._catalogue.code, name)):
            problem = f"The game already has this language, as {same[0].label}. Import into that."
        self.show_problem(problem)

    def answer(self) -> tuple[Language, str]:
        """The language with the file's lines, and a summary of those."""
        language = self.taken.language
        if self._is_new:
            new = new_language(self._project, self._catalogue.code, self.name.text().strip())
            language = new.evolve(lines=language.lines)
        return language, self.taken.summary()
