"""The status bar: a hint, the cell under the pointer, the problems and the zoom."""

from functools import partial

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QStatusBar, QToolButton

from editor.analysis.checks.dismissing import Findings
from editor.session.modes import OBJECT_HINTS, Mode, Tool
from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.map_editor.canvas import Canvas
from editor.ui.playtest.state import Playback
from editor.ui.problems.actions import show_problems
from editor.ui.problems.panel import icon_for
from editor.ui.problems.state import Problems
from editor.ui.rules.tool import RuleTool
from editor.ui.viewers.map_view import MapView
from editor.ui.widgets.controls import ElidedLabel, button_strip, tooltip, with_help
from editor.ui.widgets.popup_menus import add_entry, below, popup_menu
from editor.ui.widgets.pyqt import single_shot
from editor.ui.widgets.theme import icon
from editor.ui.world.world_view import WorldView
from engine.model.drawn_tiles import with_drawn_tiles
from engine.model.ground import ground_at, region_at, tiles_at
from engine.model.wording import counted
from engine.scene.draw import Rect

_CELLS_AROUND = 8  # from which the shape of a tile that rules drew may bar the cell under the pointer
_NOTICE_MS = 6000
_LOUD = "color: palette(text); font-weight: bold;"
_ZOOM_CHOICES = (0.125, 0.25, 0.5, 1, 2, 3, 4, 8)


def _flat_button(name: str, help_text: str) -> QToolButton:
    button = with_help(QToolButton(), help_text, name)
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return button


class StatusBar(QStatusBar):
    def __init__(self, session: Session, canvas: Canvas, world: WorldView) -> None:
        super().__init__()
        self._session, self._playback = session, Playback.of(session)
        self._canvas, self._world = canvas, world
        self.hint, self.cell = ElidedLabel("muted"), ElidedLabel()
        self.hint.setContentsMargins(6, 0, 0, 0)
        self.cell.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.cell.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # it changes at each move
        self.problems = _flat_button("Problems", "Lists the errors and warnings.")
        self.zoom = _flat_button("Zoom", "Choose how large the map is shown.")
        self.zoom.setIcon(icon("mdi6.magnify"))
        self.zoom.setMinimumWidth(76)
        self.layouts = button_strip()
        self.layouts.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        self.setSizeGripEnabled(False)
        self.addWidget(self.hint, 3)
        self.addPermanentWidget(self.cell, 2)
        self.addPermanentWidget(self.problems)
        self.addPermanentWidget(self.zoom)
        self.addPermanentWidget(self.layouts)
        self._hint_shown = ""
        self._notice_ends = single_shot(self, self._show_hint)
        self.problems.clicked.connect(lambda: show_problems(session))
        self.zoom.clicked.connect(self._list_zooms)
        canvas.zoomed.connect(self._show_zoom)
        world.zoomed.connect(self._show_zoom)
        canvas.pointed.connect(self._describe_cell)
        session.requests.message.connect(self._show_notice)
        session.watch(self._show_zoom, Change.VIEW)
        session.watch(self._follow_hint, Change.VIEW, Change.TOOL_OPTIONS, Change.REGION, Playback, RuleTool)
        session.watch(
            self._describe_cell, Change.CELLS, Change.ART, Change.RECORDS, Change.SETTINGS, Findings
        )
        session.watch(self._count_problems, Findings)

    def _in_front(self) -> MapView | WorldView:
        return self._world if self._session.view.world else self._canvas

    def _show_zoom(self) -> None:
        zoom = self._in_front().zoom
        self.zoom.setText(f"{zoom * 100:.3g}%" if zoom < 1 else f"{zoom:.0%}")

    def _hint(self) -> str:
        tools, region = self._session.tools, self._session.selection.region
        if asking := self._playback.asking:
            return asking[0]
        if question := RuleTool.of(self._session).question:
            return question
        if tools.door_from:
            return "Now click the door's other end, on this map or another. Esc cancels."
        if self._session.view.world and tools.tool is not Tool.TWO_WAY:
            return "Double-click a map to open it; drag it to arrange. The wheel zooms."
        if region and tools.mode.paints:
            return f"Selected: {region.area.width} × {region.area.height}.  {tools.tool.info.hint}"
        if tools.mode is Mode.OBJECTS and tools.tool in OBJECT_HINTS:
            return OBJECT_HINTS[tools.tool]
        return tools.tool.info.hint

    def _follow_hint(self) -> None:
        """A notice stays unless there is something new to say."""
        if self._hint() != self._hint_shown:
            self._show_hint()

    def _show_hint(self) -> None:
        self._hint_shown = self._hint()
        self.hint.setStyleSheet(_LOUD if self._playback.asking or RuleTool.of(self._session).question else "")
        self.hint.setText(self._hint_shown)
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
        project, game_map, cell = self._session.project, self._session.map, self._canvas.pointer
        if not game_map or not cell or not game_map.contains(cell):
            self.cell.setText("")
            return
        parts = [f"{cell.x}, {cell.y}"]
        if self._canvas.problems.shown and (problem := self._canvas.problems.at(cell)):
            parts.append(problem.cause)
        else:
            near = with_drawn_tiles(project, game_map, Rect(*cell, 1, 1).widened(_CELLS_AROUND))
            ground = ground_at(project, near, cell)
            tiles = [tile for tile, _ in tiles_at(project, near, cell)]
            parts += [tile.description for tile in tiles if tile.colour]  # its values
            parts += [tile.description for tile in tiles if not tile.colour][-1:]
            parts.append(
                project.settings.level_name(ground.passability) if ground else "empty: nobody can enter"
            )
            if region := region_at(game_map, cell):
                parts.append(f"region {region}")
        self.cell.setText("  ·  ".join(filter(None, parts)))

    def _count_problems(self) -> None:
        if findings := Problems.of(self._session).findings:
            self.problems.setText(
                counted(len(findings.problems), "problem") if findings.problems else "No problems"
            )
            self.problems.setIcon(icon_for(findings.problems))
        else:
            self.problems.setText("Checking…")
            self.problems.setIcon(icon("mdi6.timer-sand", "muted"))

    def _list_zooms(self) -> None:
        menu = popup_menu(self)
        add_entry(menu, "Fit the map", self._in_front().fit)
        for zoom in _ZOOM_CHOICES:
            add_entry(menu, f"{zoom * 100:g}%", partial(self._in_front().set_zoom, zoom))
        menu.popup(below(self.zoom))
