"""What a proof cannot follow of battles."""

from collections.abc import Iterator

from editor.analysis.battles.hazards import can_be_avoided
from editor.analysis.prover.battle_footprints import RandomBattle
from editor.analysis.prover.footprints import SELF
from editor.analysis.prover.relevance import Relevance
from engine.commands.effects import Fights
from engine.commands.flow import Call
from engine.model.items import Ability, Item


def battle_blind_spots(relevance: Relevance) -> Iterator[str]:
    """Each in words that can follow “since”."""
    project, prints = relevance.project, relevance.prints
    used = {zone.table for game_map in project.maps.values() for zone in game_map.encounters}
    tables = [project.encounters[key] for key in sorted(used & project.encounters.keys())]
    hazards = [table for table in tables if table.id in prints.hazardous_tables]
    if len(hazards) < len(tables) and (counted := [table for table in hazards if table.steps > 1]):
        yield f"the steps until a battle of “{counted[0].label}” must come are counted on other ground too"
    for table in (
        each for each in tables if each not in hazards and not can_be_avoided(project, prints.prospects, each)
    ):
        holders = (
            relevance.holders.get(RandomBattle.id_for(each.troop)) for each in table.troops if each.weight
        )
        if all(each and any(relevance.counts(each, own) for own in each.prints[1:]) for each in holders):
            yield f"no luck avoids the battles of “{table.label}”, and their scripts matter"
    fights = any(each.has(Fights) for holder in relevance.holders.values() for each in holder.prints)
    usable: list[Item | Ability] = [*project.items.values(), *project.abilities.values()]
    for thing in usable if fights else ():
        called = thing.effect.event_in_battle
        facts = (fact for each in prints.of((Call(event=called),)) for fact in each.writes) if called else ()
        if any(fact.about == "own" and fact.key.startswith(SELF) for fact in facts):
            yield f"“{thing.label}” calls an event in battle that sets an own switch"
