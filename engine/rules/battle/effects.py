"""What attacks, abilities and items do to fighters, in battle or from the menu."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from engine.model.characters import Ailment
from engine.model.fields import Kind
from engine.model.formulas.evaluation import Figures, work_out
from engine.model.items import Aim, Effect, StatusEffect
from engine.model.project import Project
from engine.state import random
from engine.state.battle import Beat, Fighter
from engine.state.copying import changed
from engine.state.formula_scope import FormulaScope
from engine.state.transaction import Transaction
from engine.state.voice import Voice

_ATTACK_SPREAD = 12


def statuses_of(project: Project, fighter: Fighter) -> list[StatusEffect]:
    return [project.statuses[each.status] for each in fighter.ailments if each.status in project.statuses]


def is_kept_from(project: Project, fighter: Fighter, *what: str) -> bool:
    """Whether a status effect prevents any of these."""
    return any(status.prevents in what for status in statuses_of(project, fighter))


def figures_of(project: Project, fighter: Fighter) -> dict[str, int]:
    """What a formula reads, with status effects counted in."""
    figures: dict[str, int] = dict(vars(fighter.statistics))
    if fighter.ailments:
        for status in statuses_of(project, fighter):
            percents = vars(status.change)
            figures = {name: max(0, n * (100 + percents[name]) // 100) for name, n in figures.items()}
    figures.update(
        level=fighter.level, hp=fighter.hp, mp=fighter.mp, max_hp=fighter.max_hp, max_mp=fighter.max_mp
    )
    return figures


@lru_cache(64)
def plain_attack(formula: str, element: str | None) -> Effect:
    """It always does some damage, so that no battle lasts for ever."""
    effect = Effect(aim=Aim.ONE_FOE, does="damage", spread=_ATTACK_SPREAD, element=element)
    return effect.swap(formula=f"max(1, {formula})")


def candidates(fighters: Sequence[Fighter], user: int, aim: Aim) -> list[int]:
    """Everyone that it could be aimed at."""
    if aim is Aim.SELF:
        return [user]
    wanted = (fighters[user].side != aim.hostile, aim is not Aim.FALLEN_ALLY)
    return [n for n, fighter in enumerate(fighters) if (bool(fighter.side), fighter.hp > 0) == wanted]


class _InBattle(NamedTuple):
    """To a damage formula, a variable that is gone is 0."""

    scope: FormulaScope
    transaction: Transaction

    def read(self, key: str, *values: Any) -> Any:
        is_gone = key == "record" and values[0] is Kind.VARIABLE and not self.transaction.project.has(*values)
        return 0 if is_gone else self.scope.read(key, *values)


def expected(
    transaction: Transaction,
    effect: Effect,
    user: Fighter,
    target: Fighter,
    scope: FormulaScope | None = None,
) -> tuple[int, bool]:
    """The amount before its spread, and whether it finds a weakness. With no scope, luck is middling."""
    project = transaction.project
    if effect.does == "nothing":
        return 0, False
    scope = scope or FormulaScope(transaction, 0, roll=lambda below: below // 2)
    figures = Figures(figures_of(project, user), figures_of(project, target), _InBattle(scope, transaction))
    amount = work_out(effect.formula, figures)
    if effect.does != "damage":
        return amount, False
    percent, element = 100, project.elements.get(effect.element or "")
    if element and element.id in target.affinities.weak_to:
        percent = element.weak
    if element and element.id in target.affinities.resists:
        percent = percent * element.resisted // 100
    return -(-amount * percent // (200 if target.defending else 100)), percent > 100


class Combatants:
    """A working copy of some fighters, which notes what happens to them."""

    def __init__(self, transaction: Transaction, seat: int, fighters: Sequence[Fighter], dice: int) -> None:
        self.transaction, self.project = transaction, transaction.project
        self.seat, self.voice = seat, Voice(transaction, seat)
        self.fighters = list(fighters)
        self.dice = dice
        self.beats: list[Beat] = []

    def roll(self, below: int) -> int:
        """From 0 to `below` - 1, with the battle's own dice."""
        number, self.dice = random.draw(self.dice, below)
        return number

    def change(self, who: int, **changes: object) -> Fighter:
        self.fighters[who] = changed(self.fighters[who], **changes)
        return self.fighters[who]

    def tell(
        self, term: str, who: int | None = None, change: int = 0, sound: str | None = None, **blanks: object
    ) -> None:
        """Adds a beat that reads as one of `Terms`. `who` fills in its name."""
        if who is not None:
            blanks["name"] = self.fighters[who].name
        self.beats.append(Beat(self.voice.term(term, **blanks), tuple(self.fighters), who, change, sound))

    def apply(self, effect: Effect, user: int, target: int | None) -> None:
        """A foe that has fallen meanwhile is replaced by the first that stands."""
        able = candidates(self.fighters, user, effect.aim)
        if effect.aim.single:
            able = [who for who in able if who == target] or able[:1]
        for who in able:
            if effect.aim.hostile and self.roll(100) >= effect.accuracy:
                self.tell("missed", who)
                continue
            told = len(self.beats)
            self._apply_to(effect, user, who)
            if len(self.beats) == told and not effect.event:
                self.tell("unaffected", who)

    def _apply_to(self, effect: Effect, user: int, who: int) -> None:
        scope = FormulaScope(self.transaction, self.seat, roll=self.roll)
        amount, weak = expected(self.transaction, effect, self.fighters[user], self.fighters[who], scope)
        if reach := amount * effect.spread // 100:
            amount += self.roll(2 * reach + 1) - reach
        target = self.fighters[who]
        if effect.does == "damage":
            self.hurt(who, amount, weak)
            if amount:
                for status in statuses_of(self.project, self.fighters[who]):
                    if status.ends_when_hit:
                        self.cure(who, status)
        elif effect.does == "heal_hp":
            self.heal(who, amount)
        elif effect.does == "heal_mp" and (gain := min(amount, target.max_mp - target.mp)):
            self.change(who, mp=target.mp + gain)
            self.tell("restored", who, sound=self.project.settings.sounds.heal, amount=gain)
        for status in statuses_of(self.project, self.fighters[who]):
            if status.id in effect.cures:
                self.cure(who, status)
        if (inflicted := self.project.statuses.get(effect.inflicts or "")) and self.roll(100) < effect.chance:
            self._inflict(who, inflicted)

    def hurt(self, who: int, amount: int, weak: bool = False) -> None:
        """Whoever falls loses their status effects."""
        if not amount:
            self.tell("unharmed", who)
            return
        fighter = self.change(who, hp=max(0, self.fighters[who].hp - amount))
        sound = self.project.settings.sounds.hit
        self.tell("hurt_badly" if weak else "hurt", who, -amount, sound, amount=amount)
        if not fighter.hp:
            self.change(who, ailments=(), defending=False)
            self.tell("falls", who)

    def heal(self, who: int, amount: int) -> None:
        """Up to their maximum. Nothing is told if nothing is gained."""
        fighter = self.fighters[who]
        if gain := min(amount, fighter.max_hp - fighter.hp):
            self.change(who, hp=fighter.hp + gain)
            self.tell("healed", who, gain, self.project.settings.sounds.heal, amount=gain)

    def cure(self, who: int, status: StatusEffect) -> None:
        others = tuple(each for each in self.fighters[who].ailments if each.status != status.id)
        self.change(who, ailments=others)
        self.tell("cured", who, thing=self.voice.name(status))

    def _inflict(self, who: int, status: StatusEffect) -> None:
        fighter = self.fighters[who]
        if fighter.hp and status.id not in fighter.affinities.immune_to:
            others = (each for each in fighter.ailments if each.status != status.id)
            self.change(who, ailments=(*others, Ailment(status=status.id, turns=status.turns)))
            self.tell("afflicted", who, thing=self.voice.name(status))
