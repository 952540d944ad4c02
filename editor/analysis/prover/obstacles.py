"""Says how far the party gets where no ending can be reached, and what stands in its way."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from editor.analysis.debugging.why import why_not_walk
from editor.analysis.finding.map_uses import all_uses
from editor.analysis.finding.places import Place, place_at
from editor.analysis.prover.actions import Spot
from editor.analysis.prover.dependence import PlacedHolder
from editor.analysis.prover.model import Model
from editor.analysis.prover.situations import Facts
from editor.generators.treasures import gives
from engine.commands.conditions import HasItem, Not, OwnSwitchIs, SwitchIs, why_not
from engine.commands.context import ScriptContext
from engine.commands.endings import ToTitle
from engine.commands.exits import Exit, Flow
from engine.model.characters import Character
from engine.model.fields import Kind
from engine.model.scripts import Condition
from engine.rules.events.pages import active_page
from engine.state.threads import Origin
from engine.state.transaction import Transaction

_MOST = 5


class DeadEnd(NamedTuple):
    """Where the party can go once it has done all that it can, with no ending in reach."""

    facts: Facts
    spots: Sequence[Spot]


def furthest(dead_ends: Sequence[DeadEnd]) -> DeadEnd:
    """The one with the most maps, then facts, then spots."""
    return max(dead_ends, key=lambda end: (len(maps_reached([end])), len(end.facts), len(end.spots)))


def maps_reached(dead_ends: Sequence[DeadEnd]) -> set[str]:
    return {spot.where.map_id for each in dead_ends for spot in each.spots}


def _guards(
    model: Model, site: PlacedHolder, game: Transaction, origin: Origin
) -> Iterator[Condition | None]:
    """Those of its later pages, and those in its active one behind which something would happen."""
    relevance, pages = model.relevance, getattr(site.holder.thing, "pages", ())
    active = active_page(game, 0, origin, pages)
    yield from (page.condition for page in pages[0 if active is None else active + 1 :])
    if active is not None:
        for each in relevance.prints.of(pages[active].script):
            for way in each.command.control_flow():
                block = each.command.blocks()[way.target] if way.condition and way.holds else ()
                if any(relevance.counts(site.holder, inner) for inner in relevance.prints.of(block)):
                    yield way.condition


def _leads_further(model: Model, site: PlacedHolder, reached: set[str]) -> bool:
    def is_known(marker: str) -> bool:
        found = model.project.find_marker(marker)
        return found is None or (found[0].id in reached and found[0].id != site.map_id)

    counting = (each for each in site.holder.prints if model.relevance.counts(site.holder, each))
    return not all(each.impact == "party" and each.markers and is_known(each.markers[0]) for each in counting)


def has_an_ending(model: Model) -> bool:
    """Whether any event that can be set off has one, within reach or not."""
    prints = (each for holder in model.relevance.holders.values() for each in holder.prints)
    return any(Exit(Flow.WIN) in each.command.control_flow() for each in prints)


def lack_of_an_ending(model: Model) -> list[tuple[str, Place]]:
    """With the events that go to the title, which is how many a game ends."""
    found = [("No event that can be set off has an Ending command. Place › Ending adds one.", Place(""))]
    for holder in model.relevance.holders.values():
        goes_to_the_title = any(isinstance(each.command, ToTitle) for each in holder.prints)
        if goes_to_the_title and (place := place_at(model.relevance.project, holder.id)):
            advice = "If the game is won there, tick that in its To the title."
            found.append((f"{place.words} goes to the title. {advice}", place))
    return found[:_MOST]


def obstacles(model: Model, dead_ends: Sequence[DeadEnd]) -> list[tuple[str, Place]]:
    """A few sentences, each with its place. Those about items that nothing gives come first."""
    (facts, area), project, found = furthest(dead_ends), model.relevance.project, dict[str, Place]()
    spots = (spot for each in dead_ends for spot in each.spots)
    touched = {site.holder for spot in spots for action in model.actions(spot) for site in action.sites}
    given, hopeless = {use.target for use in all_uses(project) if gives(use)}, set()
    by_map = {spot.where.map_id: spot for spot in reversed(area) if not spot.where.paused}
    for map_id, spot in by_map.items():
        state = model.situations.game(spot.where, facts)
        game = Transaction(model.project, state)
        for site in _one_for_each_area(model.dependence.sites[map_id]):
            place = place_at(project, site.holder.id) or Place(site.holder.thing.label)
            origin = Origin("", map_id, site.cell, site.owner)
            if site.holder in touched or site.holder.automatic:
                for guard in _guards(model, site, game, origin):
                    # A switch that has to be off marks what is done with, not what is lacking.
                    is_off = isinstance(guard, SwitchIs) and not guard.on
                    is_past = is_off or isinstance(guard, OwnSwitchIs | Not)
                    if not is_past and (lacking := why_not(guard, ScriptContext(game, 0, origin))):
                        needs = f"{place.words} needs {lacking}."
                        if isinstance(guard, HasItem) and guard.item not in given:
                            needs += f" Nothing gives {project.name_of(Kind.ITEM, guard.item)}."
                            hopeless.add(needs)
                        found.setdefault(needs, place)
            elif len(found) < _MOST and _leads_further(model, site, maps_reached(dead_ends)):
                cause = why_not_walk(model.project, state, map_id, site.cell).lines[1:2]
                found.setdefault(" ".join((f"{place.words} cannot be reached.", *cause)), place)
    if by_map and not found:
        found |= _wounds(model.situations.game(next(iter(by_map.values())).where, facts).party().members)
    return sorted(found.items(), key=lambda each: each[0] not in hopeless)[:_MOST]


def _wounds(members: Sequence[Character]) -> dict[str, Place]:
    """Where no lock is in the way, a battle most often is."""
    hurt = ", ".join(
        f"{each.name} has {each.current_hp} HP" for each in members if each.current_hp < each.maximum_hp
    )
    return {f"{hurt} left. An inn or a potion within reach may help.": Place("")} if hurt else {}


def _one_for_each_area(sites: list[PlacedHolder]) -> list[PlacedHolder]:
    return [site for site in sites if not site.holder.places or site.cell == site.holder.places[0][1]]
