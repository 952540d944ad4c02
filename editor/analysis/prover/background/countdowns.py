"""Variables that a countdown leaves behind, and that mean nothing until it is started afresh."""

from collections.abc import Iterable, Iterator

from editor.analysis.prover.footprints import ANYTHING, Fact, read_by
from editor.analysis.prover.relevance import Holder, Relevance, pages_of
from engine.commands.base import EventCommand
from engine.commands.conditions import SwitchIs
from engine.commands.effects import SetsSwitch, SetsVariable
from engine.commands.exits import ON
from engine.model.scripts import Command, Script, every_command


def countdown_variables(
    relevance: Relevance, slow: Iterable[Holder]
) -> Iterator[tuple[str, tuple[str, str]]]:
    """Each with the switch that runs its countdown, and that event. Nothing else reads it."""
    project = relevance.project
    zones = [zone for game_map in project.maps.values() for zone in game_map.encounters]
    for holder in () if ANYTHING in relevance.facts else slow:
        first, *others = pages_of(holder)
        if others or not (isinstance(first.condition, SwitchIs) and first.condition.on):
            continue
        rest = [each for each in relevance.holders.values() if each is not holder]
        read = set[Fact]().union(
            *(each.asks for each in rest), *(p.reads for each in rest for p in each.prints)
        )
        read = read.union(*(read_by(zone.condition, project) for zone in zones))
        for fact in sorted({fact for each in holder.prints for fact in each.writes} - read):
            writers = [each for each in rest if any(fact in p.writes for p in each.prints)]
            is_local = not holder.home or all(each.home is holder.home for each in writers)
            is_a_number = fact.about == "variable" and fact.key in project.variables
            if (
                is_a_number
                and is_local
                and _is_set_at_each_start(relevance, first.condition.switch, fact.key)
            ):
                yield fact.key, (first.condition.switch, holder.id)


def _is_set_at_each_start(relevance: Relevance, switch: str, variable: str) -> bool:
    def starts(command: Command) -> bool:
        effects = command.declared_effects() if isinstance(command, EventCommand) else ()
        return any(isinstance(e, SetsSwitch) and e.switch == switch and e.on is not False for e in effects)

    scripts = [page.script for holder in relevance.every.values() for page in pages_of(holder)]
    scripts += (event.script for event in relevance.project.events.values())
    covered = set[int]()
    for script in scripts:
        for block in (script, *(inner for each in every_command(script) for inner in each.blocks().values())):
            for run in _runs_of(block):
                if any(_sets(command, variable) for command in run):
                    covered.update(map(id, run))
    prints = (each for holder in relevance.holders.values() for each in holder.prints)
    return all(id(each.command) in covered for each in prints if starts(each.command))


def _runs_of(block: Script) -> Iterator[list[EventCommand]]:
    """The rows of its commands that all run in one tick, or not at all."""
    run: list[EventCommand] = []
    for command in block:
        assert isinstance(command, EventCommand)
        if command.control_flow() == (ON,) and not (command.declared_wait() or command.kind == "label"):
            run.append(command)
        else:
            yield run
            run = []
    yield run


def _sets(command: EventCommand, variable: str) -> bool:
    changes = (each for each in command.declared_effects() if isinstance(each, SetsVariable))
    return any(
        (each.variable, each.operation, each.source) == (variable, "set_to", "number") for each in changes
    )
