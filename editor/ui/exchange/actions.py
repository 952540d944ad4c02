"""Importing from other editors, exporting to them, and files dropped on the window.

The formats are imported on first use, which spares every launch their loading.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from editor.document.blocks import highest_slot
from editor.document.document import Document
from editor.document.edits.record_edits import kind_of
from editor.document.edits.subjects import InTable
from editor.document.tiled_folders import tiled_root
from editor.formats.catalogue import EXPORTERS, MAP_SOURCES, MAP_SUFFIXES
from editor.formats.gettext import TRANSLATION_SUFFIXES
from editor.formats.tables import TABLE_SUFFIXES
from editor.media.assets import IMAGE_SUFFIXES, KEPT_SOURCES
from editor.media.image_uses import is_plainly_no_tileset
from editor.media.media_files import suffixes_like
from editor.session.actions import Action, always
from editor.session.exporting import choose_files, file_filter, run_export, save_file
from editor.session.modes import Mode
from editor.session.navigation import enter_mode
from editor.session.prompts import REPORT, DialogRef
from editor.session.session import Session
from editor.session.wording import some_of
from editor.shipped_projects import bare_project
from editor.ui.exchange.whole_games import choose_game, import_if_game
from editor.ui.media.adding import add_files
from editor.ui.media.originals import Originals
from editor.ui.project.actions import open_path
from editor.ui.tables.actions import import_table_files
from editor.ui.tilesets.actions import add_sheets
from editor.ui.translations.actions import import_translation_files
from engine.storage.bundle import BUNDLE_SUFFIX
from engine.storage.folder import project_root
from engine.storage.layout import SETTINGS_FILE
from engine.storage.spelling import file_name

if TYPE_CHECKING:
    from editor.formats.importing.finishing import ImportResult
    from editor.formats.importing.guesses import Answers
    from editor.formats.importing.staged import StagedImport
# It answers with the guesses as corrected, or None for none, and whether the game's start should move.
_IMPORT: "DialogRef[[StagedImport], tuple[Answers | None, bool]]" = DialogRef(
    "exchange.import_dialog:ImportDialog.ask"
)
_UPDATE, _ADD = "Update", "Add as new"


def import_paths(session: Session, paths: Sequence[Path]) -> None:
    """One undo step. With no project open, the maps make a new one."""
    from editor.formats.importing.again import Updating
    from editor.formats.importing.finishing import finish_import
    from editor.formats.reading import read_all

    if import_if_game(session, paths):
        return
    project = session.project if session.is_open else bare_project(paths[0].stem)
    session.preferences.remember_folder("imports", paths[0].parent)
    staged = session.prompts.run("Reading", partial(read_all, project, paths, updating=Updating.SAME_NAME))
    if staged and (
        known := [project.maps[key].label for key in sorted(staged.naming.known & project.maps.keys())]
    ):
        answer = session.prompts.ask(
            f"The project has {some_of(known, 3)} already.", _about_updating(staged), _UPDATE, _ADD
        )
        if answer != _UPDATE:
            staged = session.prompts.run("Reading", partial(read_all, project, paths)) if answer else None
    if staged is None:
        return
    if not (staged.maps or staged.rule_lists or any(source.wanted for source in staged.tilesets.values())):
        session.prompts.open(REPORT, "Nothing could be imported.", staged.report)
        return
    choices = session.prompts.open(_IMPORT, staged)
    if choices and (landed := session.prompts.run("Importing", lambda _: finish_import(staged, *choices))):
        if not session.is_open:
            session.open(Document(project))
        if session.document.is_in_place:  # its saves write new files for what came in, and keep no copies
            assets = {p: art for p, art in landed.project.assets.items() if not p.startswith(KEPT_SOURCES)}
            landed = landed._replace(project=landed.project.evolve(assets=assets))
        session.document.commit(f"Import {landed.summary()}", landed.project)
        if not session.document.is_in_place:
            originals = {path: Path(origin.path) for path, origin in staged.art_origins.items()}
            Originals.of(session).link_imported(originals)
        _show(session, landed)


def _about_updating(staged: "StagedImport") -> str:
    if any(draft.is_exported and draft.map.id in staged.naming.known for draft in staged.maps):
        return (
            "Updating replaces a map that was exported from here by its file, edits made here since included."
        )
    return "Updating takes in what has changed in the files, and keeps what you have added or changed here."


def _show(session: Session, landed: "ImportResult") -> None:
    start, tilesets = landed.project.settings.start, list(landed.tileset_ids)
    if landed.map_ids:
        session.show_map(start.map if start and start.map in landed.map_ids else landed.map_ids[0])
        # The palette opens on a tileset of the ground, which a map's first one often is not.
        for ground in session.current_map.tiles[:1]:
            slot = highest_slot(ground.cells)
            tilesets[:0] = session.current_map.tilesets[slot - 1 : slot]
    session.update(brush=replace(session.brush, tileset_id=next(iter(tilesets), None), tile_stamp=None))
    if not landed.map_ids:  # tilesets show only in the palette of tiles
        enter_mode(session, Mode.TILES)
    if landed.report.refused or landed.report.notes():
        session.prompts.open(REPORT, f"Imported {landed.summary()}.", landed.report)
    else:
        session.notify(f"Imported {landed.summary()}, with nothing left behind.")


def _is_for_the_database(path: Path) -> bool:
    suffixes = suffixes_like(path)
    return is_plainly_no_tileset(path) if suffixes == IMAGE_SUFFIXES else bool(suffixes)


def _is_tileds_folder(path: Path) -> bool:
    """The maps that LDtk exports for Tiled are only copies of its levels."""
    return path.is_dir() and not any(path.glob("*.ldtk")) and tiled_root(path) is not None


def take_dropped(session: Session, paths: Sequence[Path]) -> None:
    """A project or bundle opens, as does a folder of Tiled's maps if nothing is open.

    Images become tilesets, and all else is imported.
    """
    first, suffixes = project_root(paths[0]), {path.suffix.lower() for path in paths}
    if len(paths) == 1 and (first.suffix == BUNDLE_SUFFIX or (first / SETTINGS_FILE).is_file()):
        open_path(session, first)
    elif len(paths) == 1 and not session.is_open and _is_tileds_folder(first):
        if not import_if_game(session, paths):
            open_path(session, first)
    elif session.is_open and all(map(_is_for_the_database, paths)):
        if added := add_files(session, paths):
            session.requests.look_up.emit(InTable(kind_of(added[0]), added[0].id))
    elif session.is_open and suffixes.issubset(IMAGE_SUFFIXES):
        add_sheets(session, paths)
    elif session.is_open and suffixes.issubset(TABLE_SUFFIXES):
        import_table_files(session, paths)
    elif session.is_open and suffixes.issubset(TRANSLATION_SUFFIXES):
        import_translation_files(session, paths)
    else:
        # Images among maps are those maps' own art.
        import_paths(session, [path for path in paths if path.suffix.lower() not in IMAGE_SUFFIXES] or paths)


def _import_files(session: Session) -> None:
    if paths := choose_files(session, "Import", file_filter(MAP_SOURCES, MAP_SUFFIXES), "imports"):
        import_paths(session, paths)


def _import_folder(session: Session) -> None:
    if folder := session.prompts.choose_folder("Import a folder", session.preferences.folder("imports")):
        import_paths(session, [folder])


def _export_file(target: str, session: Session) -> None:
    from editor.formats.exporting import file_content

    project, exporter = session.project, EXPORTERS[target]
    stem, kinds = file_name(project.settings.name) or "Game", {exporter.suffix: f"{target.upper()} file"}
    save_file(session, exporter.title.removesuffix("…"), stem, kinds, partial(file_content, project, target))


def _export_folder(target: str, session: Session) -> None:
    from editor.formats.exporting import export_folder

    folder = session.prompts.choose_folder("Export into", session.preferences.folder("exports"))
    if folder is None:
        return
    export = partial(export_folder, session.document.for_export(), target, folder)
    if report := run_export(session.prompts, export, "The export failed."):
        session.preferences.remember_folder("exports", folder)
        if report.notes():
            session.prompts.open(REPORT, f"Exported into {folder}", report)
        else:
            session.notify(f"Exported into {folder}")


Action("file.import", "Import maps…", "mdi6.import", "Ctrl+I", always).declare(
    _import_files, f"Brings in maps and tilesets from {MAP_SOURCES} files."
)
Action("file.import_folder", "Import a folder…", "mdi6.folder-download-outline", enabled=always).declare(
    _import_folder, f"Brings in every {MAP_SOURCES} map that a folder holds."
)
Action("file.import_game", "Import an RPG Maker game…", "mdi6.sword-cross", enabled=always).declare(
    choose_game, "Brings in the maps, events, database, art and sound of an MV or MZ project."
)
for _name, _exporter in EXPORTERS.items():
    Action(f"file.export_{_name}", _exporter.title, _exporter.icon, _exporter.shortcut).declare(
        partial(_export_file if _exporter.suffix else _export_folder, _name), _exporter.about
    )
