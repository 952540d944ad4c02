"""Keeps a game that joins a project from changing how that project plays, and its records of use there."""

from collections.abc import Iterator

from engine.model.equipment import SLOTS
from engine.model.ids import Named
from engine.model.project import Project
from engine.model.statistics import GrowingValue, StatisticValue


def joined_to(base: Project, both: Project) -> Project:
    """`both` is the project with the game's records and settings. The result has the settings of `base`."""
    return both.put(*_for_its_own(base, both)).swap(settings=base.settings)


def _for_its_own(base: Project, both: Project) -> Iterator[Named]:
    """What would hold for everyone in the project, so that it holds only for the game's own fighters."""
    statistics = [each for key, each in both.statistics.items() if key not in base.statistics]
    resources = {each.id: each.usual for each in statistics if each.role == "resource"}
    yield from (each.evolve(usual=0) for each in statistics)
    has_usual_slots = not base.settings.slots and len(both.settings.slots) == len(SLOTS)
    for key, its_class in both.classes.items():
        if key not in base.classes:
            held = (GrowingValue(statistic=each, first=most, last=most) for each, most in resources.items())
            growth = its_class.growth.evolve(others=(*its_class.growth.others, *held))
            yield its_class.evolve(growth=growth, slots=() if has_usual_slots else both.settings.slots)
    for key, enemy in both.enemies.items():
        if key not in base.enemies:
            own = {each.statistic for each in enemy.other_statistics}
            usual = (StatisticValue(statistic=s.id, value=s.usual) for s in statistics if s.id not in own)
            yield enemy.evolve(other_statistics=(*enemy.other_statistics, *usual))
