"""Screenplays on the system's clipboard. What was copied here is pasted as it is; other text is tidied."""

from dataclasses import replace

from PyQt6.QtCore import QMimeData
from PyQt6.QtWidgets import QApplication

from editor.document.edits.script_edits import Block, ScriptLine
from editor.screenplay.cast import Cast
from editor.screenplay.names import RecordNames
from editor.screenplay.pasting import CopiedText, tidied
from editor.screenplay.reader import read_screenplay
from editor.screenplay.writer import write_screenplay
from editor.session.asserts import not_none
from editor.session.session import Session
from editor.ui.forms.state import ScriptViews
from engine.model.wording import counted

_EXACT, _BEFORE = "application/x-tilewright-screenplay", "application/x-tilewright-screenplay-before"


def as_mime_data(copied: CopiedText) -> QMimeData:
    data = QMimeData()
    data.setText(copied.text)
    data.setData(_EXACT, copied.text.encode(errors="replace"))
    data.setData(_BEFORE, (copied.before or "").encode(errors="replace"))
    return data


def copied_in(data: QMimeData) -> CopiedText:
    if not data.hasFormat(_EXACT):
        return CopiedText(data.text(), None)
    return CopiedText(*(data.data(name).data().decode(errors="replace") for name in (_EXACT, _BEFORE)))


def copy_commands(session: Session, source: str, commands: Block) -> None:
    """Other programs get them as a screenplay, which names every portrait."""
    session.update(clipboard=replace(session.clipboard, commands=commands))
    cast = Cast.around(session.project, source, ())
    copied = CopiedText(write_screenplay(commands, RecordNames(session.project), cast), "")
    ScriptViews.of(session).copied_text = copied
    not_none(QApplication.clipboard()).setMimeData(as_mime_data(copied))


def commands_to_paste(session: Session, source: str, script: Block, line: ScriptLine) -> Block:
    """Those that were copied from a list, or else the text that was copied since, read as a screenplay."""
    data = not_none(QApplication.clipboard()).mimeData()
    copied = copied_in(data) if data else CopiedText("", None)
    if not copied.text.strip() or copied == ScriptViews.of(session).copied_text:
        return session.clipboard.commands
    project, text = session.project, copied.whole_lines()
    names = RecordNames(project)
    if copied.before is None:
        text = tidied(copied.text, write_screenplay(script, names, Cast.around(project, source, script)))
    reading = read_screenplay(text, names, Cast.at(project, source, script, line))
    if reading.problems:
        mistakes = counted(len(reading.problems), "mistake")
        session.notify(f"The pasted text has {mistakes}. Click a red line to mend it.")
    return reading.script
