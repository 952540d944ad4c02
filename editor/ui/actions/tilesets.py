"""Adding, editing and deleting tilesets."""

from pathlib import Path

from PyQt6.QtCore import QUrl
from PyQt6.QtGui import QDesktopServices
from PyQt6.QtWidgets import QFileDialog

from editor.document.edits.art_changes import follow_art
from editor.document.edits.map_edits import unused_name
from editor.document.edits.subjects import InTable, Tiles
from editor.document.edits.tileset_edits import add_images, add_sheet
from editor.document.media.assets import IMAGE_SUFFIXES, Picture, read_picture
from editor.document.media.autotiles import Layout, add_autotiles
from editor.painting.terrain_sets import terrains_of
from editor.ui.actions.action import Action, Context
from editor.ui.actions.editing import enter_mode
from editor.ui.actions.records import confirm_and_delete
from editor.ui.common.background import run_with_progress
from editor.ui.common.binding import present
from editor.ui.common.messages import ask, show_error
from editor.ui.common.modes import Mode
from editor.ui.dialogs.new_tileset import NewTilesetDialog
from editor.ui.dialogs.terrain_markup import TerrainMarkup
from editor.ui.forms.animation_field import edit_animation
from engine.model.fields import Kind
from engine.model.geometry import OrderedPair
from engine.model.ids import new_id
from engine.model.tiles import Sheet, Tileset
from engine.storage.errors import FileError

_IMAGES = f"Images ({' '.join(f'*{suffix}' for suffix in IMAGE_SUFFIXES)});;All files (*)"


def _read(context: Context, paths: list[str]) -> list[Picture]:
    """Those that can be read. The others are reported."""
    pictures, errors = [], []
    for path in map(Path, filter(None, paths)):
        context.preferences.remember_folder("art", path.parent)
        try:
            pictures.append(read_picture(path))
        except FileError as error:
            errors.append(str(error))
    if errors:
        show_error(
            context.window,
            "This cannot be added." if len(errors) == 1 else "These cannot be added.",
            "\n".join(errors[:12]),
        )
    return pictures


def _show(context: Context, tileset: Tileset) -> None:
    context.workspace.set(tileset_id=tileset.id, tile_stamp=None, subject=InTable(Kind.TILESET, tileset.id))
    enter_mode(Mode.TILES, context)
    if terrains := terrains_of(tileset):
        context.workspace.hold_terrain(terrains[0])
    context.bench.palettes.turn_to("Terrains" if terrains else "Tiles")


def _choose_image(context: Context, title: str) -> list[str]:
    return [
        QFileDialog.getOpenFileName(context.window, title, str(context.preferences.folder("art")), _IMAGES)[0]
    ]


def add_sheets(context: Context, paths: list[str]) -> None:
    workspace = context.workspace
    for picture in _read(context, paths):
        dialog = NewTilesetDialog(
            context.window, picture, workspace.map.cell_size if workspace.map else OrderedPair(16, 16)
        )
        if dialog.run():
            _add_sheet(
                context, dialog.name.text().strip() or "Tiles", picture, dialog.layout_chosen or dialog.cut
            )


def _add_sheet(context: Context, name: str, picture: Picture, cut: Sheet | Layout) -> None:
    given = context.workspace.project, name, picture
    added = run_with_progress(
        context.window,
        "Adding a tileset",
        lambda _: add_sheet(*given, cut) if isinstance(cut, Sheet) else add_autotiles(*given, cut),
    )
    if added:
        context.workspace.document.commit(f"Add {name}", added[0])
        context.originals.link(_source_of(added[1]), picture.file)
        _show(context, added[1])


def _add_images(context: Context) -> None:
    workspace = context.workspace
    paths, _ = QFileDialog.getOpenFileNames(
        context.window, "Choose an image for each tile", str(context.preferences.folder("art")), _IMAGES
    )
    pictures = _read(context, paths)
    if not pictures:
        return
    name = unused_name("Images", workspace.project.tilesets.values())
    collection, current = (
        Tileset(id=new_id(name), name=name),
        workspace.project.tilesets.get(workspace.view.tileset_id or ""),
    )
    if current and current.sheet is None:
        answer = ask(context.window, f"Add them to “{current.name}”?", "", "Add to it", "Make a new tileset")
        if answer is None:
            return
        collection = current if answer == "Add to it" else collection
    workspace.document.commit("Add images", add_images(workspace.project, collection, pictures))
    for tile, picture in zip(
        workspace.project.tilesets[collection.id].tiles[-len(pictures) :], pictures, strict=True
    ):
        context.originals.link(present(tile.art_path), picture.file)
    _show(context, collection)


def _sheet_tileset(context: Context) -> Tileset | None:
    tileset = context.workspace.project.tilesets.get(context.workspace.view.tileset_id or "")
    return tileset if tileset and tileset.sheet else None


def _replace_image(context: Context) -> None:
    """Painted cells and tile data stay, since tiles are known by column and row."""
    tileset = present(_sheet_tileset(context))
    for picture in _read(context, _choose_image(context, f"Choose the image for {tileset.label}")):
        project = context.workspace.project
        path = _source_of(tileset)
        try:
            replaced = follow_art(
                project.evolve(assets=project.assets.set(path, picture.content)), project.assets
            )
        except ValueError as error:
            show_error(context.window, f"{picture.file.name} cannot be used here.", error)
        else:
            context.workspace.document.commit("Replace an image", replaced)
            context.originals.link(path, picture.file)


def _source_of(tileset: Tileset) -> str:
    """The asset that an artist draws in."""
    return (tileset.autotiles or present(tileset.sheet)).art_path


def _open_image(context: Context) -> None:
    file = context.originals.file_of(_source_of(present(_sheet_tileset(context))))
    if file is None:
        context.workspace.notice.emit("The image has no file yet. Save the project first.")
    elif file.suffix.lower() in IMAGE_SUFFIXES and QDesktopServices.openUrl(QUrl.fromLocalFile(str(file))):
        context.workspace.notice.emit(f"Opened {file}. What you save there shows here at once.")
    else:
        show_error(context.window, "No program opened the image.", f"Open it in your paint program: {file}")


def _lost_art(context: Context) -> dict[str, bytes]:
    return {
        path: old for path, old in context.art.lost.items() if path not in context.workspace.project.assets
    }


def _restore_art(context: Context) -> None:
    project = context.workspace.project
    context.workspace.document.commit(
        "Restore missing art", project.evolve(assets=project.assets.merged(_lost_art(context)))
    )


def _mark_up(context: Context) -> None:
    workspace = context.workspace
    tileset_id = context.bench.palettes.tileset_shown() or present(workspace.view.tileset_id)
    dialog = TerrainMarkup(context.window, workspace, tileset_id)
    dialog.exec()
    dialog.deleteLater()
    if dialog.terrain:
        workspace.hold_terrain(dialog.terrain)


def _has_tileset(context: Context) -> bool:
    return context.workspace.view.tileset_id is not None


ACTIONS = (
    Action(
        "tileset.sheet",
        "Add a tileset from a sheet…",
        "mdi6.plus",
        "Ctrl+T",
        lambda context: add_sheets(context, _choose_image(context, "Choose a tile sheet")),
        help="Cuts one image into tiles to paint with.",
    ),
    Action(
        "tileset.images",
        "Add tiles from single images…",
        "mdi6.image-multiple-outline",
        "",
        _add_images,
        help="Makes a tile of each image that you choose.",
    ),
    Action(
        "tileset.inspect",
        "Tileset properties",
        "mdi6.pencil-outline",
        "",
        lambda context: context.workspace.set(
            subject=InTable(Kind.TILESET, present(context.workspace.view.tileset_id))
        ),
        _has_tileset,
        help="Shows the tileset's settings in the inspector.",
    ),
    Action(
        "tileset.image",
        "Replace the image…",
        "mdi6.image-refresh-outline",
        "",
        _replace_image,
        _sheet_tileset,
        help="Gives the tileset another sheet; painted tiles keep their places in it.",
    ),
    Action(
        "tileset.open",
        "Open the image in another program",
        "mdi6.open-in-new",
        "",
        _open_image,
        _sheet_tileset,
        help="Opens the sheet in your system's image program; what you save there shows here.",
    ),
    Action(
        "tileset.restore",
        "Restore missing art",
        "mdi6.backup-restore",
        "",
        _restore_art,
        _lost_art,
        help="Brings back art whose file has gone; saving writes the file again.",
    ),
    Action(
        "tileset.terrains",
        "Mark up terrains…",
        "mdi6.pencil-outline",
        "",
        _mark_up,
        _has_tileset,
        help="Says which tiles are a terrain's edges and corners, so that they fit themselves.",
    ),
    Action(
        "tileset.animation",
        "Animate the selected tiles…",
        "mdi6.animation-play-outline",
        "",
        lambda context: edit_animation(context.window, context.workspace),
        lambda context: isinstance(context.workspace.view.subject, Tiles),
        help="Gives the tiles that are selected in the palette frames to cycle through.",
    ),
    Action(
        "tileset.delete",
        "Delete tileset…",
        "mdi6.delete-outline",
        "",
        lambda context: confirm_and_delete(context, Kind.TILESET, present(context.workspace.view.tileset_id)),
        _has_tileset,
        help="Removes the tileset from the project, after asking.",
    ),
)
