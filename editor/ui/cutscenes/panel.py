"""The strip under the canvas while a script is staged: its buttons, its timeline and remarks on it."""

from collections.abc import Sequence
from functools import partial

from PyQt6.QtCore import QElapsedTimer, Qt, QTimer
from PyQt6.QtGui import QAction, QCursor, QPainter, QPaintEvent
from PyQt6.QtWidgets import QSizePolicy, QToolButton, QWidget

from editor.analysis.cutscenes.timeline import Clip, Remark
from editor.session.modes import Tool
from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.cutscenes.state import StageChange, Staging
from editor.ui.cutscenes.tool import StageTool
from editor.ui.cutscenes.tracks import TrackView
from editor.ui.widgets.combo_box import ListOption, choice_box, fill_box, index_of
from editor.ui.widgets.controls import ElidedLabel, button_strip, icon_button, label, tooltip
from editor.ui.widgets.layouts import Grow, column, row
from editor.ui.widgets.popup_menus import add_entry, popup_menu
from editor.ui.widgets.pyqt import untyped
from editor.ui.widgets.theme import icon
from editor.ui.widgets.watching import watch_while_shown
from engine.model.geometry import OrderedPair
from engine.rules.events.addresses import find_holder
from engine.state.entities import TICKS_PER_SECOND

_SLICE_MS = 6  # of filling the timeline, between the window's events and the game's frames
_PREVIEW_MS = 30
_ADVICE = "Drag someone to draw a route. Drag the bright frame to pan the camera."


class _TwoLines(ElidedLabel):
    """Text that is wrapped once and then cut off, so that the panel keeps its height."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(2 * self.fontMetrics().lineSpacing())

    def paintEvent(self, event: QPaintEvent | None) -> None:
        metrics, words = self.fontMetrics(), self.text().split()
        fitting = len(words)
        while fitting > 1 and metrics.horizontalAdvance(" ".join(words[:fitting])) > self.width():
            fitting -= 1
        lines = filter(None, (" ".join(words[:fitting]), " ".join(words[fitting:])))
        text = "\n".join(
            metrics.elidedText(line, Qt.TextElideMode.ElideRight, self.width()) for line in lines
        )
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, text)


class StagePanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._staging = staging = Staging.of(session)
        self._forks: tuple[Clip, list[ListOption]] | None = None
        self._ticks_previewed = 0
        self._clock = QElapsedTimer()
        self._filling, self._previewing = QTimer(untyped(self)), QTimer(untyped(self))
        self._filling.timeout.connect(self._fill)
        self._previewing.timeout.connect(self._run_on)
        self.title = ElidedLabel("heading")
        self.time = label(role="muted")
        self.buttons = button_strip()
        self.tracks = TrackView(staging)
        self.remark = _TwoLines()
        self._sign = label()
        self.branch = choice_box("Branch", "Which way the timeline goes on after this command.")
        self.branch.setMinimumContentsLength(12)
        self.branch.activated.connect(self._choose_branch)
        close = icon_button("mdi6.close", "End staging", lambda: session.set_tool(Tool.SELECT))
        heading = row(Grow(self.title), self.time, self.buttons, close)
        foot = row(self._sign, Grow(self.remark), self.branch)
        self.setLayout(column(heading, self.tracks, foot, margin=2, spacing=2))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        StageTool.of(session).menu_wanted.connect(self._show_cell_menu)
        session.watch(self._follow_staging, Staging, Change.TOOL, Change.VIEW)
        watch_while_shown(self, session, self._refresh, Staging, StageChange.PLAYHEAD)

    def offer(self, buttons: Sequence[QAction], menu: Sequence[QAction]) -> None:
        """The buttons above the timeline, and the menu of a selected command."""
        self.buttons.addActions(buttons)
        self.tracks.addActions(menu)
        for button in self.buttons.findChildren(QToolButton):
            if button.text() == "Together":
                button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)

    def _follow_staging(self) -> None:
        staging = self._staging
        self.setVisible(staging.is_open and not self._session.view.world)
        if staging.is_working:
            self._filling.start(0)
        if not staging.previewing:
            self._previewing.stop()
        elif not self._previewing.isActive():
            self._previewing.start(_PREVIEW_MS)
            self._ticks_previewed = 0
            self._clock.start()

    def _fill(self) -> None:
        self._filling.stop()  # so that work which fails is not tried for ever
        clock = QElapsedTimer()
        clock.start()
        while self._staging.is_working and clock.elapsed() < _SLICE_MS:
            self._staging.work(1)
        if self._staging.is_working:
            self._filling.start(0)

    def _run_on(self) -> None:
        staging = self._staging
        due = self._clock.elapsed() * TICKS_PER_SECOND // 1000
        staging.scrub(staging.tick + due - self._ticks_previewed)
        self._ticks_previewed = due
        if staging.timeline is None or staging.tick >= staging.timeline.length:
            staging.preview(False)

    def _refresh(self) -> None:
        staging, timeline = self._staging, self._staging.timeline
        found = staging.staged and find_holder(self._session.project, staging.staged.source)
        title = found[1].label if found else "Stage a cutscene"
        if found and staging.staged and len(found[1].pages) > 1:
            title += f", page {staging.staged.page + 1}"
        self.title.setText(title)
        self.time.setVisible(timeline is not None)
        self.time.setText(f"{staging.tick / TICKS_PER_SECOND:.2f} s")
        self._show_remark()
        self._show_branches()

    def _show_remark(self) -> None:
        """A problem before all else, and of several the one nearest to the playhead."""
        staging, timeline = self._staging, self._staging.timeline
        remarks = list(timeline.remarks) if timeline else []
        if timeline and staging.selected and not staging.is_working and not staging.selected_clip:
            remarks = [Remark(staging.tick, "The selected command is not come to here.", True), *remarks]
        shown = min(
            remarks, key=lambda each: (not each.is_problem, abs(each.tick - staging.tick)), default=None
        )
        text = shown.text if shown else _ADVICE * bool(timeline)
        if len(remarks) > 1:
            text += f" (and {len(remarks) - 1} more)"
        self.remark.setText(text)
        listed = "\n".join(f"{each.tick / TICKS_PER_SECOND:.1f} s: {each.text}" for each in remarks)
        self.remark.setToolTip(tooltip(listed or text).replace("\n", "<br>"))
        self._sign.setVisible(shown is not None)
        if shown:
            sign = (
                icon("mdi6.alert", "danger")
                if shown.is_problem
                else icon("mdi6.information-outline", "caution")
            )
            self._sign.setPixmap(sign.pixmap(16, 16))

    def _show_branches(self) -> None:
        """Those of the selected command, or else of the last fork that the playhead has come to."""
        staging = self._staging
        forks = (
            [clip for clip in staging.timeline.clips if len(clip.command.blocks()) > 1]
            if staging.timeline
            else []
        )
        passed = [clip for clip in forks if clip.start <= staging.tick]
        chosen = [clip for clip in passed if clip.line == staging.selected]
        clip = next(reversed(chosen or passed or forks[:1]), None)
        self.branch.setVisible(clip is not None)
        if clip and not (self._forks and self._forks[0] is clip):
            project = self._session.project
            options = [
                ListOption(clip.command.block_title(key, project), key) for key in clip.command.blocks()
            ]
            self._forks = clip, options
            fill_box(self.branch, options, index_of(options, clip.branch))

    def _choose_branch(self, number: int) -> None:
        if self._forks:
            clip, options = self._forks
            self._staging.choose_branch(clip.address, options[number].value)

    def _show_cell_menu(self, cell: OrderedPair) -> None:
        staging, menu = self._staging, popup_menu(self)
        clip, staged = staging.selected_clip, staging.staged
        if clip and any(step.cell == cell for step in clip.footsteps):
            menu.addActions(self.tracks.actions())
            menu.addSeparator()
        here = add_entry(
            menu, "Let the party begin here", partial(staging.place_party, cell), "mdi6.flag-outline"
        )
        here.setEnabled(bool(staged and staged.map_id == self._session.view.map_id))
        if staged and staged.party_at:
            add_entry(menu, "Let the party begin at the event", partial(staging.place_party, None))
        menu.popup(QCursor.pos())
