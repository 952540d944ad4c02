"""Editors for a property that holds a cell, a path or a thing on a map."""

from collections.abc import Sequence
from typing import Any

from PyQt6.QtWidgets import QSizePolicy

from editor.analysis.finding.places import place_in
from editor.document.edits.doors import DoorEnd
from editor.session.navigation import PlacePurpose, go_to
from editor.session.prompts import DialogRef
from editor.ui.forms.field import MIXED, Edit, FieldEditor, FieldSpec, agree
from editor.ui.forms.plain_fields import PairField
from editor.ui.forms.route_field import RouteField
from editor.ui.widgets.controls import icon_button, label, push_button, tooltip, without_mnemonics
from editor.ui.widgets.layouts import column
from engine.model.custom_properties import referred_to
from engine.model.fields import Position
from engine.model.frozen import FrozenMap
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.shapes import shape_of
from engine.model.values import ListValue, PointValue, ReferenceValue
from engine.model.wording import counted

_CELL = DialogRef[[Project, Map, PlacePurpose], DoorEnd]("viewers.place_picker:PlacePicker.ask")
_THING = DialogRef[[Project, Map, str], ReferenceValue]("viewers.thing_picker:ThingPicker.ask")


class PointValueField(FieldEditor):
    """It is also shown None, for a point that is not set."""

    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self.pair = PairField(spec._replace(shape=shape_of(Position)))
        self.pair.edited.connect(lambda change, gesture: self.set(PointValue(*change(None)), gesture))
        for box in self.pair.boxes:
            box.setMinimumWidth(44)
        self._unset = label("Not set", "muted")
        self.pick = icon_button("mdi6.crosshairs-gps", "Pick on the map", self._pick, small=True)
        self.lay_out_row(self.pair, self._unset, self.pick)
        self.focus_on(self.pick)

    def show_values(self, values: Sequence[Any]) -> None:
        self.pair.setVisible(values[0] is not None)
        self._unset.setVisible(values[0] is None)
        self.pick.setEnabled(self.session.map is not None)
        if values[0] is not None:
            self.pair.show_values([OrderedPair(values[0].x, values[0].y)])

    def _pick(self) -> None:
        here = self.session.current_map
        offered = self.session.project.swap(maps=FrozenMap({here.id: here}))
        if end := self.session.prompts.open(
            _CELL, offered, here, PlacePurpose("Pick a cell", self.spec.title)
        ):
            self.set(PointValue(*end.cell))


class PathValueField(FieldEditor):
    """A list of points. They are added by clicks on the map, and dragged there."""

    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self.route = RouteField(spec)
        self.route.edited.connect(self._route_edited)
        self._count = label(role="muted", wrap=True)
        self.setLayout(column(self.route, self._count, spacing=2))
        self.focus_on(self.route)

    def show_values(self, values: Sequence[Any]) -> None:
        self.route.show_values([_cells(value) for value in values])
        self.route.setEnabled(self.session.map is not None)
        stops = len(values[0].items)
        self._count.setText(f"{counted(stops, 'stop')} to drag on the map")
        self._count.setVisible(bool(stops))

    def _route_edited(self, change: Edit, gesture: object) -> None:
        self.edited.emit(lambda old: ListValue(tuple(PointValue(*at) for at in change(_cells(old)))), gesture)


def _cells(path: ListValue) -> tuple[OrderedPair, ...]:
    return tuple(OrderedPair(each.x, each.y) for each in path.items if isinstance(each, PointValue))


class ReferenceValueField(FieldEditor):
    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self._value = ReferenceValue()
        self.button = push_button("", self._pick, "mdi6.crosshairs-gps")
        self.button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._go = icon_button("mdi6.arrow-right", "Go to it", self._go_to, small=True)
        self._clear = icon_button(
            "mdi6.link-off", "Refer to nothing", lambda: self.set(ReferenceValue()), True
        )
        self.lay_out_row(self.button, self._go, self._clear)

    def show_values(self, values: Sequence[Any]) -> None:
        self._value = values[0]
        found = referred_to(self.session.project, self._value)
        words = "(missing)" if self._value.thing else "Pick…"
        if found:
            home, thing = found
            words = thing.label if home is self.session.map else f"{home.label} › {thing.label}"
        self.button.setText(without_mnemonics(words if agree(values) else MIXED))
        self.button.setToolTip(tooltip(words if found else "Pick it on a map."))
        self.button.setEnabled(self.session.map is not None)
        self._go.setVisible(bool(found))
        self._clear.setVisible(bool(self._value.thing))

    def _pick(self) -> None:
        session = self.session
        first = session.project.maps.get(self._value.map, session.current_map)
        if picked := session.prompts.open(_THING, session.project, first, self.spec.title):
            self.set(picked)

    def _go_to(self) -> None:
        if found := referred_to(self.session.project, self._value):
            go_to(self.session, place_in(found))
