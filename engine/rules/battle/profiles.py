"""All that follows from a fighter's figures, traits, status effects and buffs, worked out once."""

from collections import defaultdict
from typing import Any, cast

from engine.model.formulas.evaluation import suffering_key
from engine.model.formulas.vocabulary import READABLE_RATES
from engine.model.items import Ability, Role, StatusEffect
from engine.model.project import Project
from engine.model.statistics import own_key
from engine.model.traits import TraitSort, rated, share_of, subjects_of
from engine.rules.battle import figures
from engine.rules.battle.moves import BattleMove, ListedMove, MoveCondition, is_steady
from engine.state.battle import FOES, Fighter
from engine.state.fighters import rescaled

_MOST_KEPT = 256
_FINE = 10**6  # the parts of a percent that a formula gets


class FighterProfile:
    """It holds until the fighter gains or loses a status effect or a step of a buff."""

    def __init__(self, project: Project, fighter: Fighter) -> None:
        self._project, self._fighter = project, fighter
        self.affinities, self.rules = fighter.affinities, project.settings.battle_rules
        self.statuses = figures.statuses_of(project, fighter)
        self.ended_by_hits = [status for status in self.statuses if status.ends_when_hit]
        self.hp_each_turn = [status.hp_each_turn for status in self.statuses if status.hp_each_turn]

        self.traits = traits = figures.traits_of(project, fighter)
        self.sorts = {trait.sort for trait in traits}
        self.shares = defaultdict[TraitSort, int](int, {sort: share_of(traits, sort) for sort in self.sorts})
        self.attack_statuses = self._shares_by_subject("attack_status")
        self.resource_regeneration = self._shares_by_subject("resource_regeneration")
        self.regenerates = any(sort.endswith("regeneration") for sort in self.sorts)
        self.attack_elements: list[str | None] = [*subjects_of(traits, "attack_element")] or [fighter.element]
        self.attack_speed = sum(trait.plus for trait in traits if trait.sort == "attack_speed")
        self.extra_actions = [trait.share for trait in traits if trait.sort == "extra_action"]
        self.target_weight = rated(100, traits, "target_rate")

        self.can_act = not figures.is_kept_from(project, fighter, "acting")
        self.compulsion = figures.compulsion_of(project, fighter)
        self.is_alert = self.can_act and not self.compulsion
        self.acts_alone = bool(self.compulsion) or "acts_alone" in self.sorts  # the player has no say

        self._resisted: dict[str, bool] = {}
        self._work_out_figures()
        self._work_out_moves()

    def rated(self, amount: int, sort: TraitSort, subject: str = "") -> int:
        """The amount times its rates of that sort."""
        return rated(amount, self.traits, sort, subject) if sort in self.sorts else amount

    def percentage(self, key: str) -> float:
        """What a formula reads by `trait` or `status_rate`, whose key has its argument. Any other is 0."""
        word, _, argument = key.partition(" ")
        if word == "status_rate":
            return self.rated(100 * _FINE, "status_rate", argument) / _FINE
        if word != "trait":
            return 0
        sort = cast(TraitSort, argument)
        if sort in READABLE_RATES:
            return self.rated(100 * _FINE, sort) / _FINE
        beside = {"hit_chance": 100, "hp_regeneration": sum(self.hp_each_turn)}
        return self.shares[sort] + beside.get(sort, 0)

    def resists(self, status: StatusEffect) -> bool:
        """Whether it cannot have that status effect."""
        if (key := status.id) not in self._resisted:
            self._resisted[key] = figures.resists(self._project, self._fighter, status)
        return self._resisted[key]

    def move_of(self, ability: Ability) -> BattleMove:
        """Whether it knows the ability or not."""
        return self._at_the_cost_of(
            ability, BattleMove(self._project, self, ability.effect, "ability", ability)
        )

    def _at_the_cost_of(self, ability: Ability, move: BattleMove) -> BattleMove:
        move.mp_cost = figures.mp_cost(self._project, self._fighter, ability)
        move.other_costs = figures.other_costs(self._project, ability)
        return move

    def item_move(self, key: str) -> BattleMove | None:
        """None for what is gone, or cannot be used in battle."""
        if key not in self._items:
            move, item = None, self._project.items.get(key)
            if item and item.role is Role.CONSUMABLE and item.effect.works(in_battle=True):
                effect = figures.as_given_by(self._project, self._fighter, item.effect)
                move = BattleMove(self._project, self, effect, "item", item)
            self._items[key] = move
        return self._items[key]

    def _shares_by_subject(self, sort: TraitSort) -> dict[str, int]:
        return {key: share_of(self.traits, sort, key) for key in subjects_of(self.traits, sort)}

    def _work_out_figures(self) -> None:
        project, fighter = self._project, self._fighter
        scaled = rescaled(project, fighter)
        self.points = scaled.max_hp, scaled.max_mp, scaled.usual_points
        self.figures = figures.statistics_of(project, fighter)  # by their keys, as formulas read them
        self.figures["level"], self.figures["is_enemy"] = fighter.level, fighter.side == FOES
        self.figures |= {suffering_key(ailment.status): 1 for ailment in fighter.ailments}
        self.agility = self.figures["agility"]

        lucks = (key for key, each in project.statistics.items() if each.is_luck and each.role != "resource")
        self.luck = sum(self.figures.get(own_key(key), 0) for key in lucks)
        self.most = {key: self.figures.get(own_key(key), 0) for key in fighter.resources}
        self.resources = [project.statistics[key] for key in fighter.resources if key in project.statistics]
        self.gains_when_acting = {
            each.id: self.rated(each.gain_when_acting, "resource_gain", each.id) for each in self.resources
        }
        self.gains_when_hurt = {
            each.id: each.gain_when_hurt for each in self.resources if each.gain_when_hurt
        }

    def _work_out_moves(self) -> None:
        project, fighter = self._project, self._fighter
        self.attack = BattleMove(project, self, figures.attack_of(project, fighter), "attack")
        if ability := figures.attack_ability(project, self.traits):
            self._at_the_cost_of(ability, self.attack)
        self.open_attack = None if "seals_attack" in self.sorts else self.attack
        self.can_always_attack = self.open_attack and not (self.attack.mp_cost or self.attack.other_costs)
        defences = map(project.abilities.get, subjects_of(self.traits, "defends_with"))
        self.defences = [self.move_of(ability) for ability in defences if ability]
        guard = project.abilities.get(self.rules.defend_ability or "")
        self.guard = self.move_of(guard) if guard else None  # in place of the usual defending
        self._items: dict[str, BattleMove | None] = {}
        self.abilities: dict[str | None, BattleMove] = {}  # that it may use in battle, if it can pay
        for ability in filter(None, map(project.abilities.get, figures.abilities_of(project, fighter))):
            if ability.effect.works(in_battle=True) and figures.is_allowed(project, fighter, ability):
                self.abilities[ability.id] = self.move_of(ability)

        enemy = project.enemies.get(fighter.record) if fighter.side == FOES else None
        self.intelligence = enemy.intelligence if enemy else None
        self.weight_gap = enemy.weight_gap if enemy else 0
        self.listed_moves: list[ListedMove] = []
        for listed in enemy.moves if enemy else ():
            move = self.abilities.get(listed.ability) if listed.ability else self.open_attack
            if move and listed.weight:
                condition = MoveCondition(
                    listed.when, {} if is_steady(project, listed.when, "condition") else None
                )
                needed = None if listed.when == "true" else condition
                self.listed_moves.append(ListedMove(move, listed.weight, listed.below_hp, needed))


def known_profiles(project: Project, fighter: Fighter) -> dict[object, FighterProfile]:
    """Where the profiles of this fighter are kept, by its status effects and buffs."""
    numbers = *vars(fighter.statistics).values(), *fighter.others.items(), *fighter.resources
    numbers += tuple(fighter.unrounded.items())
    points = fighter.usual_points or (fighter.max_hp, fighter.max_mp)
    gear = fighter.element, fighter.abilities, fighter.equipment_types, *vars(fighter.affinities).values()
    # Traits count by identity, since hashing them takes longer than a turn. The entry keeps them alive.
    key = fighter.side, fighter.record, fighter.level, numbers, points, gear, *map(id, fighter.traits)
    entry: tuple[Fighter, dict[object, FighterProfile]] | None = project.known_fighters.get(key)
    if entry is None:
        entry = fighter, {}
        keep(project.known_fighters, key, entry)
    return entry[1]


def keep(known: dict[Any, Any], key: object, value: object, most: int = _MOST_KEPT) -> None:
    """In a cache, which begins anew once it is full."""
    if len(known) >= most:
        known.clear()
    known[key] = value
