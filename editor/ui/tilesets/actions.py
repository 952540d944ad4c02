"""Adding, editing and deleting tilesets, and replacing tiles."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from editor.document.edits.cell_replacing import Holder, Replacement, replace_in
from editor.document.edits.map_edits import unused_name
from editor.document.edits.subjects import InTable, Tiles
from editor.document.edits.tileset_edits import add_images, add_sheet
from editor.media.assets import IMAGE_SUFFIXES, ImageFile, read_picture
from editor.media.autotile_blocks import Layout
from editor.media.autotiles import add_autotiles
from editor.painting.terrain_sets import terrains_of
from editor.session.actions import Action, map_open
from editor.session.asserts import not_none
from editor.session.deleting import confirm_and_delete
from editor.session.exporting import choose_files, file_filter
from editor.session.holding import hold_terrain, turn_palette
from editor.session.modes import Mode
from editor.session.navigation import enter_mode
from editor.session.prompts import DialogRef
from editor.session.removals import run_replacement
from editor.session.requests import WindowArea
from editor.session.session import Session
from editor.session.state import PalettePage
from editor.ui.media.adding import report_refusals
from editor.ui.media.art_files import ArtFiles
from editor.ui.media.originals import Originals, with_art
from engine.model.fields import Kind
from engine.model.geometry import OrderedPair
from engine.model.ids import new_id
from engine.model.tiles import Sheet, TileChoice, Tileset
from engine.storage.errors import FileError

_NEW_TILESET = DialogRef[[ImageFile, OrderedPair], tuple[str, Sheet | Layout]](
    "tilesets.new_tileset_dialog:NewTilesetDialog.ask"
)
_ANIMATION = DialogRef[[Session, Tiles], Tileset]("tilesets.animation_dialog:AnimationDialog.ask")
Replacing = tuple[str, Replacement, list[tuple[Holder, int]]]  # with its undo step's name, and its counts
_REPLACE = DialogRef[[Session, TileChoice | None], Replacing]("tilesets.replace_dialog:ReplaceDialog.ask")


def _choose_images(session: Session, title: str, several: bool = False) -> list[Path]:
    return choose_files(session, title, file_filter("Images", IMAGE_SUFFIXES), "art", several)


def _read(session: Session, paths: Sequence[Path]) -> list[ImageFile]:
    """Those that can be read. The others are reported."""
    pictures, errors = [], []
    for path in paths:
        session.preferences.remember_folder("art", path.parent)
        try:
            pictures.append(read_picture(path))
        except FileError as error:
            errors.append(error)
    report_refusals(session.prompts, errors)
    return pictures


def _show(session: Session, tileset: Tileset) -> None:
    session.update(brush=replace(session.brush, tileset_id=tileset.id, tile_stamp=None))
    session.select(InTable(Kind.TILESET, tileset.id))
    enter_mode(session, Mode.TILES)
    turn_palette(session, PalettePage.TILES)
    if terrains := terrains_of(tileset):
        hold_terrain(session, terrains[0])


def _source_of(tileset: Tileset) -> str:
    """The asset that an artist draws in."""
    return (tileset.autotiles or not_none(tileset.sheet)).art_path


def _has_tileset(session: Session) -> bool:
    return session.tileset is not None


def _has_sheet(session: Session) -> object:
    return session.tileset and session.tileset.sheet


def add_sheets(session: Session, paths: Sequence[Path]) -> None:
    """Asks how each image is cut, and adds it as a tileset."""
    for picture in _read(session, paths):
        usual_size = session.map.cell_size if session.map else OrderedPair(16, 16)
        if answer := session.prompts.open(_NEW_TILESET, picture, usual_size):
            _add_sheet(session, picture, *answer)


def _add_sheet(session: Session, picture: ImageFile, name: str, cut: Sheet | Layout) -> None:
    if isinstance(cut, Sheet):
        work = partial(add_sheet, session.project, name, picture, cut)
    else:
        work = partial(add_autotiles, session.project, name, picture, cut)
    if added := session.prompts.run("Adding a tileset", lambda _: work()):
        project, tileset = added
        session.document.commit(f"Add {name}", project)
        Originals.of(session).link(_source_of(tileset), picture.file)
        _show(session, tileset)


@Action("tileset.sheet", "Add a tileset from a sheet…", "mdi6.plus", "Ctrl+T")
def add_from_sheet(session: Session) -> None:
    """Cuts one image into tiles to paint with."""
    add_sheets(session, _choose_images(session, "Choose a tile sheet"))


@Action("tileset.images", "Add tiles from single images…", "mdi6.image-multiple-outline")
def add_from_images(session: Session) -> None:
    """Makes a tile of each image that you choose."""
    pictures = _read(session, _choose_images(session, "Choose an image for each tile", several=True))
    if not pictures:
        return
    name = unused_name("Images", session.project.tilesets.values())
    collection = Tileset(id=new_id(name), name=name)
    if (current := session.tileset) and current.sheet is None:
        answer = session.prompts.ask(f"Add them to “{current.name}”?", "", "Add to it", "Make a new tileset")
        if answer is None:
            return
        if answer == "Add to it":
            collection = current
    session.document.commit("Add images", add_images(session.project, collection, pictures))
    added = session.project.tilesets[collection.id].tiles[-len(pictures) :]
    for tile, picture in zip(added, pictures, strict=True):
        Originals.of(session).link(not_none(tile.art_path), picture.file)
    _show(session, collection)


@Action("tileset.inspect", "Tileset properties", "mdi6.pencil-outline", enabled=_has_tileset)
def inspect_tileset(session: Session) -> None:
    """Shows the tileset's settings in the inspector."""
    session.select(InTable(Kind.TILESET, not_none(session.tileset).id))


@Action("tileset.image", "Replace the image…", "mdi6.image-refresh-outline", enabled=_has_sheet)
def replace_image(session: Session) -> None:
    """Gives the tileset another sheet; painted tiles keep their places in it."""
    tileset = not_none(session.tileset)
    for picture in _read(session, _choose_images(session, f"Choose the image for {tileset.label}")):
        try:
            replaced = with_art(session.project, _source_of(tileset), picture.content)
        except ValueError as error:
            session.prompts.show_error(f"{picture.file.name} cannot be used here.", error)
        else:
            session.document.commit("Replace an image", replaced)
            Originals.of(session).link(_source_of(tileset), picture.file)


@Action("tileset.open", "Open the image in another program", "mdi6.open-in-new", enabled=_has_sheet)
def open_image(session: Session) -> None:
    """Opens the sheet in your system's image program; what you save there shows here."""
    file = Originals.of(session).file_of(_source_of(not_none(session.tileset)))
    if file is None:
        session.notify("The image has no file yet. Save the project first.")
    elif file.suffix.lower() in IMAGE_SUFFIXES and session.prompts.launch(file):
        session.notify(f"Opened {file}. What you save there shows here at once.")
    else:
        session.prompts.show_error("No program opened the image.", f"Open it in your paint program: {file}")


def _lost_art(session: Session) -> dict[str, bytes]:
    lost = ArtFiles.of(session).lost
    return {path: content for path, content in lost.items() if path not in session.project.assets}


@Action("tileset.restore", "Restore missing art", "mdi6.backup-restore", enabled=_lost_art)
def restore_art(session: Session) -> None:
    """Brings back art whose file has gone; saving writes the file again."""
    assets = session.project.assets.merged(_lost_art(session))
    session.document.commit("Restore missing art", session.project.evolve(assets=assets))


def _tiles_selected(session: Session) -> bool:
    return isinstance(session.selection.subject, Tiles)


@Action(
    "tileset.animation", "Animate the selected tiles…", "mdi6.animation-play-outline", "", _tiles_selected
)
def edit_animation(session: Session) -> None:
    """Gives the tiles that are selected in the palette frames to cycle through."""
    if isinstance(tiles := session.selection.subject, Tiles):
        tileset = session.prompts.open(_ANIMATION, session, tiles)
        if tileset and tileset != session.project.tilesets[tiles.tileset_id]:
            session.put("Change animation", tileset)


@Action("tileset.delete", "Delete tileset…", "mdi6.delete-outline", enabled=_has_tileset)
def delete(session: Session) -> None:
    """Removes the tileset from the project, after asking."""
    confirm_and_delete(session, Kind.TILESET, not_none(session.tileset).id)


@Action("find.tile", "Search tiles", "mdi6.image-search-outline", "Ctrl+F", map_open)
def search_tiles(session: Session) -> None:
    """Finds tiles by description and tag, in all tilesets."""
    enter_mode(session, Mode.TILES)
    turn_palette(session, PalettePage.TILES)
    session.requests.focus.emit(WindowArea.TILE_SEARCH)


@Action("find.replace", "Replace throughout…", "mdi6.find-replace", "Ctrl+Shift+F", _has_tileset)
def replace_cells(session: Session, tile: TileChoice | None = None) -> None:
    """Counts and then replaces a tile or, in Passability mode, a painted level."""
    answer = session.prompts.open(_REPLACE, session, tile)
    if answer is None:
        return
    label, replacement, counts = answer
    work = partial(replace_in, session.project, [holder for holder, _ in counts], replacement)
    if project := run_replacement(session.prompts, work):
        session.document.commit(label, project)
        session.notify(f"Replaced {sum(count for _, count in counts):,}.")
