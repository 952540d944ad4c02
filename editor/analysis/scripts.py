"""What scripts run, call and spawn. Knowing the callers, an edit to a shared event costs only those."""

from collections.abc import Iterable, Iterator, Mapping

from editor.analysis.finding.hits import Trail
from engine.commands.entities import Spawn
from engine.commands.flow import Call
from engine.commands.world import ChangeTile
from engine.model.scripts import Command, SpecialEvent, every_command
from engine.model.tiles import TileChoice
from engine.rules.events.addresses import Holder


def commands_of(holders: Iterable[Holder]) -> Iterator[Command]:
    return (command for holder in holders for page in holder.pages for command in every_command(page.script))


def calls_in(holders: Iterable[Holder]) -> frozenset[str]:
    return frozenset(command.event for command in commands_of(holders) if isinstance(command, Call))


class Callees:
    def __init__(self, events: Mapping[str, SpecialEvent]) -> None:
        self._events = events
        self._known: dict[frozenset[str], dict[str, SpecialEvent]] = {}

    def of(self, calls: frozenset[str]) -> dict[str, SpecialEvent]:
        """Those events, and all that they call in turn."""
        if calls not in self._known:
            found: dict[str, SpecialEvent] = {}
            waiting = list(calls)
            for key in waiting:
                if key in self._events and key not in found:
                    found[key] = self._events[key]
                    waiting += calls_in([found[key]])
            self._known[calls] = found
        return self._known[calls]


def commands_run(
    script: tuple[Command, ...],
    trail: Trail,
    events: Mapping[str, SpecialEvent],
    called: set[str] | None = None,
) -> Iterator[tuple[Trail, Command]]:
    """With those of the shared events that it calls, whose trails all end at the Call."""
    called = set() if called is None else called
    for command in script:
        here = (*trail, command)
        yield here, command
        for block in command.blocks().values():
            yield from commands_run(block, here, events, called)
        if isinstance(command, Call) and command.event in events and command.event not in called:
            called.add(command.event)
            for _, inner in commands_run(events[command.event].script, (), events, called):
                yield here, inner


def spawned_by(holders: Iterable[Holder]) -> set[str]:
    """The entities whose copies they make. A copy's scripts count as those of whatever spawns it."""
    return {command.original for command in commands_of(holders) if isinstance(command, Spawn)}


def laid_by(holders: Iterable[Holder]) -> set[TileChoice]:
    return {
        command.tile for command in commands_of(holders) if isinstance(command, ChangeTile) and command.tile
    }
