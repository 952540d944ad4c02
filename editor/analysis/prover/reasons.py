"""Why a verdict is open, in words that can follow “since”, and where in the project that lies."""

from collections.abc import Iterator

from editor.analysis.finding.places import Place, place_in
from editor.analysis.prover.footprints import ANYTHING
from editor.analysis.prover.model import Model
from editor.analysis.prover.obstacles import has_an_ending
from editor.analysis.prover.placeholders import Whither
from engine.model.ids import Named
from engine.model.project import Project


def blind_spots_of(model: Model) -> list[str]:
    """What leaves any verdict open, apart from placeholders. First is what lies where the party has been."""

    def remoteness(pair: tuple[str, Whither | None]) -> int:
        map_id = pair[1].map_id if isinstance(pair[1], Place) else None
        return 1 if map_id is None else 2 * (map_id not in model.trials.maps)

    reasons = [f"{spot}, which the prover does not follow" for spot in model.blind_spots]
    return [words for words, _ in sorted(located(model, reasons), key=remoteness)] if reasons[1:] else reasons


def placeholders_of(model: Model) -> list[str]:
    """Those that its trials have come to so far, and the formulas that they would not notice."""
    watch = model.trials.ticks.placeholders
    return [*watch.met, *(each for each in watch.formulas_in_the_menu() if each not in watch.met)]


def has_surely_no_ending(model: Model) -> bool:
    """Whatever the prover does not follow, and whatever plug-ins do."""
    actors = (actor for game_map in model.relevance.project.maps.values() for actor in game_map.actors)
    has_behaviours = any(page.behaviours for actor in actors for page in actor.pages)
    return not (has_an_ending(model) or has_behaviours or ANYTHING in model.relevance.facts)


def _named_places(project: Project) -> Iterator[tuple[str, Place]]:
    for game_map in project.maps.values():
        for thing in game_map.paged:
            place = place_in((game_map, thing))
            yield from ((words, place) for words in (f"{place.words} ", f"“{thing.label}”"))
            yield f"{game_map.label} ({thing.position.x}, {thing.position.y}),", place
    tables = project.events, project.troops, project.encounters, project.items, project.abilities
    records: list[Named] = [each for table in (*tables, project.variables) for each in table.values()]
    for record in records:
        yield f"“{record.label}”", place_in((record,))
    yield from ((f"{each.label} ", place_in((each,))) for each in project.events.values())


def located(model: Model, reasons: list[str]) -> list[tuple[str, Whither | None]]:
    """Each with the placeholder or the one record that it names most fully."""
    known = model.trials.ticks.placeholders.places
    named: dict[str, Place | None] = {}
    if not known.keys() >= set(reasons):
        for words, place in _named_places(model.relevance.project):
            named[words] = place if named.get(words, place) == place else None

    def place_of(reason: str) -> Place | None:
        return named.get(max((words for words in named if words in reason), key=len, default=""))

    return [(reason, known.get(reason) or place_of(reason)) for reason in reasons]
