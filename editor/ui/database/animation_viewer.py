"""Plays an animation over and over, on the party's leader or on an enemy."""

from PyQt6.QtCore import QTimer
from PyQt6.QtGui import QHideEvent, QShowEvent

from editor.render.figures import party_sprite
from editor.ui.database.viewers import SceneViewer
from engine.model.animations import Animation
from engine.model.geometry import Compass, OrderedPair
from engine.model.project import Project
from engine.player.qt.signals import Signal
from engine.scene.animations import AnimationTarget, animation_items
from engine.scene.battle_places import Battlefield
from engine.scene.draw import Box, ColourShift, DrawList, Image, Rect
from engine.scene.hud import WIDTH
from engine.scene.placement import place_sprite
from engine.state.entities import TICKS_PER_SECOND, ticks_in

_HEIGHT, _CELL = 180, 48
_DUSK = "#3b4a58"  # both bright and dark effects show on it
_TICKS_PER_FRAME, _PAUSE_TICKS = 2, 30


def animation_scene(project: Project, animation: Animation, age: int, enemy: str | None = None) -> DrawList:
    """As it is so many ticks after it began."""
    screen = Rect(0, 0, WIDTH, _HEIGHT)
    area = Rect((WIDTH - _CELL) // 2, (_HEIGHT - _CELL) // 2, _CELL, _CELL)
    figure, cell = [], _CELL
    foe = project.enemies.get(enemy or "")
    if picture := project.pictures.get((foe and foe.picture) or ""):
        source = Rect(*picture.origin, *picture.size_in(project.assets.get(picture.art_path)))
        field = Battlefield.on(screen, project.settings)
        width, height = field.foe_size(source)
        area, cell = (
            Rect((WIDTH - width) // 2, (_HEIGHT - height) // 2, width, height),
            round(field.cell_for(animation)),
        )
        tone = ColourShift(hue=foe.hue) if foe and foe.hue else None
        figure.append(Image(picture.art_path, source, area, tone=tone))
    elif sprite := project.sprites.get(party_sprite(project) or ""):
        blit = place_sprite(sprite, Compass.SOUTH, OrderedPair(_CELL, _CELL))
        area = blit.target.moved(area.x, area.y)
        figure.append(Image(blit.art_path, blit.source, area))
    target = AnimationTarget(area, cell, figure)
    return DrawList(
        screen, [Box(screen, _DUSK), *figure, *animation_items(project, animation, age, target, screen)]
    )


class AnimationViewer(SceneViewer):
    aged = Signal(int)  # ticks since it began
    sounded = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[Project, Animation, str | None] | None = None
        self._age, self._playing = 0, True
        self._timer = QTimer(self)
        self._timer.setInterval(1000 * _TICKS_PER_FRAME // TICKS_PER_SECOND)
        self._timer.timeout.connect(self._advance)

    def show_animation(self, project: Project, animation: Animation, enemy: str | None = None) -> None:
        self._shown = project, animation, enemy
        self.show_scene(lambda _: animation_scene(project, animation, self._age, enemy), project.assets)

    def show_age(self, age: int) -> None:
        self._age = age
        self.aged.emit(age)
        if self._shown:
            self.show_animation(*self._shown)

    def set_playing(self, playing: bool) -> None:
        self._playing = playing
        if playing and self.isVisible():
            self._timer.start()
        else:
            self._timer.stop()

    def _advance(self) -> None:
        if self._shown:
            animation, age = self._shown[1], self._age + _TICKS_PER_FRAME
            self.show_age(age if age < ticks_in(animation.seconds) + _PAUSE_TICKS else 0)
            for part in animation.sounds:
                if 0 <= self._age - ticks_in(part.starts) < _TICKS_PER_FRAME:
                    self.sounded.emit(part)

    def showEvent(self, event: QShowEvent | None) -> None:
        self.set_playing(self._playing)

    def hideEvent(self, event: QHideEvent | None) -> None:
        self._timer.stop()
