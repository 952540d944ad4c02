"""Finding the uses of anything, searching all text, and replacing what was found."""

from collections.abc import Callable

from editor.analysis.finding.usage import Sought, as_sought
from editor.document.edits.subjects import InTable, Subject, Tiles
from editor.session.actions import Action
from editor.session.asserts import not_none
from editor.session.deleting import replace_throughout
from editor.session.requests import WindowArea
from editor.session.session import Session
from editor.ui.tilesets.actions import replace_cells
from editor.ui.uses.state import UseSearch
from engine.model.fields import Kind
from engine.model.tiles import TileChoice


def _declare(
    key: str, title: str, keys: str, subject: Callable[[Session], Subject | None], help_text: str
) -> None:
    def sought(session: Session) -> Sought | None:
        return as_sought(session.project, subject(session))

    action = Action(key, title, "mdi6.link-variant", keys, sought)
    action.declare(lambda session: session.requests.find_uses.emit(not_none(sought(session))), help_text)


def _held_tiles(session: Session) -> Tiles | None:
    stamp, tileset = session.brush.tile_stamp, session.tileset
    return Tiles(tileset.id, stamp.places_in(tileset.id)) if stamp and tileset else None


_declare(
    "uses.selected",
    "Find uses",
    "Ctrl+U",
    lambda s: s.selection.subject,
    "Lists the places that use what the inspector shows.",
)
_declare(
    "uses.map",
    "Find uses of the map",
    "",
    lambda s: InTable(Kind.MAP, s.view.map_id or ""),
    "Lists the places that lead to this map or name it.",
)
_declare(
    "uses.tiles",
    "Find uses of the chosen tiles",
    "",
    _held_tiles,
    "Lists the places where the tiles chosen in the palette are used.",
)
_declare(
    "uses.tileset",
    "Find uses of the tileset",
    "",
    lambda s: InTable(Kind.TILESET, s.brush.tileset_id or ""),
    "Lists the places where any tile of this tileset is used.",
)


@Action("uses.search", "Search all text and commands", "mdi6.text-search", "Ctrl+Alt+F")
def search_all_text(session: Session) -> None:
    """Finds words in dialogue and commands, throughout the project."""
    session.requests.show_panel.emit(WindowArea.USES)
    session.requests.focus.emit(WindowArea.TEXT_SEARCH)


def _can_replace(session: Session) -> bool:
    sought = UseSearch.of(session).sought
    return isinstance(sought, InTable) or (isinstance(sought, Tiles) and len(sought.places) == 1)


@Action("uses.replace", "Replace it with another…", "mdi6.find-replace", enabled=_can_replace)
def replace_sought(session: Session) -> None:
    """Puts another thing in the place of the one whose uses are listed."""
    sought = UseSearch.of(session).sought
    if isinstance(sought, Tiles):
        replace_cells(session, TileChoice(tileset=sought.tileset_id, place=sought.places[0]))
    elif isinstance(sought, InTable):
        replace_throughout(session, sought)
