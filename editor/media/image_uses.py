"""What an image can be added as, and which of that it most likely is."""

from collections.abc import Sequence
from enum import Enum
from pathlib import PurePath
from typing import NamedTuple

from editor.media.assets import ImageFile, pixels_of
from engine.model.battle_look import POSE_COLUMNS, POSE_FRAMES, POSE_ROWS
from engine.model.geometry import OrderedPair


class _Cut(NamedTuple):
    title: str
    role: str  # a picture's, or "sprite"
    slots: OrderedPair = OrderedPair(1, 1)
    frames: OrderedPair = OrderedPair(1, 1)  # in each slot
    side: int = 0  # of its square slots, where there are as many as fit


def _icon_sheet(side: int) -> _Cut:
    return _Cut(f"Icons of {side} by {side} pixels", "icon", side=side)


_MOST_ICONS = 8192


class ImageUse(Enum):
    CHARACTERS = _Cut("Sprites, 4 by 2 characters", "sprite", OrderedPair(4, 2), OrderedPair(3, 4))
    CHARACTER = _Cut("One sprite, 3 by 4 frames", "sprite", frames=OrderedPair(3, 4))
    FACES = _Cut("Portraits, 4 by 2 faces", "portrait", OrderedPair(4, 2))
    PORTRAIT = _Cut("One portrait", "portrait")
    ENEMY = _Cut("Enemy art", "enemy")
    BACKGROUND = _Cut("Background", "background")
    PICTURE = _Cut("Picture", "picture")
    ANIMATION = _Cut("Frames of an animation", "animation")
    POSES = _Cut("Battle poses, 9 by 6 frames", "poses", frames=OrderedPair(POSE_COLUMNS, POSE_ROWS))
    WEAPONS = _Cut("Weapons in hand, 2 by 6 of 3 frames", "weapon", OrderedPair(2, 6), OrderedPair(3, 1))
    WEAPON = _Cut("One weapon in hand, 3 frames", "weapon", frames=OrderedPair(POSE_FRAMES, 1))
    WINDOW_SKIN = _Cut("Window skin", "window_skin")
    ICON = _Cut("One icon", "icon")
    ICONS_8 = _icon_sheet(8)
    ICONS_12 = _icon_sheet(12)
    ICONS_16 = _icon_sheet(16)
    ICONS_24 = _icon_sheet(24)
    ICONS_32 = _icon_sheet(32)
    ICONS_48 = _icon_sheet(48)
    ICONS_64 = _icon_sheet(64)

    def fits(self, size: OrderedPair) -> bool:
        """Whether an image of this size divides evenly into the slots and frames."""
        cut = self.value
        if cut.side:
            across, down = self.slots_in(size)
            return not (size.x % cut.side or size.y % cut.side) and 1 < across * down <= _MOST_ICONS
        return not (size.x % (cut.slots.x * cut.frames.x) or size.y % (cut.slots.y * cut.frames.y))

    def slot_size(self, size: OrderedPair) -> OrderedPair:
        across, down = self.slots_in(size)
        return OrderedPair(size.x // across, size.y // down)

    def slots_in(self, size: OrderedPair) -> OrderedPair:
        """How many there are across and down."""
        side = self.value.side
        return OrderedPair(size.x // side, size.y // side) if side else self.value.slots


# RPG Maker's folders under img/.
_BY_FOLDER = {
    "characters": ImageUse.CHARACTERS,
    "faces": ImageUse.FACES,
    "enemies": ImageUse.ENEMY,
    "sv_enemies": ImageUse.ENEMY,
    "sv_actors": ImageUse.POSES,
    "battlebacks1": ImageUse.BACKGROUND,
    "battlebacks2": ImageUse.BACKGROUND,
    "titles1": ImageUse.BACKGROUND,
    "pictures": ImageUse.PICTURE,
    "parallaxes": ImageUse.BACKGROUND,
    "animations": ImageUse.ANIMATION,
}
_FACE_SHEETS = (OrderedPair(576, 288), OrderedPair(384, 192))
_CHARACTER_SHEETS = (OrderedPair(576, 384), OrderedPair(384, 256))
_NARROWEST_FRAME = 16
_ICON_SETS = {512: ImageUse.ICONS_32, 384: ImageUse.ICONS_24}  # RPG Maker's IconSet.png, by its width
_LARGEST_ICON = 48
_NEARLY_AS_GOOD = 0.75


def holds_one_character(file: PurePath) -> bool:
    """RPG Maker's mark. It may follow “!”, which marks an object."""
    return file.name.lstrip("!").startswith("$")


def is_plainly_no_tileset(file: PurePath) -> bool:
    """By RPG Maker's names for files and folders."""
    return holds_one_character(file) or file.parent.name in _BY_FOLDER


def _as_icons(picture: ImageFile) -> list[ImageUse]:
    """The likeliest first: the sheet at whose side the brightness of its rows and columns repeats."""
    pixels = pixels_of(picture.content)
    brightness = pixels[..., 1] * (pixels[..., 3] > 0)
    profiles = brightness.mean(axis=0), brightness.mean(axis=1)

    def repetition(use: ImageUse) -> float:
        folded = (each.reshape(-1, use.value.side) for each in profiles if len(each) > use.value.side)
        return sum(float(each.mean(axis=0).var()) for each in folded)

    sheets = [use for use in ImageUse if use.value.side and use.fits(picture.size)]
    scores = {use: repetition(use) for use in sheets}
    enough = max(scores.values(), default=0) * _NEARLY_AS_GOOD
    # What repeats at one side also does at twice that, so of the good ones the smallest wins.
    sheets.sort(key=lambda use: scores[use] < enough)
    if (usual := _ICON_SETS.get(picture.size.x)) in sheets and picture.file.stem.lower() == "iconset":
        sheets.sort(key=lambda use: use is not usual)
    is_small = max(picture.size) <= _LARGEST_ICON
    return [ImageUse.ICON, *sheets] if is_small else [*sheets, ImageUse.ICON]


def likely_uses(picture: ImageFile, roles: Sequence[str] = ()) -> list[ImageUse]:
    """All that fit its size: first what RPG Maker's conventions say, then those of `roles`, then the rest."""
    width, height = picture.size
    opaque = bool(pixels_of(picture.content)[..., 3].min())
    sheet = not opaque or "sprite" in roles
    is_named_so = "icon" in picture.file.stem.lower()
    icons = _as_icons(picture) if "icon" in roles or is_named_so else []
    conventions = (
        *((use, is_named_so or not roles[1:]) for use in icons[:1]),
        (ImageUse.CHARACTER, holds_one_character(picture.file)),
        (ImageUse.WEAPONS, picture.file.stem.rstrip("0123456789") == "Weapons"),
        (_BY_FOLDER.get(picture.file.parent.name), True),
        (ImageUse.FACES, picture.size in _FACE_SHEETS),
        (ImageUse.CHARACTERS, not opaque and picture.size in _CHARACTER_SHEETS),
    )
    signs = (
        (ImageUse.WINDOW_SKIN, picture.name.lower().startswith("window")),
        (ImageUse.WEAPON, "weapon" in roles and width >= 3 * height),
        (ImageUse.CHARACTERS, sheet and width >= 12 * _NARROWEST_FRAME and width * 4 != height * 3),
        (ImageUse.CHARACTER, "sprite" in roles or (sheet and width * 4 == height * 3)),
        (ImageUse.BACKGROUND, opaque and width >= 240 and width > height),
        (ImageUse.FACES, width == 2 * height),
        (ImageUse.PORTRAIT, width == height),
        (ImageUse.ENEMY, not opaque),
        (ImageUse.PICTURE, True),
        (ImageUse.PORTRAIT, True),
    )
    likely = [*(use for use, seen in signs if seen), *icons, *(use for use in ImageUse if not use.value.side)]
    likely.sort(key=lambda use: use.value.role not in roles)
    ranked = dict.fromkeys((*(use for use, seen in conventions if use and seen), *likely))
    return [use for use in ranked if use.fits(picture.size)]


def filled_slots(picture: ImageFile, use: ImageUse) -> list[OrderedPair]:
    """Where each slot starts, in reading order. A sheet's slots that are clear or plain are left out."""
    (across, down), (width, height) = use.slots_in(picture.size), use.slot_size(picture.size)
    origins = [OrderedPair(x * width, y * height) for y in range(down) for x in range(across)]
    if len(origins) == 1:
        return origins
    pixels = pixels_of(picture.content)
    slots = {origin: pixels[origin.y :, origin.x :][:height, :width] for origin in origins}
    return [origin for origin, slot in slots.items() if slot[..., 3].any() and (slot != slot[0, 0]).any()]
