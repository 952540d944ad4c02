"""Tells which objects of the current map the mapping makes doors."""

from editor.session.session import Session
from engine.scene.draw import Rect


def mapped_doors(session: Session) -> dict[str, Rect | None]:
    """By the object's id, the cells that it covers. One that leads nowhere has none."""
    if not (session.map and session.map.objects and session.project.settings.mapping):
        return {}
    from engine.model.meaning.doors import object_doors  # a game with no mapping need not load it

    found: dict[str, Rect | None] = {}
    for door in object_doors(session.project).get(session.map.id, ()):
        box = door.cells
        found[door.thing.id] = box and Rect(box.left, box.top, box.right - box.left, box.bottom - box.top)
    return found
