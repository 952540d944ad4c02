"""What the converted scripts name: the events that must be entities, and who aims at each marker."""

import re
from collections import defaultdict
from functools import cache

from engine.commands.flow import Call
from engine.model.fields import Hint, Kind
from engine.model.frozen import Record, within
from engine.model.references import MENTION
from engine.model.scripts import Script
from engine.model.shapes import Shape, shapes

_THIS = re.compile(r"\bthis\b")


class NamedInScripts:
    """Of one event's scripts."""

    def __init__(self, *scripts: Script) -> None:
        self.entities: set[str] = set()
        self.markers: set[str] = set()
        self.calls: set[str] = set()
        self.itself = False  # as “This entity”, or as “this” in a formula
        for record in within(scripts):
            if isinstance(record, Call):
                self.calls.add(record.event)
            for name, shape in _naming_fields(type(record)):
                if shape.applies_to(record):
                    self._note(shape, getattr(record, name))

    def _note(self, shape: Shape, value: object) -> None:
        if shape.ref is None:
            formula = value if isinstance(value, str) else ""
            self.itself |= bool(_THIS.search(MENTION.sub("", formula)))
            self.entities.update(key for kind, key in MENTION.findall(formula) if kind == Kind.ENTITY)
        elif isinstance(value, str):
            (self.markers if shape.ref.kind is Kind.MARKER else self.entities).add(value)
        else:
            self.itself |= shape.ref.kind is Kind.ENTITY


@cache
def _naming_fields(record: type[Record]) -> list[tuple[str, Shape]]:
    return [
        (name, shape)
        for name, shape in shapes(record).items()
        if shape.hinted(Hint.FORMULA) or (shape.ref and shape.ref.kind in (Kind.ENTITY, Kind.MARKER))
    ]


def needing_an_entity(shared: dict[str, NamedInScripts]) -> set[str]:
    """The shared events that act on whoever calls them, also by way of others."""
    needing = {key for key, each in shared.items() if each.itself}
    callers: defaultdict[str, set[str]] = defaultdict(set)
    for key, each in shared.items():
        for called in each.calls:
            callers[called].add(key)
    waiting = list(needing)
    while waiting:
        more = callers[waiting.pop()] - needing
        needing |= more
        waiting += more
    return needing
