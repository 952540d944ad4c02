"""What the words of a formula read of the battle under way. Outside one, all of it is 0."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from engine.model.formulas.evaluation import whole
from engine.model.formulas.vocabulary import COMBATANT, FIGURES
from engine.model.statistics import own_key
from engine.state.battle import FOES, Battle, Fighter
from engine.state.changed_figures import statistics_of
from engine.state.members import suffers
from engine.state.transaction import Transaction

_NOBODY = -1  # in place of a fighter's number


class _View(Protocol):
    @property
    def transaction(self) -> Transaction: ...

    @property
    def seat(self) -> int: ...


def _battle(view: _View) -> Battle | None:
    return view.transaction.seats[view.seat].battle


def _enemy(view: _View, number: float) -> int:
    if (battle := _battle(view)) is None:
        return _NOBODY
    return next((n for n in battle.side(FOES) if battle.place_of(n) + 1 == whole(number)), _NOBODY)


def _last(field: str, view: _View) -> int:
    who: int | None = getattr(_battle(view), field, None)
    return _NOBODY if who is None else who


def _of_fighter(read: Callable[..., Any], nothing: object = 0) -> Callable[..., Any]:
    def reading(view: _View, who: int, *values: Any) -> Any:
        battle = _battle(view)
        return read(view, battle.fighters[who], *values) if battle and who != _NOBODY else nothing

    return reading


def _figure(name: str, view: _View, fighter: Fighter) -> int:
    figures = statistics_of(view.transaction.project, fighter)
    return figures[name] if name in vars(fighter.statistics) else int(getattr(fighter, name))


def _statistic(view: _View, fighter: Fighter, key: str) -> int:
    return fighter.resources.get(key, statistics_of(view.transaction.project, fighter).get(own_key(key), 0))


def _suffers(view: _View, fighter: Fighter, key: str) -> bool:
    return suffers(view.transaction.project, fighter.hp or fighter.escaped_with, fighter.ailments, key)


def _number(view: _View, who: int) -> int:
    if (battle := _battle(view)) is None or who == _NOBODY:
        return 0
    if battle.fighters[who].side == FOES:
        return battle.place_of(who) + 1
    character = view.transaction.project.characters.get(battle.fighters[who].record)
    return character.number if character else 0


def _was_just_used(view: _View, key: str) -> bool:
    battle = _battle(view)
    return battle is not None and battle.last_used == key


FIGHTER_READINGS: dict[str, Callable[..., Any]] = {
    "enemy": _enemy,
    "last_user": partial(_last, "last_user"),
    "last_target": partial(_last, "last_target"),
    **{f"{COMBATANT}.{name}": _of_fighter(partial(_figure, name)) for name in FIGURES},
    f"{COMBATANT}.statistic": _of_fighter(_statistic),
    f"{COMBATANT}.suffers": _of_fighter(_suffers),
    f"{COMBATANT}.is_enemy": _of_fighter(lambda _, fighter: fighter.side == FOES),
    f"{COMBATANT}.name": _of_fighter(lambda _, fighter: fighter.name, ""),
    f"{COMBATANT}.number": _number,
    "ability.was_just_used": _was_just_used,
    "item.was_just_used": _was_just_used,
}
