"""What matters to a game's progress, and yet cannot be followed. Any of it leaves the verdict open."""

from collections.abc import Iterator

from editor.analysis.finding.places import place_at
from editor.analysis.prover.battle_blind_spots import battle_blind_spots
from editor.analysis.prover.footprints import Footprint, effects_in
from editor.analysis.prover.logic_blind_spots import logic_blind_spots
from editor.analysis.prover.menus import EntryGroup
from editor.analysis.prover.moving_doubts import moving_doubts
from editor.analysis.prover.relevance import Holder, Relevance
from editor.analysis.prover.rule_blind_spots import rule_blind_spots
from editor.analysis.prover.timing.survey import Survey
from engine.commands import effects


def blind_spots(relevance: Relevance, survey: Survey) -> Iterator[str]:
    """Each in words that can follow “since”."""
    project = relevance.project
    for holder in relevance.holders.values():
        for each in holder.prints:
            if relevance.counts(holder, each) and (why := _why_not(relevance, holder, each)):
                place = place_at(project, holder.id)
                yield f"{place.words if place else holder.thing.label} {why}"
        if isinstance(holder.thing, EntryGroup) and not holder.thing.can_be_followed:
            yield f"{holder.thing.label} is shown under a condition that cannot be followed"
    yield from logic_blind_spots(relevance, survey)
    yield from battle_blind_spots(relevance)
    yield from moving_doubts(relevance)
    yield from rule_blind_spots(relevance)
    for actor in (actor for game_map in project.maps.values() for actor in game_map.actors):
        if any(page.behaviours for page in actor.pages):
            yield f"“{actor.label}” has a plug-in's behaviour"


def _why_not(relevance: Relevance, holder: Holder, footprint: Footprint) -> str | None:
    for effect in footprint.effects:
        match effect:
            case effects.MovesPartyAnywhere(any_map=True):
                return "transfers the party to a map that is worked out in play"
        if not holder.triggers and _goes_by_the_cell(relevance, footprint, effect):
            return "is used from the menu, and works differently from cell to cell"
    return None


def _goes_by_the_cell(relevance: Relevance, footprint: Footprint, effect: effects.CommandEffect) -> bool:
    match effect:
        case effects.ChangesCell() | effects.Spawns():
            return not footprint.markers
        case effects.MovesPartyAnywhere():
            return effect.map is None
        case effects.SetsTravelPower():
            given = (each.power for each in effects_in(relevance.every_footprint, effects.SetsTravelPower))
            return effect.power < max(relevance.project.settings.party.travel_power, *given)
    return isinstance(effect, effects.Boards | effects.Disembarks | effects.Walks | effects.Places)
