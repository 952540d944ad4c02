"""Works out what a notice says, by comparing a session with what it was."""

from editor.session.model import SessionModel
from editor.session.notices import Change
from engine.model.fields import Kind
from engine.model.project import TABLES

_OWN_NOTICE = (Kind.MAP, Kind.TILESET, Kind.PREFAB)


def _identity(*values: object) -> object:
    """Equal only for the very same values, which are not looked into. It keeps them, and so their ids."""
    return tuple(map(id, values)), values


def observe(model: SessionModel) -> dict[Change, object]:
    """For each kind of change, a value that stays equal until there is one."""
    document, project, selection = model.document, model.project, model.selection
    tables = [project.all_of(kind) for kind in TABLES if kind not in _OWN_NOTICE]
    marked = model.marked_layer
    observed: dict[Change, object] = {
        Change.DOCUMENT: document,
        Change.FOLDER: document.folder,
        Change.SAVED: _identity(document.saved, document.stamps),
        Change.SAVED_ASSETS: _identity(document.saved.assets),
        Change.MODIFIED: document.modified,
        Change.DAMAGE: (dict(document.damaged), _identity(project.conflicts)),
        Change.HISTORY: (len(document.history.done), len(document.history.undone)),
        Change.PROJECT: _identity(project),
        Change.SETTINGS: project.settings,
        Change.RECORDS: _identity(*tables),
        Change.ART: _identity(project.tilesets, project.assets),
        Change.PREFABS: _identity(project.prefabs),
        Change.MAP_LIST: {each.id: (each.name, each.folder) for each in project.maps.values()},
        Change.VIEW: model.view,
        Change.MAP: model.view.map_id,
        Change.LAYER: (selection.layer_id, selection.layer_chosen, marked.id if marked else None),
        Change.SUBJECT: selection.subject,
        Change.PAGE: (selection.page, selection.troop_page),
        Change.REGION: selection.region,
        Change.MODE: model.tools.mode,
        Change.TOOL: model.tools.tool,
        Change.TOOL_OPTIONS: model.tools,
        Change.BRUSH: model.brush,
        Change.OVERLAYS: model.overlays,
        Change.PATH: model.path,
        Change.DRAG: model.drag,
        Change.CLIPBOARD: model.clipboard,
    }
    if game_map := model.map:
        observed[Change.CELLS] = game_map.swap(actors=(), events=(), markers=())
        tiles = [layer.swap(cells=None) for layer in game_map.tiles]
        observed[Change.LAYERS] = tiles, game_map.other_layers, game_map.layer_order
        things = game_map.actors, game_map.events, game_map.markers, game_map.objects
        observed[Change.THINGS] = game_map.id, things
    return observed


def differences(before: dict[Change, object], after: dict[Change, object]) -> list[Change]:
    if before[Change.DOCUMENT] is not after[Change.DOCUMENT]:
        return [change for change in Change if change is not Change.STROKE]
    return [change for change in Change if before.get(change) != after.get(change)]
