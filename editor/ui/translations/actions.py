"""What players read goes out to translators as PO files, and comes back as a language.

The format is imported on first use, which spares every launch its loading.
"""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from editor.analysis.texts import TranslationStatus, player_texts, standings
from editor.session.actions import Action
from editor.session.exporting import choose_files, file_filter, save_file
from editor.session.prompts import WHICH, DialogRef
from editor.session.session import Session
from engine.model.languages import Language
from engine.model.project import Project
from engine.storage.errors import FileError
from engine.storage.spelling import file_name

if TYPE_CHECKING:
    from editor.formats.gettext.read import Catalogue
# It answers with the language, and a summary of its lines.
_IMPORT: "DialogRef[[Project, Catalogue], tuple[Language, str]]" = DialogRef(
    "translations.import_dialog:TranslationDialog.ask"
)


def export_texts(session: Session, language: Language | None) -> None:
    """With no language, a template to start one from."""
    from editor.formats.gettext.write import po_file

    project = session.project
    name, kinds = project.settings.name, {".pot": "Template", ".po": "Translation"}
    if language:
        name, kinds = language.code or language.name, {".po": "Translation"}
    stem = file_name(name) or "texts"
    save_file(session, "Export the texts", stem, kinds, lambda _: po_file(project, language))


@Action("file.export_texts", "Export texts to translate…", "mdi6.translate")
def choose_and_export(session: Session) -> None:
    """Writes all that players read as a gettext PO file."""
    texts = player_texts(session.project)
    languages = sorted(session.project.languages.values(), key=lambda language: language.name.casefold())
    entries = [("A template, for a new language", f"{len(texts)} texts")]
    for language in languages:
        counts = Counter(line.standing for line in standings(texts, language))
        remark = ", ".join(f"{counts[each]} {each}" for each in TranslationStatus if counts[each])
        entries.append((language.label, remark))
    advice = "All that players read, as a PO file for a translation tool such as Poedit."
    chosen = session.prompts.open(WHICH, "Export the texts", advice, entries, "Export…")
    if chosen is not None:
        export_texts(session, (None, *languages)[chosen])


@Action("file.import_translations", "Import translations…", "mdi6.translate-variant")
def import_translations(session: Session) -> None:
    """A gettext PO file adds a language, or brings one up to date."""
    kinds = file_filter("Translations", (".po", ".pot"))
    import_translation_files(session, choose_files(session, "Import translations", kinds, "exports"))


def import_translation_files(session: Session, files: Sequence[Path]) -> None:
    """One undo step for each."""
    from editor.formats.gettext.read import read_catalogue

    for file in files:
        try:
            answer = session.prompts.open(_IMPORT, session.project, read_catalogue(file))
        except FileError as error:
            session.prompts.show_error("The translation was not imported.", error)
            continue
        if answer:
            language, summary = answer
            session.put(f"Import {language.label}", language)
            session.notify(f"{language.label}: {summary}.")
