"""The pane's drop-down lists: speed, starting state, language and what the mouse does."""

from collections.abc import Callable
from typing import Any

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QComboBox

from editor.document.edits.record_edits import by_name
from editor.ui.playtest.state import SPEEDS, GameLayout, Playback
from editor.ui.widgets.combo_box import ListOption, choice_box, fill_box, index_of, options_for


def _chooser(name: str, letters: int, choose: Callable[[Any], object]) -> QComboBox:
    box = choice_box(name, name)
    box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    box.setMinimumContentsLength(letters)
    box.activated.connect(lambda index: choose(box.itemData(index)))
    return box


def _show(box: QComboBox, options: list[ListOption], current: object) -> None:
    """A list shows only while there is something to choose. One that is open is not disturbed for nothing."""
    shown = [ListOption(box.itemText(n), box.itemData(n)) for n in range(box.count())]
    index = index_of(options, current, 0)
    if (options, index) != (shown, box.currentIndex()):
        fill_box(box, options, index)
        for number, option in enumerate(options):
            box.setItemData(number, option.value)
        box.setVisible(len(options) > 1)


class Choosers:
    def __init__(self, playback: Playback) -> None:
        self._playback = playback
        self.speeds = _chooser("Speed", 2, playback.set_speed)
        self.starts = _chooser("The starting state for Play and Play from here", 9, self._choose_start)
        self.languages = _chooser("Language", 7, playback.speak)
        self.mouse = _chooser("What the mouse does in the game", 9, self._choose_mouse)

    def refresh(self) -> None:
        """Only once the lists have parents, or they would show as windows."""
        playback, project = self._playback, self._playback.session.project
        speeds = [ListOption({0.25: "¼", 0.5: "½"}.get(speed, f"{speed:g}") + "×", speed) for speed in SPEEDS]
        _show(self.speeds, speeds, playback.speed)
        states = options_for(sorted(project.starting_states.values(), key=by_name))
        _show(self.starts, [ListOption("New game", None), *states], playback.starting_state)
        others = options_for(sorted(project.languages.values(), key=by_name))
        # A recording, a rewind or the game's own menu may have set another than the one chosen here.
        spoken = playback.run.state.language if playback.run else playback.language
        _show(self.languages, [ListOption(project.settings.language_name, None), *others], spoken)
        uses = [ListOption("Mouse edits", "edits"), ListOption("Mouse plays", "plays")]
        _show(self.mouse, uses, "edits" if GameLayout.of(playback.session).editing else "plays")

    def _choose_mouse(self, use: str) -> None:
        layout = GameLayout.of(self._playback.session)
        layout.editing = use == "edits"
        layout.changed()

    def _choose_start(self, key: str | None) -> None:
        self._playback.starting_state = key
        self._playback.changed()
        self._playback.session.notify("Press Play to start from there. This run goes on until then.")
