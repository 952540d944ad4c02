"""Runs an export, by its name in the catalogue."""

from pathlib import Path

from editor.formats.catalogue import EXPORTERS, SHIPPERS
from editor.formats.report import Report
from editor.formats.shipping.contents import stripped
from editor.formats.shipping.destination import replacing
from engine.model.project import Project
from engine.storage.atomic import write_file
from engine.storage.errors import FileError
from engine.storage.folder import refuse_project_file
from engine.storage.layout import SETTINGS_FILE
from engine.storage.progress import Progress, no_progress


def export_folder(project: Project, target: str, folder: Path, progress: Progress = no_progress) -> Report:
    """Files of an earlier export are replaced, and others are left alone."""
    report = Report()
    files = {}
    for name, content in EXPORTERS[target].files(project, report):
        progress(name, 0, 0)
        files[name] = content
    try:
        if (folder / SETTINGS_FILE).exists():
            raise FileError(folder, "this is a project's own folder; export into another")
        for name in files:
            refuse_project_file(folder / name)
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            write_file(folder / name, content)
    except OSError as error:
        raise FileError.from_os(error.filename or folder, error) from None
    return report


def ship(project: Project, target: str, path: Path, progress: Progress = no_progress) -> Path:
    """Whole or not at all. Returns the path. Raises FileError."""
    shipper, game = SHIPPERS[target], stripped(project)
    if shipper.suffix:
        return shipper.build(game, path, progress) or path
    with replacing(path) as folder:
        shipper.build(game, folder, progress)
    return path
