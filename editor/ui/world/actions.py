"""Laying out the world view anew."""

from dataclasses import replace

from editor.session.actions import Action, map_open
from editor.session.session import Session
from editor.ui.world.state import WorldMemory


@Action("world.tidy", "Tidy the world", "mdi6.graph-outline", enabled=map_open)
def tidy(session: Session) -> None:
    """Lays the maps out anew by their doors. Those that you dragged, and imported worlds, stay."""
    memory = WorldMemory.of(session)
    memory.value.forget()
    memory.changed()
    session.update(view=replace(session.view, world=True))
