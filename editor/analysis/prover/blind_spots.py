"""What matters to a game's progress, and yet cannot be followed. Any of it leaves the verdict open."""

from collections.abc import Iterator

from editor.analysis.finding.places import place_at
from editor.analysis.prover.background.survey import BackgroundSurvey
from editor.analysis.prover.battle_blind_spots import battle_blind_spots
from editor.analysis.prover.footprints import Footprint
from editor.analysis.prover.logic_blind_spots import logic_blind_spots
from editor.analysis.prover.menus import EntryGroup
from editor.analysis.prover.moving_doubts import moving_doubts
from editor.analysis.prover.relevance import Holder, Relevance
from editor.analysis.prover.rule_blind_spots import rule_blind_spots
from editor.analysis.prover.texts import Texts
from engine.commands import effects


def blind_spots(relevance: Relevance, survey: BackgroundSurvey, texts: Texts) -> Iterator[str]:
    """Each in words that can follow “since”."""
    project = relevance.project
    for holder in relevance.holders.values():
        for each in holder.prints:
            if relevance.counts(holder, each) and (why := _why_not(holder, each)):
                place = place_at(project, holder.id)
                yield f"{place.words if place else holder.thing.label} {why}"
        if isinstance(holder.thing, EntryGroup) and not holder.thing.can_be_followed:
            yield f"{holder.thing.label} is shown under a condition that cannot be followed"
    yield from logic_blind_spots(relevance, survey, texts)
    yield from battle_blind_spots(relevance)
    yield from moving_doubts(relevance)
    yield from rule_blind_spots(relevance)
    for actor in (actor for game_map in project.maps.values() for actor in game_map.actors):
        if any(page.behaviours for page in actor.pages):
            yield f"“{actor.label}” has a plug-in's behaviour"


def _why_not(holder: Holder, footprint: Footprint) -> str | None:
    lands_here = footprint.has(effects.ChangesCell, effects.Spawns) and not footprint.markers
    if lands_here and not holder.triggers:
        return "is used from the menu, and changes the cell where the party stands"
    return None
