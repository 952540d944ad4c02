"""Finding the uses of anything, searching all text, and replacing what was found."""

from collections.abc import Callable

from editor.analysis.finding.usage import Sought, as_sought
from editor.document.edits.subjects import InTable, Subject, Tiles
from editor.ui.actions.action import Action, Context
from editor.ui.actions.finding import find_uses_of_anything, replace_cells
from editor.ui.uses.questions import replace_throughout
from engine.model.fields import Kind
from engine.model.tiles import TileChoice


def _finding(
    key: str, title: str, keys: str, subject: Callable[[Context], Subject | None], help: str
) -> Action:
    def sought(context: Context) -> Sought | None:
        return as_sought(context.workspace.project, subject(context))

    return Action(
        key, title, "mdi6.link-variant", keys, lambda c: c.workspace.sought.emit(sought(c)), sought, help=help
    )


def _held_tiles(context: Context) -> Tiles | None:
    view = context.workspace.view
    return (
        Tiles(view.tileset_id, view.tile_stamp.places_in(view.tileset_id))
        if view.tile_stamp and view.tileset_id
        else None
    )


def _search(context: Context) -> None:
    context.bench.show_report("Uses")
    context.bench.uses.search.setFocus()
    context.bench.uses.search.selectAll()


def _replaceable(context: Context) -> bool:
    sought = context.bench.uses.sought
    return isinstance(sought, InTable) or (isinstance(sought, Tiles) and len(sought.places) == 1)


def _replace(context: Context) -> None:
    sought = context.bench.uses.sought
    if isinstance(sought, Tiles):
        replace_cells(context, TileChoice(tileset=sought.tileset_id, place=sought.places[0]))
    elif isinstance(sought, InTable):
        replace_throughout(context.window, context.workspace, sought)


ACTIONS = (
    _finding(
        "uses.selected",
        "Find uses",
        "Ctrl+U",
        lambda c: c.workspace.view.subject,
        "Lists the places that use what the inspector shows.",
    ),
    _finding(
        "uses.map",
        "Find uses of the map",
        "",
        lambda c: InTable(Kind.MAP, c.workspace.view.map_id or ""),
        "Lists the places that lead to this map or name it.",
    ),
    _finding(
        "uses.tiles",
        "Find uses of the chosen tiles",
        "",
        _held_tiles,
        "Lists the places where the tiles chosen in the palette are used.",
    ),
    _finding(
        "uses.tileset",
        "Find uses of the tileset",
        "",
        lambda c: InTable(Kind.TILESET, c.workspace.view.tileset_id or ""),
        "Lists the places where any tile of this tileset is used.",
    ),
    Action(
        "uses.anything",
        "Find uses of anything…",
        "mdi6.magnify",
        "Shift+F12",
        find_uses_of_anything,
        help="Asks for a switch, an item or the like, and lists the places that use it.",
    ),
    Action(
        "uses.search",
        "Search all text and commands",
        "mdi6.text-search",
        "Ctrl+Alt+F",
        _search,
        help="Finds words in dialogue and commands, throughout the project.",
    ),
    Action(
        "uses.replace",
        "Replace it with another…",
        "mdi6.find-replace",
        "",
        _replace,
        _replaceable,
        help="Puts another thing in the place of the one whose uses are listed.",
    ),
)
