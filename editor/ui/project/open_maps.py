"""Opens a project on the maps that were open when it was left. They are personal, so stay out of it."""

from editor.session.preferences import project_key
from editor.session.session import Session
from editor.session.state import ViewState


def remember_open_maps(session: Session) -> None:
    """The current one is stored first."""
    view, folder = session.view, session.document.folder
    if folder and view.map_id:
        session.preferences.store(project_key(folder, "open_maps"), " ".join((view.map_id, *view.open_maps)))


def restore_open_maps(session: Session) -> None:
    """Those that still exist."""
    if folder := session.document.folder:
        kept = session.preferences.text(project_key(folder, "open_maps")).split()
        if known := [key for key in kept if key in session.project.maps]:
            session.update(view=ViewState(known[0], tuple(dict.fromkeys(known[1:]))))
