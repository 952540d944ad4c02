"""The status bar: a hint, the cell under the pointer, the problems and the zoom."""

from functools import partial

from PyQt6.QtCore import Qt, QTimer
from PyQt6.QtWidgets import QStatusBar, QToolButton

from editor.ui.canvas.map_view import MapView
from editor.ui.common.modes import Tool
from editor.ui.common.popups import add_entry, below, popup_menu
from editor.ui.common.theme import icon
from editor.ui.common.widgets import ElidedLabel, tooltip, with_help
from editor.ui.problems.badges import Badges
from editor.ui.problems.checker import Checker
from editor.ui.problems.panel import icon_for
from editor.ui.state.workspace import Workspace
from editor.ui.world.world_view import WorldView
from engine.model.ground import ground_at, region_at, tiles_at

_NOTICE_MS = 6000
_LOUD = "color: palette(text); font-weight: bold;"
_ZOOM_CHOICES = (0.125, 0.25, 0.5, 1, 2, 3, 4, 8)


def _flat_button(name: str, help_text: str) -> QToolButton:
    button = with_help(QToolButton(), help_text, name)
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return button


class StatusBar(QStatusBar):
    def __init__(
        self, workspace: Workspace, canvas: MapView, world: WorldView, checker: Checker, badges: Badges
    ) -> None:
        super().__init__()
        self._workspace = workspace
        self._canvas, self._world = canvas, world
        self._checker, self._badges = checker, badges
        self.hint, self.cell = ElidedLabel("muted"), ElidedLabel()
        self.hint.setContentsMargins(6, 0, 0, 0)
        self.cell.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.problems, self.zoom = (
            _flat_button("Problems", "Lists the errors and warnings."),
            _flat_button("Zoom", "Choose how large the map is shown."),
        )
        self.zoom.setIcon(icon("mdi6.magnify"))
        self.zoom.setMinimumWidth(76)
        self.setSizeGripEnabled(False)
        self.addWidget(self.hint, 3)
        self.addPermanentWidget(self.cell, 2)
        self.addPermanentWidget(self.problems)
        self.addPermanentWidget(self.zoom)
        self._question = workspace.live.asking
        self._notice_ends = QTimer(self)
        self._notice_ends.setSingleShot(True)
        self._notice_ends.timeout.connect(self._show_hint)
        checker.found.connect(self._count_problems)
        self.zoom.clicked.connect(self._list_zooms)
        canvas.zoomed.connect(self._show_zoom)
        world.zoomed.connect(self._show_zoom)
        workspace.watch(lambda: workspace.view.world, self._show_zoom)
        workspace.notice.connect(self._show_notice)
        canvas.pointed.connect(self._describe_cell)
        workspace.watch(self._hint, self._show_hint)
        workspace.live.changed.connect(self._follow_question)
        workspace.watch(lambda: workspace.project, self._describe_cell)
        self._count_problems()

    def _in_front(self) -> MapView | WorldView:
        return self._world if self._workspace.view.world else self._canvas

    def _show_zoom(self) -> None:
        zoom = self._in_front().zoom
        self.zoom.setText(f"{zoom * 100:.3g}%" if zoom < 1 else f"{zoom:.0%}")

    def _hint(self) -> str:
        view = self._workspace.view
        if asking := self._workspace.live.asking:
            return asking[0]
        if view.door_from:
            return "Now click the door's other end, on this map or another. Esc cancels."
        if view.world and view.tool is not Tool.TWO_WAY:
            return "Double-click a map to open it; drag it to arrange. The wheel zooms."
        selected = f"Selected: {view.region.area.width} × {view.region.area.height}.  " if view.region else ""
        return selected * view.mode.paints + view.tool.entry.hint

    def _follow_question(self) -> None:
        if self._question is not self._workspace.live.asking:
            self._question = self._workspace.live.asking
            self._show_hint()

    def _show_hint(self) -> None:
        self.hint.setStyleSheet(_LOUD if self._question else "")
        self.hint.setText(self._hint())
        self.hint.setToolTip("")
        self.cell.show()

    def _show_notice(self, text: str) -> None:
        self.hint.setStyleSheet(_LOUD)
        self.hint.setText(text)
        self.hint.setToolTip(tooltip(text))
        self.hint.ensurePolished()
        if self.hint.fontMetrics().horizontalAdvance(text) > self.hint.contentsRect().width():
            self.cell.hide()  # a notice often ends with what to do next
        self._notice_ends.start(_NOTICE_MS)

    def _describe_cell(self) -> None:
        project, game_map, cell = self._workspace.project, self._workspace.map, self._canvas.pointer
        if not game_map or not cell or not game_map.contains(cell):
            self.cell.setText("")
            return
        if problem := self._badges.at(game_map.id, cell):
            self.cell.setText(f"{cell.x}, {cell.y}  ·  {problem.cause}")
            return
        ground = ground_at(project, game_map, cell)
        tiles = [tile.description for tile, _ in tiles_at(project, game_map, cell)]
        level = project.settings.level_name(ground.passability) if ground else "empty: nobody can enter"
        region = f"region {number}" if (number := region_at(game_map, cell)) else ""
        self.cell.setText("  ·  ".join(filter(None, (f"{cell.x}, {cell.y}", *tiles[-1:], level, region))))

    def _count_problems(self) -> None:
        findings = self._checker.findings
        count = len(findings.problems) if findings else 0
        self.problems.setText(f"{count or 'No'} problem{'s' * (count != 1)}" if findings else "Checking…")
        self.problems.setIcon(icon_for(findings.problems) if findings else icon("mdi6.timer-sand", "muted"))

    def _list_zooms(self) -> None:
        menu = popup_menu(self)
        add_entry(menu, "Fit the map", self._in_front().fit)
        for zoom in _ZOOM_CHOICES:
            add_entry(menu, f"{zoom * 100:g}%", partial(self._in_front().set_zoom, zoom))
        menu.popup(below(self.zoom))
