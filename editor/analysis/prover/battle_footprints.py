"""What a battle reads and writes, with its scripts, and how closely a proof follows the party into it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from editor.analysis.battles.hazards import cells_with, is_a_hazard
from editor.analysis.battles.ingredients import BattleIngredients, Ingredients, is_usable_in_battle
from editor.analysis.battles.prospects import Prospects
from editor.analysis.prover.footprints import GOLD, SELF, Fact, Footprint, Footprints, effects_in
from engine.commands.conditions import AllOf
from engine.commands.effects import AltersMembers, ChangesLineUp, LeftOut
from engine.commands.flow import Call, If
from engine.commands.scenes import Fight, Inn
from engine.model.fields import Kind
from engine.model.formulas.vocabulary import WORDS, Source
from engine.model.geometry import OrderedPair
from engine.model.items import SLOTS, Role
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.scripts import Command

HEALTH = ("hp", "mp", "status")
# Whether all the party is fresh, whether all of it is at its last level, and its steps towards a battle.
FITNESS, TRAINED, CALM = Fact("fitness"), Fact("trained"), Fact("calm")
ROUGH_LOWS = {"fitness": -1, "trained": -99}  # at best they are 0. Training is worth more than rest
# What a battle's scripts ask about these is answered by fighting it.
_KNOWN_IN_BATTLE = (Source.FIGURES.value, Source.NAMES.value)


class Care(IntEnum):
    """A proof begins with the least, and takes more where a battle leaves its verdict open."""

    THRIFTY = 0  # as ROUGH, but nobody pays for an inn, so gold may not matter
    ROUGH = 1  # the party is fresh or worn out, has ground to the last level or not at all, and has no gear
    EXACT = 2  # the party is followed as it is
    THOROUGH = 3  # and each battle is searched for the best and the worst that can come of it

    @property
    def is_rough(self) -> bool:
        return self < Care.EXACT


class RandomBattle(NamedTuple):
    """With one troop. It holds the script that such a battle has."""

    id: str
    label: str

    @staticmethod
    def id_for(troop: str) -> str:
        return f"@meet/{troop}"


def random_troops(project: Project, game_map: Map) -> set[str]:
    """Those that can be met on it at random."""
    tables = filter(None, (project.encounters.get(zone.table) for zone in game_map.encounters))
    return {each.troop for table in tables for each in table.troops if each.weight} & project.troops.keys()


class BattleFootprints(Footprints):
    """After each battle come the commands that may run in it."""

    def __init__(self, project: Project, care: Care, counts_wounds: bool) -> None:
        """With rough care, battles change the members' exact health only if it `counts_wounds`."""
        super().__init__(project)
        self.project, self.care = project, care
        self.counts_wounds = counts_wounds or not care.is_rough
        self.ingredients = Ingredients(project)
        self._made: dict[Footprint, list[Footprint]] = {}
        self._scripts: dict[str, list[Footprint]] = {}

    @cached_property
    def prospects(self) -> Prospects:
        return Prospects(self.project, self.ingredients)

    def of(self, script: tuple[Command, ...]) -> list[Footprint]:
        found = []
        for each in super().of(script):
            if each not in self._made:
                self._made[each] = self._with_the_party(each)
            found += self._made[each]
        return found

    def of_a_random_battle(self, troop: str) -> list[Footprint]:
        """Its own comes first."""
        own, *scripts = self.of((Fight(troop=troop, opening="by_chance"),))
        return [replace(own, impact="facts"), *scripts]  # with luck it does not come

    @cached_property
    def hazardous_tables(self) -> set[str]:
        """The encounter tables whose battles cannot be left out of account."""
        project = self.project
        used = {zone.table for game_map in project.maps.values() for zone in game_map.encounters}
        tables = filter(None, map(project.encounters.get, used))
        return {table.id for table in tables if is_a_hazard(project, self.prospects, table)}

    @cached_property
    def supplies(self) -> list[str]:
        """The items that a battle can cost, also by wounds that they then heal, unless those are counted."""
        eaten = (item for item in self.prospects.items if item.role is Role.CONSUMABLE and item.used_up)
        places = (True,) if self.counts_wounds else (True, False)
        return [item.id for item in eaten if any(map(item.effect.works, places))]

    def hazards(self) -> dict[str, set[OrderedPair]]:
        """Their cells, by map."""
        cells = ((key, cells_with(each, self.hazardous_tables)) for key, each in self.project.maps.items())
        return {key: found for key, found in cells if found}

    def of_members(self, *abouts: str) -> set[Fact]:
        """For everyone who can be in the party."""
        return {Fact(about, key) for about in abouts for key in self.prospects.members}  # type: ignore[arg-type]

    def implied_by(self, facts: set[Fact]) -> set[Fact]:
        """What matters to battles if these do."""
        abouts = {fact.about for fact in facts}
        implied = set()
        if self.counts_wounds and not abouts.isdisjoint(HEALTH) and self.prospects.troops:
            implied |= self.of_members(*HEALTH)
        if "trained" in abouts and "growth" in abouts:
            implied |= self.of_members("growth")
        return implied

    def outdone_among(self, facts: set[Fact]) -> set[Fact]:
        """The rough ones, where the exact ones are followed."""
        abouts = {fact.about for fact in facts if self.counts_wounds or fact.about != "hp"}
        rough = [about for about, exact in (("fitness", "hp"), ("trained", "growth")) if exact in abouts]
        return {fact for fact in facts if fact.about in rough}

    def _with_the_party(self, own: Footprint) -> list[Footprint]:
        command = own.command
        if isinstance(command, Fight) and command.troop in self.project.troops:
            scripts = self._scripts_of(command.troop)
            is_sure = self.prospects.is_sure(command)
            reads = own.reads.union(self._read_by(command, is_sure), *(each.reads for each in scripts))
            writes = own.writes.union(self._written_by(command))
            if any(each.formula_to_rewrite for each in self.prospects.ingredients_of(command.troop).effects):
                own = replace(own, effects=(*own.effects, LeftOut()))
            return [
                replace(own, reads=reads, writes=writes, impact="facts" if is_sure else "party"),
                *scripts,
            ]
        is_rough = self.care.is_rough and own.has(AltersMembers) and self.prospects.troops
        is_too_dear = self.care is Care.THRIFTY and isinstance(command, Inn) and command.price
        if is_rough and self.prospects.changes_health(command) and not is_too_dear:
            return [replace(own, writes=own.writes | {FITNESS})]
        if own.has(ChangesLineUp) and self.prospects.troops:
            return [self._with_the_line_up(own)]
        return [own]

    def _with_the_line_up(self, own: Footprint) -> Footprint:
        """The one who leaves may be the last whom battles have left standing."""
        if self.care.is_rough:
            own = replace(own, writes=own.writes | {FITNESS, TRAINED})
        if not any(each.leaves for each in effects_in([own], ChangesLineUp)):
            return own
        reads = self.of_members("member") | ({FITNESS} if self.care.is_rough else self.of_members("hp"))
        return replace(own, reads=own.reads | reads, impact="party")

    def _scripts_of(self, troop: str) -> list[Footprint]:
        if troop not in self._scripts:
            ingredients, self._scripts[troop] = self.prospects.ingredients_of(troop), []
            if ingredients.has_scripts:
                pages = (
                    If(condition=page.condition or AllOf(), then=page.script)
                    for page in ingredients.troop.pages
                )
                called = {each.event for each in ingredients.effects if each.event and each.calls_in_battle}
                script = (*pages, *(Call(event=key) for key in sorted(called)))
                self._scripts[troop] = [self._in_battle(each, troop) for each in super().of(script)]
        return self._scripts[troop]

    def _in_battle(self, footprint: Footprint, troop: str) -> Footprint:
        def owned(facts: Iterable[Fact]) -> Iterator[Fact]:
            for fact in facts:
                if fact.about == "own" and fact.key.startswith(SELF):
                    yield Fact("switch", fact.key.replace(SELF, troop))
                elif not (fact.about == "unfollowed" and fact.key.startswith(_KNOWN_IN_BATTLE)):
                    yield fact

        writes = set(owned(footprint.writes))
        return replace(footprint, reads=frozenset(owned(footprint.reads)), writes=frozenset(writes))

    def _read_by(self, fight: Fight, is_sure: bool) -> set[Fact]:
        prospects = self.prospects
        reads = self.of_members("member") if prospects.line_up_changes else set()
        if is_sure:
            return reads
        reads |= self._read_by_formulas(prospects.ingredients_of(fight.troop))
        if self.care.is_rough:
            growth = self.of_members("growth") if prospects.goes_by_growth(fight) else {TRAINED}
            return reads | {FITNESS} | growth
        reads |= self.of_members(*HEALTH, "growth")
        reads |= {Fact("item", item.id) for item in prospects.items if item.role in SLOTS}
        reads |= {Fact("item", item.id) for item in prospects.items if is_usable_in_battle(item)}
        if prospects.scripts_dress:
            reads |= self.of_members("worn")
        return reads | ({Fact("forbidden", "menu")} if prospects.menu_can_be_forbidden else set())

    def _read_by_formulas(self, ingredients: BattleIngredients) -> set[Fact]:
        abouts = {Kind.SWITCH: "switch", Kind.VARIABLE: "variable", Kind.QUEST: "variable", Kind.ITEM: "item"}
        found = set()
        for word in ingredients.words:
            source = WORDS[word.key].source if word.key in WORDS else Source.NOTHING
            if word.kind in abouts:
                found.add(Fact(abouts[word.kind], str(word.value)))  # type: ignore[arg-type]
            elif source is Source.GOLD:
                found.add(GOLD)
        return found

    def _written_by(self, fight: Fight) -> set[Fact]:
        prospects, enemies = self.prospects, self.prospects.ingredients_of(fight.troop).enemies
        writes = self.of_members(*HEALTH * self.counts_wounds)
        writes |= {FITNESS} if self.care.is_rough else self.of_members("worn")
        writes |= {Fact("item", drop.item) for enemy in enemies for drop in enemy.drops if drop.chance}
        writes |= {Fact("item", key) for key in self.supplies}
        if any(enemy.gold for enemy in enemies):
            writes.add(GOLD)
        if any(enemy.experience for enemy in enemies) or prospects.effects_teach:
            writes |= self.of_members("growth") | {TRAINED}
        return writes
