"""Deleting a record and replacing it with another, with its uses in view."""

from editor.analysis.finding.usage import left_dangling, name_of
from editor.document.edits.record_edits import delete_record
from editor.document.edits.subjects import InTable
from editor.session.removals import ask_to_replace, ask_with_uses
from editor.session.session import Session
from engine.model.fields import Kind


def confirm_and_delete(session: Session, kind: Kind, record_id: str) -> None:
    """One undo step, together with any replacement that the designer asks for."""
    prompts, doomed = session.prompts, [InTable(kind, record_id)]
    name = session.project.name_of(kind, record_id)
    if left_dangling(session.project, doomed):
        project = ask_with_uses(prompts, session.requests, session.project, "Delete", f"“{name}”", doomed)
    elif prompts.ask(f"Delete “{name}”?", "Nothing uses it. Undo brings it back.", "Delete"):
        project = session.project
    else:
        return
    if project and (deleted := prompts.run("Deleting", lambda _: delete_record(project, kind, record_id))):
        session.document.commit(f"Delete {name}", deleted)


def replace_throughout(session: Session, old: InTable) -> None:
    """Asks for another record, and puts that in every place that names this one."""
    name = name_of(session.project, old)
    if project := ask_to_replace(session.prompts, session.project, old):
        session.document.commit(f"Replace {name}", project)
        session.notify(f"Replaced {name} throughout.")
