"""Dispatch tables: how the loop reaches entities without knowing their kinds."""

from collections.abc import Callable, Mapping
from enum import IntEnum, auto
from functools import cache
from typing import Any

from engine.commands.context import CommandError
from engine.model.tagged import not_installed, plugin_of
from engine.rules.events.pages import THINKS, placement_of
from engine.state.entities import MapEntity
from engine.state.transaction import Transaction


class Phase(IntEnum):
    """The comment says what a handler is passed after the transaction and its own entity."""

    UPDATE = auto()  # nothing; once a tick
    BEGIN_INTERACTION = auto()  # the other entity
    INTERACT_WITH = auto()  # the other entity
    END_INTERACTION = auto()  # the other entity
    MOVED = auto()  # nothing
    BUMPED = auto()  # the cell that it could not enter
    ACT = auto()  # nothing
    READY = auto()  # nothing; before UPDATE, but only while `ready_at` has passed, so that resting is free


DispatchTable = Mapping[Phase, Callable[..., None]]

_BEHAVIOURS: dict[str, DispatchTable] = {}


def register_behaviour(name: str, table: DispatchTable) -> str:
    """Entities list their behaviours by name. Returns the name."""
    if name in _BEHAVIOURS:
        raise ValueError(f"a behaviour named “{name}” is already registered")
    _BEHAVIOURS[name] = dict(table)
    needs_every_tick.cache_clear()
    only_thinks.cache_clear()
    return name


def behaviours_on_offer() -> list[str]:
    """The names of those that plug-ins have registered, which a designer can give to an entity's page."""
    return sorted(filter(plugin_of, _BEHAVIOURS))


@cache
def needs_every_tick(behaviours: tuple[str, ...]) -> bool:
    """One that is not registered does, so that it is reported."""
    return any(name not in _BEHAVIOURS or Phase.UPDATE in _BEHAVIOURS[name] for name in behaviours)


@cache
def only_thinks(behaviours: tuple[str, ...]) -> bool:
    """Whether a tick has nothing to do for it but to ask its Intelligence."""
    if needs_every_tick(behaviours):
        return False
    return all(name == THINKS or Phase.READY not in _BEHAVIOURS[name] for name in behaviours)


def dispatch(transaction: Transaction, phase: Phase, entity_id: str, *arguments: Any) -> None:
    """Call the handlers that the entity's behaviours offer for a phase, each on the entity as it then is."""
    entity = transaction.entity(entity_id)
    if entity:
        for name in entity.behaviours:
            table = _BEHAVIOURS.get(name)
            if table is None:
                if phase is Phase.UPDATE:
                    raise CommandError(not_installed(name))
            elif phase in table and (current := transaction.entity(entity_id)):
                table[phase](transaction, current, *arguments)


def dispatch_pair(transaction: Transaction, phase: Phase, first_id: str, second_id: str) -> None:
    """Tell two entities about each other. One that is gone is skipped."""
    for own, other in ((first_id, second_id), (second_id, first_id)):
        if partner := transaction.entity(other):
            dispatch(transaction, phase, own, partner)


def describe(transaction: Transaction, entity: MapEntity) -> str:
    """What a message calls it."""
    placement = placement_of(transaction.project, entity)
    if entity.placement is None:
        return "the party"
    return placement.name if placement else entity.id
