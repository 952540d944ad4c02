"""The small pictures by which records are known in lists."""

from functools import lru_cache

from PyQt6.QtGui import QIcon

from editor.render.figures import record_image
from editor.ui.widgets.theme import picture_icon
from engine.model.actors import Sprite, Vehicle
from engine.model.battle_look import POSE_COLUMNS, POSE_FRAMES, POSE_ROWS
from engine.model.characters import Character
from engine.model.enemies import Enemy
from engine.model.geometry import OrderedPair
from engine.model.ids import Named
from engine.model.items import Ability, Item, StatusEffect
from engine.model.media import Picture
from engine.model.project import Project
from engine.model.troops import Troop
from engine.player.qt.effects import with_shifted_colours
from engine.scene.draw import ColourShift


def record_icon(project: Project, named: Named) -> QIcon | None:
    """None if it has no art. A troop has that of its first enemy."""
    shown: Named | None = named
    if isinstance(named, Troop) and named.enemies:
        shown = project.enemies.get(named.enemies[0].enemy)
    art = _art_of(project, shown)
    hue = shown.hue if isinstance(shown, Enemy) else 0
    return _icon_of(art, project.assets.get(art.art_path), hue) if art else None


def _art_of(project: Project, record: Named | None) -> Sprite | Picture | None:
    match record:
        case Sprite() | Picture():
            return record
        case Character():
            return project.pictures.get(record.portrait or "") or project.sprites.get(record.sprite or "")
        case Vehicle():
            return project.sprites.get(record.sprite or "")
        case Enemy():
            return project.pictures.get(record.picture or "")
        case Item() | Ability() | StatusEffect():
            return project.pictures.get(record.icon or "")
    return None


def _one_frame(picture: Picture, content: bytes | None) -> Picture:
    """Of a sheet, which as a whole would be too small to make out."""
    width, height = picture.size_in(content)
    if picture.role == "poses":
        columns, rows, column = POSE_COLUMNS, POSE_ROWS, 1
    elif picture.role == "weapon":
        columns, rows, column = POSE_FRAMES, 1, 1
    elif picture.role == "animation" and width >= 2 * height > 0:  # a strip of square frames
        columns, rows, column = width // height, 1, width // height // 2
    else:
        return picture
    size = OrderedPair(max(1, width // columns), max(1, height // rows))
    return picture.swap(origin=OrderedPair(picture.origin.x + column * size.x, picture.origin.y), size=size)


@lru_cache(256)  # of 36 KiB at most
def _icon_of(art: Sprite | Picture, content: bytes | None, hue: int) -> QIcon:
    """Square, so that the names beside such icons line up."""
    image = record_image(_one_frame(art, content) if isinstance(art, Picture) else art, content, 96)
    if hue and not image.isNull():
        image = with_shifted_colours(image, ColourShift(hue=hue))
    side = max(image.width(), image.height())
    return picture_icon(image.copy((image.width() - side) // 2, (image.height() - side) // 2, side, side))
