"""`outside-map` and `duplicate-id`."""

from collections.abc import Iterator

from editor.analysis.checks.problem import Problem, error
from editor.analysis.checks.survey import RecordFacts, Survey
from editor.document.edits.map_edits import Thing
from engine.model.maps import Map


def check(survey: Survey) -> Iterator[Problem]:
    yield from survey.each(_outside)
    homes: dict[str, Map] = {}
    for _, game_map in sorted(survey.project.maps.items()):
        for marker in game_map.markers:
            if homes.setdefault(marker.id, game_map) is not game_map:
                cause = f"transfers cannot tell it from its twin on {homes[marker.id].label}; replace one"
                yield error("duplicate-id", (game_map, marker), cause)


def _outside(facts: RecordFacts) -> Iterator[Problem]:
    if isinstance(game_map := facts.record, Map):
        things: tuple[Thing, ...] = (*game_map.markers, *game_map.actors, *game_map.events)
        for thing in things:
            if not game_map.contains(thing.position):
                yield error("outside-map", (game_map, thing), "it lies outside the map")
