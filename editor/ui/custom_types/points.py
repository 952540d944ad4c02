"""Dragging the points and paths that the selected thing's properties hold."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from editor.document.edits.subjects import edit, home_of
from editor.document.edits.template_edits import OfTemplate
from editor.session.modes import Tool
from editor.session.session import Session
from editor.session.tool import PointerTool
from engine.model.custom_properties import Values
from engine.model.frozen import FrozenMap
from engine.model.geometry import OrderedPair
from engine.model.values import ClassValue, ListValue, PointValue, PropertyValue

Address = tuple[str | int, ...]  # names of properties and places in lists, from the outside in


class PointRun(NamedTuple):
    """A path, or one point."""

    name: str
    is_path: bool
    stops: dict[Address, OrderedPair]


def point_runs(properties: Values, within: Address = ()) -> Iterator[PointRun]:
    for name, value in properties.items():
        yield from _runs_in(value, (*within, name))


def _runs_in(value: PropertyValue, at: Address) -> Iterator[PointRun]:
    name = [part for part in at if isinstance(part, str)][-1]
    if isinstance(value, PointValue):
        yield PointRun(name, False, {at: OrderedPair(value.x, value.y)})
    elif isinstance(value, ClassValue):
        yield from point_runs(value.properties, at)
    elif isinstance(value, ListValue):
        items = list(enumerate(value.items))
        if stops := {(*at, n): OrderedPair(p.x, p.y) for n, p in items if isinstance(p, PointValue)}:
            yield PointRun(name, True, stops)
        for number, item in items:
            if not isinstance(item, PointValue):
                yield from _runs_in(item, (*at, number))


def _with_entries(holder: Any, at: Address, entries: tuple[PointValue, ...]) -> Any:
    """With these in place of the point. Only in a list may they be more or fewer than one."""
    key: Any = at[0]
    if isinstance(holder, ClassValue):
        return ClassValue(holder.category, _with_entries(holder.properties, at, entries))
    old = holder[key] if isinstance(holder, FrozenMap) else holder.items[key]
    new = (_with_entries(old, at[1:], entries),) if at[1:] else entries
    if isinstance(holder, FrozenMap):
        return holder.set(key, new[0])
    return ListValue((*holder.items[:key], *new, *holder.items[key + 1 :]))


class PointTool(PointerTool):
    """It takes a press on such a point from the Select tool."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.dragged: Address | None = None
        self._inserts = False
        self._gesture = object()

    def runs(self) -> list[PointRun]:
        """Those of the selected thing, layer, map or template."""
        session, subject = self.session, self.session.selection.subject
        is_on_the_map = home_of(subject) or isinstance(subject, OfTemplate)
        records = subject.read(session.project) if subject and is_on_the_map else ()
        return list(point_runs(getattr(records[0], "properties", {}))) if len(records) == 1 else []

    def _stops(self) -> dict[Address, OrderedPair]:
        return {at: cell for run in self.runs() for at, cell in run.stops.items()}

    def grabs(self, cell: OrderedPair) -> bool:
        return self.session.tools.tool is Tool.SELECT and cell in self._stops().values()

    def press(self, cell: OrderedPair, secondary: bool) -> None:
        """In a path, a right-click removes the stop, and Ctrl drags out a new one after it."""
        at = [at for at, stop in self._stops().items() if stop == cell][-1]
        in_path, self._gesture = isinstance(at[-1], int), object()
        self._inserts = in_path and self.session.pointer.control
        if not secondary:
            self.dragged = at
        elif in_path:
            self._put("Remove a stop", at)

    def move(self) -> None:
        session, at = self.session, self.dragged
        old = self._stops().get(at) if at else None
        if not (at and old and session.pointer.cell):
            return
        cell = session.current_map.nearest_cell(session.pointer.cell)
        if cell != old and self._inserts:
            self._put("Add a stop", at, old, cell)
            self.dragged, self._inserts = (*at[:-1], int(at[-1]) + 1), False
        elif cell != old:
            self._put("Move a point", at, cell)

    def release(self) -> None:
        self.dragged = None

    def _put(self, label: str, at: Address, *cells: OrderedPair) -> None:
        session, points = self.session, tuple(PointValue(*cell) for cell in cells)

        def changed(holder: Any) -> Any:
            return holder.evolve(properties=_with_entries(holder.properties, at, points))

        if subject := session.selection.subject:
            session.document.commit(label, edit(session.project, subject, changed), self._gesture)
