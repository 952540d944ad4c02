"""`blocked-arrival`, `unreachable-map` and `unreachable-event`, whatever conditions and locks there are."""

from collections.abc import Iterator
from functools import cache, partial

from editor.analysis.checks.problem import Problem, error, warning
from editor.analysis.checks.survey import RecordFacts, Survey
from editor.analysis.finding.places import Place
from editor.analysis.memo import Memo
from editor.analysis.reach.doubts import maps_in_doubt
from editor.analysis.reach.reached import Reachability, reachability
from editor.analysis.scripts import effects_run
from editor.analysis.walking import tile_rules
from editor.document.edits.subjects import TheParty
from engine.commands.dataflow import Dataflow
from engine.commands.effects import CommandEffect, LeftOut, MovesEntity, MovesParty, Walks
from engine.commands.graph import Events, Node, graph_of, nodes_run
from engine.model.actors import Placement
from engine.model.fields import THE_PARTY
from engine.model.geometry import OrderedPair
from engine.model.ground import ground_at
from engine.model.limits import SOLID
from engine.model.mapping import FROM_OBJECT
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.scripts import AUTOMATIC, Trigger
from engine.rules.entities.movement import rules_of

_on_maps: Memo[list[Problem]] = Memo()


def check(survey: Survey) -> Iterator[Problem]:
    """Nothing is out of reach of a party that passes through walls."""
    walls_bar_all = not any(each.passes_walls for each in rules_of(survey.project).entrants(survey.project))
    return (problem for problem in _problems(survey) if walls_bar_all or problem.code != "unreachable-event")


def _problems(survey: Survey) -> Iterator[Problem]:
    """Without a start to go by, all else would be reported too; the start alone is."""
    project, start = survey.project, survey.project.settings.start
    home = project.maps.get(start.map) if start else None
    _on_maps.keep_only(project.maps)
    if not (start and home and home.contains(start.position)):
        return
    reach = reachability(project)
    if not reach.admits(home.id, start.position):
        # A new project begins with nothing painted, which is no mistake.
        is_blank = all(grid.is_empty() for grid in (home.overrides, *(layer.cells for layer in home.tiles)))
        if not (is_blank or _has_a_scene_that_leads_on(project, home)):
            place = Place(f"{home.label} › The party's start", home.id, start.position, TheParty())
            yield Problem("blocked-arrival", "error", _why_blocked(project, home, start.position), place)
        return
    stops = set(survey.each_with_callees(_stops))
    if survey.as_stored is not project:
        stops -= _beyond_unused_doors(project, reach)
    entrants = rules_of(project).entrants(project)
    stops |= {each.start for each in entrants if each.start and not each.passes_walls}
    led_to = {effect.marker for effect in survey.effects(MovesParty)}
    spawned = survey.spawned
    moved = spawned | set(survey.each(_moved))
    rules = project.settings.levels, reach.travellers, reach.network.cast
    rules_of_tiles = cache(partial(tile_rules, project))
    in_doubt = maps_in_doubt(reach)
    for key, game_map in sorted(project.maps.items()):
        if key not in reach.maps and key not in in_doubt and not _only_holds_originals(game_map, spawned):
            has_a_door = any(marker.id in led_to for marker in game_map.markers)
            why = "the transfers to it are out of reach" if has_a_door else "no transfer leads here"
            yield warning("unreachable-map", (game_map,), f"the party can never get here: {why}")
        arrivals = stops.intersection(marker.id for marker in game_map.markers)
        exempt = moved.intersection(game_map.placements)
        nodes = key in reach.maps, reach.nodes[reach.network.spans[key]].tobytes()
        tiles = rules_of_tiles(game_map.tilesets)
        source = game_map, nodes, reach.network.plan.maps[key], arrivals, exempt, tiles, rules
        found = _on_maps.get(key, source, partial(_on_map, project, reach, game_map, arrivals, exempt))
        if any(each.code == "blocked-arrival" for each in found) and _has_a_scene_that_leads_on(
            project, game_map
        ):
            continue
        yield from (each for each in found if key not in in_doubt or each.code != "unreachable-event")


def _beyond_unused_doors(project: Project, reach: Reachability) -> set[str]:
    """The markers of the mapping's doors that the party never gets to, and so cannot be stranded at."""
    used, every = set[str](), set[str]()
    for key, game_map in project.maps.items():
        for event in (each for each in game_map.events if FROM_OBJECT in each.properties):
            (page,) = event.pages
            markers = {each.marker for each in effects_run(page.script, {}) if isinstance(each, MovesParty)}
            every |= markers
            cells = game_map.firing_cells(event, [page.trigger]) if key in reach.maps else ()
            if any(reach.sets_off(key, cell, page.trigger) for cell in cells):
                used |= markers
    return every - used


def _has_a_scene_that_leads_on(project: Project, game_map: Map) -> bool:
    """Whether a script that starts there by itself may take the party off any cell, or end the game."""
    pages = (page for thing in game_map.paged for page in thing.pages if page.trigger in AUTOMATIC)
    nodes = (node for page in pages for _, node in nodes_run(page.script, project.events))
    return any(node.ends_the_game or any(map(_frees_the_party, node.effects)) for node in nodes)


def _frees_the_party(effect: CommandEffect) -> bool:
    leaps = isinstance(effect, Walks) and effect.who == THE_PARTY and effect.passes_walls
    return leaps or isinstance(effect, MovesParty)


def _only_holds_originals(game_map: Map, spawned: set[str]) -> bool:
    """It only keeps entities for Spawn to copy."""
    return not game_map.markers and not game_map.events and not spawned.isdisjoint(game_map.placements)


def _stops(facts: RecordFacts, events: Events) -> Iterator[str]:
    """The markers where a transfer leaves the party. A scene may show it anywhere on the way."""

    def after(node: Node, marker: str) -> list[str]:
        moves = [each.marker for each in node.effects if isinstance(each, MovesParty)]
        return moves[-1:] or ["" if any(map(_frees_the_party, node.effects)) else marker]

    for _, holder in facts.holders:
        for page in holder.pages:
            nodes = graph_of(page.script).nodes
            if any(isinstance(effect, LeftOut) for node in nodes for effect in node.effects):
                continue  # a placeholder, which has a warning of its own, may stand for the way out
            if any(node.calls or after(node, "")[0] for node in nodes):
                flow = Dataflow(page.script, events, [""], after, parallel=page.trigger is Trigger.PARALLEL)
                yield from filter(None, flow.outcomes)


def _moved(facts: RecordFacts) -> Iterator[str]:
    """The entities that a script may bring within reach."""
    if not any(issubclass(kind, MovesEntity) for kind in facts.effects):
        return
    for _, holder in facts.holders:
        for page in holder.pages:
            for effect in effects_run(page.script, {}):
                if isinstance(effect, MovesEntity) and (effect.who or page.trigger in AUTOMATIC):
                    yield effect.who or holder.id


def _on_map(
    project: Project, reach: Reachability, game_map: Map, arrivals: set[str], exempt: set[str]
) -> list[Problem]:
    found = []
    for marker in game_map.markers:
        cell = marker.position
        if marker.id in arrivals and game_map.contains(cell) and not reach.admits(game_map.id, cell):
            found.append(error("blocked-arrival", (game_map, marker), _why_blocked(project, game_map, cell)))
    if found or game_map.id not in reach.maps:
        return found
    for thing in game_map.paged:
        triggers = {page.trigger for page in thing.pages if page.script}
        roams = isinstance(thing, Placement) and any(page.control.roams for page in thing.pages)
        if not triggers or roams or thing.id in exempt or not game_map.contains(thing.position):
            continue
        ways = ((cell, trigger) for trigger in triggers for cell in game_map.firing_cells(thing, [trigger]))
        if not any(reach.sets_off(game_map.id, *way) for way in ways):
            how = "step on it" if triggers <= {Trigger.ENTER, Trigger.LEAVE} else "get next to it"
            found.append(warning("unreachable-event", (game_map, thing), f"the party can never {how}"))
    return found


def _why_blocked(project: Project, game_map: Map, cell: OrderedPair) -> str:
    ground = ground_at(project, game_map, cell)
    if ground is None:
        return "the party would arrive on a cell with nothing painted"
    level = project.settings.level_name(ground.passability)
    lacking = "" if ground.passability == SOLID else ", and never gets a way to travel there"
    return f"the party would arrive on a cell that is {level}{lacking}"
