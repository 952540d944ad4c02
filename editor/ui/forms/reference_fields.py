"""Editors for references. They show names, never ids."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PyQt6.QtCore import QPoint, QSize, Qt
from PyQt6.QtGui import QIcon
from PyQt6.QtWidgets import QToolTip, QWidget

from editor.analysis.finding.places import Place
from editor.analysis.finding.usage import as_sought, name_of
from editor.analysis.party_maps import Maps, is_local, only_map_of, spawned_in, starting_maps
from editor.document.edits.record_edits import CREATABLE, fired_by_tiles, new_record_for
from editor.document.edits.subjects import InTable
from editor.generators.ready_made import LockedDoorRecipe
from editor.media.assets import KEPT_SOURCES
from editor.media.media_files import suffixes_like
from editor.session.asserts import not_none
from editor.session.navigation import FOR_A_DOOR, PlacePurpose, ask_marker, go_to
from editor.session.session import Session
from editor.ui.forms.choice_fields import ChoiceField
from editor.ui.forms.field import FieldEditor, FieldSpec, raised
from editor.ui.forms.record_icons import record_icon
from editor.ui.media.adding import FROM_FILES, add_files, choose_media
from editor.ui.media.listening import Listening, mix_in
from editor.ui.widgets.combo_box import ListOption
from editor.ui.widgets.controls import ElidedLabel, icon_button, label, push_button, tooltip
from editor.ui.widgets.layouts import Grow, as_widget, column, discard, row
from editor.ui.widgets.popup_menus import add_entry, below, popup_menu
from engine.commands.party import Transfer
from engine.model.fields import THE_PARTY, Kind, Ref
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.scripts import Condition
from engine.model.shapes import Shape
from engine.model.tiles import MapTile

# A picker makes these with only a name, so even a narrow form leads on to the rest.
_TO_FILL_IN = set(CREATABLE) - {Kind.SWITCH, Kind.VARIABLE}
_LISTED_LAST = ("icon", "animation", "window_skin")  # they would bury the pictures that are meant
_LISTED_ICON = QSize(24, 24)


def choices(project: Project, ref: Ref, maps: Maps = None) -> list[ListOption]:
    """What can be chosen for a reference. Markers and entities come only from `maps`, if that is given."""
    if ref.kind is Kind.ASSET:
        paths = sorted(path for path in project.assets if not path.startswith(KEPT_SOURCES))
        return [ListOption(path.partition("/")[2] or path, path) for path in paths]
    if maps is not None:
        options = _choices_on(project, ref.kind, [project.maps[key] for key in maps])
    else:
        options = [
            ListOption(project.name_of(ref.kind, key), key, record_icon(project, record))
            for key, record in project.all_of(ref.kind).items()
            if not ref.roles or getattr(record, "role", None) in ref.roles
        ]
    options.sort(key=lambda option: option.text.casefold())
    if ref.kind is Kind.PICTURE:
        options.sort(key=lambda option: project.pictures[option.value].role in _LISTED_LAST)
    if ref.or_party:
        options.insert(0, ListOption("The party", THE_PARTY))
    return options


def _choices_on(project: Project, kind: Kind, homes: list[Map]) -> list[ListOption]:
    parts = [part for home in homes for part in (home.actors if kind is Kind.ENTITY else home.markers)]
    options = [ListOption(project.name_of(kind, p.id) if homes[1:] else p.label, p.id) for p in parts]
    if kind is Kind.ENTITY:  # copies and vehicles may be on any map
        spawned, listed = spawned_in(project), {part.id for part in parts}
        for key in project.all_of(kind):
            if key not in listed and only_map_of(project, key, spawned) is None:
                options.append(ListOption(project.name_of(kind, key), key))
    return options


def _maps_for(spec: FieldSpec, shape: Shape) -> Maps:
    """Those whose markers or entities a field of that shape may take."""
    if not is_local(shape):
        return None
    if spec.party_maps:
        return spec.party_maps()
    if spec.source:
        return starting_maps(spec.session.project, spec.source)
    return frozenset([spec.session.map.id] if spec.session.map else ())


def create(session: Session, ref: Ref, gesture: object, in_condition: bool = False) -> str | None:
    """Makes a record on the spot, as part of the gesture that then refers to it. Returns its id."""
    name = session.prompts.ask_name(f"New {ref.kind.noun}")
    if name is None:
        return None
    record = new_record_for(ref, name, in_condition)
    session.put(f"Add {name}", record, gesture)
    return record.id


def _offer_uses(widget: QWidget, spec: FieldSpec, kind: Kind, target: Callable[[], str | None]) -> None:
    """In the widget's right-click menu. A dialog's draft has none, as the panel would be out of reach."""

    def pop_up(point: QPoint) -> None:
        session = spec.session
        if sought := as_sought(session.project, InTable(kind, target() or "")):
            menu, find = popup_menu(widget), partial(session.requests.find_uses.emit, sought)
            add_entry(menu, f"Find uses of {name_of(session.project, sought)}", find, "mdi6.link-variant")
            menu.popup(widget.mapToGlobal(point))

    if not spec.draft:
        widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        widget.customContextMenuRequested.connect(pop_up)


class ReferenceField(ChoiceField):
    def __init__(self, spec: FieldSpec) -> None:
        self._ref = not_none(spec.shape.note(Ref))
        self._button = self._companion(spec)
        self._record: Any = None
        super().__init__(spec, *filter(None, [self._button]))
        _offer_uses(self.box, spec, self._ref.kind, lambda: self.values[0])
        if self._ref.kind in (Kind.SPRITE, Kind.PICTURE):
            self.box.setIconSize(QSize(24, 28))

    def _companion(self, spec: FieldSpec) -> QWidget | None:
        if self._ref.kind is Kind.MARKER:
            return icon_button("mdi6.crosshairs-gps", "Pick on a map", self._pick)
        if self._ref.kind is Kind.SOUND:
            return icon_button("mdi6.play-pause", "Play or stop", self._listen)
        if not spec.draft and self._ref.kind in ((*CREATABLE, *FROM_FILES) if spec.roomy else _TO_FILL_IN):
            return icon_button("mdi6.arrow-right", "Go to it", self._look_up)
        return None

    def show_records(self, records: Sequence[Any]) -> None:
        self._record = records[0]

    def show_values(self, values: Sequence[Any]) -> None:
        super().show_values(values)
        if self._button and self._ref.kind is not Kind.MARKER:
            self._button.setEnabled(self.session.project.has(self._ref.kind, values[0] or ""))

    def options(self) -> list[ListOption]:
        kind = self._ref.kind
        options = self._unset(self._ref.none_means)
        options += choices(self.session.project, self._ref, _maps_for(self.spec, self.spec.shape))
        if kind is Kind.ASSET:
            if now := self.values[0]:
                options = [o for o in options if not o.value or suffixes_like(o.value) == suffixes_like(now)]
        elif kind is Kind.MARKER:
            options.append(ListOption("Pick on a map…", self._pick))
        elif kind in FROM_FILES:
            options.append(ListOption("Add from file…", self._add_from_file))
        elif kind in CREATABLE:
            options.append(ListOption(f"New {kind.noun}…", self._create))
        return options

    def describe(self, value: Any) -> str:
        return self.session.project.name_of(self._ref.kind, value)

    def _create(self) -> None:
        gesture = object()
        if created := create(self.session, self._ref, gesture, issubclass(self.spec.owner, Condition)):
            self.set(created, gesture)

    def _add_from_file(self) -> None:
        kind, gesture = self._ref.kind, object()
        if added := add_files(self.session, choose_media(self.session, kind), self._ref.roles, kind, gesture):
            self.set(added[0].id, gesture)

    def _listen(self) -> None:
        sound = self.session.project.sounds[self.values[0]]
        if cause := Listening.of(self.session).toggle(sound, mix_in(self._record, self._ref)):
            QToolTip.showText(below(self), tooltip(cause))
            self.session.notify(cause)

    def _look_up(self) -> None:
        self.session.requests.look_up.emit(InTable(self._ref.kind, self.values[0]))

    def _pick(self) -> None:
        gesture, spec = object(), self.spec
        purpose = PlacePurpose(f"Pick a place for “{getattr(spec.owner, 'title', spec.title)}”", spec.help)
        if spec.owner in (Transfer, LockedDoorRecipe):
            purpose = FOR_A_DOOR
        if marker := ask_marker(self.session, gesture, _maps_for(spec, spec.shape), purpose):
            self.set(marker, gesture)


class ReferenceListField(FieldEditor):
    """With several records it lists what any of them has; adding and removing apply to all."""

    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self._ref = not_none(not_none(spec.shape.item).note(Ref))
        self._kind = self._ref.kind
        self._shared: list[str] = []
        self._rows = QWidget()
        self.add = push_button("Add", self._offer, "mdi6.plus")
        self.add.setAccessibleName(f"Add to {spec.title}")
        self._layout = column(self._rows, self.add, spacing=2)
        self.setLayout(self._layout)
        self.focus_on(self.add)

    def show_values(self, values: Sequence[Any]) -> None:
        listed = list(dict.fromkeys(target for value in values for target in value))
        self._shared = [target for target in listed if all(target in value for value in values)]
        entries = [self._row(target, n > 0 and len(values) == 1) for n, target in enumerate(listed)]
        rows = as_widget(column(*entries, spacing=0))
        self._layout.replaceWidget(self._rows, rows)
        discard(self._rows)
        self._rows = rows
        rows.setVisible(bool(listed))

    def _row(self, target: str, can_rise: bool) -> QWidget:
        name = ElidedLabel()
        name.setText(self.session.project.name_of(self._kind, target))
        if target not in self._shared:
            name.setText(f"{name.text()} (some)")
        _offer_uses(name, self.spec, self._kind, lambda: target)
        layout = row(Grow(name), spacing=0)
        record = self.session.project.all_of(self._kind).get(target)
        if record and (art := record_icon(self.session.project, record)):
            picture = label()
            picture.setPixmap(art.pixmap(_LISTED_ICON))
            picture.setContentsMargins(0, 0, 4, 0)
            layout.insertWidget(0, picture)
        if can_rise:
            layout.addWidget(icon_button("mdi6.arrow-up", "Move up", partial(self._raise, target)))
        if self.session.project.has(self._kind, target):
            layout.addWidget(icon_button("mdi6.pencil-outline", "Edit", partial(self._inspect, target)))
        layout.addWidget(icon_button("mdi6.close", "Remove", partial(self._remove, target)))
        return as_widget(layout)

    def _offer(self) -> None:
        menu = popup_menu(self)
        for option in choices(
            self.session.project, self._ref, _maps_for(self.spec, not_none(self.spec.shape.item))
        ):
            if option.value not in self._shared:
                add_entry(menu, option.text, partial(self._append, option.value)).setIcon(
                    option.icon or QIcon()
                )
        if self._kind in CREATABLE:
            menu.addSeparator()
            add_entry(menu, f"New {self._kind.noun}…", self._create, "mdi6.plus")
        menu.popup(below(self.add))

    def _append(self, target: str, gesture: object = None) -> None:
        if self._kind is Kind.EVENT and issubclass(self.spec.owner, MapTile):
            gesture = gesture or object()
            self.session.commit("Change specials", fired_by_tiles(self.session.project, target), gesture)
        self.edited.emit(lambda old: old if target in old else (*old, target), gesture)

    def _remove(self, target: str) -> None:
        self.edited.emit(lambda old: tuple(other for other in old if other != target), None)

    def _raise(self, target: str) -> None:
        self.edited.emit(lambda old: raised(old, old.index(target)), None)

    def _inspect(self, target: str) -> None:
        go_to(self.session, Place("", subject=InTable(self._kind, target)))

    def _create(self) -> None:
        gesture = object()
        if created := create(self.session, self._ref, gesture):
            self._append(created, gesture)
            if self._kind in (Kind.EVENT, Kind.CHARACTER):  # of no use until they are filled in
                self._inspect(created)
