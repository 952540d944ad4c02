"""Picks an icon from a grid: for a field, or for a place in a text."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import PurePosixPath

from PyQt6.QtWidgets import QWidget

from editor.document.edits.record_edits import by_name
from editor.render.figures import record_image
from editor.session.session import Session
from editor.shipped_projects import is_from_starter, with_starter_icons
from editor.ui.forms.field import agree
from editor.ui.forms.record_icons import record_icon
from editor.ui.forms.sprite_field import SpriteField
from editor.ui.media.adding import add_files, choose_media
from editor.ui.prompts.picture_picker import PickerButton, PicturePicker
from editor.ui.widgets.combo_box import ListOption
from editor.ui.widgets.gallery import GalleryItem
from engine.model.fields import Kind
from engine.model.media import Picture
from engine.model.project import Project

_LARGEST = 96  # pixels a side
IconSource = tuple[Kind, str]  # a picture, or a record whose icon is meant


def _entry(project: Project, key: IconSource, name: str, icon: Picture) -> GalleryItem:
    draw = partial(record_image, icon, project.assets.get(icon.art_path), _LARGEST)
    return GalleryItem(key, name, draw, also=PurePosixPath(icon.art_path).stem)


def _icons(project: Project) -> list[GalleryItem]:
    """In the order of their sheets."""
    icons = [picture for picture in project.pictures.values() if picture.role == "icon"]
    icons.sort(key=lambda icon: (icon.art_path, icon.origin.y, icon.origin.x))
    return [_entry(project, (Kind.PICTURE, icon.id), icon.label, icon) for icon in icons]


def _icons_of_records(project: Project) -> list[GalleryItem]:
    entries = []
    for kind in (Kind.ITEM, Kind.ABILITY, Kind.STATUS):
        for record in sorted(project.all_of(kind).values(), key=by_name):
            if icon := project.pictures.get(getattr(record, "icon", None) or ""):
                entries.append(_entry(project, (kind, record.id), f"The icon of {record.label}", icon))
    return entries


def pick_icon(
    session: Session,
    under: QWidget,
    picked: Callable[[IconSource, object], object],
    *,
    current: str | None = None,
    of_records: bool = False,
    buttons: Sequence[PickerButton] = (),
    typed: str = "",
) -> None:
    """Opens the grid. `picked` is also given a gesture, if a file was added for the icon."""

    def add_from_file() -> None:
        gesture = object()
        added = add_files(session, choose_media(session, Kind.PICTURE), ("icon",), Kind.PICTURE, gesture)
        if len(added) == 1:
            picked((Kind.PICTURE, added[0].id), gesture)
        elif added:
            pick_icon(session, under, picked, current=added[0].id, of_records=of_records, buttons=buttons)

    def add_the_starters() -> None:
        session.document.commit("Add the starter's icons", with_starter_icons(session.project))
        pick_icon(session, under, picked, current=current, of_records=of_records, buttons=buttons)

    entries = _icons(session.project) + (_icons_of_records(session.project) if of_records else [])
    adding = [PickerButton("Add from file…", "Adds an icon, or a sheet of them.", add_from_file)]
    if not any(is_from_starter(*entry.key) for entry in _icons(session.project)):
        adding.append(PickerButton("Add the starter's", "Adds the icons of a new project.", add_the_starters))
    picker = PicturePicker(under, "icons", entries, (Kind.PICTURE, current), [*buttons, *adding], dense=True)
    picker.picked.connect(lambda source: picked(source, None))
    picker.pop_up(under, typed)


class IconField(SpriteField):
    def options(self) -> list[ListOption]:
        project = self.session.project
        if icon := project.pictures.get(self.values[0] or ""):
            return [ListOption(icon.label, icon.id, record_icon(project, icon))]
        return self._unset(self._ref.none_means) if self.values[0] is None else []

    def _open(self, typed: str = "") -> None:
        unset = self._unset(self._ref.none_means)
        pick_icon(
            self.session,
            self.box,
            lambda source, gesture: self.set(source[1], gesture),
            current=self.values[0] if agree(self.values) else None,
            buttons=[PickerButton(each.text, "Chooses no icon.", partial(self.set, None)) for each in unset],
            typed=typed,
        )
