"""Editors for references. They show names, never ids."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any

from PyQt6.QtCore import QPoint, QSize, Qt
from PyQt6.QtGui import QIcon
from PyQt6.QtWidgets import QToolTip, QWidget

from editor.analysis.finding.places import Place
from editor.analysis.finding.usage import as_sought, name_of
from editor.analysis.party_maps import Maps, is_local, only_map_of, spawned_in, starting_maps
from editor.document.edits.record_edits import CREATABLE, new_record
from editor.document.edits.subjects import InTable
from editor.document.edits.thing_edits import marker_at
from editor.document.media.media_files import suffixes_like
from editor.render.figures import record_image
from editor.ui.canvas.place_picker import PlacePicker, ask_marker
from editor.ui.common.binding import present
from editor.ui.common.choices import Option
from editor.ui.common.layouts import column, discard, holding, row
from editor.ui.common.messages import ask_name
from editor.ui.common.pictures import picture_icon
from editor.ui.common.popups import add_entry, below, popup_menu
from editor.ui.common.widgets import ElidedLabel, icon_button, push_button, tooltip
from editor.ui.forms.choice_fields import ChoiceField
from editor.ui.forms.field import FieldEditor, Spec
from editor.ui.media.adding import FROM_FILES, add_files, choose_files
from editor.ui.media.listening import listen
from editor.ui.state.workspace import Workspace
from engine.model.actors import Sprite, Vehicle
from engine.model.characters import Character
from engine.model.enemies import Enemy, Troop
from engine.model.fields import THE_PARTY, Kind, Ref
from engine.model.frozen import FrozenMap
from engine.model.ids import Named
from engine.model.media import Picture
from engine.model.project import Project
from engine.model.shapes import Shape

# A picker makes these with only a name, so even a narrow form leads on to the rest.
_TO_FILL_IN = set(CREATABLE) - {Kind.SWITCH, Kind.VARIABLE}


def choices(workspace: Workspace, ref: Ref, maps: Maps = None) -> list[Option]:
    """What can be chosen for a reference. Markers and entities come only from `maps`, if that is given."""
    project, kind = workspace.project, ref.kind
    if kind is Kind.ASSET:
        return [Option(path.partition("/")[2] or path, path) for path in sorted(project.assets)]
    if maps is not None:
        homes = [project.maps[key] for key in maps]
        parts = [part for home in homes for part in (home.actors if kind is Kind.ENTITY else home.markers)]
        options = [Option(project.name_of(kind, p.id) if homes[1:] else p.label, p.id) for p in parts]
        if kind is Kind.ENTITY:  # copies and vehicles may be on any map
            spawned, listed = spawned_in(project), {part.id for part in parts}
            others = (key for key in project.all_of(kind) if key not in listed)
            roaming = (key for key in others if only_map_of(project, key, spawned) is None)
            options += [Option(project.name_of(kind, key), key) for key in roaming]
    else:
        options = [
            Option(project.name_of(kind, key), key, record_icon(workspace, record))
            for key, record in project.all_of(kind).items()
            if not ref.roles or getattr(record, "role", None) in ref.roles
        ]
    party = [Option("The party", THE_PARTY)] if ref.or_party else []
    return party + sorted(options, key=lambda option: option.text.casefold())


def _maps_for(spec: Spec, shape: Shape) -> Maps:
    """Those whose markers or entities a field of that shape may take."""
    if not is_local(shape):
        return None
    if spec.party_maps:
        return spec.party_maps()
    if spec.source:
        return starting_maps(spec.workspace.project, spec.source)
    return frozenset([spec.workspace.map.id] if spec.workspace.map else ())


def record_icon(workspace: Workspace, named: Named) -> QIcon | None:
    record = _art_of(workspace.project, named)
    if record is None:
        return None
    return _icon_of(record, workspace.project.assets.get(record.art_path))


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
        case Troop() if record.enemies:
            return _art_of(project, project.enemies.get(record.enemies[0].enemy))
    return None


@lru_cache(512)
def _icon_of(record: Sprite | Picture, content: bytes | None) -> QIcon:
    """Square, so that the names beside such icons line up."""
    image = record_image(record, content, 96)
    side = max(image.width(), image.height())
    return picture_icon(image.copy((image.width() - side) // 2, (image.height() - side) // 2, side, side))


def create(
    parent: QWidget, workspace: Workspace, kind: Kind, gesture: object, roles: Sequence[str] = ()
) -> str | None:
    """Make a record on the spot, as part of the gesture that then refers to it."""
    name = ask_name(parent, f"New {kind.noun}")
    if name is None:
        return None
    record = new_record(kind, name)
    record = record.evolve(role=roles[0]) if roles else record
    workspace.document.commit(f"Add {name}", workspace.project.put(record), gesture)
    return record.id


def _offer_uses(widget: QWidget, spec: Spec, kind: Kind, target: Callable[[], str | None]) -> None:
    """In the widget's right-click menu. A dialog's draft has none, as the panel would be out of reach."""

    def pop_up(point: QPoint) -> None:
        workspace = spec.workspace
        if sought := as_sought(workspace.project, InTable(kind, target() or "")):
            menu, find = popup_menu(widget), partial(workspace.sought.emit, sought)
            add_entry(menu, f"Find uses of {name_of(workspace.project, sought)}", find, "mdi6.link-variant")
            menu.popup(widget.mapToGlobal(point))

    if not spec.draft:
        widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        widget.customContextMenuRequested.connect(pop_up)


class ReferenceField(ChoiceField):
    def __init__(self, spec: Spec) -> None:
        self._ref = present(spec.shape.note(Ref))
        self._button = self._companion(spec)
        super().__init__(spec, *filter(None, [self._button]))
        _offer_uses(self.box, spec, self._ref.kind, lambda: self.values[0])
        if self._ref.kind in (Kind.SPRITE, Kind.PICTURE):
            self.box.setIconSize(QSize(24, 28))

    def _companion(self, spec: Spec) -> QWidget | None:
        if self._ref.kind is Kind.MARKER:
            return icon_button("mdi6.crosshairs-gps", "Pick on a map", self._pick)
        if self._ref.kind is Kind.SOUND:
            return icon_button("mdi6.play-pause", "Play or stop", self._listen)
        if not spec.draft and self._ref.kind in ((*CREATABLE, *FROM_FILES) if spec.roomy else _TO_FILL_IN):
            return icon_button("mdi6.arrow-right", "Go to it", self._look_up)
        return None

    def show_values(self, values: Sequence[Any]) -> None:
        super().show_values(values)
        if self._button and self._ref.kind is not Kind.MARKER:
            self._button.setEnabled(self.workspace.project.has(self._ref.kind, values[0] or ""))

    def options(self) -> list[Option]:
        kind = self._ref.kind
        options = [Option(self._ref.none_means, None)] if self.spec.shape.optional else []
        options += choices(self.workspace, self._ref, _maps_for(self.spec, self.spec.shape))
        if kind is Kind.ASSET:
            options = [
                o
                for o in options
                if not o.value or suffixes_like(o.value) == suffixes_like(self.values[0] or o.value)
            ]
        elif kind is Kind.MARKER:
            options.append(Option("Pick on a map…", self._pick))
        elif kind in FROM_FILES:
            options.append(Option("Add from file…", self._add_from_file))
        elif kind in CREATABLE:
            options.append(Option(f"New {kind.noun}…", self._create))
        return options

    def describe(self, value: Any) -> str:
        return self.workspace.project.name_of(self._ref.kind, value)

    def _create(self) -> None:
        if created := create(self, self.workspace, self._ref.kind, gesture := object(), self._ref.roles):
            self.set(created, gesture)

    def _add_from_file(self) -> None:
        kind, gesture = self._ref.kind, object()
        if added := add_files(self, self.workspace, choose_files(self, kind), self._ref.roles, kind, gesture):
            self.set(added[0].id, gesture)

    def _listen(self) -> None:
        if cause := listen(self.workspace, self.workspace.project.sounds[self.values[0]]):
            QToolTip.showText(below(self), tooltip(cause))
            self.workspace.notice.emit(cause)

    def _look_up(self) -> None:
        self.workspace.looked_up.emit(InTable(self._ref.kind, self.values[0]))

    def _pick(self) -> None:
        maps, gesture = _maps_for(self.spec, self.spec.shape), object()
        marker = self._pick_on(maps, gesture) if maps else ask_marker(self, self.workspace, gesture)
        if marker:
            self.set(marker, gesture)

    def _pick_on(self, maps: frozenset[str], gesture: object) -> str | None:
        project = self.workspace.project
        offered = FrozenMap({key: project.maps[key] for key in maps})
        picker = PlacePicker(self, project.swap(maps=offered), offered[min(maps)])
        if not picker.run() or picker.cell is None:
            return None
        project, marker = marker_at(project, picker.map, picker.cell)
        self.workspace.document.commit("Set a destination", project, gesture)
        return marker


class ReferenceListField(FieldEditor):
    """With several records it lists what any of them has; adding and removing apply to all."""

    def __init__(self, spec: Spec) -> None:
        super().__init__(spec)
        self._ref = present(present(spec.shape.item).note(Ref))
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
        rows = holding(
            column(
                *(self._row(target, n > 0 and len(values) == 1) for n, target in enumerate(listed)), spacing=0
            )
        )
        self._layout.replaceWidget(self._rows, rows)
        discard(self._rows)
        self._rows = rows
        rows.setVisible(bool(listed))

    def _row(self, target: str, can_rise: bool) -> QWidget:
        name = ElidedLabel()
        name.setText(
            self.workspace.project.name_of(self._kind, target) + ("" if target in self._shared else " (some)")
        )
        _offer_uses(name, self.spec, self._kind, lambda: target)
        layout = row(name, spacing=0)
        layout.setStretch(0, 1)
        if can_rise:
            layout.addWidget(icon_button("mdi6.arrow-up", "Move up", partial(self._raise, target)))
        if self.workspace.project.has(self._kind, target):
            layout.addWidget(icon_button("mdi6.pencil-outline", "Edit", partial(self._inspect, target)))
        layout.addWidget(icon_button("mdi6.close", "Remove", partial(self._remove, target)))
        return holding(layout)

    def _offer(self) -> None:
        menu = popup_menu(self)
        for option in choices(self.workspace, self._ref, _maps_for(self.spec, present(self.spec.shape.item))):
            if option.value not in self._shared:
                add_entry(menu, option.text, partial(self._append, option.value))
        if self._kind in CREATABLE:
            menu.addSeparator()
            add_entry(menu, f"New {self._kind.noun}…", self._create, "mdi6.plus")
        menu.popup(below(self.add))

    def _append(self, target: str, gesture: object = None) -> None:
        self.edited.emit(lambda old: old if target in old else (*old, target), gesture)

    def _remove(self, target: str) -> None:
        self.edited.emit(lambda old: tuple(other for other in old if other != target), None)

    def _raise(self, target: str) -> None:
        def change(old: tuple[str, ...]) -> tuple[str, ...]:
            at = old.index(target)
            return (*old[: at - 1], target, old[at - 1], *old[at + 1 :])

        self.edited.emit(change, None)

    def _inspect(self, target: str) -> None:
        self.workspace.go_to(Place("", subject=InTable(self._kind, target)))

    def _create(self) -> None:
        if created := create(self, self.workspace, self._kind, gesture := object(), self._ref.roles):
            self._append(created, gesture)
            if self._kind in (Kind.EVENT, Kind.CHARACTER):  # of no use until they are filled in
                self._inspect(created)
