"""What a fighter is like just now, with status effects and traits counted in."""

from functools import lru_cache
from typing import TypeVar

from engine.model.consequences import Consequence
from engine.model.items import Ability, Aim, Effect, StatusEffect
from engine.model.project import Project
from engine.model.traits import Trait, TraitSort, rated, subjects_of
from engine.state.battle import FOES, Fighter
from engine.state.changed_figures import statistics_of as statistics_of
from engine.state.changed_figures import statuses_of as statuses_of

_ATTACK_SPREAD = 12
_MOST_STRIKES = 20
_Healing = TypeVar("_Healing", Effect, Consequence)


def is_kept_from(project: Project, fighter: Fighter, *what: str) -> bool:
    """Whether a status effect prevents any of these."""
    return bool(fighter.ailments) and any(status.prevents in what for status in statuses_of(project, fighter))


def traits_of(project: Project, fighter: Fighter) -> tuple[Trait, ...]:
    """With those of its status effects."""
    traits = fighter.traits
    if fighter.ailments:
        for status in statuses_of(project, fighter):
            traits += status.traits
    return traits


def compulsion_of(project: Project, fighter: Fighter) -> str | None:
    """What the latest status effect that compels it has it do."""
    if not fighter.ailments:
        return None
    compelled = [status.compels for status in statuses_of(project, fighter) if status.compels != "nothing"]
    return compelled[-1] if compelled else None


@lru_cache(64)
def plain_attack(formula: str, element: str | None, strikes: int = 1) -> Effect:
    """It always does some damage, so that no battle lasts for ever."""
    effect = Effect(aim=Aim.ONE_FOE, does="damage", spread=_ATTACK_SPREAD, element=element, nature="physical")
    return effect.swap(
        formula=f"max(1, {formula})", can_be_critical=True, repeats=strikes, weapon_element=True
    )


def attack_of(project: Project, fighter: Fighter) -> Effect:
    """Its plain attack. Traits that give an element count before its weapon's."""
    traits = traits_of(project, fighter)
    if not (traits or project.settings.battle_rules.attack_ability):
        return plain_attack(project.settings.attack_formula, fighter.element)
    element = [fighter.element, *subjects_of(traits, "attack_element")][-1]
    strikes = 1 + sum(trait.count for trait in traits if trait.sort == "extra_attacks")
    if ability := attack_ability(project, traits):
        repeats = min(_MOST_STRIKES, ability.effect.repeats + strikes - 1)
        return ability.effect.swap(repeats=repeats, usable="in_battle")
    return plain_attack(project.settings.attack_formula, element, min(_MOST_STRIKES, strikes))


def attack_ability(project: Project, traits: tuple[Trait, ...]) -> Ability | None:
    """That which stands in for the plain attack of one with these traits."""
    keys = (*reversed(subjects_of(traits, "attacks_with")), project.settings.battle_rules.attack_ability)
    abilities = (project.abilities.get(key or "") for key in keys)
    return next((each for each in abilities if each and each.effect.aim.hostile), None)


def as_given_by(project: Project, fighter: Fighter, effect: Effect) -> Effect:
    """An item's effect, with its healing at that fighter's rate."""
    traits = traits_of(project, fighter)
    if not traits or (rate := rated(100, traits, "item_healing")) == 100:
        return effect

    def scaled(part: _Healing) -> _Healing:
        heals = part.does in ("heal_hp", "heal_mp")
        return part.swap(formula=f"({part.formula}) * {rate} / 100") if heals else part

    return scaled(effect).swap(also=tuple(map(scaled, effect.also)))


def abilities_of(project: Project, fighter: Fighter) -> tuple[str, ...]:
    """With those that its status effects grant."""
    if not fighter.ailments:
        return fighter.abilities
    granted = subjects_of(traits_of(project, fighter), "grants_ability")
    return tuple(dict.fromkeys((*fighter.abilities, *granted)))


def mp_cost(project: Project, fighter: Fighter, ability: Ability) -> int:
    """For this fighter."""
    return rated(ability.cost, traits_of(project, fighter), "mp_cost")


def other_costs(project: Project, ability: Ability) -> dict[str, int]:
    """By resource. One that is gone costs nothing."""
    costs: dict[str, int] = {}
    for cost in ability.other_costs:
        if (resource := project.statistics.get(cost.resource)) and resource.role == "resource":
            costs[resource.id] = costs.get(resource.id, 0) + cost.amount
    return costs


def is_allowed(project: Project, fighter: Fighter, ability: Ability) -> bool:
    """Whether it knows the ability and is not kept from it."""
    if ability.id not in abilities_of(project, fighter) or is_kept_from(project, fighter, "abilities"):
        return False
    if ability.effect.nature == "magical" and has_trait(project, fighter, "seals_magic"):
        return False
    is_sealed = ability.id in subjects_of(traits_of(project, fighter), "seals_ability")
    return not is_sealed and _is_qualified(project, fighter, ability)


def can_use(project: Project, fighter: Fighter, ability: Ability) -> bool:
    """Whether it is allowed the ability, and can pay for it."""
    if any(fighter.resources.get(key, 0) < amount for key, amount in other_costs(project, ability).items()):
        return False
    return is_allowed(project, fighter, ability) and mp_cost(project, fighter, ability) <= fighter.mp


def has_trait(project: Project, fighter: Fighter, sort: TraitSort) -> bool:
    """Of its own, or by a status effect."""
    return bool(fighter.traits or fighter.ailments) and bool(subjects_of(traits_of(project, fighter), sort))


def is_open_to(project: Project, fighter: Fighter, ability: Ability) -> bool:
    """Whether its type, if it must be granted, is. Enemies need no granting."""
    its_type = project.ability_types.get(ability.ability_type or "")
    if its_type is None or not its_type.needs_granting or fighter.side == FOES:
        return True
    return its_type.id in subjects_of(traits_of(project, fighter), "grants_ability_type")


def _is_qualified(project: Project, fighter: Fighter, ability: Ability) -> bool:
    if ability.ability_type in subjects_of(traits_of(project, fighter), "seals_ability_type"):
        return False
    needs = {key for key in ability.needs if key in project.equipment_types}
    is_armed = fighter.side == FOES or not needs or not needs.isdisjoint(fighter.equipment_types)
    return is_armed and is_open_to(project, fighter, ability)


def resists(project: Project, fighter: Fighter, status: StatusEffect) -> bool:
    """Whether it cannot have that status effect just now."""
    if status.id in fighter.affinities.immune_to:
        return True
    others = statuses_of(project, fighter) if status.ends_when_restricted else ()
    if any(each.restricts and each is not status for each in others):
        return True
    traits = traits_of(project, fighter)
    return bool(traits) and status.id in subjects_of(traits, "immune")
