"""Saving and deleting prefabs."""

from editor.document.edits.copies import with_own_ids
from editor.document.edits.map_edits import unused_name
from editor.document.edits.subjects import InTable
from editor.painting.stamps import Stamp, as_map
from editor.painting.surfaces import WholeSurface
from editor.session.actions import Action, can_paint
from editor.session.asserts import not_none
from editor.session.deleting import confirm_and_delete
from editor.session.holding import hold_prefab, turn_palette
from editor.session.modes import Tool
from editor.session.prompts import DialogRef
from editor.session.session import Session
from editor.session.state import PalettePage
from engine.model.fields import Kind
from engine.model.ids import new_id
from engine.model.layer_tree import layer_fields
from engine.model.prefabs import Prefab

_NEW_PREFAB = DialogRef[[Session, Stamp, str], tuple[str, Stamp]](
    "prefabs.new_prefab_dialog:NewPrefabDialog.ask"
)


@Action("prefab.new", "Save as a prefab…", "mdi6.plus", "Ctrl+B", can_paint)
def save_prefab(session: Session) -> None:
    """Keeps the selection, with its passability, events and entities, to stamp again."""
    game_map, stamp = session.current_map, session.stamp
    if region := session.selection.region:
        opened = layer_fields([layer.swap(locked=False, visible=True) for layer in game_map.all_layers])
        stamp = WholeSurface("").lift(session.project, game_map.swap(**opened), region)
    if stamp is None or stamp.is_empty:
        session.set_tool(Tool.MARQUEE)
        session.notify("First drag a rectangle around what the prefab should hold.")
        return
    offered = unused_name("Prefab", session.project.prefabs.values())
    if answer := session.prompts.open(_NEW_PREFAB, session, stamp, offered):
        name, kept = answer
        prefab = Prefab(id=new_id(name), name=name, content=with_own_ids(as_map(kept, game_map.cell_size)))
        session.put(f"Add the prefab {name}", prefab)
        hold_prefab(session, prefab.id)
        turn_palette(session, PalettePage.PREFABS)


def chosen_prefab(session: Session) -> str | None:
    subject = session.selection.subject
    return subject.id if isinstance(subject, InTable) and subject.kind is Kind.PREFAB else None


@Action("prefab.delete", "Delete prefab…", "mdi6.delete-outline", enabled=chosen_prefab)
def delete_prefab(session: Session) -> None:
    """Removes the chosen prefab; what was stamped from it stays."""
    confirm_and_delete(session, Kind.PREFAB, not_none(chosen_prefab(session)))
