"""Finds commands that a merge would double or bring back because one side moved them to another list."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

from editor.merging.outcome import Merged
from engine.model.frozen import Record, within
from engine.model.maps import Map
from engine.model.scripts import Command


def adds_up(versions: Sequence[Record], outcome: Merged) -> bool:
    """Whether an event's merge has as many of each command as the changes of both sides come to.

    Where both made a change, it counts once. Then all their commands of that kind must be the same.
    """
    base, ours, theirs = (Counter(_entries(version)) for version in versions)
    if not outcome.is_clean:
        results = [Counter(_entries(result)) for result in outcome]
        most = {key: max(ours[key], theirs[key], ours[key] + theirs[key] - base[key]) for key in base}
        return all(result[key] <= most[key] for result in results for key in base)
    result = Counter(_entries(outcome.ours))
    disputed = {type(key) for key in (*ours, *theirs, *result) if not ours[key] == theirs[key] == result[key]}
    surplus = Counter[type]()
    for key in {*base, *ours, *theirs, *result}:
        extra = result[key] - (ours[key] + theirs[key] - base[key])
        surplus[type(key)] += extra
        if extra and base[key] and not ours[key] == theirs[key] == result[key] and _is_simple(key):
            return False
    return not any(surplus[kind] for kind in disputed)


def moves_clash(base: Map, ours: Map, theirs: Map) -> bool:
    """Whether a command that both sides took out of an event has turned up in another on one side only."""
    events = [{event.id: event for event in (*each.actors, *each.events)} for each in (base, ours, theirs)]
    keys = {key for table in events for key in table}
    touched = [key for key in keys if not events[0].get(key) == events[1].get(key) == events[2].get(key)]
    old, own, other = (
        Counter((key, entry) for key in touched if key in table for entry in _commands(table[key]))
        for table in events
    )
    left = {entry for _, entry in (old - own) & (old - other)}
    return any(entry in left and own[key, entry] != other[key, entry] for key, entry in (own | other) - old)


def _entries(record: Record) -> Iterator[Hashable]:
    """Whatever stands in a list, at any depth."""
    for inner in within(record):
        for name in type(inner).__pydantic_fields__:
            if type(value := getattr(inner, name)) is tuple:
                yield from (entry for entry in value if isinstance(entry, Record))


def _commands(record: Record) -> Iterator[Command]:
    return (inner for inner in within(record) if isinstance(inner, Command) and _is_simple(inner))


def _is_simple(entry: Hashable) -> bool:
    """It holds no commands, so that an edit to it is not also an edit to something else."""
    return not any(isinstance(inner, Command) and inner is not entry for inner in within(entry))
