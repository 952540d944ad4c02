"""`wrong-map`: a command needs a marker or an entity on the party's map, and the party cannot be there."""

from collections.abc import Iterator

from editor.analysis.checks.problem import Problem, error
from editor.analysis.checks.survey import RecordFacts, Survey
from editor.analysis.finding.hits import Trail
from editor.analysis.party_maps import Maps, PartyMaps, local_references, only_map_of, travels
from editor.document.edits.script_edits import Block
from engine.commands.effects import MovesParty
from engine.commands.fields import THIS_CELL, THIS_ENTITY
from engine.commands.graph import Events, Node, graph_of, nodes_run
from engine.model.fields import Kind, Ref
from engine.model.frozen import Record
from engine.model.maps import Map
from engine.model.scripts import CellEvent, Command
from engine.model.troops import Troop
from engine.rules.events.addresses import Holder


def check(survey: Survey) -> Iterator[Problem]:
    for trail, holder in survey.each_with_callees(_suspects):
        stays = isinstance(trail[0], Map) and holder.id not in survey.spawned and not travels(holder)
        home = trail[0].id if stays and isinstance(trail[0], Map) else None
        reader, maps = _ScriptReader(survey, holder, home), frozenset([home]) if home else None
        for page in holder.pages:
            on_page = trail if page is holder else (*trail, page)
            yield from (error("wrong-map", on_page, cause) for cause in reader.causes(page, maps))
            yield from reader.problems(page.script, on_page, maps)


def _suspects(facts: RecordFacts, events: Events) -> Iterator[tuple[Trail, Holder]]:
    """Without the many whose references are all of their own map, which they never leave."""
    record = facts.record
    own = {part.id for part in (*record.actors, *record.markers)} if isinstance(record, Map) else set()
    for trail, holder in facts.holders:
        nodes = [node for page in holder.pages for _, node in nodes_run(page.script, events)]
        commands = [node.command for node in nodes]
        targets = {target for each in (*holder.pages, *commands) for _, target in local_references(each)}
        lacks_an_entity = None in targets and isinstance(holder, CellEvent | Troop)
        at_home = own.issuperset(filter(None, targets)) and not lacks_an_entity
        moves = any(isinstance(each, MovesParty) for node in nodes for each in node.effects)
        if targets and (not at_home or moves):
            yield trail, holder


class _ScriptReader:
    def __init__(self, survey: Survey, holder: Holder, home: str | None) -> None:
        """`home` is the map that the holder is sure to be on."""
        self._project, self._spawned = survey.project, survey.spawned
        self._holder, self._home = holder, home

    def problems(self, script: Block, trail: Trail, maps: Maps) -> Iterator[Problem]:
        party_maps = PartyMaps(self._project, script, maps, self._spawned)
        for node in graph_of(script).nodes:
            if cause := next(self._causes_at(node, party_maps, set()), None):
                yield error("wrong-map", (*trail, *node.trail), cause)

    def _causes_at(self, node: Node, party_maps: PartyMaps, called: set[str]) -> Iterator[str]:
        """In a shared event only of what is sure to run, since it may pick its branch by the caller."""
        if (maps := party_maps.before(node)) == frozenset():
            return
        yield from self.causes(node.command, maps)
        if self._home:
            for key in node.calls:
                if (event := self._project.events.get(key)) and key not in called:
                    called.add(key)
                    for inner in graph_of(event.script).sure_to_run():
                        causes = self._causes_at(inner, party_maps, called)
                        yield from (why if inner.calls else f"in {event.label}, {why}" for why in causes)

    def causes(self, record: Record, maps: Maps) -> Iterator[str]:
        """Why a command or a page's Intelligence cannot work while the party is on one of `maps`."""
        skips = self._project.settings.event_rules.skips_absent_entities and isinstance(record, Command)
        for ref, target in local_references(record):
            if skips and ref.kind is Kind.ENTITY and self._is_elsewhere(ref, target, maps):
                return
            if target is None and ref.none_means == THIS_ENTITY and isinstance(self._holder, CellEvent):
                yield "“This entity” means nothing in a cell event; choose the party or an entity"
            elif target is None and ref.none_means == THIS_ENTITY and isinstance(self._holder, Troop):
                yield "“This entity” means nothing in a troop's page; choose the party or an entity"
            elif home := self._home_for(ref, target):
                if maps is not None and home not in maps:
                    name = self._project.all_of(ref.kind)[target].label if target else ref.none_means
                    there = " or ".join(sorted(self._project.maps[key].label for key in maps))
                    yield f"“{name}” is on {self._project.maps[home].label}, but the party is on {there}"
                maps = maps or frozenset([home])

    def _is_elsewhere(self, ref: Ref, target: str | None, maps: Maps) -> bool:
        home = self._home_for(ref, target)
        return home is not None and maps is not None and home not in maps

    def _home_for(self, ref: Ref, target: str | None) -> str | None:
        if target is None:
            return self._home if ref.none_means in (THIS_ENTITY, THIS_CELL) else None
        if not self._project.has(ref.kind, target):
            return None
        return only_map_of(self._project, target, self._spawned)
