"""Turns files into sprites, pictures, sounds and fonts, as one undo step."""

from collections.abc import Sequence
from pathlib import Path

from platformdirs import user_documents_path
from PyQt6.QtWidgets import QFileDialog, QWidget

from editor.document.edits.media_edits import Addition, add_font, add_image, add_sound
from editor.document.media.assets import IMAGE_SUFFIXES
from editor.document.media.assets import Picture as ImageFile
from editor.document.media.image_uses import ImageUse, likely_uses
from editor.document.media.media_files import (
    FONT_SUFFIXES,
    SOUND_SUFFIXES,
    FontFile,
    MediaFile,
    SoundFile,
    read_media,
    suffixes_like,
)
from editor.render.font_widths import measure_font
from editor.ui.common.background import run_with_progress
from editor.ui.common.messages import show_error, some_of
from editor.ui.media.image_dialog import ImageDialog
from editor.ui.state.workspace import Workspace
from engine.model.fields import Kind
from engine.model.ids import Named
from engine.model.project import Project
from engine.storage.errors import FileError
from engine.storage.progress import Progress

# What is made from a file, what such files are called, and their suffixes.
FROM_FILES = {
    Kind.SPRITE: ("Images", IMAGE_SUFFIXES),
    Kind.PICTURE: ("Images", IMAGE_SUFFIXES),
    Kind.SOUND: ("Sounds", SOUND_SUFFIXES),
    Kind.FONT: ("Fonts", FONT_SUFFIXES),
}
_MOST_REFUSALS = 12
_Read = tuple[MediaFile, list[ImageUse]]
_last_folders: dict[Kind, Path] = {}


def choose_files(parent: QWidget, kind: Kind) -> list[Path]:
    title, suffixes = FROM_FILES[kind]
    kinds = f"{title} ({' '.join(f'*{suffix}' for suffix in suffixes)});;All files (*)"
    start = str(_last_folders.get(kind) or user_documents_path())
    paths = [
        Path(path) for path in QFileDialog.getOpenFileNames(parent, f"Add {kind.noun}s", start, kinds)[0]
    ]
    if paths:
        _last_folders[kind] = paths[0].parent
    return paths


def add_files(
    parent: QWidget,
    workspace: Workspace,
    paths: Sequence[Path],
    roles: Sequence[str] = (),
    only: Kind | None = None,
    gesture: object = None,
) -> list[Named]:
    """What cannot be added is reported, and the rest is added.

    `roles` says what is expected. With `only`, all has to be of that kind and of those roles.
    """
    refusals: list[FileError] = []
    roles = ("sprite",) if only is Kind.SPRITE else roles

    def read_all(progress: Progress) -> list[_Read]:
        files = []
        for done, path in enumerate(paths):
            progress(path.name, done, len(paths))
            try:
                files.append(_read(path, roles, only))
            except FileError as error:
                refusals.append(error)
        return files

    if (files := run_with_progress(parent, "Reading", read_all)) is None:
        return []
    unsure = [(file, uses) for file, uses in files if isinstance(file, ImageFile) and len(uses) > 1]
    chosen: dict[Path, ImageUse] = {}
    if unsure:
        dialog = ImageDialog(parent, workspace.project, unsure)
        if not dialog.run():
            return []
        chosen = {file.file: choice.use for (file, _), choice in zip(unsure, dialog.choices, strict=True)}
    project, records, images = workspace.project, list[Named](), dict[str, Path]()
    for file, uses in files:
        try:
            project, new, path = _add(project, file, chosen.get(file.file) or next(iter(uses), None), roles)
        except FileError as error:
            refusals.append(error)
            continue
        records += new
        images |= {path: file.file} if uses else {}
    if records:
        workspace.document.commit(f"Add {some_of([r.name for r in records], 2)}", project, gesture)
        for path, original in images.items():
            workspace.art_added.emit(path, original)
        workspace.notice.emit(f"Added {some_of([record.name for record in records])}.")
    if refusals:
        lines = [str(error) for error in refusals]
        lines[_MOST_REFUSALS:] = [f"and {len(lines) - _MOST_REFUSALS} more"] * (len(lines) > _MOST_REFUSALS)
        show_error(parent, f"{'These' if lines[1:] else 'This'} cannot be added.", "\n".join(lines))
    return records


def _read(path: Path, roles: Sequence[str], only: Kind | None) -> _Read:
    file = read_media(path)
    if only and suffixes_like(path) != FROM_FILES[only][1]:
        raise FileError(path, f"a {only.noun} cannot be made from this kind of file")
    if not isinstance(file, ImageFile):
        return file, []
    uses = likely_uses(file, roles)
    if only:
        uses = [use for use in uses if (use.value.role in roles if roles else use.value.role != "sprite")]
    if not uses:
        width, height = file.size
        raise FileError(path, f"{width}×{height} pixels do not divide into a sprite's 3 frames by 4 rows")
    return file, uses


def _add(project: Project, file: MediaFile, use: ImageUse | None, roles: Sequence[str]) -> Addition:
    if isinstance(file, SoundFile):
        return add_sound(project, file, *roles[:1])
    if isinstance(file, FontFile):
        if not (widths := measure_font(file.content)):
            raise FileError(file.file, "the font is damaged, or has no characters")
        return add_font(project, file, widths)
    assert use
    return add_image(project, file, use)
