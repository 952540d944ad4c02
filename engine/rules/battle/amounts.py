"""How much an effect does, and how likely it is to."""

from collections.abc import Callable
from functools import lru_cache, partial
from operator import itemgetter
from typing import Any, NamedTuple

from engine.model.fields import Kind
from engine.model.formulas.evaluation import Figures, evaluate, work_out
from engine.model.formulas.parsing import FormulaError, parse
from engine.model.formulas.vocabulary import FIGHTER, FIGURES, FUNCTIONS, NUMBER, WORDS
from engine.model.items import Effect
from engine.model.project import Project
from engine.model.statistics import own_key
from engine.model.traits import rated, subjects_of
from engine.rules.battle.figures import figures_of, statistics_of, traits_of
from engine.state.battle import Fighter
from engine.state.formula_scope import FormulaScope
from engine.state.transaction import Transaction

_READING_NOTHING = {"a", "b", *(word.key for word in FUNCTIONS)}
_MOST_REMEMBERED = 256
_DAMAGE_TAKEN: dict[str, Any] = {"physical": "physical_damage_taken", "magical": "magical_damage_taken"}


def _middling(below: int) -> int:
    return below // 2


class _InBattle(NamedTuple):
    """To a damage formula, a variable that is gone is 0. Few read the game, so its scope is made late."""

    transaction: Transaction
    seat: int
    roll: Any

    def read(self, key: str, *values: Any) -> Any:
        is_gone = key == "record" and values[0] is Kind.VARIABLE and not self.transaction.project.has(*values)
        return 0 if is_gone else FormulaScope(self.transaction, self.seat, roll=self.roll).read(key, *values)


def reader_for(
    transaction: Transaction, user: Fighter, target: Fighter, seat: int = 0, roll: Any = _middling
) -> Figures:
    """What a formula reads. With no `roll`, luck is middling."""
    project = transaction.project
    return Figures(figures_of(project, user), figures_of(project, target), _InBattle(transaction, seat, roll))


def readers_for(transaction: Transaction, user: Fighter) -> Callable[[Fighter], Figures]:
    """`reader_for` each of many targets, with middling luck."""
    project, game = transaction.project, _InBattle(transaction, 0, _middling)
    own, made = figures_of(project, user), dict[int, Figures]()

    def reader(target: Fighter) -> Figures:
        if id(target) not in made:  # by identity, since hashing a fighter takes longer than this
            made[id(target)] = Figures(own, figures_of(project, target), game)
        return made[id(target)]

    return reader


def holds(condition: str, reader: Figures) -> bool:
    """One with a mistake does not."""
    try:
        return bool(evaluate(condition, reader, "condition"))
    except FormulaError:
        return False


@lru_cache(1024)
def _remembering(formula: str) -> Callable[[Figures], int]:
    """Works it out. One that reads only the usual figures of a and b does so once for the same figures."""
    read: dict[str, list[str]] = {"a": [], "b": []}
    for node in parse(formula, NUMBER).walk():
        owner, _, name = node.key.partition(".")
        if owner == FIGHTER and name in FIGURES and node.parts[0].key in read:
            read[node.parts[0].key].append(name)
        elif node.key == "record" or (node.key in WORDS and node.key not in _READING_NOTHING):
            return partial(work_out, formula)
    of_a, of_b = (itemgetter("level", *names) for names in read.values())
    known: dict[tuple[Any, Any], int] = {}

    def remembered(reader: Figures) -> int:
        key = of_a(reader.a), of_b(reader.b)
        if (amount := known.get(key)) is None:
            if len(known) >= _MOST_REMEMBERED:
                known.clear()
            amount = known[key] = work_out(formula, reader)
        return amount

    return remembered


def expected(project: Project, effect: Effect, target: Fighter, reader: Figures) -> tuple[int, bool]:
    """The amount before its spread, and whether it finds a weakness."""
    if effect.does == "nothing":
        return 0, False
    amount = _remembering(effect.formula)(reader)
    if effect.does == "damage":
        return damage_to(project, target, amount, effect.element, effect.nature)
    return healing_of(project, target, amount) if effect.does != "damage_mp" else amount, False


def healing_of(project: Project, target: Fighter, amount: int) -> int:
    """What so much healing comes to."""
    return rated(amount, traits_of(project, target), "healing_received")


def damage_to(
    project: Project, target: Fighter, amount: int, element_id: str | None, nature: str
) -> tuple[int, bool]:
    """What gets through, rounded up, and whether it finds a weakness."""
    percent, defending = 100, target.defending
    element = project.elements.get(element_id) if element_id else None
    if element and element.id in target.affinities.weak_to:
        percent = element.weak
    if element and element.id in target.affinities.resists:
        percent = percent * element.resisted // 100
    if not (traits := traits_of(project, target)):
        return -(-amount * percent // (200 if defending else 100)), percent > 100
    if element:
        percent = rated(percent, traits, "element_rate", element.id)
    lost = -amount * percent
    if nature in _DAMAGE_TAKEN:
        lost = rated(lost, traits, _DAMAGE_TAKEN[nature])
    if defending or subjects_of(traits, "always_defends"):
        lost = rated(lost, traits, "damage_when_defending") // 2
    return -(lost // 100), percent > 100


def status_chance(project: Project, user: Fighter, target: Fighter, status_id: str, chance: int) -> int:
    """In percent, of what is meant to harm the target, whichever side they are on."""
    return with_luck(
        project, user, target, rated(chance, traits_of(project, target), "status_rate", status_id)
    )


def with_luck(project: Project, user: Fighter, target: Fighter, chance: int) -> int:
    """What is sure stays so."""
    lucks = [
        own_key(key) for key, each in project.statistics.items() if each.is_luck and each.role != "resource"
    ]
    if not lucks or chance >= 100:
        return chance
    own, other = statistics_of(project, user), statistics_of(project, target)
    lead = sum(own.get(key, 0) - other.get(key, 0) for key in lucks)
    return max(0, (chance * (1000 + lead) + 500) // 1000)
