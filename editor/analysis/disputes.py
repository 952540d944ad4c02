"""The conflicts that merges have left in a project, for a designer to read."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from editor.analysis.finding.places import Place, place_in
from editor.merging.conflicts import other_version, trail_to
from editor.merging.values import ABSENT
from engine.commands.base import EventCommand, EventCondition
from engine.commands.dialogue import in_brief
from engine.model.conflicts import Conflict
from engine.model.fields import Ref
from engine.model.frozen import Record, same
from engine.model.geometry import OrderedPair
from engine.model.grid import Grid
from engine.model.project import Project
from engine.model.shapes import Shape, shapes, title_of
from engine.model.tagged import Tagged
from engine.model.wording import counted
from engine.storage.errors import explain
from engine.storage.layout import Contested, parts_of

_MOST_LINES = 200


class Dispute(NamedTuple):
    path: str
    conflict: Conflict
    record: Record
    place: Place
    about: str

    @property
    def title(self) -> str:
        return f"{self.place.words}: {self.about}"

    def other(self) -> Record | None:
        """The record with the other version of this one thing. Raises ValueError."""
        return other_version(self.record, self.conflict)


def disputes(project: Project) -> list[Dispute]:
    parts = parts_of(project) if project.conflicts else {}
    found: list[Dispute] = []
    for path in sorted(project.conflicts):
        if isinstance(part := parts.get(path), Contested):
            found += (_dispute(path, part.record, conflict) for conflict in part.conflicts)
    return found


def _dispute(path: str, record: Record, conflict: Conflict) -> Dispute:
    trail = trail_to(record, conflict.at)
    place = place_in(tuple(each for each in trail if isinstance(each, Record)))
    holder, field = (trail[-2], conflict.at[-1]) if len(trail) > max(1, len(conflict.at)) else (None, "")
    if conflict.cells:
        about = counted(len(conflict.cells), "cell")
        if field == "overrides":
            about += " of passability or regions"
        place = place._replace(cell=OrderedPair(*conflict.cells[0][:2]))
    elif isinstance(holder, Record) and field in type(holder).model_fields:
        about = title_of(type(holder), field).lower()
    elif conflict.other == "null" or trail[-1] is ABSENT:
        about = "changed on one side, and deleted on the other"
    else:
        about = f"“{field}”" if field else "changed throughout on both sides"
    return Dispute(path, conflict, record, place, about)


def sides_in_words(project: Project, dispute: Dispute) -> tuple[list[str], list[str]]:
    """As it is now, and the other version. What is alike in both is left out where that helps."""
    at = dispute.conflict.at
    try:
        other = dispute.other()
    except ValueError as error:
        return [], [f"It cannot be taken: {explain(error)[1]}."]
    trail = trail_to(dispute.record, at)
    values = trail[-1], trail_to(other, at)[-1] if other else ABSENT
    holder = trail[-2] if len(trail) > 1 else None
    shape = shapes(type(holder)).get(at[-1]) if isinstance(holder, Record) else None
    ours = list(islice(_lines(project, values[0], shape, values[1]), _MOST_LINES))
    theirs = list(islice(_lines(project, values[1], shape, values[0]), _MOST_LINES))
    return ours, theirs


def _lines(project: Project, value: Any, shape: Shape | None, rival: Any = ABSENT) -> Iterator[str]:
    def indented(lines: Iterable[str]) -> Iterator[str]:
        return (f"    {line}" for line in lines)

    if isinstance(value, EventCommand):
        yield value.summary(project)
        for key, block in value.blocks().items():
            yield from indented(filter(None, [value.block_title(key, project) if block else ""]))
            yield from indented(line for command in block for line in _lines(project, command, None))
    elif isinstance(value, EventCondition):
        yield value.summary(project)
    elif isinstance(value, Record):
        if isinstance(value, Tagged):
            yield value.title
        for name, inner in shapes(type(value)).items():
            own, other = getattr(value, name), getattr(rival, name, type(value).model_fields[name].default)
            if name != "id" and not isinstance(own, Grid) and not same(own, other):
                first, *more = list(_lines(project, own, inner, other)) or ["nothing"]
                title = title_of(type(value), name)
                yield from (title, *indented((first, *more))) if more else [f"{title}: {first}"]
    elif type(value) is tuple:
        rivals = rival if type(rival) is tuple and len(rival) == len(value) else (ABSENT,) * len(value)
        for entry, other in zip(value, rivals, strict=True):
            yield from _lines(project, entry, shape and shape.item, other)
    elif isinstance(value, dict):
        yield from (f"{key}: {entry}" for key, entry in value.items())
    else:
        yield _plain(project, value, shape)


def _plain(project: Project, value: Any, shape: Shape | None) -> str:
    if value is ABSENT or value is None:
        return "Deleted" if value is ABSENT else "None"
    if isinstance(value, OrderedPair):
        return f"{value.x}, {value.y}"
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, str) and shape and (ref := shape.note(Ref)):
        return project.name_of(ref.kind, value)
    return in_brief(value, project) if isinstance(value, str) else str(value)
