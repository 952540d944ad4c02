"""Editing the mapping."""

from editor.analysis.finding.places import Place
from editor.session.actions import Action
from editor.session.navigation import go_to
from editor.session.prompts import DialogRef
from editor.session.session import Session
from engine.model.mapping import MappingRow

_MAPPING = DialogRef[[Session], tuple[tuple[MappingRow, ...], Place | None]](
    "mapping.dialog:MappingDialog.ask"
)


@Action("map.mapping", "Mapping…", "mdi6.swap-horizontal")
def edit_mapping(session: Session) -> None:
    """Says which layers, classes and properties are walls, water, ledges, doors and the start."""
    answer = session.prompts.open(_MAPPING, session)
    if answer is None:
        return
    rows, place = answer
    if rows != session.project.settings.mapping:
        session.document.commit("Edit the mapping", session.project.with_settings(mapping=rows))
    if place:
        go_to(session, place)
