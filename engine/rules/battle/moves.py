"""Attacks, abilities and items as one fighter would use them, with all that can be worked out beforehand."""

from functools import lru_cache
from typing import NamedTuple

from engine.model.enemies import BattleAction
from engine.model.formulas.parsing import FormulaError, Phrase, parse
from engine.model.formulas.vocabulary import FIGHTER, FUNCTIONS, NUMBER, WORDS
from engine.model.items import AT_THE_FALLEN, AT_THE_FALLEN_TOO, Ability, Aim, Effect, Item
from engine.model.project import Project
from engine.model.statistics import STATISTICS

_FUNCTIONS = {word.key for word in FUNCTIONS}
_STEADY_WORDS = {f"{FIGHTER}.{name}" for name in (*STATISTICS, "level", "is_enemy", "trait", "status_rate")}
_OWN_STATISTIC, _SUFFERS = f"{FIGHTER}.statistic", f"{FIGHTER}.suffers"


@lru_cache(1024)
def words_in(formula: str, gives: str = NUMBER) -> tuple[Phrase, ...]:
    """All that it reads of the fighters and of the game. One with a mistake reads nothing."""
    try:
        waiting = [parse(formula, gives)]
    except FormulaError:
        return ()
    words = []
    while waiting:
        node = waiting.pop()
        if node.key == "record" or (node.key in WORDS and node.key not in _FUNCTIONS):
            words.append(node)
        if not is_about_a_fighter(node):
            waiting += node.parts
    return tuple(words)


def is_about_a_fighter(word: Phrase) -> bool:
    """As a.attack is."""
    return word.key.startswith(f"{FIGHTER}.")


def is_steady(project: Project, formula: str, gives: str = NUMBER) -> bool:
    """Whether it comes to the same for as long as both fighters keep their profiles."""
    for word in words_in(formula, gives):
        if word.key == _OWN_STATISTIC:
            statistic = project.statistics.get(str(word.parts[1].value))
            if statistic is None or statistic.role == "resource":
                return False
        elif word.key == _SUFFERS:
            status = project.statuses.get(str(word.parts[1].value))
            if status and status.fells:
                return False
        elif word.key not in _STEADY_WORDS:
            return False
    return True


class BattleMove:
    """An effect in the hands of one profile, its `owner`.

    What each blow asks of the effect is copied here, since a record's fields take longer to read.
    """

    def __init__(
        self,
        project: Project,
        owner: object,
        effect: Effect,
        action: BattleAction,
        thing: Ability | Item | None = None,
    ) -> None:
        self.owner, self.effect, self.action = owner, effect, action
        self.thing, self.what = thing, thing.id if thing else None  # the ability or the item
        self.mp_cost = 0
        self.other_costs: dict[str, int] = {}

        aim = effect.aim
        self.hostile, self.single, self.at_everyone = aim.hostile, aim.single, aim is Aim.EVERYONE
        self.at_the_fallen = aim in AT_THE_FALLEN or aim in AT_THE_FALLEN_TOO
        self.at_random, self.at_self = aim is Aim.RANDOM_FOE, aim is Aim.SELF
        self.does, self.nature, self.repeats = effect.does, effect.nature, effect.repeats
        self.accuracy, self.spread, self.drain = effect.accuracy, effect.spread, effect.drain
        self.inflicts, self.cures = effect.inflicts, effect.cures
        self.for_target = tuple(each for each in effect.also if each.to == "target")
        own = [each for each in effect.also if each.to == "user"]
        self.for_user = tuple(each for each in own if each.does != "earn_resource")
        self.earnings = tuple(each for each in own if each.does == "earn_resource")  # with each hit
        lists_them = any(each.does == "attack_statuses" for each in effect.also)
        rules = project.settings.battle_rules
        self.adds_attack_statuses = action == "attack" and not (lists_them or rules.attack_ability)
        self.is_exact = rules.exact_amounts and effect.does != "nothing"
        self.can_fail_allies = rules.chances_by_nature
        self.is_resisted = effect.nature != "plain" if rules.chances_by_nature else aim.hostile
        is_idle = effect.does == "nothing" and not (effect.inflicts or effect.cures or self.for_target)
        self.is_only_words = is_idle and isinstance(thing, Ability) and bool(thing.announcement)
        self.calls = effect.event if effect.calls_in_battle else None

        self.is_steady = is_steady(project, effect.formula)
        self.known: dict[object, tuple[int, bool]] = {}  # what `expected` gave, by the target's profile


class MoveCondition(NamedTuple):
    formula: str
    known: dict[object, bool] | None  # if it is steady, what it gave, by the target's profile


class ListedMove(NamedTuple):
    """One of an enemy's."""

    move: BattleMove
    weight: int
    below_hp: int
    condition: MoveCondition | None
