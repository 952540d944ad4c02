"""Which of the window's layouts is in use."""

from enum import StrEnum

from editor.session.notices import Change
from editor.session.requests import WindowArea
from editor.session.session import FeatureState, Session
from editor.ui.playtest.state import GameChange, Playback

_KEY = "layouts/chosen"


class WindowLayout(StrEnum):
    PAINTING = "Painting"
    WRITING = "Writing"
    PLAYING = "Playing"


class LayoutChoice(FeatureState):
    """What the designer chooses stays. Play and a double-click on a script change it only for a while."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._stopped = WindowLayout.PAINTING  # the layout while no game runs
        if session.preferences.text(_KEY) == WindowLayout.WRITING:
            self._stopped = WindowLayout.WRITING
        self._running: WindowLayout | None = None  # the layout while one does
        self._script_open = False  # by a double-click, which shows Writing in place of either
        self._mode = session.tools.mode
        session.notices.subscribe(self._follow_run, GameChange.RUN)
        session.notices.subscribe(self._follow_mode, Change.MODE)
        session.requests.edit_script.connect(self._open_script)
        session.requests.show_panel.connect(self._follow_panel)

    @property
    def current(self) -> WindowLayout:
        if self._script_open:
            return WindowLayout.WRITING
        return self._running or self._stopped

    def choose(self, layout: WindowLayout) -> None:
        """Playing can be chosen only while a game runs. The others are kept for the next launch."""
        self._script_open = False
        if self._running:
            self._running = layout
        if layout is not WindowLayout.PLAYING:
            self._stopped = layout
            self.session.preferences.store(_KEY, layout.value)
        self.changed()

    def toggle_writing(self) -> None:
        if self.current is not WindowLayout.WRITING:
            self.choose(WindowLayout.WRITING)
        elif self._script_open:
            self._script_open = False
            self.changed()
        else:
            self._stopped = WindowLayout.PAINTING
            self.session.preferences.store(_KEY, None)
            self.choose(WindowLayout.PLAYING if self._running else WindowLayout.PAINTING)

    def _follow_run(self) -> None:
        if Playback.of(self.session).run is None:
            self._running = None
        elif self._running is None:
            self._script_open = False
            self._running = WindowLayout.PLAYING
            if self._stopped is WindowLayout.WRITING:  # where the game has its place beside the script
                self._running = WindowLayout.WRITING
        self.changed()

    def _open_script(self) -> None:
        if self.current is not WindowLayout.WRITING:
            self._script_open = True
            self.changed()

    def _follow_mode(self) -> None:
        if self._mode is not self.session.tools.mode:
            self._mode = self.session.tools.mode
            self._close_script_to_paint()

    def _follow_panel(self, area: WindowArea) -> None:
        if area is WindowArea.PALETTE:
            self._close_script_to_paint()

    def _close_script_to_paint(self) -> None:
        if self._script_open and self.session.tools.mode.paints:
            self._script_open = False
            self.changed()
