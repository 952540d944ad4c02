"""Finds figures for an enemy with which a battle is won as often as the designer wishes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from editor.analysis.balance.odds import Arrival, Estimate, chance_of_defeat
from engine.model.enemies import Enemy
from engine.model.limits import MAX_POINTS, MAX_STATISTIC
from engine.model.played import played
from engine.model.project import Project
from engine.model.troops import Troop
from engine.storage.progress import Progress, no_progress

TunedFigures = Literal["all", "hp", "power"]
_TRIAL_FIGHTS, _FINE_FIGHTS, _CHECK_FIGHTS = 96, 400, 1000
_MOST_DOUBLINGS, _HALVINGS = 7, 7
_NEAR = 0.04  # to the wanted rate


@dataclass(frozen=True)
class EnemyProposal:
    before: Enemy
    after: Enemy
    wanted: float
    wins: Estimate  # with the new figures, on dice that had no part in finding them

    @property
    def is_on_target(self) -> bool:
        return abs(self.wins.chance - self.wanted) <= _NEAR + 0.02

    @property
    def changes(self) -> list[str]:
        """Such as “Attack 12 → 15”."""
        old, new = _figures(self.before), _figures(self.after)
        return [f"{name} {old[name]:,} → {new[name]:,}" for name in old if old[name] != new[name]]

    def applied_to(self, enemy: Enemy) -> Enemy:
        """Its other fields stay as they are now."""
        figures = self.after.statistics
        statistics = enemy.statistics.evolve(attack=figures.attack, magic=figures.magic)
        return enemy.evolve(maximum_hp=self.after.maximum_hp, statistics=statistics)

    def __str__(self) -> str:
        result = f"{self.before.label}: {', '.join(self.changes) or 'no change'}. Won {self.wins}"
        result += f" of {self.wins.fights:,} fresh battles."
        return result if self.is_on_target else f"{result} These figures get no nearer to {self.wanted:.0%}."


def _figures(enemy: Enemy) -> dict[str, int]:
    return {"HP": enemy.maximum_hp, "attack": enemy.statistics.attack, "magic": enemy.statistics.magic}


def _scaled(enemy: Enemy, figures: TunedFigures, factor: float) -> Enemy:
    def times(value: int, least: int, most: int) -> int:
        return max(least, min(most, round(value * factor))) if value > 0 else value

    if figures != "power":
        enemy = enemy.swap(maximum_hp=times(enemy.maximum_hp, 1, MAX_POINTS))
    if figures != "hp":
        attack, magic = (
            times(n, 1, MAX_STATISTIC) for n in (enemy.statistics.attack, enemy.statistics.magic)
        )
        enemy = enemy.swap(statistics=enemy.statistics.swap(attack=attack, magic=magic))
    return enemy


def _nearest(
    enemy: Enemy, figures: TunedFigures, stride: float, wanted: float, win_rate: Callable[[Enemy], float]
) -> Enemy:
    """Strides outwards until the wanted rate is passed, and then halves. Of equals, the least change."""
    tried: dict[tuple[int, ...], tuple[float, float, Enemy]] = {}

    def is_too_easy(factor: float) -> bool:
        candidate = _scaled(enemy, figures, factor)
        if (key := tuple(_figures(candidate).values())) not in tried:
            tried[key] = win_rate(candidate), max(factor, 1 / factor), candidate
        return tried[key][0] > wanted

    grows, near = is_too_easy(1), 1.0
    for _ in range(_MOST_DOUBLINGS):
        far = near * stride if grows else near / stride
        if is_too_easy(far) != grows:
            for _ in range(_HALVINGS):
                middle = (near * far) ** 0.5
                near, far = (middle, far) if is_too_easy(middle) == grows else (near, middle)
            break
        near = far
    return min(tried.values(), key=lambda each: (round(abs(each[0] - wanted), 3), each[1]))[2]


def propose(
    project: Project,
    arrivals: Sequence[Arrival],
    enemy_id: str,
    wanted: float,
    figures: TunedFigures = "all",
    seed: int = 0,
    progress: Progress = no_progress,
) -> EnemyProposal:
    """For parties that come to the battle as those did. `wanted` is a share of first tries."""
    project, tries = played(project), 0
    enemy = project.enemies[enemy_id]

    def wins(candidate: Enemy, fights: int, stream: str) -> Estimate:
        nonlocal tries
        tries += 1

        def spend() -> None:
            progress("Trying figures", min(tries, 20), 21)

        return chance_of_defeat(project.put(candidate), arrivals, fights, seed, stream, spend).opposite

    rough = _nearest(enemy, figures, 2, wanted, lambda each: wins(each, _TRIAL_FIGHTS, "rough").chance)
    # One point of attack can change much, so the fine work is left to the HP.
    finest: TunedFigures = "power" if figures == "power" else "hp"
    best = _nearest(rough, finest, 1.15, wanted, lambda each: wins(each, _FINE_FIGHTS, "fine").chance)
    return EnemyProposal(enemy, best, wanted, wins(best, _CHECK_FIGHTS, "check"))


def enemies_of(project: Project, troop_id: str) -> list[Enemy]:
    """Each once, those with the most HP first."""
    troop = project.troops.get(troop_id)
    keys = dict.fromkeys(squad.enemy for squad in (*troop.enemies, *troop.hidden)) if troop else {}
    return sorted(filter(None, map(project.enemies.get, keys)), key=lambda each: -each.maximum_hp)


def other_troops(project: Project, enemy_id: str, troop_id: str | None) -> list[Troop]:
    """Those that new figures for the enemy would change too."""
    others = (troop for troop in project.troops.values() if troop.id != troop_id)
    return [troop for troop in others if any(each.id == enemy_id for each in enemies_of(project, troop.id))]
