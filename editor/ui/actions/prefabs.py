"""Saving and deleting prefabs."""

from editor.document.edits.copies import with_own_ids
from editor.document.edits.map_edits import unused_name
from editor.document.edits.subjects import InTable
from editor.painting.stamps import as_map
from editor.painting.surfaces import WholeSurface
from editor.ui.actions.action import Action, Context
from editor.ui.actions.records import confirm_and_delete
from editor.ui.actions.selection import painting
from editor.ui.common.binding import present
from editor.ui.common.modes import Tool
from editor.ui.dialogs.new_prefab import NewPrefabDialog
from engine.model.fields import Kind
from engine.model.ids import new_id
from engine.model.prefabs import Prefab


def _save_prefab(context: Context) -> None:
    """Of the selection on all layers; with none, of the brush's stamp."""
    workspace, game_map = context.workspace, present(context.workspace.map)
    region, stamp = workspace.view.region, workspace.stamp
    unlocked = game_map.swap(tiles=tuple(layer.swap(locked=False, visible=True) for layer in game_map.tiles))
    stamp = WholeSurface("").lift(workspace.project, unlocked, region) if region else stamp
    if stamp is None or stamp.is_empty:
        workspace.set_tool(Tool.MARQUEE)
        workspace.notice.emit("First drag a rectangle around what the prefab should hold.")
        return
    dialog = NewPrefabDialog(
        context.window, workspace, stamp, unused_name("Prefab", workspace.project.prefabs.values())
    )
    if dialog.run():
        name = dialog.name.text().strip()
        prefab = Prefab(
            id=new_id(name), name=name, content=with_own_ids(as_map(dialog.stamp, game_map.cell_size))
        )
        workspace.document.commit(f"Add the prefab {name}", workspace.project.put(prefab))
        workspace.hold_prefab(prefab.id)
        context.bench.palettes.turn_to("Prefabs")


def _chosen_prefab(context: Context) -> str | None:
    subject = context.workspace.view.subject
    return subject.id if isinstance(subject, InTable) and subject.kind is Kind.PREFAB else None


ACTIONS = (
    Action(
        "prefab.new",
        "Save as a prefab…",
        "mdi6.plus",
        "Ctrl+B",
        _save_prefab,
        painting,
        help="Keeps the selection, with its passability, events and entities, to stamp again.",
    ),
    Action(
        "prefab.delete",
        "Delete prefab…",
        "mdi6.delete-outline",
        "",
        lambda c: confirm_and_delete(c, Kind.PREFAB, present(_chosen_prefab(c))),
        _chosen_prefab,
        help="Removes the chosen prefab; what was stamped from it stays.",
    ),
)
