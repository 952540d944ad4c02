"""All that may come into play in a battle, and what follows from that without fighting it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from editor.analysis.battles.formula_trends import trends_of
from editor.analysis.formula_mistakes import formulas_in
from engine.commands.base import EventCommand, EventCondition
from engine.commands.battle_conditions import FighterIs, RoundIs
from engine.commands.battle_fields import Fighters
from engine.commands.battles import BattleCommand, EndBattle, Transform
from engine.commands.effects import Anything, ChangesLineUp
from engine.commands.exits import Flow
from engine.model.enemies import Enemy, Outcome
from engine.model.fields import Kind
from engine.model.frozen import Record, within
from engine.model.items import AT_THE_FALLEN, AT_THE_FALLEN_TOO, Effect, Item, Role, StatusEffect
from engine.model.project import Project
from engine.model.references import uses
from engine.model.scripts import SpecialEvent
from engine.model.search import reachable
from engine.model.traits import Trait
from engine.model.troops import Troop
from engine.rules.battle.moves import is_about_a_fighter, words_in
from engine.state.battle import PARTY, Battle
from engine.state.game import GameState

RecordKey = tuple[Kind, str]
_BROUGHT_IN = (Kind.ABILITY, Kind.STATUS, Kind.ENEMY, Kind.EVENT, Kind.ITEM, Kind.CHARACTER, Kind.CLASS)
_ONLY_NAMING = ("immune_to", "cures", "worn_by")
_ONLY_WARDING = ("immune", "status_rate", "seals_ability")


def is_usable_in_battle(item: Item) -> bool:
    return item.role is Role.CONSUMABLE and item.effect.works(in_battle=True)


def _brought_in_by(record: Record) -> Iterator[RecordKey]:
    for use in uses(record):
        holder = use.trail[-1]
        if use.kind not in _BROUGHT_IN or use.field in _ONLY_NAMING or isinstance(holder, EventCondition):
            continue
        is_a_drop = isinstance(record, Enemy) and use.kind is Kind.ITEM
        is_for_the_map = isinstance(holder, Effect) and use.field == "event" and not holder.calls_in_battle
        if not (is_a_drop or is_for_the_map or getattr(holder, "sort", "") in _ONLY_WARDING):
            yield use.kind, use.target


def _only_shows(command: EventCommand) -> bool:
    flows = {way.flow for way in command.control_flow()}
    is_idle = not (command.declared_effects() or isinstance(command, BattleCommand))
    return is_idle and flows.isdisjoint((Flow.WIN, Flow.LOSE))


class _Contents:
    """What one record holds."""

    def __init__(self, record: Record) -> None:
        self.record, self.brings = record, list(_brought_in_by(record))
        parts = list(within(record))
        is_idle = isinstance(record, Item) and not is_usable_in_battle(record)
        self.effects = [each for each in parts if isinstance(each, Effect) and not is_idle]
        self.trait_sorts = {each.sort for each in parts if isinstance(each, Trait)}
        self.commands = [each for each in parts if isinstance(each, EventCommand)]
        self.conditions = [each for each in parts if isinstance(each, EventCondition)]
        self.has_scripts = not all(map(_only_shows, self.commands))
        formulas = (each for each in formulas_in(record) if not is_idle)
        self.words = [word for each in formulas for word in words_in(each.text, each.gives.type)]


class BattleIngredients:
    """Of a battle with these records in it, and so many members."""

    def __init__(self, project: Project, troop: Troop, contents: list[_Contents], members: int) -> None:
        self.project, self.troop, self._members = project, troop, members
        records = [each.record for each in contents]
        self.enemies = [each for each in records if isinstance(each, Enemy)]
        self.statuses = [each for each in records if isinstance(each, StatusEffect)]
        self.scripted = [each for each in records if isinstance(each, Troop | SpecialEvent)]
        self.effects = [effect for each in contents for effect in each.effects]
        self.trait_sorts = {sort for each in contents for sort in each.trait_sorts}
        self.commands = [command for each in contents for command in each.commands]
        self.conditions = [condition for each in contents for condition in each.conditions]
        self.consequences = {each.does for effect in self.effects for each in effect.also}
        self.has_scripts = any(each.has_scripts for each in contents)  # that do more than show something

        counted = (each for each in contents if self.has_scripts or not each.commands)
        self.words = [word for each in counted for word in each.words]
        self.words += words_in(project.settings.attack_formula)
        self.words += words_in(project.settings.battle_rules.flight_chance or "0")
        self._figures_read = {word.key.partition(".")[2] for word in self.words}

    @cached_property
    def reads_the_game(self) -> bool:
        """Whether a formula goes by more than the fighters and chance."""
        return not all(is_about_a_fighter(word) or word.key == "random" for word in self.words)

    @cached_property
    def changes_the_game(self) -> bool:
        """Whether anything but its fighters and the bag can change while it lasts."""
        return self.has_scripts or not self.consequences.isdisjoint(("grow", "teach"))

    @cached_property
    def transforms(self) -> bool:
        return any(isinstance(each, Transform) for each in self.commands)

    @cached_property
    def raises(self) -> bool:
        """Whether an effect can be aimed at the fallen."""
        return not {each.aim for each in self.effects}.isdisjoint(AT_THE_FALLEN | AT_THE_FALLEN_TOO)

    @cached_property
    def restores(self) -> bool:
        """Whether anyone can gain HP or MP in it, or be rid of a status effect."""
        does = {each.does for each in self.effects} | self.consequences
        regenerates = any(sort.endswith("regeneration") for sort in self.trait_sorts)
        drains = any(each.drain or each.cures for each in self.effects)
        heals = not does.isdisjoint(("heal_hp", "heal_mp", "cure"))
        return heals or regenerates or drains or self.has_scripts or bool(self.statuses)

    @cached_property
    def higher_figures_never_harm(self) -> bool:
        """Whether no formula turns a fighter's strength against them."""
        amounts = [("damage", self.project.settings.attack_formula)]
        amounts += ((each.does, each.formula) for each in self.effects if each.does != "nothing")
        amounts += ((each.does, each.formula) for effect in self.effects for each in effect.also)
        amounts.append(("damage", self.project.settings.battle_rules.flight_chance or "0"))
        for does, formula in amounts:
            harming = 1 if does.startswith("damage") else -1
            if -1 in trends_of(formula, "a") or harming in trends_of(formula, "b"):
                return False
        asks = any(move.when != "true" for enemy in self.enemies for move in enemy.moves)
        return not (asks or any(each.hp_each_turn < 0 for each in self.statuses))

    @cached_property
    def punishes_strength(self) -> bool:
        """Whether an enemy may hit harder, or be hit less hard, as the party's figures or health rise."""
        moves = [move for enemy in self.enemies for move in enemy.moves]
        used = filter(None, (self.project.abilities.get(move.ability or "") for move in moves))
        blows = (each.effect.formula for each in used if each.effect.does.startswith("damage"))
        attack = self.project.settings.attack_formula
        if -1 in trends_of(attack, "a") or any(1 in trends_of(each, "b") for each in (attack, *blows)):
            return True
        return any(move.when != "true" for move in moves)

    def allows(self, outcome: Outcome, can_flee: bool) -> bool:
        """False if nothing in it could end it so, whoever is the stronger."""
        if outcome != "fled" or can_flee:
            return True
        if any(isinstance(each, EndBattle) and each.outcome == "fled" for each in self.commands):
            return True
        escapes = "escape" in self.consequences and self.project.settings.battle_rules.escapes_anywhere
        return escapes or self.is_opaque

    @property
    def counts_turns(self) -> bool:
        """Whether anything asks how many turns a fighter has had."""
        return "turn" in self._figures_read or self.is_opaque

    @cached_property
    def asks_what_was_last(self) -> bool:
        """Whether anything goes by who has just acted, on whom, or with what."""
        keys = {word.key for each in self.words for word in each.walk()}
        named = {
            each.who for each in within((*self.commands, *self.conditions)) if isinstance(each, Fighters)
        }
        asks = not (keys | named).isdisjoint(("last_user", "last_target"))
        return asks or "was_just_used" in self._figures_read or self.is_opaque

    def round_as_it_matters(self, number: int) -> int:
        """The same for rounds that nothing tells apart."""
        last, period = self._rounds
        return number if number <= last or self.is_opaque else last + 1 + (number - last - 1) % period

    @cached_property
    def _rounds(self) -> tuple[int, int]:
        asked = [each for each in self.conditions if isinstance(each, RoundIs) and self.has_scripts]
        last = max((each.round for each in asked), default=1)
        return last, math.lcm(*(each.every for each in asked if each.every))

    @cached_property
    def is_opaque(self) -> bool:
        """Whether a plug-in has a part in it."""
        effects = (effect for each in self.commands for effect in each.declared_effects())
        is_unknown = any(isinstance(each, Anything) for each in effects)
        return is_unknown or not all(each.is_plain for each in self.conditions)

    @cached_property
    def _goes_by_hp(self) -> bool:
        """Whether anyone's HP decides more than who falls."""
        gains = any(each.gain_when_hurt for each in self.project.statistics.values())
        wakes = any(each.ends_when_hit for each in self.statuses)
        return (
            self.is_opaque
            or gains
            or "hp" in self._figures_read
            or not self.trait_sorts.isdisjoint(("substitute", "acts_alone"))
            or any(each.intelligence == "cunning" and each.moves for each in self.enemies)
            or (wakes and any(each.spread >= 100 for each in self.effects))
        )

    @cached_property
    def _falling_may_help(self) -> bool:
        """Whether a side of several could be better off for one of them having fallen, or the other worse."""
        drains = any(each.drain for each in self.effects)
        return drains or self.raises or any(each.compels != "nothing" for each in self.statuses)

    @cached_property
    def more_hp_never_harms(self) -> bool:
        """Whether a party can do all that one with less HP can, except lose."""
        if self._goes_by_hp:
            return False
        if self.has_scripts:
            asks = any(isinstance(c, FighterIs) and c.fighter.who != "enemy" for c in self.conditions)
            raises = any(getattr(each, "affects", "") == "the_fallen" for each in self.commands)
            effects = (effect for each in self.commands for effect in each.declared_effects())
            joins = any(isinstance(each, ChangesLineUp) for each in effects)
            turns_it = any(page.moment == "defeat" and page.script for page in self.troop.pages)
            return self._members == 1 and not (asks or raises or joins or turns_it)
        at_random = all(each.intelligence in ("random", "wholly_random") for each in self.enemies)
        return self._members == 1 or (at_random and not self._falling_may_help)

    @cached_property
    def more_supplies_never_harm(self) -> bool:
        """The same of MP and items."""
        drains = any(each.does == "damage_mp" and each.drain for each in self.effects)
        asks = not self._figures_read.isdisjoint(("mp", "count", "in_bag"))
        return self.more_hp_never_harms and not (drains or asks or self.has_scripts)

    @cached_property
    def hurting_foes_never_harms(self) -> bool:
        """Whether a party is at least as well off against enemies with less HP."""
        moves = [move for enemy in self.enemies for move in enemy.moves]
        if self._goes_by_hp or self.has_scripts or any(move.below_hp < 100 for move in moves):
            return False
        if "escape" in self.consequences or not self.trait_sorts.isdisjoint(("counter", "reflect")):
            return False
        if len(self.troop.line_up) == 1:
            return True
        used = filter(None, (self.project.abilities.get(move.ability or "") for move in moves))
        only_strike = all(each.effect.aim.hostile and each.effect.does == "damage" for each in used)
        hit_all = any(each.aim == "everyone" for each in self.effects)
        return only_strike and not (self.statuses or self.consequences or hit_all or self._falling_may_help)


class Ingredients:
    """Works them out once for each kind of battle in a project."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._contents: dict[RecordKey | int, _Contents | None] = {}  # a trait's by its identity
        self._known: dict[object, BattleIngredients] = {}

    def of_game(self, state: GameState) -> BattleIngredients:
        """For one whose first seat has a battle that has not yet begun."""
        battle = state.seats[0].battle
        assert battle
        return self.of_battle(battle)

    def of_battle(self, battle: Battle) -> BattleIngredients:
        """For one that has not yet begun."""
        members = [each for each in battle.fighters if each.side == PARTY]
        traits = [trait for each in members for trait in each.traits]
        keys = [(Kind.ABILITY, key) for each in members for key in each.abilities]
        keys += ((Kind.STATUS, ailment.status) for each in members for ailment in each.ailments)
        carried = filter(None, map(self._project.items.get, battle.items))
        keys += ((Kind.ITEM, item.id) for item in carried if is_usable_in_battle(item))
        return self.made_of(battle.troop, keys, traits, len(members))

    def made_of(
        self, troop: str, keys: Iterable[RecordKey] = (), traits: Sequence[Trait] = (), members: int = 1
    ) -> BattleIngredients:
        """For so many members who bring these records and traits."""
        keys, project = frozenset(keys), self._project
        case = troop, keys, frozenset(map(id, traits)), members
        if case not in self._known:
            self._contents |= {id(each): _Contents(each) for each in traits if id(each) not in self._contents}
            rules = project.settings.battle_rules
            first: list[RecordKey | int] = [(Kind.TROOP, troop), *sorted(keys), *map(id, traits)]
            first += ((Kind.ABILITY, key) for key in (rules.attack_ability, rules.defend_ability) if key)
            reached = list(reachable(first, self._brought_by))
            contents = filter(None, map(self._contents.get, reached))
            self._known[case] = BattleIngredients(project, project.troops[troop], list(contents), members)
        return self._known[case]

    def brought_in(self, keys: Iterable[RecordKey]) -> list[RecordKey]:
        """Those records, and all that they may bring into play."""
        return list(reachable(keys, self._brought_by))

    def reached_from(self, keys: Iterable[RecordKey]) -> Iterator[RecordKey]:
        """Those records, and all that they can bring in."""
        return reachable(keys, self._brought_by)

    def _brought_by(self, key: RecordKey | int) -> list[RecordKey]:
        if key not in self._contents:
            assert isinstance(key, tuple)
            record = self._project.all_of(key[0]).get(key[1])
            self._contents[key] = _Contents(record) if isinstance(record, Record) else None
        contents = self._contents[key]
        return contents.brings if contents else []
