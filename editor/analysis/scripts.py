"""What scripts run, call and spawn. Knowing the callers, an edit to a shared event costs only those."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from engine.commands.base import Block, EventCommand
from engine.commands.effects import Anything, CommandEffect, SetsSwitch, SetsTile, SetsVariable, Spawns
from engine.commands.graph import Events, Node, graph_of, nodes_run
from engine.model.fields import Kind
from engine.model.frozen import Record, as_tuple
from engine.model.references import Use
from engine.model.scripts import Command, SpecialEvent
from engine.model.search import reachable
from engine.model.tiles import TileChoice
from engine.rules.events.addresses import Holder

E = TypeVar("E", bound=CommandEffect)


def _nodes_of(holders: Iterable[Holder]) -> Iterator[Node]:
    return (node for holder in holders for page in holder.pages for node in graph_of(page.script).nodes)


def effects_of(holders: Iterable[Holder], kind: type[E]) -> Iterator[E]:
    """Those of one kind that their own scripts may have."""
    effects = (effect for node in _nodes_of(holders) for effect in node.effects)
    return (effect for effect in effects if isinstance(effect, kind))


def calls_in(holders: Iterable[Holder]) -> frozenset[str]:
    return frozenset(key for node in _nodes_of(holders) for key in node.calls)


class Callees:
    def __init__(self, events: Events) -> None:
        self._events = events
        self._known: dict[frozenset[str], dict[str, SpecialEvent]] = {}

    def of(self, calls: frozenset[str]) -> dict[str, SpecialEvent]:
        """Those events, and all that they call in turn."""
        if calls not in self._known:
            events = self._events
            keys = reachable(events.keys() & calls, lambda key: events.keys() & calls_in([events[key]]))
            self._known[calls] = {key: events[key] for key in keys}
        return self._known[calls]


def effects_run(script: Block, events: Events) -> list[CommandEffect]:
    """All that it may have, through the shared events that it calls too."""
    return [effect for _, node in nodes_run(script, events) for effect in node.effects]


def may_set(use: Use) -> bool:
    """Whether a switch or variable may change there: by its field, or by its command's effects."""
    command = use.trail[-1]
    if use.writes or not (isinstance(command, EventCommand) and use.ref):
        return use.writes
    for effect in command.declared_effects():
        match effect:
            case Anything():
                return True
            case SetsSwitch(switch=key) if (Kind.SWITCH, key) == (use.kind, use.target):
                return True
            case SetsVariable(variable=key) if (Kind.VARIABLE, key) == (use.kind, use.target):
                return True
    return False


def spawned_by(holders: Iterable[Holder]) -> set[str]:
    """The entities whose copies they make. A copy's scripts count as those of whatever spawns it."""
    return {effect.who or "" for effect in effects_of(holders, Spawns)}


def laid_by(holders: Iterable[Holder]) -> set[TileChoice]:
    return {effect.tile for effect in effects_of(holders, SetsTile) if effect.tile}


def own_parts(record: Record) -> Iterator[Record]:
    """Itself and the records within it, such as conditions, but not the commands of its blocks."""
    yield record
    for name in type(record).model_fields:
        for part in as_tuple(getattr(record, name)):
            if isinstance(part, Record) and not isinstance(part, Command):
                yield from own_parts(part)
