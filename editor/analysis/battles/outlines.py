"""All that a battle's scripts could do, however strong either side is."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial

from editor.analysis.battles.exhaustive import PossibleEnds
from editor.analysis.battles.free_dice import every_way
from editor.analysis.battles.ingredients import BattleIngredients, is_usable_in_battle
from editor.analysis.battles.running import BattleEnd, BattlePosition, BattleRun, Chooser, opening_of
from editor.analysis.formula_mistakes import formulas_in
from engine.commands.base import EventCondition
from engine.commands.battle_conditions import FighterIs
from engine.commands.battles import BattleCommand
from engine.commands.conditions import AllOf, HasItem
from engine.commands.context import ScriptContext
from engine.commands.effects import AltersMembers
from engine.commands.formulas import FormulaHolds
from engine.commands.members import ChangeHp
from engine.model.formulas.parsing import sources_of
from engine.model.formulas.vocabulary import Source
from engine.model.frozen import Record, rebuilt
from engine.model.project import Project
from engine.model.troops import TroopPage
from engine.rules.battle import turns
from engine.state.battle import FOES, PARTY, Battle
from engine.state.copying import changed
from engine.state.game import GameState

_MOST_TURNS = 4000
_Change = Callable[[Battle], Battle]


class _EitherWay(EventCondition):
    """It stands for one that asks how the fighters are."""

    kind, title = "either_way", "Either way"
    is_plain = True

    def summary(self, project: Project) -> str:
        return self.title

    def holds(self, context: ScriptContext) -> bool:
        return bool(context.roll(2))


def _reads_fighters(record: Record) -> bool:
    formulas = (each.text for each in formulas_in(record, in_blocks=False) if not each.is_in_a_text)
    return any(Source.FIGURES in sources_of(each) for each in formulas)


def _loosened(project: Project, record: Record) -> Record:
    match record:
        case FighterIs():
            return _EitherWay()
        case FormulaHolds() if _reads_fighters(record):
            return _EitherWay()
        case HasItem() if record.item in project.items and is_usable_in_battle(project.items[record.item]):
            return _EitherWay()
        case ChangeHp():
            return record.swap(can_kill=False)
        case TroopPage(moment="after_orders"):
            return record.swap(condition=AllOf(conditions=(_EitherWay(), *filter(None, [record.condition]))))
    return record


def _with_hp(hp: int, numbers: list[int], battle: Battle) -> Battle:
    fighters = (changed(each, hp=hp) if n in numbers else each for n, each in enumerate(battle.fighters))
    return changed(battle, fighters=tuple(fighters))


def _with_escape(who: int, battle: Battle) -> Battle:
    fighters = list(battle.fighters)
    fighters[who] = changed(fighters[who], hp=0, escaped_with=1)
    return changed(battle, fighters=tuple(fighters))


class _OutlineRun(BattleRun):
    """Nobody deals a blow, and anyone may fall at any time."""

    def carry_out(self, battle: Battle) -> Battle:
        for each in battle.pending:
            ability = self.world.project.abilities.get(each.what or "")
            if each.action == "act" and self.choose(2):
                called = ability and ability.effect.calls_in_battle and ability.effect.event
                battle = changed(battle, calls=(*battle.calls, called)) if called else battle
                fallen = ([], battle.side(PARTY), battle.side(FOES))[self.choose(3)]
                battle = _with_hp(0, fallen, battle)
            elif each.action == "change_hp" and each.amount > 0:
                battle = _with_hp(1, [each.who], battle)
            elif each.action in ("change_hp", "inflict", "cure") and self.choose(2):
                battle = _with_hp(int(each.action == "cure"), [each.who], battle)
        return changed(battle, pending=())


class Outline:
    """Of the battles that have these ingredients."""

    def __init__(self, ingredients: BattleIngredients) -> None:
        self._ingredients, project = ingredients, ingredients.project
        loosened = [rebuilt(each, partial(_loosened, project)) for each in ingredients.scripted]
        self._project = project.put(*loosened) if ingredients.has_scripts else project
        self._calls = sorted(
            {each.event for each in ingredients.effects if each.event and each.calls_in_battle}
        )
        steering = (each for each in ingredients.commands if each.declared_effects())
        others = (each for each in steering if not isinstance(each, BattleCommand))
        self._is_bounded = not ingredients.is_opaque and not any(
            _reads_fighters(each) and not isinstance(each.declared_effects()[0], AltersMembers)
            for each in others
        )

    def ends(
        self, state: GameState, story: Callable[[GameState, Battle], Hashable], spend: Callable[[], None]
    ) -> PossibleEnds:
        """One for each outcome and `story`, which is what matters of the scripts' doings. None has a play.

        How the party is in them means nothing.
        """
        opening = opening_of(state)
        waiting = [opening._replace(battle=changed(opening.battle, order="at_once", opening="even"))]
        ends: dict[Hashable, BattleEnd] = {}
        seen, is_complete, turns_left = set(), self._is_bounded, _MOST_TURNS
        for position in waiting:
            for run in every_way(partial(self._turn_from, position)):
                spend()
                if (turns_left := turns_left - 1) < 0:
                    return PossibleEnds(list(ends.values()), False)
                is_complete &= not run.has_left_out_ways
                now, battle, _ = following = run.position()
                told = story(now, battle)
                if run.is_over and not run.is_endless:
                    end = run.end(state)._replace(play=None)
                    ends.setdefault((end.outcome, told), end)
                elif not run.is_over and (key := (told, self._key(battle))) not in seen:
                    seen.add(key)
                    waiting.append(following)
        return PossibleEnds(list(ends.values()), is_complete)

    def _key(self, battle: Battle) -> Hashable:
        runs = frozenset((run.page, run.round == battle.round, run.failed) for run in battle.pages_run)
        foes = tuple((each.record, each.hp > 0, each.escaped_with) for each in battle.fighters)
        return runs, foes, self._ingredients.round_as_it_matters(battle.round)

    def _changes(self, battle: Battle) -> Iterator[_Change]:
        ingredients = self._ingredients
        yield lambda same: same
        yield lambda same: changed(same, queue=())
        yield partial(_with_hp, 0, battle.side(FOES))
        yield partial(_with_hp, 0, battle.side(PARTY))
        escapes = "escape" in ingredients.consequences
        if battle.can_flee or (escapes and ingredients.project.settings.battle_rules.escapes_anywhere):
            yield lambda same: changed(same, called_off="fled")
        for who in battle.standing(FOES):
            if escapes:
                yield partial(_with_escape, who)
            if ingredients.transforms:
                yield partial(_with_hp, 0, [who])
        if ingredients.transforms and ingredients.raises:
            yield partial(_with_hp, 1, battle.side(FOES))

    def _turn_from(self, position: BattlePosition, choose: Chooser) -> BattleRun:
        battle = position.battle
        able = tuple(changed(each, ailments=(), traits=()) for each in battle.fighters)
        battle = changed(battle, fighters=able)
        if battle.round:
            changes = list(self._changes(battle))
            battle = changes[choose(len(changes))](changed(battle, turn=battle.turn + 1))
            battle = changed(battle, calls=tuple(self._calls[choose(len(self._calls) + 1) :][:1]))
        run = _OutlineRun(self._project, position._replace(battle=battle), choose)
        if battle.called_off:
            turns.proceed(run.draft)
        elif battle.round:
            run.draft.queue = battle.standing(PARTY)[:1] if battle.queue else []
            turns.go_to_next_turn(run.draft)
        run.go_on()
        return run
