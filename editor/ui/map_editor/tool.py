"""Hands the pointer to the tool in hand. The canvas drives it, and so may any other picture of the map."""

import threading

from editor.painting.regions import load_labelling
from editor.session.modes import PAINTING, SELECTING, Mode, Tool
from editor.session.notices import Change
from editor.session.session import FeatureState, Session
from editor.session.tool import PointerTool
from editor.ui.by_example.tool import ExampleTool
from editor.ui.custom_types.points import PointTool
from editor.ui.cutscenes.tool import StageTool
from editor.ui.entities.tool import PlaceTool
from editor.ui.objects.tool import ObjectTool
from editor.ui.painting.tool import PaintTool
from editor.ui.playtest.state import Playback
from editor.ui.reach.actions import MeasureTool
from editor.ui.rules.tool import RuleTool
from editor.ui.selection.tool import SelectTool
from engine.model.geometry import OrderedPair


class ToolInput(FeatureState):
    """Another picture than the canvas announces this class after its input, so that the canvas follows."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._painting, self._playback = PaintTool.of(session), Playback.of(session)
        self._points = PointTool.of(session)
        self._pressed: PointerTool | None = None
        self.in_hand: PointerTool = self._painting
        self.elsewhere = False  # the pointer is on a picture of another map than the current one
        session.watch(self._follow_session, Change.VIEW, Change.LAYER, Change.MODE, Change.TOOL)
        session.notices.subscribe(self._follow_example, Change.BRUSH)

    @property
    def tool(self) -> PointerTool:
        """The one in hand, unless another is in the midst of a drag."""
        if self._pressed is self._points:
            return self._points
        return self._painting if self.session.drag is self._painting else self.in_hand

    def press(self, cell: OrderedPair, secondary: bool) -> None:
        """A second button cancels a drag. A playtest that has asked for a cell gets it instead."""
        game_map = self.session.current_map
        wanted = not secondary and game_map.contains(cell)
        if self._playback.take_click(game_map.id, cell if wanted else None) or self.session.cancel_drag():
            return
        self._pressed = self.in_hand
        if secondary and isinstance(self.in_hand, SelectTool | ExampleTool):
            self._pressed = self._painting  # which picks
        elif not self.session.tools.mode.paints and self._points.grabs(cell):
            self._pressed = self._points
        self._pressed.press(cell, secondary)

    def move(self, cell: OrderedPair | None) -> None:
        """None once the pointer has left."""
        self.session.pointer.cell = cell
        self.tool.move()

    def release(self) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed:
            pressed.release()

    def double_click(self, cell: OrderedPair) -> None:
        """One that opens a script ends the press: the map may move under the pointer, which is no drag."""
        self.tool.double_click(cell)
        if self.session.tools.tool is Tool.SELECT:
            self.release()

    def _paints_by_example(self) -> bool:
        tool = self.session.tools.tool
        return self.session.example is not None and tool in PAINTING and tool is not Tool.ERASER

    def _follow_example(self) -> None:
        if self._paints_by_example() != isinstance(self.in_hand, ExampleTool):
            self._follow_session()

    def _follow_session(self) -> None:
        """No drag outlasts a change of map, layer, mode or tool."""
        tools = self.session.tools
        if tools.tool is Tool.PATH:
            self.in_hand = MeasureTool.of(self.session)
        elif tools.tool is Tool.RULE:
            self.in_hand = RuleTool.of(self.session)
        elif tools.tool is Tool.STAGE:
            self.in_hand = StageTool.of(self.session)
        elif tools.mode is Mode.OBJECTS and tools.tool is not Tool.ROUTE:
            self.in_hand = ObjectTool.of(self.session)
        elif not tools.mode.paints:
            self.in_hand = PlaceTool.of(self.session)
        elif tools.tool in SELECTING:
            self.in_hand = SelectTool.of(self.session)
        elif self._paints_by_example():
            self.in_hand = ExampleTool.of(self.session)
        else:
            self.in_hand = self._painting
        self.session.cancel_drag()
        if tools.tool in (Tool.FILL, Tool.WAND):
            threading.Thread(target=load_labelling).start()
