"""What matters to a game's progress, and yet cannot be followed. Any of it leaves the verdict open."""

from collections.abc import Iterator

from editor.analysis.finding.places import place_at
from editor.analysis.prover.footprints import Fact, Footprint, effects_in
from editor.analysis.prover.logic_blind_spots import logic_blind_spots
from editor.analysis.prover.menus import EntryGroup
from editor.analysis.prover.moving_doubts import moving_doubts
from editor.analysis.prover.relevance import Holder, Relevance
from engine.commands import effects
from engine.model.items import Ability


def blind_spots(relevance: Relevance) -> Iterator[str]:
    """Each in words that can follow “since”."""
    project = relevance.project
    for holder in relevance.holders.values():
        for each in holder.prints:
            if relevance.counts(holder, each) and (why := _why_not(relevance, holder, each)):
                place = place_at(project, holder.id)
                yield f"{place.words if place else holder.thing.label} {why}"
        if isinstance(holder.thing, EntryGroup) and not holder.thing.can_be_followed:
            yield f"{holder.thing.label} is shown under a condition that cannot be followed"
        if isinstance(holder.thing, Ability) and _comes_and_goes(relevance, holder.id):
            yield f"the ability “{holder.thing.label}” matters, and is learnt or forgotten on the way"
    yield from _worn(relevance)
    yield from logic_blind_spots(relevance)
    yield from moving_doubts(relevance)
    for actor in (actor for game_map in project.maps.values() for actor in game_map.actors):
        if any(page.behaviours for page in actor.pages):
            yield f"“{actor.label}” has a plug-in's behaviour"


def _why_not(relevance: Relevance, holder: Holder, footprint: Footprint) -> str | None:
    for effect in footprint.effects:
        match effect:
            case effects.SetsVariable(source="gold" | "level" | "steps_taken"):
                return f"goes by the party's {effect.source.replace('_', ' ')}"
            case effects.Walks(at_random=True, goes_on=False):
                return "moves someone at random"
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


def _comes_and_goes(relevance: Relevance, ability: str) -> bool:
    lessons = [lesson for each in relevance.project.characters.values() for lesson in each.lessons]
    changes = effects_in(relevance.every_footprint, effects.AltersMembers)
    return ability in {each.ability for each in lessons} | {each.ability for each in changes}


def _worn(relevance: Relevance) -> Iterator[str]:
    """Nothing is ever put on or taken off."""
    project, footprints = relevance.project, relevance.every_footprint
    leaving = {each.who for each in effects_in(footprints, effects.ChangesLineUp) if each.leaves}
    shop_buys = any(each.buys for each in effects_in(footprints, effects.Trades))
    for item in (item for key, item in project.items.items() if relevance.has(Fact("item", key))):
        for key, member in project.characters.items():
            if key in leaving and item.suits(key):
                yield f"{member.label} may leave the party wearing “{item.label}”"
            elif shop_buys and item.sells_for is not None and item.id in member.equipment:
                yield f"{member.label} may take off “{item.label}” and sell it"
