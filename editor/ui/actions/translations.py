"""What players read goes out to translators as PO files, and comes back as a language.

The format is imported on first use, which spares every launch its loading.
"""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from editor.analysis.texts import Standing, player_texts, standings
from editor.ui.actions.action import Action, Context
from editor.ui.actions.single_files import in_front, pick_files, save_file
from editor.ui.common.messages import show_error
from editor.ui.dialogs.which import ask_which
from engine.storage.errors import FileError
from engine.storage.spelling import file_name


def export_texts(context: Context, language_id: str | None) -> None:
    """With no language, a template to start one from."""
    _export(in_front(context), language_id)


def _export(context: Context, language_id: str | None) -> None:
    from editor.formats.gettext.write import po_file

    project = context.workspace.project
    language = project.languages.get(language_id or "")
    if language:
        name, kinds = language.code or language.name, {".po": "Translation"}
    else:
        name, kinds = project.settings.name, {".pot": "Template", ".po": "Translation"}
    stem = file_name(name) or "texts"
    save_file(context, "Export the texts", stem, kinds, lambda _: po_file(project, language))


def import_translations(context: Context) -> None:
    context = in_front(context)
    kinds = "Translations (*.po *.pot);;All files (*)"
    import_translation_files(context, pick_files(context, "Import translations", kinds))


def import_translation_files(context: Context, files: Sequence[Path]) -> None:
    """One undo step for each."""
    from editor.formats.gettext.read import read_catalogue
    from editor.ui.dialogs.translation import TranslationDialog

    window, workspace = context.window, context.workspace
    for file in files:
        try:
            dialog = TranslationDialog(window, workspace.project, read_catalogue(file))
        except FileError as error:
            show_error(window, "The translation was not imported.", error)
            continue
        if dialog.run():
            language = dialog.language
            workspace.document.commit(f"Import {language.label}", workspace.project.put(language))
            workspace.notice.emit(f"{language.label}: {dialog.taken.summary()}.")


def _choose_and_export(context: Context) -> None:
    project = context.workspace.project
    texts = player_texts(project)
    languages = sorted(project.languages.values(), key=lambda language: language.name.casefold())
    entries = [("A template, for a new language", f"{len(texts)} texts")]
    for language in languages:
        counts = Counter(line.standing for line in standings(texts, language))
        entries.append((language.label, ", ".join(f"{counts[s]} {s}" for s in Standing if counts[s])))
    advice = "All that players read, as a PO file for a translation tool such as Poedit."
    chosen = ask_which(context.window, "Export the texts", advice, entries)
    if chosen is not None:
        _export(context, languages[chosen - 1].id if chosen else None)


ACTIONS = (
    Action(
        "file.export_texts",
        "Export texts to translate…",
        "mdi6.translate",
        "",
        _choose_and_export,
        help="Writes all that players read as a gettext PO file.",
    ),
    Action(
        "file.import_translations",
        "Import translations…",
        "mdi6.translate-variant",
        "",
        import_translations,
        help="A gettext PO file adds a language, or brings one up to date.",
    ),
)
