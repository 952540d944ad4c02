"""Which maps the party may be on when a command runs, for commands that work only on the party's map."""

from collections.abc import Container, Iterator, Mapping
from functools import cache

from editor.analysis.finding.map_uses import all_uses
from editor.analysis.scripts import commands_run
from editor.document.edits.script_edits import Block, Line
from engine.commands.base import EventCommand
from engine.commands.dialogue import Choose
from engine.commands.endings import Ending, GameOver
from engine.commands.entities import Spawn
from engine.commands.fields import OnThePartysMap
from engine.commands.flow import Break, ByChance, Call, If, Loop, Stop
from engine.commands.party import Board, Transfer
from engine.model.fields import THE_PARTY, Kind, Ref
from engine.model.frozen import Record
from engine.model.project import Project
from engine.model.scripts import Command, every_command
from engine.model.shapes import Shape, shapes
from engine.model.tagged import Tagged
from engine.rules.events.addresses import Holder, find_holder

Maps = frozenset[str] | None  # None for any map. Empty where no command is ever run.


def is_local(shape: Shape) -> bool:
    """Whether the field takes only a marker or an entity of the party's map."""
    ref = shape.note(Ref)
    return bool(ref and ((ref.kind is Kind.ENTITY and not ref.anywhere) or shape.note(OnThePartysMap)))


@cache
def _local_fields(record_class: type[Record]) -> dict[str, Shape]:
    return {name: shape for name, shape in shapes(record_class).items() if is_local(shape)}


def local_references(record: Record) -> Iterator[tuple[Ref, str | None]]:
    """The values of its local fields, and of those of an Intelligence that it holds. Not the party."""
    for name, shape in _local_fields(type(record)).items():
        ref, target = shape.note(Ref), getattr(record, name)
        if ref and target != THE_PARTY and shape.applies_to(record):
            yield ref, target
    if isinstance(control := getattr(record, "control", None), Tagged):
        yield from local_references(control)


def home_of(project: Project, part_id: str) -> str | None:
    """The map that a marker or an entity is on."""
    found = project.find_marker(part_id) or project.find_placement(part_id)
    return found[0].id if found else None


def travels(holder: Holder) -> bool:
    """Whether it is a vehicle, which may be left on any map."""
    commands = (command for page in holder.pages for command in every_command(page.script))
    return any(isinstance(command, Board) and command.is_this_entity for command in commands)


def spawned_in(project: Project) -> set[str]:
    """The entities of which a script makes copies."""
    uses = (use for use in all_uses(project) if use.kind is Kind.ENTITY)
    return {use.target for use in uses if isinstance(use.trail[-1], Spawn)}


def starting_maps(project: Project, source: str) -> Maps:
    """Where the party may be when a script of that event or entity starts."""
    game_map, holder = find_holder(project, source) or (None, None)
    if game_map is None or holder is None or travels(holder) or source in spawned_in(project):
        return None
    return frozenset([game_map.id])


def _either(first: Maps, second: Maps) -> Maps:
    return None if first is None or second is None else first | second


class PartyMaps:
    """It never leaves out a map that the party can be on, and may name some that it cannot."""

    def __init__(self, project: Project, spawned: Container[str] | None = None) -> None:
        self._project = project
        self._spawned = spawned_in(project) if spawned is None else spawned
        self._called: dict[tuple[str, Maps], Maps] = {}

    def at(self, script: Block, line: Line, maps: Maps) -> Maps:
        """Just before that line, for a script that starts on one of `maps`."""
        for number, key in line.path:
            maps = self.inside(script[number], self._through(script[:number], maps))
            script = script[number].blocks()[key]
        return self._through(script[: line.number], maps)

    def inside(self, command: Command, maps: Maps) -> Maps:
        """At the start of any of its blocks."""
        return self._anywhere_within((command,), maps) if isinstance(command, Loop) else maps

    def after(self, command: Command, maps: Maps) -> Maps:
        """When the next command of the same block runs."""
        if maps == frozenset() or isinstance(command, Stop | Break | Ending | GameOver):
            return frozenset()
        if isinstance(command, Transfer) or _may_go_anywhere(command):
            return self._destination(command)
        if isinstance(command, Call):
            return self._after_call(command.event, maps)
        if isinstance(command, Loop):
            return self.inside(command, maps)
        found: Maps = (
            frozenset() if isinstance(command, If | ByChance | Choose) else self._needed(command, maps)
        )
        for block in command.blocks().values():
            found = _either(found, self._through(block, maps))
        return found

    def only_map_of(self, part_id: str) -> str | None:
        """Where the party must be for a command to find that marker or entity.

        None for an entity that may be on any map: as a spawned copy, or as a vehicle that was left there.
        """
        found = self._project.find_placement(part_id)
        if found and (part_id in self._spawned or travels(found[1])):
            return None
        return home_of(self._project, part_id)

    def _through(self, block: Block, maps: Maps) -> Maps:
        for command in block:
            maps = self.after(command, maps)
        return maps

    def _needed(self, command: Command, maps: Maps) -> Maps:
        """Once a command has worked that needs a certain map, the party is known to be there."""
        homes = (self.only_map_of(target) for _, target in local_references(command) if target)
        home = next(filter(None, homes), None) if maps is None else None
        return frozenset([home]) if home else maps

    def _destination(self, command: Command) -> Maps:
        home = home_of(self._project, command.marker) if isinstance(command, Transfer) else None
        return frozenset([home]) if home else None

    def _anywhere_within(self, script: Block, maps: Maps) -> Maps:
        for _, command in commands_run(script, (), self._project.events):
            if isinstance(command, Transfer) or _may_go_anywhere(command):
                maps = _either(maps, self._destination(command))
        return maps

    def _after_call(self, event_id: str, maps: Maps) -> Maps:
        events: Mapping[str, Holder] = self._project.events
        if event_id in events and (event_id, maps) not in self._called:
            script = events[event_id].pages[0].script
            self._called[event_id, maps] = self._anywhere_within(script, maps)  # also for a call from within
            if not any(isinstance(command, Stop) for command in every_command(script)):
                self._called[event_id, maps] = self._through(script, maps)
        return self._called.get((event_id, maps), maps)


def _may_go_anywhere(command: Command) -> bool:
    return isinstance(command, EventCommand) and command.sways == "anything"
