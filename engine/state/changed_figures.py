"""A fighter's figures as traits, buffs and the game's limits leave them."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol

from engine.model.battle_rules import NO_LIMITS
from engine.model.frozen import FrozenMap
from engine.model.items import StatusEffect
from engine.model.limits import MAX_POINTS, MAX_STATISTIC
from engine.model.project import Project
from engine.model.statistics import POINTS, figure_key, own_id
from engine.model.traits import Trait, with_traits
from engine.state.battle import Fighter


class FigureStep(Protocol):
    """A buff, of which each step is a quarter."""

    @property
    def figure(self) -> str: ...

    @property
    def steps(self) -> int: ...


def changed_figures(
    project: Project,
    figures: dict[str, int],
    traits: Sequence[Trait],
    buffs: Iterable[FigureStep] = (),
    is_member: bool = False,
    unrounded: Mapping[str, float] | None = None,
) -> dict[str, int]:
    """By their keys. With exact amounts, those that are given `unrounded` as well start from there."""
    rules = project.settings.battle_rules
    quarters = {buff.figure: 4 + buff.steps for buff in buffs if buff.figure in figures}
    if rules.exact_amounts:
        starts = {key: unrounded.get(key, n) for key, n in figures.items()} if unrounded else figures
        figures = {key: math.floor(n + 0.5) for key, n in _exactly(starts, traits, quarters).items()}
    else:
        figures = with_traits(figures, traits)
        figures.update({key: figures[key] * count // 4 for key, count in quarters.items()})
    limits = rules.limits
    if limits is NO_LIMITS or vars(limits) == vars(NO_LIMITS):
        return figures
    for key, value in figures.items():
        own = project.statistics.get(own_id(key))
        if key == "max_hp":
            figures[key] = min(value, limits.member_hp) if is_member else value
        elif key == "max_mp":
            figures[key] = min(value, limits.mp)
        elif own is None or own.role != "resource":
            figures[key] = max(limits.least, min(value, limits.most))
    return figures


def unrounded_figures(
    bare: Mapping[str, int], traits: Sequence[Trait], rounded: Mapping[str, int]
) -> FrozenMap[str, float]:
    """What the traits make of the bare figures, where that differs from the `rounded` ones."""
    exact = _exactly(bare, traits, {})
    within = {key: min(exact[key], MAX_POINTS if key in POINTS else MAX_STATISTIC) for key in rounded}
    return FrozenMap({key: float(value) for key, value in within.items() if value != rounded[key]})


def _exactly(
    figures: Mapping[str, float], traits: Sequence[Trait], quarters: dict[str, int]
) -> dict[str, float]:
    sums, rates = dict(figures), dict.fromkeys(figures, 1.0)
    for trait in traits:
        if trait.sort == "statistic" and (key := figure_key(trait)) in figures:
            sums[key] += trait.plus
            rates[key] = min(1e9, rates[key] * (trait.rate / 100))
    return {key: max(0, value * (rates[key] * quarters.get(key, 4) / 4)) for key, value in sums.items()}


def statuses_of(project: Project, fighter: Fighter) -> list[StatusEffect]:
    """In the order in which they came."""
    if not fighter.ailments:
        return []
    return [project.statuses[each.status] for each in fighter.ailments if each.status in project.statuses]


def statistics_of(project: Project, fighter: Fighter) -> dict[str, int]:
    """By their keys. Of a resource, the most that it can hold."""
    figures: dict[str, int] = vars(fighter.statistics) | fighter.others
    if not (fighter.ailments or fighter.buffs):
        return figures
    statuses, unrounded = statuses_of(project, fighter), dict(fighter.unrounded)
    for status in statuses:
        for name, percent in vars(status.change).items():
            figures[name] = max(0, figures[name] * (100 + percent) // 100)
            if name in unrounded:
                unrounded[name] *= (100 + percent) / 100
    traits = [trait for status in statuses for trait in status.traits]
    return changed_figures(project, figures, traits, fighter.buffs, unrounded=unrounded)
