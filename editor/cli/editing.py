"""`tilewright [PROJECT]`."""

import gc
from pathlib import Path

from engine.player.system import require_display
from engine.storage.collector import collector_paused
from engine.storage.errors import FileError


def edit(project: Path | None) -> int:
    if project and not project.exists():
        raise FileError(project, "no such project folder, and no such command; see tilewright --help")
    require_display()
    with collector_paused():
        from editor.ui.launch import run_editor

        gc.freeze()  # modules last for good, so no collection need look at them again

    return run_editor(project)
