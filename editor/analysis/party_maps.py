"""Which maps the party may be on when a command runs, for commands that work only on the party's map."""

from collections.abc import Container, Iterable, Iterator
from functools import cache

from editor.analysis.finding.map_uses import all_uses
from editor.analysis.scripts import effects_of
from editor.document.edits.script_edits import Block, ScriptLine
from engine.commands.base import EventCommand
from engine.commands.dataflow import Dataflow
from engine.commands.effects import Anything, Boards, ChangesTimer, MovesParty, Relocates, Spawns
from engine.commands.fields import OnThePartysMap
from engine.commands.graph import Node
from engine.model.fields import THE_PARTY, Kind, Ref
from engine.model.frozen import Record
from engine.model.project import Project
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
        ref, target = shape.ref, getattr(record, name)
        if ref and target != THE_PARTY and shape.applies_to(record):
            yield ref, target
    if isinstance(control := vars(record).get("control"), Tagged):
        yield from local_references(control)


def home_of(project: Project, part_id: str) -> str | None:
    """The map that a marker or an entity is on."""
    found = project.find_marker(part_id) or project.find_placement(part_id)
    return found[0].id if found else None


def travels(holder: Holder) -> bool:
    """Whether it is a vehicle, which may be left on any map."""
    return any(effect.is_own_entity for effect in effects_of([holder], Boards))


def spawned_in(project: Project) -> set[str]:
    """The entities of which a script makes copies, or that it puts on any map."""
    users = (use.trail[-1] for use in all_uses(project) if use.kind is Kind.ENTITY)
    effects = (each for user in users if isinstance(user, EventCommand) for each in user.declared_effects())
    return {effect.who or "" for effect in effects if isinstance(effect, Spawns | Relocates)}


def only_map_of(project: Project, part_id: str, spawned: Container[str]) -> str | None:
    """Where the party must be for a command to find that marker or entity.

    None for an entity that may be on any map: as a spawned copy, or as a vehicle that was left there.
    """
    found = project.find_placement(part_id)
    if found and (part_id in spawned or travels(found[1])):
        return None
    return home_of(project, part_id)


def starting_maps(project: Project, source: str) -> Maps:
    """Where the party may be when a script of that event or entity starts."""
    game_map, holder = find_holder(project, source) or (None, None)
    if game_map is None or holder is None or travels(holder) or source in spawned_in(project):
        return None
    return frozenset([game_map.id])


class PartyMaps:
    """For one script. It leaves out no map that the party can be on, and may name some that it cannot."""

    def __init__(self, project: Project, script: Block, maps: Maps, spawned: Container[str]) -> None:
        """The script starts on one of `maps`."""
        self._project, self._spawned = project, spawned
        starts: Iterable[str | None] = [None] if maps is None else maps
        self._flow = Dataflow(script, project.events, starts, self._after, parallel=True)

    def before(self, node: Node) -> Maps:
        """Of a node of the script, or of a shared event that it calls."""
        found = self._flow.before.get(node, set())
        return None if None in found else frozenset(filter(None, found))

    def at(self, line: ScriptLine) -> Maps:
        """Before the command on that line."""
        place = line.path, line.number
        nodes = (node for node in self._flow.graph.nodes if (node.path, node.number) == place)
        return next(map(self.before, nodes), frozenset())

    def _after(self, node: Node, map_id: str | None) -> list[str | None]:
        for effect in node.effects:
            if isinstance(effect, ChangesTimer) and effect.event:
                return [None]  # its event runs wherever the party is by then
            if isinstance(effect, MovesParty | Anything):
                return [home_of(self._project, effect.marker) if isinstance(effect, MovesParty) else None]
        # Once a command has worked that needs a certain map, the party is known to be there.
        targets = (target for _, target in local_references(node.command) if target)
        homes = (only_map_of(self._project, target, self._spawned) for target in targets)
        return [map_id or next(filter(None, homes), None)]
