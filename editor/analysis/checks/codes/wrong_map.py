"""`wrong-map`: a command needs a marker or an entity on the party's map, and the party cannot be there."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from editor.analysis.checks.problem import Problem, error
from editor.analysis.checks.survey import Dossier, Survey
from editor.analysis.finding.hits import Trail
from editor.analysis.party_maps import Maps, PartyMaps, local_references, travels
from editor.analysis.scripts import commands_run
from editor.document.edits.script_edits import Block
from engine.commands.entities import Spawn
from engine.commands.flow import Call, Stop
from engine.commands.party import Transfer
from engine.model.fields import Kind, Ref
from engine.model.frozen import Record
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.scripts import CellEvent, SpecialEvent, every_command
from engine.rules.events.addresses import Holder

_OF_ITS_OWN = ("This entity", "This event's cell")  # what a field's None means, if not the party


class _Suspect(NamedTuple):
    trail: Trail
    holder: Holder


def check(survey: Survey) -> Iterator[Problem]:
    spawned = {use.target for use in survey.played(Kind.ENTITY) if isinstance(use.trail[-1], Spawn)}
    project, party_maps = survey.project, PartyMaps(survey.project, spawned)
    for trail, holder in survey.each_with_callees(_suspects):
        stays = isinstance(trail[0], Map) and holder.id not in spawned and not travels(holder)
        home = trail[0].id if stays and isinstance(trail[0], Map) else None
        reader, maps = _Reader(project, party_maps, holder, home), frozenset([home]) if home else None
        for page in holder.pages:
            on_page = trail if page is holder else (*trail, page)
            yield from (error("wrong-map", on_page, cause) for cause in reader.causes(page, maps))
            yield from reader.problems(page.script, on_page, maps)


def _suspects(dossier: Dossier, events: Mapping[str, SpecialEvent]) -> Iterator[_Suspect]:
    """Without the many whose references are all of their own map, which they never leave."""
    record = dossier.record
    own = {part.id for part in (*record.actors, *record.markers)} if isinstance(record, Map) else set()
    for trail, holder in dossier.holders:
        commands = [command for page in holder.pages for _, command in commands_run(page.script, (), events)]
        targets = {target for each in (*holder.pages, *commands) for _, target in local_references(each)}
        at_home = own.issuperset(filter(None, targets)) and not (
            None in targets and isinstance(holder, CellEvent)
        )
        if targets and (not at_home or any(isinstance(command, Transfer) for command in commands)):
            yield _Suspect(trail, holder)


class _Reader:
    def __init__(self, project: Project, party_maps: PartyMaps, holder: Holder, home: str | None) -> None:
        """`home` is the map that the holder is sure to be on."""
        self._project, self._party_maps, self._holder, self._home = project, party_maps, holder, home

    def problems(self, block: Block, trail: Trail, maps: Maps) -> Iterator[Problem]:
        for command in block:
            here = (*trail, command)
            if maps == frozenset():
                return
            causes = (
                self._in_call(command, maps, set())
                if isinstance(command, Call)
                else self.causes(command, maps)
            )
            if cause := next(causes, None):
                yield error("wrong-map", here, cause)
            for inner in command.blocks().values():
                yield from self.problems(inner, here, self._party_maps.inside(command, maps))
            maps = self._party_maps.after(command, maps)

    def _in_call(self, call: Call, maps: Maps, called: set[str]) -> Iterator[str]:
        """Only of commands that are sure to run, since a shared event may pick its branch by the caller."""
        event = self._project.events.get(call.event)
        if event is None or event.id in called or not self._home:
            return
        called.add(event.id)
        for command in event.script:
            if maps == frozenset() or any(isinstance(each, Stop) for each in every_command((command,))):
                return
            if isinstance(command, Call):
                yield from self._in_call(command, maps, called)
            yield from (f"in {event.label}, {cause}" for cause in self.causes(command, maps))
            maps = self._party_maps.after(command, maps)

    def causes(self, record: Record, maps: Maps) -> Iterator[str]:
        """Why a command or a page's Intelligence cannot work while the party is on one of `maps`."""
        for ref, target in local_references(record):
            if target is None and ref.none_means == "This entity" and isinstance(self._holder, CellEvent):
                yield "“This entity” means nothing in a cell event; choose the party or an entity"
            elif home := self._home_for(ref, target):
                if maps is not None and home not in maps:
                    name = self._project.all_of(ref.kind)[target].label if target else ref.none_means
                    there = " or ".join(sorted(self._project.maps[key].label for key in maps))
                    yield f"“{name}” is on {self._project.maps[home].label}, but the party is on {there}"
                maps = maps or frozenset([home])

    def _home_for(self, ref: Ref, target: str | None) -> str | None:
        if target is None:
            return self._home if ref.none_means in _OF_ITS_OWN else None
        return self._party_maps.only_map_of(target) if self._project.has(ref.kind, target) else None
