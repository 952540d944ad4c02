"""Damage and healing in a game whose amounts are exact: they keep their fractions until the end."""

import math
from collections.abc import Callable

from engine.model.limits import MAX_NUMBER
from engine.model.project import Project
from engine.model.traits import TraitSort
from engine.rules.battle.combatant import Combatant
from engine.rules.battle.moves import BattleMove

_TAKEN: dict[str, TraitSort] = {"physical": "physical_damage_taken", "magical": "magical_damage_taken"}
_HEALING = ("heal_hp", "heal_mp")


def _rate(target: Combatant, sort: TraitSort, subject: str = "") -> float:
    if sort not in target.profile.sorts:
        return 1
    rates = (
        each.rate / 100 for each in target.profile.traits if each.sort == sort and each.subject == subject
    )
    return math.prod(rates)


def _element_rate(project: Project, target: Combatant, element_id: str | None) -> float:
    if (element := project.elements.get(element_id or "")) is None:
        return 1
    rate, affinities = _rate(target, "element_rate", element.id), target.profile.affinities
    if element.id in affinities.weak_to:
        rate *= element.weak / 100
    return rate * element.resisted / 100 if element.id in affinities.resists else rate


def at_the_rates(
    project: Project, move: BattleMove, user: Combatant, target: Combatant, amount: float
) -> tuple[float, bool]:
    """What the formula's amount comes to for this target, and whether it finds a weakness."""
    elements = user.profile.attack_elements if move.effect.weapon_element else [move.effect.element]
    element_rate = max(_element_rate(project, target, key) for key in elements)
    amount *= element_rate
    if move.nature in _TAKEN:
        amount *= _rate(target, _TAKEN[move.nature])
    if move.does in _HEALING:
        amount *= _rate(target, "healing_received")
    return min(MAX_NUMBER, amount), element_rate > 1


def strayed(amount: float, spread: int, roll: Callable[[int], int]) -> float:
    """Two dice make it stray, so it seldom strays far."""
    reach = math.floor(amount * spread / 100)
    return amount + roll(reach + 1) + roll(reach + 1) - reach if reach else amount


def rounded(move: BattleMove, target: Combatant, amount: float) -> int:
    """With defending counted in. A half goes against the target."""
    if move.does in _HEALING:
        return math.ceil(amount - 0.5)
    profile = target.profile
    if target.defending or ("always_defends" in profile.sorts and profile.can_act):
        amount *= _rate(target, "damage_when_defending") / 2
    return math.floor(min(MAX_NUMBER, amount) + 0.5)
