"""Adds sprites, pictures, sounds and fonts to a project, each with its file."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, get_args

from editor.document.edits.map_edits import name_not_among
from editor.document.edits.record_edits import kind_of
from editor.media import assets
from editor.media.image_uses import ImageUse, filled_slots
from editor.media.media_files import FontFile, SoundFile
from engine.model.actors import Sprite, Vehicle
from engine.model.animations import MAX_ANIMATION_PARTS, Animation, SheetFrames
from engine.model.characters import Character
from engine.model.containers import movie_in
from engine.model.enemies import Enemy
from engine.model.frozen import Record
from engine.model.geometry import OrderedPair
from engine.model.ids import Named, new_id
from engine.model.items import Item
from engine.model.media import MAX_SAMPLES, Font, Picture, Sound
from engine.model.project import Project
from engine.model.sound_headers import loop_points
from engine.model.troops import Troop
from engine.storage.errors import FileError

_RPG_MAKER_CELLS = (48, 32, 16)
_SOUND_FOLDERS = {"bgm": "music", "bgs": "ambience", "se": "effect", "me": "fanfare"}
_SOUND_FOLDERS |= {"music": "music", "ambience": "ambience", "fanfares": "fanfare"}
_RPG_MAKER_SHEET = 960  # the width of its sheets of animation frames
_LONGEST_EFFECT = 8  # seconds
_ART_FIELDS: dict[tuple[type, str], str] = {
    (Character, "sprite"): "sprite",
    (Character, "portrait"): "portrait",
    (Character, "poses"): "poses",
    (Item, "weapon"): "in_hand",
    (Vehicle, "sprite"): "sprite",
    (Enemy, "enemy"): "picture",
    (Troop, "background"): "background",
}


class Addition(NamedTuple):
    project: Project
    records: tuple[Named, ...]
    path: str  # of the new asset


def _name_of(file: Path) -> str:
    printable = file.stem.encode(errors="replace").decode()  # a file's name need not be valid text
    return printable.lstrip("!$").replace("_", " ").strip()[:190] or "Unnamed"


def _added(project: Project, records: Sequence[Named], path: str, content: bytes) -> Addition:
    project = project.evolve(assets=project.assets.set(path, content))
    taken, named = {other.name for other in project.all_of(kind_of(records[0])).values()}, []
    for record in records:
        named.append(record.evolve(name=name_not_among(record.name, taken)))
        taken.add(named[-1].name)
    return Addition(project.put(*named), tuple(named), path)


def _cell_drawn_for(project: Project, frame: OrderedPair) -> int:
    """A frame wider than a usual cell is of something large, unless the project's cells are that wide."""
    if any(game_map.cell_size.x == frame.x for game_map in project.maps.values()):
        return frame.x
    return next((cell for cell in _RPG_MAKER_CELLS if cell <= frame.x), frame.x)


def add_image(project: Project, image: assets.ImageFile, use: ImageUse) -> Addition:
    """Raises FileError for a sheet with nothing in it."""
    if not (origins := filled_slots(image, use)):
        raise FileError(image.file, "every slot of the sheet is empty")
    cut, slot = use.value, use.slot_size(image.size)
    stem = _name_of(image.file)
    frame = OrderedPair(slot.x // cut.frames.x, slot.y // cut.frames.y)
    path = assets.asset_path(stem, project.assets)
    held: type[Named] = Picture
    fields: dict[str, object] = {"role": cut.role, "size": slot if slot != image.size else None}
    if cut.role == "sprite":
        held, fields = Sprite, {"frame_size": frame, "cell_width": _cell_drawn_for(project, frame)}
    records = []
    for origin in origins:
        number = origin.y // slot.y * use.slots_in(image.size).x + origin.x // slot.x + 1
        name = f"{stem} {number}" if len(origins) > 1 else stem
        fields |= {"id": new_id(name), "name": name, "art_path": path, "origin": origin}
        records.append(held.model_validate(fields))
    return _added(project, records, path, image.content)


def _frame_size(sheet: OrderedPair) -> OrderedPair:
    """A guess: squares in one row, or else five to a row, as RPG Maker has them."""
    side = sheet.y if sheet.x % sheet.y == 0 and sheet.x != _RPG_MAKER_SHEET else max(1, sheet.x // 5)
    return OrderedPair(side, side)


def wearing(project: Project, record: Record | None, art: Named) -> Record | None:
    """The record with this sprite or picture as its own. None if it has no use for such art."""
    role = art.role if isinstance(art, Picture) else kind_of(art).noun
    if isinstance(record, Animation) and isinstance(art, Picture):
        part = SheetFrames(
            picture=art.id, frame_size=_frame_size(art.size_in(project.assets.get(art.art_path)))
        )
        return record.evolve(frames=(*record.frames[: MAX_ANIMATION_PARTS - 1], part))
    field = _ART_FIELDS.get((type(record), role))
    return record.evolve(**{field: art.id}) if record and field else None


def with_files_loop(sound: Sound, content: bytes) -> Sound:
    """With the loop points that this file gives, or none. Exports strip them from the file."""
    start, end = loop_points(content) or (0, None)
    return sound.evolve(loop_start=min(start, MAX_SAMPLES), loop_end=min(end or 0, MAX_SAMPLES))


def add_sound(project: Project, sound: SoundFile, role: str = "") -> Addition:
    """Unless `role` is a sound's, its folder or its length says whether it is music."""
    if movie_in(sound.content):
        role = "movie"
    elif role == "movie" or role not in get_args(Sound.model_fields["role"].annotation):
        by_length = "music" if sound.seconds > _LONGEST_EFFECT else "effect"
        role = _SOUND_FOLDERS.get(sound.file.parent.name.lower(), by_length)
    name = _name_of(sound.file)
    path = assets.asset_path(name, project.assets, "sound", sound.suffix)
    record = Sound.model_validate({"id": new_id(name), "name": name, "role": role, "path": path})
    record = with_files_loop(record, sound.content)
    return _added(project, [record], path, sound.content)


def add_font(project: Project, font: FontFile, widths: tuple[int, ...]) -> Addition:
    name = _name_of(font.file)
    path = assets.asset_path(name, project.assets, "font", font.suffix)
    return _added(project, [Font(id=new_id(name), name=name, path=path, widths=widths)], path, font.content)
