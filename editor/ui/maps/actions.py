"""Adding, reshaping, filing and deleting maps."""

from functools import partial

from editor.document.edits import folders
from editor.document.edits.copies import duplicate_map
from editor.document.edits.map_edits import unused_name
from editor.document.edits.reframing import MapFrame, reframe
from editor.document.edits.subjects import InTable
from editor.document.edits.usual_properties import UsualProperties
from editor.session.actions import Action, cells_selected, map_open
from editor.session.asserts import not_none
from editor.session.deleting import confirm_and_delete
from editor.session.holding import turn_palette
from editor.session.modes import Mode
from editor.session.navigation import enter_mode, inspect_subject
from editor.session.prompts import DialogRef
from editor.session.requests import WindowArea
from editor.session.session import Session
from editor.session.state import PalettePage
from editor.shipped_scenery import with_scenery_of
from editor.ui.maps.state import MapFolders
from engine.model.fields import Kind
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.maps import Map
from engine.model.project import Project

_NEW_MAP = DialogRef[[str, Map | None, UsualProperties, Project], Map]("maps.new_map_dialog:NewMapDialog.ask")
_REFRAME = DialogRef[[str, Project, Map, MapFrame], MapFrame]("maps.reframe_dialog:ReframeDialog.ask")
_TOP_LEVEL = "(no folder)"


@Action("map.new", "New map…", "mdi6.plus", "Ctrl+N")
def add_map(session: Session) -> None:
    """Adds an empty map, of the name and size that you give."""
    name = unused_name("New map", session.project.maps.values())
    usual = UsualProperties(session.project, session.map)
    if game_map := session.prompts.open(_NEW_MAP, name, session.map, usual, session.project):
        backdrop = session.map and session.map.battle_background  # or fights are in the dark
        game_map = game_map.evolve(folder=MapFolders.of(session).folder, battle_background=backdrop)
        session.commit(f"Add {game_map.name}", with_scenery_of(session.project, game_map).put(game_map))
        session.show_map(game_map.id)
        enter_mode(session, Mode.TILES)
        if any(layer.values for layer in game_map.tiles):
            turn_palette(session, PalettePage.VALUES)


@Action("map.inspect", "Map properties", "mdi6.pencil-outline", enabled=map_open)
def inspect_map(session: Session) -> None:
    """Shows the map's settings in the inspector."""
    inspect_subject(session, InTable(Kind.MAP, session.current_map.id))


@Action("map.duplicate", "Duplicate map", "mdi6.content-duplicate", enabled=map_open)
def duplicate(session: Session) -> None:
    """Adds a copy of the map, with all that is on it."""
    copy = duplicate_map(session.project, session.current_map)
    session.put(f"Duplicate {session.current_map.name}", copy)
    session.show_map(copy.id)


def _map_or_folder(session: Session) -> bool:
    return map_open(session) or MapFolders.of(session).on_folder


@Action(
    "map.rename", "Rename map or folder…", "mdi6.form-textbox", "F2", _map_or_folder, area=WindowArea.MAPS
)
def rename(session: Session) -> None:
    """Gives it another name; whatever leads there still does."""
    filing = MapFolders.of(session)
    if filing.on_folder:
        old = folders.name_of(filing.folder)
        if name := folders.joined("", session.prompts.ask_name("Rename the folder", old) or ""):
            filing.move(
                filing.folder, folders.joined(folders.parent_of(filing.folder), name), f"Rename {old}"
            )
        return
    game_map = session.current_map
    new = session.prompts.ask_name("Rename the map", game_map.name)
    if new not in (None, game_map.name):
        session.put(f"Rename {game_map.name}", game_map.evolve(name=new))


def _reframe(session: Session, verb: str, offered: MapFrame | None = None) -> None:
    project, game_map = session.project, session.current_map
    offered = offered or MapFrame(OrderedPair(game_map.width, game_map.height), ORIGIN)
    frame = session.prompts.open(_REFRAME, verb, project, game_map, offered)
    if frame is None:
        return
    if edited := session.prompts.run(f"{verb} the map", partial(reframe, project, game_map, frame)):
        session.document.commit(f"{verb} {game_map.name}", edited)
        session.select_cells(None)


@Action("map.resize", "Resize map…", "mdi6.resize", enabled=map_open)
def resize(session: Session) -> None:
    """Adds or removes rows and columns, and shows what would be cut off."""
    _reframe(session, "Resize")


@Action("map.crop", "Crop to the selection…", "mdi6.crop", enabled=cells_selected)
def crop(session: Session) -> None:
    """Cuts the map down to the selected cells."""
    _reframe(session, "Crop", MapFrame.around(not_none(session.selection.region).area))


@Action("map.shift", "Shift map…", "mdi6.arrow-all", enabled=map_open)
def shift(session: Session) -> None:
    """Moves all that is on the map by some cells."""
    _reframe(session, "Shift")


@Action("map.folder", "New folder…", "mdi6.folder-plus-outline")
def add_folder(session: Session) -> None:
    """Adds a folder to the list of maps."""
    filing = MapFolders.of(session)
    if name := folders.joined("", session.prompts.ask_name("New folder") or ""):
        filing.add(folders.joined(filing.folder if filing.on_folder else "", name))
        session.notify("Drag maps into the folder. An empty folder is not saved.")


@Action("map.file", "Move to a folder…", "mdi6.folder-move-outline", enabled=map_open)
def move_to_folder(session: Session) -> None:
    """Puts the map into a folder of the list, or takes it out."""
    filing = MapFolders.of(session)
    maps, choices = filing.selected_maps or [session.current_map.id], [_TOP_LEVEL, *filing.all()]
    chosen = session.prompts.ask_choice("Move to a folder", "Choose one, or type a new name", choices)
    if chosen == _TOP_LEVEL:
        filing.file_maps(maps, "")
    elif chosen is not None:
        filing.file_maps(maps, folders.joined("", chosen))


def _noun(session: Session) -> str:
    return "folder" if MapFolders.of(session).on_folder else "map…"


@Action("map.delete", "Delete", "mdi6.delete-outline", enabled=_map_or_folder, detail=_noun)
def delete(session: Session) -> None:
    """Deletes the map, or the selected folder but not its maps."""
    filing = MapFolders.of(session)
    if filing.on_folder:
        label = f"Remove the folder {folders.name_of(filing.folder)}"
        filing.move(filing.folder, folders.parent_of(filing.folder), label)
    else:
        confirm_and_delete(session, Kind.MAP, session.current_map.id)
