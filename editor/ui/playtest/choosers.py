"""The pane's drop-down lists: speed, starting state and language."""

from collections.abc import Callable
from typing import Any

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QComboBox

from editor.document.edits.record_edits import by_name
from editor.ui.common.choices import Option, choice_box, fill_box
from editor.ui.common.widgets import tooltip
from editor.ui.playtest.controls import SPEEDS, Controls
from editor.ui.state.workspace import Workspace


def _chooser(
    workspace: Workspace,
    name: str,
    letters: int,
    options: Callable[[], list[Option]],
    current: Callable[[], object],
    choose: Callable[[Any], object],
) -> QComboBox:
    """It shows only while there is something to choose."""
    box, shown = choice_box(), list[Option]()
    box.setAccessibleName(name)
    box.setToolTip(tooltip(name))
    box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    box.setMinimumContentsLength(letters)
    box.activated.connect(lambda index: choose(options()[index].value))

    def refresh() -> None:
        listed, value = options(), current()
        index = next((n for n, option in enumerate(listed) if option.value == value), 0)
        if box.parent() and (listed, index) != (shown, box.currentIndex()):
            shown[:] = listed
            fill_box(box, listed, index)
            box.setVisible(len(listed) > 1)

    workspace.changed.connect(refresh)
    workspace.live.changed.connect(refresh)
    workspace.live.glanced.connect(refresh)
    return box


def speed_chooser(workspace: Workspace) -> QComboBox:
    options = [Option({0.25: "¼", 0.5: "½"}.get(speed, f"{speed:g}") + "×", speed) for speed in SPEEDS]
    live = workspace.live
    return _chooser(
        workspace, "Speed", 2, lambda: options, lambda: live.speed, lambda speed: live.set(speed=speed)
    )


def start_chooser(workspace: Workspace) -> QComboBox:
    def options() -> list[Option]:
        states = sorted(workspace.project.starting_states.values(), key=by_name)
        return [Option("New game", None), *(Option(each.label, each.id) for each in states)]

    def choose(key: str | None) -> None:
        workspace.live.set(starting_state=key)
        workspace.notice.emit("Press Play to start from there. This run goes on until then.")

    name = "The starting state for Play and Play from here"
    return _chooser(workspace, name, 9, options, lambda: workspace.live.starting_state, choose)


def language_chooser(workspace: Workspace, controls: Controls) -> QComboBox:
    def options() -> list[Option]:
        project = workspace.project
        others = sorted(project.languages.values(), key=by_name)
        return [
            Option(project.settings.language_name, None),
            *(Option(each.label, each.id) for each in others),
        ]

    def spoken() -> str | None:
        """A recording, a rewind or the game's own menu may have set another than the one chosen here."""
        return workspace.live.run.state.language if workspace.live.run else controls.language

    return _chooser(workspace, "Language", 7, options, spoken, controls.speak)
