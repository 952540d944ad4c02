"""The pane's drop-down lists: speed, starting state and language."""

from collections.abc import Callable
from typing import Any

from PyQt6.QtCore import Qt

from editor.document.edits.record_edits import by_name
from editor.ui.playtest.state import SPEEDS, Playback
from editor.ui.widgets.combo_box import ListOption, choice_box, fill_box, index_of, options_for


class _Chooser:
    """Keeps a list up to date. It shows only while there is something to choose."""

    def __init__(self, name: str, letters: int, choose: Callable[[Any], object]) -> None:
        self._options: list[ListOption] = []
        self.box = choice_box(name, name)
        self.box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.box.setMinimumContentsLength(letters)
        self.box.activated.connect(lambda index: choose(self._options[index].value))

    def show(self, options: list[ListOption], current: object) -> None:
        index = index_of(options, current, 0)
        if (options, index) != (self._options, self.box.currentIndex()):
            self._options = options
            fill_box(self.box, options, index)
            self.box.setVisible(len(options) > 1)


class Choosers:
    def __init__(self, playback: Playback) -> None:
        self._playback = playback
        self.speeds = _Chooser("Speed", 2, playback.set_speed)
        self.starts = _Chooser("The starting state for Play and Play from here", 9, self._choose_start)
        self.languages = _Chooser("Language", 7, playback.speak)

    def refresh(self) -> None:
        """Only once the lists have parents, or they would show as windows."""
        playback, project = self._playback, self._playback.session.project
        speeds = [ListOption({0.25: "¼", 0.5: "½"}.get(speed, f"{speed:g}") + "×", speed) for speed in SPEEDS]
        self.speeds.show(speeds, playback.speed)
        states = options_for(sorted(project.starting_states.values(), key=by_name))
        self.starts.show([ListOption("New game", None), *states], playback.starting_state)
        others = options_for(sorted(project.languages.values(), key=by_name))
        # A recording, a rewind or the game's own menu may have set another than the one chosen here.
        spoken = playback.run.state.language if playback.run else playback.language
        self.languages.show([ListOption(project.settings.language_name, None), *others], spoken)

    def _choose_start(self, key: str | None) -> None:
        self._playback.starting_state = key
        self._playback.changed()
        self._playback.session.notify("Press Play to start from there. This run goes on until then.")
