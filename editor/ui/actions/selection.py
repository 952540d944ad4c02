"""The selection and the clipboard: cells in the painting modes, things in the others."""

from collections.abc import Callable
from dataclasses import replace

from PyQt6.QtWidgets import QWidget

from editor.document.blocks import whole
from editor.document.copies import with_own_ids
from editor.document.map_edits import unused_name
from editor.document.subjects import InTable
from editor.painting.regions import Region
from editor.painting.stamps import Stamp, as_map
from editor.painting.surfaces import RefusedError, TileSurface, WholeSurface, pick
from editor.ui.actions.action import Action, Context, Question
from editor.ui.actions.records import confirm_and_delete
from editor.ui.canvas.painting import refusal
from editor.ui.canvas.placing import Placing
from editor.ui.common.background import run_with_progress
from editor.ui.common.modes import Mode, Tool
from editor.ui.common.widgets import present
from editor.ui.dialogs.new_prefab import NewPrefabDialog
from editor.ui.panels.stamp_palette import hold_prefab
from editor.ui.workbench import Workbench
from engine.model.fields import Kind
from engine.model.ids import new_id
from engine.model.maps import Map
from engine.model.prefabs import Prefab
from engine.model.project import Project


def around_the_map(bench: Workbench) -> tuple[QWidget, ...]:
    return bench.canvas, bench.palettes.things


def painting(context: Context) -> bool:
    view = context.workspace.view
    return view.map_id is not None and view.mode.paints and not view.world


def cells_selected(context: Context) -> bool:
    return painting(context) and context.workspace.view.region is not None


def _copyable(context: Context) -> bool:
    return cells_selected(context) or bool((selection := context.workspace.selection) and selection.thing)


def change_cells(context: Context, label: str, change: Callable[[Project, Map, Region], Project]) -> bool:
    """Says why if it cannot be done. Returns whether it was."""
    workspace = context.workspace
    given = workspace.project, present(workspace.map), present(workspace.view.region)
    try:
        project = run_with_progress(context.window, label, lambda _: change(*given))
    except ValueError as error:
        workspace.notice.emit(refusal(error))
        return False
    if project:
        workspace.document.commit(label, project)
    return project is not None


def _lifted(context: Context, as_seen: bool) -> Stamp | None:
    workspace = context.workspace
    given = workspace.project, present(workspace.map)
    region, surface = present(workspace.view.region), workspace.surface
    seen = as_seen and workspace.view.mode is Mode.PASSABILITY
    stamp = pick(*given, surface, region) if seen else surface.lift(*given, region)
    if stamp.is_empty:
        advice = " Choose another layer, or turn on All layers (A)." * (type(surface) is TileSurface)
        workspace.notice.emit(f"There is nothing in the selection.{advice}")
    return None if stamp.is_empty else stamp


def _erase(context: Context, label: str) -> bool:
    surface = context.workspace.surface
    return change_cells(
        context, label, lambda project, game_map, region: project.put(surface.erase(game_map, region))
    )


def _copy(context: Context) -> None:
    if not painting(context):
        context.bench.canvas.placing.copy()
    elif stamp := _lifted(context, as_seen=True):
        context.workspace.copied_cells = stamp
        context.workspace.notice.emit(f"Copied {stamp.size.x} × {stamp.size.y} cells. Paste them on any map.")


def _cut(context: Context) -> None:
    if not painting(context):
        context.bench.canvas.placing.copy()
        context.bench.canvas.placing.delete()
    elif (stamp := _lifted(context, as_seen=False)) and _erase(context, "Cut the selection"):
        context.workspace.copied_cells = replace(stamp, was_cut=True)


def _paste(context: Context) -> None:
    """Cells go to the brush, which shows where they will land."""
    if not painting(context):
        context.bench.canvas.placing.paste()
    elif stamp := context.workspace.copied_cells:
        context.workspace.hold(stamp, tool=Tool.BRUSH, random=False, region=None)
        context.workspace.notice.emit("Click where it should go. X and Y flip it, Z turns it.")


def _duplicate(context: Context) -> None:
    if not painting(context):
        context.bench.canvas.placing.copy()
        context.bench.canvas.placing.paste(beside=True)
    elif stamp := _lifted(context, as_seen=True):
        context.workspace.hold(stamp, tool=Tool.BRUSH, random=False, region=None)


def _delete(context: Context) -> None:
    if not painting(context):
        context.bench.canvas.placing.delete()
    elif _lifted(context, as_seen=False):
        _erase(context, "Erase the selection")


def _fill(context: Context) -> None:
    try:
        ink = context.bench.canvas.painting.kit().ink
    except RefusedError as error:
        context.workspace.notice.emit(str(error))
        return
    change_cells(
        context,
        "Fill the selection",
        lambda p, game_map, region: p.put(ink.lay(p, game_map, region, region.corner)),
    )


def _everything(context: Context) -> Region:
    return Region.of(whole(present(context.workspace.map).overrides))


def _escape(context: Context) -> None:
    """Backs out of one thing at a time."""
    workspace, hand, search = (
        context.workspace,
        context.bench.canvas.hand(),
        context.bench.palettes.tiles.search,
    )
    if search.hasFocus():
        search.clear()
        context.bench.canvas.setFocus()
    elif not isinstance(hand, Placing) and hand.busy:
        hand.cancel()
    elif workspace.view.mode.paints:
        workspace.set(region=None)
    elif workspace.view.tool is Tool.SELECT:
        workspace.set(subject=None)
    else:
        workspace.set(tool=Tool.SELECT)


def _save_prefab(context: Context) -> None:
    """Of the selection on all layers; with none, of the brush's stamp."""
    workspace, game_map = context.workspace, present(context.workspace.map)
    region, stamp = workspace.view.region, workspace.stamp
    stamp = WholeSurface("").lift(workspace.project, game_map, region) if region else stamp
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
        hold_prefab(workspace, prefab.id)
        context.bench.palettes.turn_to("Prefabs")


def _chosen_prefab(context: Context) -> str | None:
    subject = context.workspace.view.subject
    return subject.id if isinstance(subject, InTable) and subject.kind is Kind.PREFAB else None


def _near_map(
    key: str, title: str, icon: str, keys: str, run: Callable[[Context], object], enabled: Question
) -> Action:
    return Action(f"edit.{key}", title, f"mdi6.{icon}", keys, run, enabled, keys_in=around_the_map)


ACTIONS = (
    _near_map("cut", "Cut", "content-cut", "Ctrl+X", _cut, _copyable),
    _near_map("copy", "Copy", "content-copy", "Ctrl+C", _copy, _copyable),
    Action(
        "edit.paste",
        "Paste",
        "mdi6.content-paste",
        "Ctrl+V",
        _paste,
        lambda c: (
            c.workspace.copied_cells if painting(c) else c.workspace.map and c.bench.canvas.placing.clipboard
        ),
    ),
    _near_map("duplicate", "Duplicate", "content-duplicate", "Ctrl+D", _duplicate, _copyable),
    _near_map(
        "delete",
        "Delete",
        "delete-outline",
        "Del; Backspace",
        _delete,
        lambda c: cells_selected(c) or c.workspace.selection,
    ),
    _near_map(
        "select_all",
        "Select all",
        "select-all",
        "Ctrl+A",
        lambda c: c.workspace.set(region=_everything(c)),
        painting,
    ),
    Action(
        "edit.invert",
        "Invert the selection",
        "mdi6.select-inverse",
        "Ctrl+Shift+I",
        lambda c: c.workspace.set(region=_everything(c).minus(present(c.workspace.view.region))),
        cells_selected,
    ),
    Action("edit.deselect", "Deselect", "mdi6.select-off", "Esc", _escape),
    Action("edit.fill", "Fill the selection", "mdi6.format-color-fill", "Shift+F", _fill, cells_selected),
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
    ),
)
