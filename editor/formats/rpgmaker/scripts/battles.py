"""Battle Processing, and the commands of a battle."""

from collections.abc import Callable, Iterator
from functools import partial

from editor.formats.rpgmaker.art import Animations
from editor.formats.rpgmaker.documents import MakerData, Table
from editor.formats.rpgmaker.parameters import ATTACK_SKILL, DEATH_STATE, TP, statistic_id
from editor.formats.rpgmaker.scripts.characters import maps_of, on_map
from editor.formats.rpgmaker.scripts.lines import ListLine
from editor.formats.rpgmaker.scripts.lookups import call_of, own_variable
from editor.formats.rpgmaker.scripts.outline import FLED, LOST, WON, Statement
from editor.formats.rpgmaker.scripts.source import (
    NEVER,
    Branches,
    Commands,
    Handler,
    ListSource,
    NoEffectError,
    equals,
    value_of,
)
from editor.formats.rpgmaker.scripts.survey import MapSurvey
from engine.commands.animations import PlayAnimation
from engine.commands.battle_fields import Fighters
from engine.commands.battles import BringIn, ChangeFighter, EndBattle, ForceAction, Transform
from engine.commands.conditions import Comparison, VariableIs
from engine.commands.flow import If, Stop
from engine.commands.formulas import FormulaHolds
from engine.commands.scenes import Fight
from engine.commands.switches import SetVariable
from engine.model.limits import MAX_FOES, MAX_POINTS
from engine.model.scripts import Command

_BY_A_VARIABLE, _LAST_TARGET = 1, -2
_FOR_FRIENDS = range(7, 14)  # the scopes of skills
_Fighting = Callable[[int], Command]


class _Encounter(MakerData):
    troop_id: int = 0
    weight: int = 0
    region_set: tuple[int, ...] = ()


def _fight(source: ListSource, line: ListLine, branches: Branches, troop: int) -> Command:
    return Fight(
        troop=source.id_of(Table.TROOPS, troop),
        can_flee=line.flag(2),
        can_lose=line.flag(3),
        won=branches.get(WON, ()),
        fled=branches.get(FLED, ()) if line.flag(2) else (),
        lost=branches.get(LOST, ()) if line.flag(3) else (),
    )


def battle(source: ListSource, statement: Statement, branches: Branches) -> Iterator[Command]:
    source.require_the_map()
    line = statement.line
    if line.number(0) == 0 and source.row(Table.TROOPS, line.number(1)).get("members") == []:
        source.note(f"Troop {line.number(1)} has no enemies, so its battle counts as won and is left out.")
        yield from branches.get(WON, ())
        yield from (
            If(condition=NEVER, then=block) for key, block in branches.items() if block and key != WON
        )
        return
    if line.number(0) == 0:
        yield _fight(source, line, branches, line.number(1))
        barred = (branches.get(key) for key, place in ((FLED, 2), (LOST, 3)) if not line.flag(place))
        yield from (If(condition=NEVER, then=block) for block in barred if block)
        return
    outcome = own_variable(source, "Battle outcome")
    keeping = {key: (SetVariable(variable=outcome, number=key),) for key in (WON, FLED, LOST)}
    fight = partial(_fight, source, line, keeping)
    rules = ", can flee" * line.flag(2) + ", can lose" * line.flag(3)
    yield SetVariable(variable=outcome, number=0)
    if line.number(0) == _BY_A_VARIABLE:
        wanted = own_variable(source, "Troop wanted")
        script = partial(_numbered_troop, source, wanted, fight)
        yield call_of(
            source, f"Fight a troop by its number{rules}", script, {wanted: source.operand(line, 1, True)}
        )
    else:
        survey = source.conversion.shared(MapSurvey)
        is_at_home = source.place.map and not source.may_have_transferred
        for number in filter(
            survey.encounters, survey.numbers if source.may_have_transferred else maps_of(source)
        ):
            script = partial(_random_troop, source, number, fight)
            call = call_of(source, f"Random battle of map {number}{rules}", script, {})
            yield call if is_at_home else If(condition=on_map(source, number), then=(call,))
    if any(branches.values()):
        yield from _by_outcome(outcome, branches)


def _by_outcome(outcome: str, branches: Branches) -> Commands:
    """Nested, since a branch may fight again."""
    chain: Commands = ()
    for key, block in reversed(list(branches.items())):
        chain = (If(condition=equals(outcome, key), then=block, otherwise=chain),) if block else chain
    return chain


def _numbered_troop(source: ListSource, wanted: str, fight: _Fighting) -> Iterator[Command]:
    for number in source.numbers(Table.TROOPS):
        if source.row(Table.TROOPS, number).get("members"):
            yield If(condition=equals(wanted, number), then=(fight(number), Stop()))


def _random_troop(source: ListSource, map_number: int, fight: _Fighting) -> Iterator[Command]:
    """By the weights of the map's encounters that count in the party's region."""
    roll = own_variable(source, "Encounter roll")
    rows = map(_Encounter.model_validate, source.conversion.shared(MapSurvey).encounters(map_number))
    encounters = [each for each in rows if each.weight > 0 and source.has(Table.TROOPS, each.troop_id)]
    is_spent = VariableIs(variable=roll, comparison=Comparison.AT_MOST, number=0)

    def where_it_counts(encounter: _Encounter, *commands: Command) -> Commands:
        regions = " or ".join(f"party.region = {region}" for region in encounter.region_set)
        return (If(condition=FormulaHolds(formula=regions), then=commands),) if regions else commands

    yield SetVariable(variable=roll, number=sum(each.weight for each in encounters if not each.region_set))
    for each in (each for each in encounters if each.region_set):
        yield from where_it_counts(each, SetVariable(variable=roll, operation="add", number=each.weight))
    yield SetVariable(variable=roll, value="formula", formula=f"random(1, max(1, {value_of(roll)}))")
    for each in encounters:
        spend = SetVariable(variable=roll, operation="subtract", number=each.weight)
        yield from where_it_counts(each, spend, If(condition=is_spent, then=(fight(each.troop_id), Stop())))


def enemies(index: int) -> Fighters:
    """One by its index, or below 0 all. Raises NoEffectError for an index that no troop has."""
    if index >= MAX_FOES:
        raise NoEffectError(f"no troop has an enemy {index + 1}")
    return Fighters(number=index + 1 if index >= 0 else None)


def _points(source: ListSource, line: ListLine) -> Iterator[Command]:
    fighter, amount = enemies(line.number(0)), source.amount(line, 1)
    if line.code == 331:
        yield ChangeFighter(fighter=fighter, amount=amount, can_kill=line.flag(4))
    elif line.code == 332:
        yield ChangeFighter(fighter=fighter, change="mp", amount=amount)
    else:
        resource = statistic_id(source.conversion, TP)
        yield ChangeFighter(fighter=fighter, change="resource", resource=resource, amount=amount)


def _state(source: ListSource, line: ListLine) -> Iterator[Command]:
    fighter, adds = enemies(line.number(0)), line.number(1) == 0
    if line.number(2) == DEATH_STATE and adds:
        yield ChangeFighter(fighter=fighter, amount=-MAX_POINTS, can_kill=True)
    else:
        status = source.id_of(Table.STATES, line.number(2))
        yield ChangeFighter(fighter=fighter, change="inflict" if adds else "cure", status=status)


def _transform(source: ListSource, line: ListLine) -> Iterator[Command]:
    into = source.id_of(Table.ENEMIES, line.number(1))
    yield Transform(number=enemies(line.number(0)).number, into=into, health="same_points")


def _animation(source: ListSource, line: ListLine) -> Iterator[Command]:
    if animation := source.conversion.shared(Animations).animation(line.number(1)):
        fighter = enemies(-1 if line.flag(2) else line.number(0))
        yield PlayAnimation(animation=animation, on="fighters", fighter=fighter, wait=False)


def _force_action(source: ListSource, line: ListLine) -> Iterator[Command]:
    is_enemy, skill, index = line.number(0) == 0, line.number(2), line.number(3, -1)
    if is_enemy:
        fighter = enemies(line.number(1))
    else:
        fighter = Fighters(
            who="member", member=source.id_of(Table.ACTORS, line.number(1)) if line.number(1) else None
        )
    ability = None if skill == ATTACK_SKILL else source.id_of(Table.SKILLS, skill)
    target = None
    if index >= 0 and is_enemy == (source.row(Table.SKILLS, skill).get("scope") in _FOR_FRIENDS):
        target = enemies(index)
    elif index >= 0:
        target = Fighters(who="member", place=index + 1)
    elif index == _LAST_TARGET:
        target = Fighters(who="last_target")
    yield ForceAction(fighter=fighter, ability=ability, target=target)


HANDLERS: dict[int, Handler] = {
    331: _points,
    332: _points,
    333: _state,
    334: lambda source, line: [ChangeFighter(fighter=enemies(line.number(0)), change="full_heal")],
    335: lambda source, line: [BringIn(number=enemies(line.number(0)).number)],
    336: _transform,
    337: _animation,
    339: _force_action,
    340: lambda source, line: [EndBattle(outcome="fled")],
    342: _points,
}
