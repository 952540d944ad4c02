"""All that may come into play in a battle, and what follows from that without fighting it."""

import math
from collections.abc import Iterable, Iterator
from functools import cached_property

from editor.analysis.formula_mistakes import formulas_in
from engine.commands.base import EventCommand, EventCondition
from engine.commands.battle_conditions import FighterIs, RoundIs
from engine.commands.battle_fields import Fighters
from engine.commands.battles import BattleCommand, EndBattle
from engine.commands.effects import Anything, ChangesLineUp
from engine.commands.exits import Flow
from engine.model.enemies import Enemy, Outcome
from engine.model.fields import Kind
from engine.model.frozen import Record, within
from engine.model.ids import Named
from engine.model.items import AT_THE_FALLEN, AT_THE_FALLEN_TOO, Ability, Effect, Item, Role, StatusEffect
from engine.model.project import Project
from engine.model.references import uses
from engine.model.scripts import SpecialEvent
from engine.model.search import reachable
from engine.model.traits import Trait
from engine.model.troops import Troop
from engine.rules.battle.moves import words_in
from engine.state.battle import PARTY, Battle

_Key = tuple[Kind, str]
_BROUGHT_IN = (Kind.ABILITY, Kind.STATUS, Kind.ENEMY, Kind.EVENT, Kind.ITEM, Kind.CHARACTER, Kind.CLASS)
_ONLY_NAMING = ("immune_to", "cures", "worn_by")
_ONLY_WARDING = ("immune", "status_rate", "seals_ability")


def is_usable_in_battle(item: Item) -> bool:
    return item.role is Role.CONSUMABLE and item.effect.works(in_battle=True)


def _brought_in_by(record: Record) -> Iterator[_Key]:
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


class BattleIngredients:
    """Of a battle with these records and traits in it, and whatever they can bring in."""

    def __init__(
        self, project: Project, records: list[Named], traits: Iterable[Trait], members: int, troop: Troop
    ) -> None:
        self.project, self.troop, self._members = project, troop, members
        parts = [*traits, *(part for record in records for part in within(record))]
        self.enemies = [each for each in records if isinstance(each, Enemy)]
        self.statuses = [each for each in records if isinstance(each, StatusEffect)]
        self.abilities = [each for each in records if isinstance(each, Ability)]
        idle = {
            id(each.effect) for each in records if isinstance(each, Item) and not is_usable_in_battle(each)
        }
        self.effects = [each for each in parts if isinstance(each, Effect) and id(each) not in idle]
        self.trait_sorts = {each.sort for each in parts if isinstance(each, Trait)}
        self.commands = [each for each in parts if isinstance(each, EventCommand)]
        self.conditions = [each for each in parts if isinstance(each, EventCondition)]
        self.consequences = {each.does for effect in self.effects for each in effect.also}
        self.has_scripts = not all(map(_only_shows, self.commands))  # that do more than show something

        rules = project.settings.battle_rules
        formulas = [(project.settings.attack_formula, "number"), (rules.flight_chance or "0", "number")]
        for record in records:
            if self.has_scripts or not isinstance(record, Troop | SpecialEvent):
                formulas += ((each.text, each.gives.type) for each in formulas_in(record))
        self.words = [word for text, gives in formulas for word in words_in(text, gives)]
        self._figures_read = {word.key.partition(".")[2] for word in self.words}

    def allows(self, outcome: Outcome, can_flee: bool) -> bool:
        """False if nothing in it could end it so, whoever is the stronger."""
        if outcome != "fled" or can_flee:
            return True
        if any(isinstance(each, EndBattle) and each.outcome == "fled" for each in self.commands):
            return True
        escapes = "escape" in self.consequences and self.project.settings.battle_rules.escapes_anywhere
        return escapes or self._is_opaque

    @property
    def counts_turns(self) -> bool:
        """Whether anything asks how many turns a fighter has had."""
        return "turn" in self._figures_read or self._is_opaque

    @cached_property
    def asks_what_was_last(self) -> bool:
        """Whether anything goes by who has just acted, on whom, or with what."""
        keys = {word.key for each in self.words for word in each.walk()}
        named = {
            each.who for each in within((*self.commands, *self.conditions)) if isinstance(each, Fighters)
        }
        asks = not (keys | named).isdisjoint(("last_user", "last_target"))
        return asks or "was_just_used" in self._figures_read or self._is_opaque

    def round_as_it_matters(self, number: int) -> int:
        """The same for rounds that nothing tells apart."""
        last, period = self._rounds
        return number if number <= last or self._is_opaque else last + 1 + (number - last - 1) % period

    @cached_property
    def _rounds(self) -> tuple[int, int]:
        asked = [each for each in self.conditions if isinstance(each, RoundIs) and self.has_scripts]
        last = max((each.round for each in asked), default=1)
        return last, math.lcm(*(each.every for each in asked if each.every))

    @cached_property
    def _is_opaque(self) -> bool:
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
            self._is_opaque
            or gains
            or "hp" in self._figures_read
            or not self.trait_sorts.isdisjoint(("substitute", "acts_alone"))
            or any(each.intelligence == "cunning" and each.moves for each in self.enemies)
            or (wakes and any(each.spread >= 100 for each in self.effects))
        )

    @cached_property
    def _falling_may_help(self) -> bool:
        """Whether a side of several could be better off for one of them having fallen, or the other worse."""
        aims = {each.aim for each in self.effects}
        drains = any(each.drain for each in self.effects)
        raises = not aims.isdisjoint(AT_THE_FALLEN | AT_THE_FALLEN_TOO)
        return drains or raises or any(each.compels != "nothing" for each in self.statuses)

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
        self._following: dict[_Key, list[_Key]] = {}
        self._known: dict[object, tuple[BattleIngredients, object]] = {}

    def of(self, battle: Battle) -> BattleIngredients:
        """For one that has not yet begun."""
        members = [each for each in battle.fighters if each.side == PARTY]
        traits = [trait for each in members for trait in each.traits]
        keys = [(Kind.ABILITY, key) for each in members for key in each.abilities]
        keys += ((Kind.STATUS, ailment.status) for each in members for ailment in each.ailments)
        usable = (item for item in map(self._project.items.get, battle.items) if item)
        keys += ((Kind.ITEM, item.id) for item in usable if is_usable_in_battle(item))
        return self.made_of(battle.troop, keys, traits, len(members))

    def made_of(
        self, troop: str, keys: Iterable[_Key] = (), traits: Iterable[Trait] = (), members: int = 1
    ) -> BattleIngredients:
        """For so many members who bring these records and traits."""
        keys, traits, project = frozenset(keys), tuple(traits), self._project
        case = troop, keys, tuple(map(id, traits)), members
        if case not in self._known:
            rules = project.settings.battle_rules
            first = [
                (Kind.TROOP, troop),
                *sorted(keys),
                *(k for each in traits for k in _brought_in_by(each)),
            ]
            first += ((Kind.ABILITY, key) for key in (rules.attack_ability, rules.defend_ability) if key)
            records = [project.all_of(kind).get(key) for kind, key in reachable(first, self._next_to)]
            found = [each for each in records if isinstance(each, Named)]
            # The traits are kept alive, since they count by identity.
            self._known[case] = (
                BattleIngredients(project, found, traits, members, project.troops[troop]),
                traits,
            )
        return self._known[case][0]

    def _next_to(self, key: _Key) -> list[_Key]:
        if key not in self._following:
            record = self._project.all_of(key[0]).get(key[1])
            self._following[key] = list(_brought_in_by(record)) if isinstance(record, Record) else []
        return self._following[key]
