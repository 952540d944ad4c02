"""A tile's collision shapes, edited with the tools of Objects mode on a map that shows only the tile."""

from dataclasses import replace
from functools import partial

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QAction, QKeyEvent, QKeySequence
from PyQt6.QtWidgets import QWidget

from editor.document.document import Document
from editor.document.edits.subjects import Tiles
from editor.painting.object_handles import Snap
from editor.session.actions import ACTIONS
from editor.session.asserts import not_none
from editor.session.modes import Mode, Tool
from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.forms.inspector import Inspector
from editor.ui.objects.options import ObjectOptions
from editor.ui.objects.overlay import ObjectOverlay
from editor.ui.objects.tool import ObjectTool
from editor.ui.objects.view_input import ObjectInput
from editor.ui.viewers.map_view import MapView
from editor.ui.viewers.renderer import renderer_of
from editor.ui.widgets.controls import action_tip, button_strip, label
from editor.ui.widgets.dialog import Dialog
from editor.ui.widgets.layouts import Grow, column, row
from editor.ui.widgets.theme import icon
from engine.model.free_shapes import PIXEL, FreeShape
from engine.model.geometry import OrderedPair
from engine.model.grid import Grid
from engine.model.layers import ImageLayer, ObjectLayer
from engine.model.limits import MAX_CELL_SIDE
from engine.model.maps import Map
from engine.model.objects import ImagePart, MapObject
from engine.model.project import Project
from engine.model.tiles import MapTile
from engine.scene.objects import anchored, corner_of

_BUTTONS = (
    "tool.select tool.rectangle tool.ellipse tool.capsule tool.point tool.polygon tool.line - "
    "edit.undo edit.redo edit.delete"
)
_KEYS_ONLY = "edit.cut edit.copy edit.paste edit.duplicate edit.select_all"
_ADVICE = (
    "A shape that covers the middle of a cell makes it solid. One that runs between two middles is a fence."
)


def _map_of(tile: MapTile) -> Map:
    size = tile.art_resolution or OrderedPair(16, 16)
    cell = OrderedPair(*(min(side, MAX_CELL_SIDE) for side in size))
    width, height = -(-size.x // cell.x), -(-size.y // cell.y)
    image = ImagePart(art_path=tile.art_path or "", origin=tile.art_origin, size=size)
    objects = (
        MapObject.model_validate(dict(shape) | anchored(*corner_of(shape, PIXEL), cell) | {"layer": "shapes"})
        for shape in tile.shapes
    )
    return Map(
        id="tile",
        name="Tile",
        width=width,
        height=height,
        cell_size=cell,
        overrides=Grid.empty(width, height),
        image_layers=(ImageLayer(id="art", name="Art", image=image),),
        object_layers=(ObjectLayer(id="shapes", name="Shapes", colour="#ff5a4a", draw_order="as_listed"),),
        objects=tuple(objects),
    )


class _TileView(MapView):
    def __init__(self, session: Session) -> None:
        super().__init__(renderer_of(session))
        self._session, self._tool = session, ObjectTool.of(session)
        self._input = ObjectInput(session, self)
        self.painter.show_grid = False
        self.setMinimumSize(420, 380)
        self.setProperty("role", "picker")
        ObjectOverlay(session, self)
        self.traced.connect(self._follow)
        self.modified.connect(self._follow)
        self.pressed.connect(self._press)
        self.released.connect(self._release)
        self.double_clicked.connect(self._tool.double_click)
        session.watch(self._show, Change.PROJECT, Change.DRAG, Change.TOOL, ObjectTool)

    def _follow(self) -> None:
        self.tell_keys(self._session.pointer)
        self._input.follow_pointer()
        self._show()

    def _press(self, cell: OrderedPair, secondary: bool) -> None:
        if not self._session.cancel_drag():
            self._tool.press(cell, secondary)
        self._follow()

    def _release(self) -> None:
        self._tool.release()
        self._follow()

    def _show(self) -> None:
        self.show_map(*self._tool.preview(self._session.project, self._session.current_map))

    def _first_look(self) -> None:
        """With room for the handles, and for shapes that reach past the tile."""
        game_map = self._session.current_map
        self.fit()
        room = min(self.surface.width(), self.surface.height()) * 0.7
        side = max(game_map.width * game_map.cell_size.x, game_map.height * game_map.cell_size.y)
        self.set_zoom(max(1, room // side) if room >= side else room / side)
        self._untouched = True

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        """Esc first ends what is under way, and only then the dialog."""
        assert event
        is_busy = self._session.drag or self._tool.clicks
        if event.key() == Qt.Key.Key_Escape and is_busy:
            ACTIONS["edit.deselect"].run(self._session)
        elif not self._input.take_key(event):
            super().keyPressEvent(event)


class TileShapesDialog(Dialog):
    """It has a session of its own, and so its own undo. Accepting it is one step of the project's."""

    def __init__(self, parent: QWidget, outer: Session, tiles: Tiles) -> None:
        super().__init__(parent, "Collision shapes", "Keep")
        tile = outer.project.tilesets[tiles.tileset_id].tile(tiles.places[0])
        self.session = session = Session(outer.prompts, outer.preferences)
        shared = {name: getattr(outer.project, name) for name in ("assets", "custom_classes", "custom_enums")}
        session.open(Document(Project.empty().evolve(**shared).put(_map_of(tile))))
        tool = Tool.SELECT if tile.shapes else Tool.RECTANGLE
        session.update(tools=replace(session.tools, mode=Mode.OBJECTS, tool=tool, snap=Snap.PIXEL))
        self.view, self.options = _TileView(session), ObjectOptions(session)
        self._actions = {key: self._action(key) for key in f"{_BUTTONS} {_KEYS_ONLY}".split() if key != "-"}
        buttons = button_strip()
        for key in _BUTTONS.split():
            if key == "-":
                buttons.addSeparator()
            else:
                buttons.addAction(self._actions[key])
                not_none(buttons.widgetForAction(self._actions[key])).setFocusPolicy(Qt.FocusPolicy.TabFocus)
        inspector = Inspector(
            session, lambda: session.selection.subject if session.selected_objects else None
        )
        inspector.heading.hide()
        body = row(Grow(self.view), inspector)
        self.lay_out(column(row(buttons, Grow(self.options)), body, label(_ADVICE, "muted", wrap=True)))
        session.watch(
            self._show_actions, Change.PROJECT, Change.SUBJECT, Change.TOOL, Change.CLIPBOARD, ObjectTool
        )
        self.resize(860, 600)
        self.view.setFocus()

    def _action(self, key: str) -> QAction:
        declared = ACTIONS[key]
        action = QAction(icon(declared.icon), declared.title, self)
        action.setShortcuts([QKeySequence(keys) for keys in declared.keys.split("; ") if keys])
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        action.setToolTip(action_tip(declared.title, declared.keys))
        action.setCheckable(declared.checked is not None)
        action.triggered.connect(partial(self._run, key))
        self.view.addAction(action)
        return action

    def _run(self, key: str) -> None:
        ACTIONS[key].run(self.session)
        self._show_actions()
        self.view.setFocus()

    def _show_actions(self) -> None:
        for key, action in self._actions.items():
            declared = ACTIONS[key]
            action.setEnabled(bool(declared.enabled(self.session)))
            action.setChecked(bool(declared.checked and declared.checked(self.session)))

    def answer(self) -> tuple[FreeShape, ...]:
        """A polygon that was still being drawn counts."""
        ObjectTool.of(self.session).finish()
        game_map = self.session.current_map
        return tuple(
            FreeShape.model_validate(
                {name: getattr(thing, name) for name in FreeShape.model_fields}
                | anchored(*corner_of(thing, game_map.cell_size), PIXEL)
            )
            for thing in game_map.objects
        )
