"""How much an effect does, and how likely it is to."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from engine.model.fields import Kind
from engine.model.formulas.evaluation import evaluate, work_out, work_out_exactly
from engine.model.formulas.parsing import FormulaError
from engine.model.formulas.vocabulary import FIGHTER, WORDS, Source
from engine.model.project import Project
from engine.rules.battle.combatant import Combatant
from engine.rules.battle.exact_amounts import at_the_rates, rounded
from engine.rules.battle.moves import BattleMove, MoveCondition
from engine.rules.battle.profiles import keep
from engine.rules.battle.roster import Roster
from engine.state.formula_scope import FormulaScope

_MOST_TARGETS = 64  # for which a move's amount is kept
_DAMAGE_TAKEN: dict[str, Any] = {"physical": "physical_damage_taken", "magical": "magical_damage_taken"}
_OF_FIGURES = {key for key, word in WORDS.items() if word.source is Source.FIGURES}
_CHANGED_BY_FIGHTING = _OF_FIGURES | {"item.count", "combatant.name"}


def _middling(below: int) -> int:
    return below // 2


class HasFigures(Protocol):
    def figure(self, key: str) -> float: ...


class BattleReader(NamedTuple):
    """What a formula reads: who acts, the target, and the game, where a variable that is gone is 0."""

    roster: Roster
    a: HasFigures
    b: HasFigures
    roll: Callable[[int], int] = _middling

    def read(self, key: str, *values: Any) -> Any:
        if key == FIGHTER:
            return (self.a if values[0] == "a" else self.b).figure(values[1])
        roster = self.roster
        if key == "record" and values[0] is Kind.VARIABLE and not roster.project.has(*values):
            return 0
        game = roster.game_as_it_stands() if key in _CHANGED_BY_FIGHTING else roster.transaction
        return FormulaScope(game, roster.seat, roll=self.roll).read(key, *values)


def suits(roster: Roster, condition: MoveCondition, user: Combatant, target: Combatant) -> bool:
    """Whether the move's condition holds for that target. One with a mistake does not."""
    known = condition.known
    if known and target.profile in known:
        return known[target.profile]
    try:
        reader = BattleReader(roster, user, target)
        holds = bool(evaluate(condition.formula, reader, "condition"))
    except FormulaError:
        holds = False
    if known is not None:
        keep(known, target.profile, holds, _MOST_TARGETS)
    return holds


def expected(
    roster: Roster, move: BattleMove, user: Combatant, target: Combatant, is_a_guess: bool = False
) -> tuple[int, bool]:
    """The amount before its spread, and whether it finds a weakness. For a guess, luck is middling."""
    # A blow may change its user, whose move is then that of an earlier profile.
    is_usual = move.owner is user.profile and not target.defending
    if is_usual and (known := move.known.get(target.profile)):
        return known
    if move.does == "nothing":
        return 0, False
    reader = BattleReader(roster, user, target, _middling if is_a_guess else roster.roll)
    result = _worked_out(roster.project, move, user, target, reader)
    if is_usual and move.is_steady:
        keep(move.known, target.profile, result, _MOST_TARGETS)
    return result


def _worked_out(
    project: Project, move: BattleMove, user: Combatant, target: Combatant, reader: BattleReader
) -> tuple[int, bool]:
    effect = move.effect
    if move.is_exact:
        exact, weak = at_the_rates(project, move, user, target, work_out_exactly(effect.formula, reader))
        return rounded(move, target, exact), weak
    amount = work_out(effect.formula, reader)
    if move.does == "damage":
        element = _attack_element(project, user, target) if effect.weapon_element else effect.element
        return damage_to(project, target, amount, element, move.nature)
    return amount if move.does == "damage_mp" else healing_of(target, amount), False


def _attack_element(project: Project, user: Combatant, target: Combatant) -> str | None:
    """Of several, that which hurts the target most."""
    return max(user.profile.attack_elements, key=lambda key: damage_to(project, target, 100, key, "plain")[0])


def healing_of(target: Combatant, amount: int) -> int:
    """What so much healing comes to."""
    return target.profile.rated(amount, "healing_received")


def damage_to(
    project: Project, target: Combatant, amount: int, element_id: str | None, nature: str
) -> tuple[int, bool]:
    """What gets through, rounded up, and whether it finds a weakness."""
    percent, profile = 100, target.profile
    if element := project.elements.get(element_id or ""):
        if element.id in profile.affinities.weak_to:
            percent = element.weak
        if element.id in profile.affinities.resists:
            percent = percent * element.resisted // 100
        percent = profile.rated(percent, "element_rate", element.id)
    lost = -amount * percent
    if nature in _DAMAGE_TAKEN:
        lost = profile.rated(lost, _DAMAGE_TAKEN[nature])
    if target.defending or "always_defends" in profile.sorts:
        lost = profile.rated(lost, "damage_when_defending") // 2
    return -(lost // 100), percent > 100


def status_chance(user: Combatant, target: Combatant, status_id: str, chance: int) -> int:
    """In percent. It is for what is meant to harm the target, whichever side they are on."""
    return with_luck(user, target, target.profile.rated(chance, "status_rate", status_id))


def with_luck(user: Combatant, target: Combatant, chance: int) -> int:
    """What is sure stays so, unless chances go by nature."""
    if chance >= 100 and not user.profile.rules.chances_by_nature:
        return chance
    return max(0, (chance * (1000 + user.profile.luck - target.profile.luck) + 500) // 1000)
