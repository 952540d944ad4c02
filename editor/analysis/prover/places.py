"""Scripts that go by where someone stands, and things that work differently from cell to cell."""

from collections.abc import Iterator

from editor.analysis.prover.footprints import Footprint, effects_in
from editor.analysis.prover.formula_reads import deciding_formulas
from editor.analysis.prover.relevance import Holder, Relevance
from engine.commands import effects
from engine.model.actors import Placement
from engine.model.fields import Kind
from engine.model.formulas.parsing import FormulaError, Phrase, parse
from engine.model.maps import Map

_FLEETING = ("place.screen_x", "place.screen_y", "place.is_moving", "place.entity")
_MOST_CELLS = 2500  # of a map on each of whose cells something is used


def _phrases(footprint: Footprint) -> Iterator[Phrase]:
    for formula in deciding_formulas(footprint.command):
        try:
            yield from parse(formula.text).walk()
        except FormulaError:
            continue


def _stands_still(relevance: Relevance, key: str) -> bool:
    thing = relevance.every[key].thing if key in relevance.every else None
    return not isinstance(thing, Placement) or all(page.control.kind == "idle" for page in thing.pages)


def are_places_followed(relevance: Relevance, holder: Holder, footprint: Footprint) -> bool:
    """Whether all that the command asks about places is just so in a trial as it is in play."""
    for phrase in _phrases(footprint):
        turns = phrase.key in ("place.facing", "place.ahead") and phrase.parts[0].key != "party"
        whom = holder.id if phrase.key == "this" else str(phrase.value) if phrase.kind is Kind.ENTITY else ""
        if phrase.key in _FLEETING or turns or not _stands_still(relevance, whom):
            return False
    if effects_in(holder.prints, effects.ChangesTimer):
        return False
    if not holder.automatic:
        return True
    # What is used from the menu, or met at random, sets it off on just one cell of each region.
    homeless = (other for other in relevance.holders.values() if not other.home and not other.automatic)
    return all(holder.asks.isdisjoint(each.writes) for other in homeless for each in other.prints)


def goes_by_the_cell(relevance: Relevance, holder: Holder) -> bool:
    """Whether it has to be tried on every cell, facing every way, if it is used from the menu."""
    if holder.id in relevance.locating:
        return True
    for effect in (
        effect for each in holder.prints if relevance.counts(holder, each) for effect in each.effects
    ):
        match effect:
            case effects.MovesPartyAnywhere(map=None) | effects.Boards() | effects.Disembarks():
                return True
            case effects.Walks() | effects.Places():
                return True
            case effects.SetsTravelPower():
                given = effects_in(relevance.every_footprint, effects.SetsTravelPower)
                if effect.power < max(
                    relevance.project.settings.party.travel_power, *(each.power for each in given)
                ):
                    return True
    return False


def is_small_enough(game_map: Map) -> bool:
    """To try something on each of its cells."""
    return game_map.width * game_map.height <= _MOST_CELLS
