"""What a proof keeps of a battle's end: its story, and how well off the party is."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

from editor.analysis.battles.ingredients import is_usable_in_battle
from editor.analysis.battles.outfits import Outfit
from editor.analysis.battles.positions import Advantage
from editor.analysis.battles.running import BattleEnd, BattlePlay
from editor.analysis.prover.battle_footprints import HEALTH
from editor.analysis.prover.bounds import Bounds
from editor.analysis.prover.footprints import GOLD, TIMER, Fact
from editor.analysis.prover.relevance import Relevance
from engine.model.characters import Character
from engine.model.enemies import Outcome
from engine.model.frozen import FrozenMap
from engine.model.traits import rated
from engine.state.battle import FOES, PARTY, Battle, Fighter
from engine.state.equipment import fitted
from engine.state.game import GameState
from engine.state.members import fighting_members, party_traits

Worn = dict[str, dict[str, str]]  # each member's items, by slot


def is_fresh(member: Character) -> bool:
    is_full = (member.current_hp, member.current_mp) == (member.maximum_hp, member.maximum_mp)
    return is_full and not member.ailments


class Loot(NamedTuple):
    """As far as it matters."""

    gold: int
    experience: int
    items: tuple[tuple[str, bool], ...]  # each with whether it is sure to be left


class Story(NamedTuple):
    """All that matters of how a battle has gone, but for the party's health and supplies."""

    outcome: Outcome | None  # None if a script has brought the game to an ending
    deeds: Hashable = None  # of its scripts
    loot: Loot | None = None


@dataclass(frozen=True)
class Fought:
    """Among an outcome's answers, for each of its battles. The rest tells a replay how to get there."""

    troop: str
    story: Story
    leaning: str = "best"  # or "worst" or "harmless", of the ways to that story
    used: frozenset[tuple[str, int]] = frozenset()  # how many of each item that matters
    can_be_harmless: bool = field(default=False, compare=False)  # this party can win and lose nothing
    outfit: Outfit = field(default=(), compare=False)
    worn: Worn | None = field(default=None, compare=False)  # with that, if the party could change
    play: BattlePlay | None = field(default=None, compare=False)
    line_up: Hashable = field(default=None, compare=False)  # for which that play holds

    def shown_by(self, outfit: Outfit, worn: Worn | None, play: BattlePlay | None, line_up: Hashable) -> Self:
        return replace(self, outfit=outfit, worn=worn, play=play, line_up=line_up)


class Stakes:
    def __init__(self, relevance: Relevance, bounds: Bounds) -> None:
        self._relevance, self._bounds, self._project = relevance, bounds, relevance.project
        self.care, self.prospects = relevance.prints.care, relevance.prints.prospects
        abouts = {fact.about for fact in relevance.facts}
        self.follows = abouts.intersection(
            (*HEALTH * relevance.prints.counts_wounds, "growth", "fitness", "trained")
        )
        self.troops_worth_meeting = relevance.troops_worth_meeting
        self.has_hazards = bool(relevance.hazards)
        self.is_rough = self.care.is_rough
        self.usable = {key for key, item in self._project.items.items() if is_usable_in_battle(item)}
        supplies = relevance.prints.supplies if self.prospects.troops else ()
        self.supplies = [key for key in supplies if self.keeps(key)]
        statuses = self._project.statuses.values() if "hp" in self.follows else ()
        self.lasting = [each.id for each in statuses if each.outlasts_battle]
        self.ingredients = relevance.prints.ingredients

    @cached_property
    def counts_loot(self) -> bool:
        """Whether any gold or item that enemies leave matters."""
        drops = (drop.item for enemy in self._project.enemies.values() for drop in enemy.drops)
        return self._relevance.has(GOLD) or any(map(self.keeps, drops))

    def only_pays_and_hurts(self, troop: str) -> bool:
        """Whether all that matters of it is that it brings gold and experience, and wears the party out."""
        ingredients = self.prospects.ingredients_of(troop)
        if ingredients.changes_the_game or "escape" in ingredients.consequences or "hp" in self.follows:
            return False
        enemies = ingredients.enemies
        pays = any(each.gold for each in enemies) and any(each.experience for each in enemies)
        return pays and not any(self.keeps(drop.item) for each in enemies for drop in each.drops)

    def can_train(self, story: Story) -> bool:
        """Whether levels matter, and a battle with that story brings experience."""
        return isinstance(story.loot, Loot) and story.loot.experience > 0

    def is_worn_out(self, member: Character) -> bool:
        """Whether they may be in any state, for all that the proof knows."""
        if "hp" in self.follows:
            return False
        return "fitness" not in self.follows or not is_fresh(member)

    def has_reserves(self, state: GameState) -> bool:
        """Whether the player has a say in who fights."""
        party = state.party()
        return len(fighting_members(self._project, party)) < len(party.members)

    def line_up(self, battle: Battle) -> Hashable:
        """Battles with the same go the same way, if their scripts find the same."""
        usable = {key: n for key, n in battle.items.items() if key in self.usable or key in self.supplies}
        return battle.troop, battle.can_flee, battle.opening, battle.fighters, FrozenMap(usable)

    def worn_in(self, state: GameState) -> Worn:
        members = state.party().members
        return {
            each.id: {slot: item.id for slot, item in fitted(self._project, each).items()} for each in members
        }

    def keeps(self, item: str) -> bool:
        """Whether a proof knows how many the party has."""
        return self._relevance.has(Fact("item", item))

    def story(self, start: GameState, end: BattleEnd) -> Story:
        """It is told by changes, so it is the same for parties that differ in what does not matter."""
        if end.outcome is None:
            return Story(None)
        loot = self._loot(end.state, end.battle) if end.outcome == "won" else None
        return Story(end.outcome, self.deeds(start, end.state, end.battle), loot)

    def deeds(self, start: GameState, now: GameState, battle: Battle) -> Hashable:
        """What scripts and lessons have changed so far."""
        if not self.prospects.ingredients_of(battle.troop).changes_the_game:
            return None
        return frozenset((*self._of_the_world(start, now), *self._of_the_party(start, now)))

    def _of_the_world(self, start: GameState, now: GameState) -> Iterator[Hashable]:
        has = self._relevance.has
        for key in start.switches.keys() ^ now.switches.keys():
            if has(Fact("switch", key)):
                yield key
        for key, value in now.variables.items():
            if has(Fact("variable", key)) and value != start.variables.get(key):
                yield key, self._bounds.clamped(key, value)
        yield from (each for each in now.texts.items() if has(Fact("variable", each[0])))
        yield now.turned_off
        yield now.alterations
        yield has(TIMER) and now.timer != start.timer and (now.timer is None or now.timer.is_running, "timer")
        for key, entity in now.entities.items():
            if entity.placement in self._relevance.holders and entity != start.entities.get(key):
                yield key, entity.current_location, entity.hidden, entity.removed

    def _of_the_party(self, start: GameState, now: GameState) -> Iterator[Hashable]:
        old, new = start.party(), now.party()
        yield new.map_id, new.current_location if new.transferred_at != old.transferred_at else None
        yield "travel", new.travel_power, new.ride
        yield "members", frozenset(each.id for each in new.members) ^ {each.id for each in old.members}
        if self._relevance.has(GOLD):
            yield "gold", new.gold - old.gold
        for key in old.items.keys() | new.items.keys():
            gain = new.items.get(key, 0) - old.items.get(key, 0)
            if self.keeps(key) and (gain > 0 or (gain and key not in self.usable)):
                yield key, gain
        before = {each.id: each for each in old.members}
        for member in new.members if "growth" in self.follows else ():
            was = before.get(member.id, member)
            yield (
                member.id,
                member.experience - was.experience,
                member.gains,
                member.taught,
                member.given_class,
            )

    def _loot(self, state: GameState, battle: Battle) -> Loot:
        project, has = self._project, self._relevance.has
        foes = (each.record for each in battle.fighters if each.side == FOES and not each.escaped_with)
        beaten = [project.enemies[key] for key in foes if key in project.enemies]
        traits = party_traits(project, state.party())
        gold = rated(sum(each.gold for each in beaten), traits, "gold") if has(GOLD) else 0
        experience = sum(each.experience for each in beaten) if self.follows & {"growth", "trained"} else 0
        drops = (drop for each in beaten for drop in each.drops if self.keeps(drop.item))
        chances = ((drop.item, rated(drop.chance, traits, "drops"), 100 * drop.one_in) for drop in drops)
        items = sorted((key, chance >= out_of) for key, chance, out_of in chances if chance)
        return Loot(gold, experience, tuple(items))

    def advantage(self, battle: Battle) -> Advantage:
        """As far as it matters: each member's HP, MP and health, and then the items."""
        figures = []
        for each in battle.fighters:
            if each.side == PARTY:
                figures += self._figures_of(each)
        return (*figures, *(battle.items.get(key, 0) for key in self.supplies))

    def _figures_of(self, fighter: Fighter) -> list[int]:
        """Points count from the maximum."""
        if "hp" not in self.follows:
            return [0, 0]
        hp, borne = fighter.hp or fighter.escaped_with, {each.status for each in fighter.ailments}
        return [hp - fighter.max_hp, fighter.mp - fighter.max_mp, *(-(key in borne) for key in self.lasting)]
