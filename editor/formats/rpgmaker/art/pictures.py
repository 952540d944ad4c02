"""Sprites and pictures."""

import re
from typing import Any

from editor.formats.rpgmaker.art.files import GameImage, MediaFiles
from editor.formats.rpgmaker.art.naming import record_id, record_name
from editor.formats.rpgmaker.art.screen import ScreenData
from editor.formats.rpgmaker.conversion import Conversion
from engine.model.actors import Sprite
from engine.model.geometry import ORIGIN, OrderedPair
from engine.model.media import Picture

ANIMATION_CELL = OrderedPair(192, 192)
_USUAL_ANIMATION = OrderedPair(5 * ANIMATION_CELL.x, 6 * ANIMATION_CELL.y)
_MARKS = re.compile(r"[!$]*")
_LIFT = 6
_ICONS_IN_A_ROW = 16
_POSE = OrderedPair(64, 64)
_WEAPON = OrderedPair(288, 64)  # three frames
_USUAL_ENEMY = OrderedPair(128, 128)


class GameArt:
    """Each method gives a record's id, or None where the game names no image."""

    def __init__(self, conversion: Conversion) -> None:
        self._conversion = conversion
        self._files = conversion.shared(MediaFiles)
        self.screen = conversion.game.system_as(ScreenData)

    def image(
        self, folder: str, name: str, usual_size: OrderedPair | None = None, cell: OrderedPair | None = None
    ) -> GameImage:
        """A file of a folder under img, with no record.

        One that cannot be had is taken to be of the usual size, or the screen's, and cut into such cells.
        """
        return self._files.image(folder, name, usual_size or self.screen.size, cell)

    def sprite(self, sheet: str, index: int) -> str | None:
        """One of a sheet's eight characters, from 0. A sheet marked “$” has one, and “!” marks an object."""
        if not sheet:
            return None
        marks = _MARKS.findall(sheet.rpartition("/")[2])[0]
        is_alone, is_object, tile = "$" in marks, "!" in marks, self.screen.tile
        index = 0 if is_alone else index % 8
        key = record_id(self._conversion, "sprite", sheet, index)
        if (Sprite, key) not in self._conversion.records:
            across, down = (3, 4) if is_alone else (12, 8)
            image = self.image(
                "characters", sheet, OrderedPair(across * tile, down * tile), OrderedPair(tile, tile)
            )
            frame = OrderedPair(max(1, image.size.x // across), max(1, image.size.y // down))
            sprite = Sprite(
                id=key,
                name=record_name(sheet) + f" {index + 1}" * (not is_alone),
                art_path=image.path,
                frame_size=frame,
                origin=OrderedPair(index % 4 * image.size.x // 4, index // 4 * image.size.y // 2),
                cell_width=tile,
                lift=0 if is_object else _LIFT,
                sinks=not is_object,
            )
            self._conversion.add(sprite)
        return key

    def face(self, sheet: str, index: int) -> str | None:
        """One of a sheet's faces, from 0."""
        if not sheet:
            return None
        side = self.screen.face
        image = self.image("faces", sheet, OrderedPair(4 * side, 2 * side), OrderedPair(side, side))
        return self._cut("portrait", f"{record_name(sheet)} {index + 1}", image, side, 4, index)

    def icon(self, index: int) -> str | None:
        """Icon 0 is blank."""
        if index <= 0:
            return None
        side = self.screen.icon
        usual = OrderedPair(_ICONS_IN_A_ROW * side, 2 * _ICONS_IN_A_ROW * side)
        image = self.image("system", "IconSet", usual, OrderedPair(side, side))
        return self._cut("icon", f"Icon {index}", image, side, _ICONS_IN_A_ROW, index)

    def picture(self, name: str) -> str | None:
        """For Show Picture."""
        return self.whole("pictures", name, "picture")

    def parallax(self, name: str) -> str | None:
        """A map's background."""
        return self.whole("parallaxes", name, "background")

    def battle_background(self, floor: str, walls: str) -> str | None:
        """The walls lie over the floor."""
        return self._layered("battlebacks", floor, walls)

    def title(self, picture: str, frame: str) -> str | None:
        """The frame lies over the picture."""
        return self._layered("titles", picture, frame)

    def enemy(self, name: str) -> str | None:
        """From the folder that the game's view of battles uses."""
        folder = "sv_enemies" if self.screen.opt_side_view else "enemies"
        return self.whole(folder, name, "enemy", _USUAL_ENEMY)

    def poses(self, name: str) -> str | None:
        """An actor's side-view battler. None in a game whose battles are seen from the front."""
        if not self.screen.opt_side_view:
            return None
        return self.whole("sv_actors", name, "poses", OrderedPair(9 * _POSE.x, 6 * _POSE.y), _POSE)

    def weapon(self, number: int) -> str | None:
        """What a member holds, by an attack motion's weapon image. None in a view from the front."""
        if number <= 0 or not self.screen.opt_side_view:
            return None
        key = record_id(self._conversion, "weapon", str(number))
        sheet, place = divmod(number - 1, 12)
        image = self.image("system", f"Weapons{sheet + 1}", OrderedPair(576, 384), OrderedPair(96, 64))
        origin = OrderedPair(place // 6 * _WEAPON.x, place % 6 * _WEAPON.y)
        self._add(key, f"Weapon {number}", role="weapon", art_path=image.path, origin=origin, size=_WEAPON)
        return key

    def animation_sheet(self, name: str) -> str | None:
        """The cells of one of MV's animations."""
        return self.whole("animations", name, "animation", _USUAL_ANIMATION, ANIMATION_CELL)

    def animation_frames(self, name: str) -> OrderedPair:
        """How many such a sheet holds, across and down."""
        size = self.image("animations", name, _USUAL_ANIMATION, ANIMATION_CELL).size if name else ORIGIN
        return OrderedPair(size.x // ANIMATION_CELL.x, size.y // ANIMATION_CELL.y)

    def whole(
        self,
        folder: str,
        name: str,
        role: str,
        usual_size: OrderedPair | None = None,
        cell: OrderedPair | None = None,
    ) -> str | None:
        """Any image of a folder under img, as a picture with that role."""
        if not name:
            return None
        key = record_id(self._conversion, role, name, folder)
        if (Picture, key) not in self._conversion.records:
            image = self.image(folder, name, usual_size, cell)
            self._add(key, record_name(name), role=role, **self._shown(folder, image))
        return key

    def _cut(self, role: str, name: str, sheet: GameImage, side: int, across: int, index: int) -> str | None:
        """None for a place outside the sheet, where the original shows nothing."""
        origin = OrderedPair(index % across * side, index // across * side)
        if index < 0 or origin.x >= sheet.size.x or origin.y >= sheet.size.y:
            return None
        key = record_id(self._conversion, role, name)
        if (Picture, key) not in self._conversion.records:
            size = OrderedPair(min(side, sheet.size.x - origin.x), min(side, sheet.size.y - origin.y))
            self._add(key, name, role=role, art_path=sheet.path, origin=origin, size=size)
        return key

    def _layered(self, folders: str, lower: str, upper: str) -> str | None:
        if not (lower and upper):
            return self.whole(f"{folders}{1 if lower else 2}", lower or upper, "background")
        key = record_id(self._conversion, "background", lower, folders, upper)
        if (Picture, key) not in self._conversion.records:
            self._add(
                key,
                record_name(f"{lower} with {upper}"),
                role="background",
                overlay=self.whole(f"{folders}2", upper, "background"),
                **self._shown(f"{folders}1", self.image(f"{folders}1", lower)),
            )
        return key

    def _shown(self, folder: str, image: GameImage) -> dict[str, Any]:
        """The fields of a picture that say which file it is, and which part of that."""
        if folder.startswith("battlebacks") and image.content and not image.is_encrypted:
            origin, size = self.screen.shown_in_battle(image.size, self._conversion.game.is_mz)
            if size != image.size:
                return {"art_path": image.path, "origin": origin, "size": size}
        return {"art_path": image.path}

    def _add(self, key: str, name: str, **fields: Any) -> None:
        self._conversion.add(Picture(id=key, name=name, **fields))
