"""The sample's second language, from the PO file beside this one."""

from pathlib import Path

import polib

from editor.analysis.texts import player_texts
from engine.model.languages import Language, Translation
from engine.model.project import Project
from resources.scripts.projects.database import record


def in_spanish(project: Project) -> Language:
    """The file has no contexts, so a text reads the same wherever it stands."""
    spanish = {entry.msgid: entry.msgstr for entry in polib.pofile(str(Path(__file__).with_name("es.po")))}
    lines = (
        Translation(context=text.context, source=text.source, text=spanish[text.source])
        for text in player_texts(project)
        if text.source in spanish
    )
    return record(Language, "Español", code="es", lines=tuple(lines))
