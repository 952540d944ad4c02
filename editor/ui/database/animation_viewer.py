"""Plays an animation over and over, on the party's leader."""

from PyQt6.QtCore import QTimer
from PyQt6.QtGui import QHideEvent, QShowEvent

from editor.render.figures import party_sprite
from editor.ui.database.viewers import SceneViewer
from engine.model.animations import Animation
from engine.model.geometry import Compass, OrderedPair
from engine.model.project import Project
from engine.scene.animations import AnimationTarget, animation_items
from engine.scene.draw import DrawList, Image, Rect
from engine.scene.hud import WIDTH
from engine.scene.placement import place_sprite
from engine.state.entities import TICKS_PER_SECOND, ticks_in

_HEIGHT, _CELL = 180, 48
_TICKS_PER_FRAME, _PAUSE_TICKS = 2, 30


def animation_scene(project: Project, animation: Animation, age: int) -> DrawList:
    """As it is so many ticks after it began."""
    screen = Rect(0, 0, WIDTH, _HEIGHT)
    area = Rect((WIDTH - _CELL) // 2, (_HEIGHT - _CELL) // 2, _CELL, _CELL)
    figure = []
    if sprite := project.sprites.get(party_sprite(project) or ""):
        blit = place_sprite(sprite, Compass.SOUTH, OrderedPair(_CELL, _CELL))
        area = blit.target.moved(area.x, area.y)
        figure.append(Image(blit.art_path, blit.source, area))
    target = AnimationTarget(area, _CELL, figure)
    return DrawList(screen, [*figure, *animation_items(project, animation, age, target, screen)])


class AnimationViewer(SceneViewer):
    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[Project, Animation] | None = None
        self._age = 0
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._advance)

    def show_animation(self, project: Project, animation: Animation) -> None:
        self._shown = project, animation
        self.show_scene(lambda _: animation_scene(project, animation, self._age), project.assets)

    def _advance(self) -> None:
        if self._shown:
            self._age = (self._age + _TICKS_PER_FRAME) % (ticks_in(self._shown[1].seconds) + _PAUSE_TICKS)
            self.show_animation(*self._shown)

    def showEvent(self, event: QShowEvent | None) -> None:
        self._timer.start(1000 * _TICKS_PER_FRAME // TICKS_PER_SECOND)

    def hideEvent(self, event: QHideEvent | None) -> None:
        self._timer.stop()
