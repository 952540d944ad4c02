"""A project's texts as a PO file: a template, or with one language's translations."""

import polib

from editor.analysis.texts import TranslatedLine, TranslationStatus, abandoned, player_texts, standings
from editor.formats.gettext.placeholders import Placeholders
from engine.model.languages import Language
from engine.model.project import Project

ID_HEADER, NAME_HEADER = "X-Tilewright-Language", "X-Language-Name"
_MOST_PLACES = 4


def po_file(project: Project, language: Language | None) -> bytes:
    """With no language, a template. The same texts always give the same bytes."""
    marks, texts = Placeholders(project), player_texts(project)
    catalogue = polib.POFile(wrapwidth=0)
    header = _header(project, language)
    catalogue.metadata = {name: " ".join(marks.shown(value).split()) for name, value in header.items()}
    if language:
        lines = standings(texts, language)
    else:
        lines = [TranslatedLine(text, TranslationStatus.UNTRANSLATED) for text in texts]
    entries: dict[tuple[str, str], polib.POEntry] = {}
    for line in lines:
        key = line.text.context, marks.shown(line.text.source)
        entry = polib.POEntry(
            msgctxt=key[0],
            msgid=key[1],
            msgstr=marks.shown(line.translation),
            comment=_comment(marks, line),
            flags=["fuzzy"] if line.standing is TranslationStatus.STALE else [],
            previous_msgid=marks.shown(line.previous) if line.previous else None,
        )
        entries.setdefault(key, entry)
    for old in abandoned(lines, language) if language else ():
        key = marks.shown(old.context), marks.shown(old.source)
        entry = polib.POEntry(msgctxt=key[0], msgid=key[1], msgstr=marks.shown(old.text), obsolete=True)
        entry.flags = ["fuzzy"] if old.fuzzy else []
        entries.setdefault(key, entry)
    catalogue.extend(entry for entry in entries.values() if entry.msgid)
    return str(catalogue).encode()


def _header(project: Project, language: Language | None) -> dict[str, str]:
    """No dates, so that the same texts give the same file."""
    header = {
        "Project-Id-Version": project.settings.name,
        "PO-Revision-Date": "",
        "Last-Translator": "",
        "Language-Team": "",
        "Language": "",
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
    }
    if language:
        header |= {"Language": language.code, ID_HEADER: language.id, NAME_HEADER: language.name}
    return header


def _comment(marks: Placeholders, line: TranslatedLine) -> str:
    text = line.text
    lines = list(dict.fromkeys(f"{spot.place.words}: {spot.what}" for spot in text.spots))[:_MOST_PLACES]
    if speakers := dict.fromkeys(marks.shown(spot.speaker) for spot in text.spots if spot.speaker):
        lines.append(f"Said by {', '.join(speakers)}.")
    lines += marks.explained(text.source)
    if line.borrowed:
        lines.append("The translation is that of the same words elsewhere. Check that it fits here.")
    return "\n".join(" ".join(marks.shown(each).split()) for each in lines)
