"""A proof wins every battle at once, so no script of a battle runs. This says where that could matter."""

from collections.abc import Iterator

from editor.analysis.prover.footprints import GOLD, Fact, Footprint, dropped_by, effects_in
from editor.analysis.prover.relevance import Holder, Relevance
from engine.commands import effects
from engine.commands.battle_fields import ChangesBattle
from engine.commands.flow import Call
from engine.model.items import Ability, Item
from engine.model.troops import Troop


def battle_blind_spots(relevance: Relevance) -> Iterator[str]:
    """Each in words that can follow “since”."""
    project = relevance.project
    usable: list[Item | Ability] = [*project.items.values(), *project.abilities.values()]
    callers = [each for each in usable if each.effect.event_in_battle]
    if not (callers or any(troop.pages for troop in project.troops.values())):
        return
    troops = _troops_met(relevance)
    for troop in troops:
        for number, page in enumerate(troop.pages, 1):
            if why := _why_not(relevance, troop, relevance.prints.of(page.script), [troop]):
                yield f"page {number} of the troop “{troop.label}” {why}"
    for thing in callers if troops else ():
        prints = relevance.prints.of((Call(event=thing.effect.event_in_battle or ""),))
        if why := _why_not(relevance, thing, prints, troops):
            yield f"“{thing.label}” calls an event that {why}"


def _troops_met(relevance: Relevance) -> list[Troop]:
    project = relevance.project
    keys = {each.troop for each in effects_in(relevance.every_footprint, effects.Fights)}
    zones = (zone for game_map in project.maps.values() for zone in game_map.encounters)
    tables = filter(None, (project.encounters.get(zone.table) for zone in zones))
    keys |= {each.troop for table in tables for each in table.troops if each.weight}
    return [project.troops[key] for key in sorted(keys & project.troops.keys())]


def _why_not(
    relevance: Relevance, thing: Troop | Item | Ability, prints: list[Footprint], troops: list[Troop]
) -> str | None:
    holder = Holder(thing, None, prints, frozenset())
    for each in prints:
        if _matters(relevance, holder, each):
            return f"runs “{each.command.summary(relevance.project)}” in battle"
    for change in effects_in(prints, ChangesBattle):
        if change.ends != "won" and _is_decisive(relevance, change, troops):
            return "changes how a battle ends" if change.ends else "changes who is fought, and so what is won"
    return None


def _matters(relevance: Relevance, holder: Holder, footprint: Footprint) -> bool:
    if footprint.has(effects.Spawns, effects.Restricts):
        return True
    if footprint.has(effects.ChangesGold) and relevance.has(GOLD):
        return True
    for change in effects_in([footprint], effects.AltersMembers):
        if change.may_kill:
            return False  # that is part of the fight, which is taken to be won
        if change.ability in relevance.holders:
            return True
    return relevance.counts(holder, footprint)


def _is_decisive(relevance: Relevance, change: ChangesBattle, troops: list[Troop]) -> bool:
    project = relevance.project
    drops = {fact for troop in troops for fact in dropped_by(project, troop.id)}
    later = {change.enemy or "", *(squad.enemy for troop in troops for squad in troop.hidden)}
    for form in filter(None, map(project.enemies.get, later)):
        drops |= {Fact("item", drop.item) for drop in form.drops if drop.chance}
    if any(map(relevance.has, drops)):
        return True
    fights = (
        each for holder in relevance.holders.values() for each in effects_in(holder.prints, effects.Fights)
    )
    return bool(change.ends) and not {each.troop for each in fights}.isdisjoint(troop.id for troop in troops)
