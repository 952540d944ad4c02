"""Copies of a project with commands put in, which turn a question into one that the prover answers.

"Can anyone get to this line?" is "Can the game be finished?" of a copy that ends there and nowhere else.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from itertools import count
from typing import Any

from pydantic import Field

from editor.analysis.progression.goals import Goal, written_at
from engine.commands.base import Block, EventCommand, no_effects
from engine.commands.context import ScriptContext
from engine.commands.endings import Ending, GameOver
from engine.commands.exits import ON, Exit, Exits, Flow
from engine.commands.graph import Node, graph_of
from engine.model.geometry import ORIGIN
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.scripts import AUTOMATIC, CellEvent, Command, Page, Trigger
from engine.rules.events.addresses import Holder, every_holder
from engine.state.threads import Address

PROBE_ID = "prover-probe"  # what the ids of added events and switches begin with
_noted: ContextVar[set[int]] = ContextVar("noted")
_Rewrite = Callable[[Address, Block], Block]


class Probe(EventCommand):
    """Notes that it has run. It claims that it may end the game, so the prover tries every way to it."""

    kind, title = "probe", "Probe"
    declared_effects = no_effects

    number: int = Field(default=0, description="Which of the lines in question it stands before.")

    def control_flow(self) -> Exits:
        return ON, Exit(Flow.WIN)

    def run(self, context: ScriptContext) -> None:
        _noted.get(set()).add(self.number)


@contextmanager
def noting() -> Iterator[set[int]]:
    """The numbers of the probes that run within the block."""
    noted = set[int]()
    token = _noted.set(noted)
    try:
        yield noted
    finally:
        _noted.reset(token)


def every_line(project: Project) -> Iterator[tuple[Holder, Address, Node]]:
    """Of the game's scripts, but for commands that no way through their own script leads to."""
    unplayed = {
        thing.id for key in project.rule_maps & project.maps.keys() for thing in project.maps[key].paged
    }
    for holder in every_holder(project):
        scripts = [page.script for page in holder.pages]
        for number, script in enumerate(() if holder.id in unplayed else scripts):
            for node in graph_of(script).nodes:
                yield holder, Address(holder.id, number, node.path, node.number), node


def is_an_ending(command: Command) -> bool:
    return isinstance(command, EventCommand) and Exit(Flow.WIN) in command.control_flow()


def _rewritten(block: Block, start: Address, rewrite: _Rewrite) -> Block:
    commands = []
    for number, command in enumerate(block):
        for key, inner in command.blocks().items():
            new = _rewritten(inner, replace(start, path=(*start.path, (number, key))), rewrite)
            if new is not inner:
                command = command.with_block(key, new)
        commands.append(command)
    result = rewrite(start, tuple(commands))
    is_same = len(result) == len(block) and all(new is old for new, old in zip(result, block, strict=True))
    return block if is_same else result


def with_scripts(project: Project, rewrite: _Rewrite) -> Project:
    """`rewrite` is given each list of commands with its address, the innermost first."""

    def page_with(page: Any, start: Address) -> Any:
        script = _rewritten(page.script, start, rewrite)
        if script is page.script:
            return page
        if not page.script and page.trigger is not Trigger.CALLED:  # it may be one that nothing sets off
            return page.swap(script=script, trigger=Trigger.ACTION)
        return page.swap(script=script)

    def holder_with(holder: Any) -> Any:
        pages = tuple(page_with(page, Address(holder.id, n)) for n, page in enumerate(holder.pages))
        if all(new is old for new, old in zip(pages, holder.pages, strict=True)):
            return holder
        return pages[0] if holder.pages[0] is holder else holder.swap(pages=pages)

    def map_with(game_map: Map) -> Map:
        actors, events = (tuple(map(holder_with, each)) for each in (game_map.actors, game_map.events))
        return game_map.swap(actors=actors, events=events)

    shared = map(holder_with, (*project.events.values(), *project.troops.values()))
    return project.put(*shared, *map(map_with, project.maps.values()))


def probed(project: Project, probes: Iterable[tuple[Goal, Sequence[Command]]], ends: bool = False) -> Project:
    """With commands that run when each goal happens. Unless it `ends`, its own endings are game overs."""
    before: dict[Address, list[Command]] = defaultdict(list)
    added: dict[str, list[CellEvent]] = defaultdict(list)
    ids = (f"{PROBE_ID}-{number}" for number in count())
    for goal, commands in probes:
        for line in goal.lines:
            command = written_at(project, line)
            is_a_label = command is not None and command.jump_label is not None  # a jump lands on it
            before[replace(line, number=line.number + is_a_label)] += commands
        if not goal.lines and goal.place.map_id:
            page = Page(
                trigger=Trigger.ENTER if goal.place.cell else Trigger.MAP_ENTRY, script=tuple(commands)
            )
            event = CellEvent(
                id=next(ids), name=goal.words[:60], position=goal.place.cell or ORIGIN, pages=(page,)
            )
            added[goal.place.map_id].append(event)

    def rewrite(start: Address, block: Block) -> Block:
        commands: list[Command] = []
        for number, command in enumerate(block):
            commands += before.get(replace(start, number=number), ())
            commands.append(GameOver() if isinstance(command, Ending) and not ends else command)
        return (*commands, *before.get(replace(start, number=len(block)), ()))

    project = with_scripts(project, rewrite)
    maps = ((project.maps[key], events) for key, events in added.items())
    return project.put(*(each.swap(events=(*events, *each.events)) for each, events in maps))


def has_other_endings(project: Project) -> bool:
    """Whether a plug-in's command may end the game, which `probed` cannot turn off."""
    commands = (node.command for _, _, node in every_line(project))
    return any(is_an_ending(each) and not isinstance(each, Ending) for each in commands)


def is_automatic(holder: Holder, page: int) -> bool:
    return holder.pages[page].trigger in AUTOMATIC
