"""Exporting the game for others to play. The exports are imported on first use."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from editor.analysis.checks import errors_in
from editor.session.actions import Action
from editor.session.exporting import run_export
from editor.session.prompts import DialogRef
from editor.session.session import Session
from editor.ui.prover.state import Prover
from engine.model.project import Project
from engine.scene.compose import screen_size
from engine.storage.errors import FileError

# Takes the title, a folder, the last target, the errors and the prover's warning. Gives a target and a path.
_EXPORT = DialogRef[[str, Path, str, Sequence[str], str], tuple[str, Path]](
    "shipping.export_dialog:ExportDialog.ask"
)


def web_advice(project: Project) -> str:
    start, viewport = project.settings.start, ""
    if start and start.map in project.maps:
        width, height = screen_size(project, project.maps[start.map])
        viewport = f", with a viewport of {width}×{height} or a multiple"
    return (
        f"For itch.io, upload the zip in it{viewport}. For any other site, upload all the rest. "
        "File › Preview in browser plays it here."
    )


@Action("file.export_game", "Export the game…", "mdi6.package-variant-closed", "Ctrl+E")
def export_game(session: Session) -> None:
    """Makes something that others can play."""
    from editor.formats.exporting import ship

    project, preferences, prompts = session.project, session.preferences, session.prompts
    problems = prompts.run("Checking", lambda _: errors_in(project))
    if problems is None:
        return
    unread = "cannot be read, so the game would lack what it holds: see the Conflicts panel"
    errors = [f"{path} {unread}" for path in sorted(session.document.damaged)]
    errors += [problem.message for problem in problems]
    folder, warning = preferences.folder("exports", otherwise="projects"), Prover.of(session).warning
    answer = prompts.open(_EXPORT, project.settings.name, folder, preferences.text("export"), errors, warning)
    if answer and run_export(prompts, partial(ship, project, *answer), "The game was not exported."):
        target, path = answer
        preferences.remember_folder("exports", path.parent)
        preferences.store("export", target)
        text = f"{path}\n\n{web_advice(project)}" if target == "web" else str(path)
        if prompts.ask("The game is exported.", text, "Show it", closing="Close"):
            prompts.launch(path if path.is_dir() else path.parent)


@Action("file.preview_in_browser", "Preview in browser", "mdi6.web")
def preview_in_browser(session: Session) -> None:
    """Plays the web export, on this computer alone."""
    from editor.formats.exporting import ship
    from editor.ui.shipping.browser_preview import BrowserPreview

    try:
        preview = BrowserPreview.of(session)
        build = partial(ship, session.project, "web", preview.folder)
        built = session.prompts.run("Preparing the preview", build, writes=True)
    except FileError as error:
        session.prompts.show_error("The game cannot be previewed.", error)
        return
    if built:
        session.notify(f"The preview is at {preview.url}")
        if not session.prompts.launch(preview.url):
            session.prompts.show_error("No browser could be started.", f"Open {preview.url} in one.")
