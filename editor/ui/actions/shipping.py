"""Exporting the game for others to play."""

from functools import partial

from PyQt6.QtCore import QUrl
from PyQt6.QtGui import QDesktopServices

from editor.analysis.checks import errors_in
from editor.ui.actions.action import Action, Context
from editor.ui.common.background import run_with_progress
from editor.ui.common.messages import ask, show_error
from editor.ui.common.overwriting import run_export
from engine.model.project import Project
from engine.scene.compose import screen_size
from engine.storage.errors import FileError


def web_advice(project: Project) -> str:
    start = project.settings.start
    first = project.maps.get(start.map) if start else None
    viewport = (
        ", with a viewport of {}×{} or a multiple".format(*screen_size(project, first)) if first else ""
    )
    return (
        f"For itch.io, upload the zip in it{viewport}. For any other site, upload all the rest. "
        "File › Preview in browser plays it here."
    )


def _export(context: Context) -> None:
    from editor.formats.exporting import ship
    from editor.ui.dialogs.export import ExportDialog

    project, preferences = context.workspace.project, context.preferences
    errors = run_with_progress(context.window, "Checking", lambda _: errors_in(project))
    if errors is None:
        return
    unread = [
        f"{path} cannot be read, so the game would lack what it holds: see the Conflicts panel"
        for path in sorted(context.workspace.document.damaged)
    ]
    dialog = ExportDialog(
        context.window,
        project.settings.name,
        preferences.folder("exports", otherwise="projects"),
        preferences.text("export"),
        [*unread, *(error.message for error in errors)],
        context.bench.prover.misgiving,
    )
    if not dialog.run():
        return
    target, path = dialog.target, dialog.path
    try:
        written = run_export(context.window, partial(ship, project, target, path))
    except FileError as error:
        show_error(context.window, "The game was not exported.", error)
        return
    if written:
        preferences.remember_folder("exports", path.parent)
        preferences.store("export", target)
        text = f"{path}\n\n{web_advice(project)}" if target == "web" else str(path)
        if ask(context.window, "The game is exported.", text, "Show it", closing="Close"):
            QDesktopServices.openUrl(QUrl.fromLocalFile(str(path if path.is_dir() else path.parent)))


def _preview(context: Context) -> None:
    from editor.formats.exporting import ship
    from editor.ui.common.browser_preview import BrowserPreview

    window = context.window
    try:
        preview = window.findChild(BrowserPreview) or BrowserPreview(window)
        build = partial(ship, context.workspace.project, "web", preview.folder)
        built = run_with_progress(window, "Preparing the preview", build, writes=True)
    except FileError as error:
        show_error(window, "The game cannot be previewed.", error)
        return
    if not built:
        return
    context.workspace.notice.emit(f"The preview is at {preview.url}")
    if not QDesktopServices.openUrl(QUrl(preview.url)):
        show_error(window, "No browser could be started.", f"Open {preview.url} in one.")


ACTIONS = (
    Action(
        "file.export_game",
        "Export the game…",
        "mdi6.package-variant-closed",
        "Ctrl+E",
        _export,
        help="Makes something that others can play.",
    ),
    Action(
        "file.preview_in_browser",
        "Preview in browser",
        "mdi6.web",
        "",
        _preview,
        help="Plays the web export, on this computer alone.",
    ),
)
