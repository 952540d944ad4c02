"""Runs an export, by its name in the catalogue. `force` lets it replace files that have been changed."""

import tempfile
from pathlib import Path

from editor.files import real_path
from editor.formats.catalogue import EXPORTERS, SHIPPERS
from editor.formats.output import write_output
from editor.formats.report import Report
from editor.formats.shipping.contents import stripped
from editor.formats.shipping.destination import replacing
from engine.model.project import Project
from engine.storage.errors import FileError
from engine.storage.layout import SETTINGS_FILE
from engine.storage.progress import Progress, no_progress


def export_folder(
    project: Project, target: str, folder: Path, progress: Progress = no_progress, force: bool = False
) -> Report:
    """Unchanged files of an earlier export are replaced, and others are left alone. Raises FileError."""
    report = Report()
    files = {}
    for name, content in EXPORTERS[target].files(project, report):
        progress(name, 0, 0)
        files[folder / name] = content
    if (folder / SETTINGS_FILE).exists():
        raise FileError(folder, "this is a project's own folder; export into another")
    for subfolder in sorted({file.parent for file in files}):
        # The folder may be a stranger's, whose maps were imported and now go back.
        if not real_path(subfolder).is_relative_to(real_path(folder)):
            cause = "it is reached through a link that leads out of the chosen folder"
            raise FileError(subfolder, f"{cause}; remove the link, or export into another folder")
    write_output(files, force, make_folders=True)
    return report


def file_content(project: Project, target: str, path: Path) -> bytes:
    """Of an exporter that makes a single file. Raises FileError."""
    exporter = EXPORTERS[target]
    if path.suffix.lower() != exporter.suffix:
        raise FileError(path, f"the file's name should end in {exporter.suffix}")
    ((_, content),) = exporter.files(project, Report())
    return content


def ship(
    project: Project, target: str, path: Path, progress: Progress = no_progress, force: bool = False
) -> Path:
    """Whole or not at all. Returns the path. Raises FileError."""
    shipper, game = SHIPPERS[target], stripped(project, path)
    if shipper.suffix:
        with tempfile.TemporaryDirectory() as scratch:
            draft = Path(scratch, f"game{shipper.suffix}")
            try:
                shipper.build(game, draft, progress)
            except FileError as error:
                raise FileError(path, error.cause, error.where) from None
            write_output({path: draft.read_bytes()}, force)
        return path
    with replacing(path, force) as folder:
        shipper.build(game, folder, progress)
    return path
