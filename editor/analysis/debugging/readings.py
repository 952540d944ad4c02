"""What a debugger shows of a running game, each with the command that changes it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from editor.analysis.debugging.supposing import quest_choices, questions
from editor.document.edits.record_edits import by_name
from engine.commands import conditions as asks
from engine.commands.base import EventCommand
from engine.commands.members import ChangeExperience, ChangeHp, ChangeMembers, ChangeMp
from engine.commands.party import ChangeGold, ChangeItems, SetTravelPower
from engine.commands.quests import QuestIs, SetQuest
from engine.commands.switches import SetOwnSwitch, SetSwitch, SetVariable
from engine.model.characters import Character
from engine.model.fields import Kind
from engine.model.ids import Named
from engine.model.limits import MAX_LEVEL, MAX_NUMBER, MAX_OF_AN_ITEM, MAX_TRAVEL_POWER
from engine.model.project import Project, Variable
from engine.model.quests import Quest, number_of
from engine.model.scripts import Condition
from engine.state.game import GameState
from engine.state.transaction import Transaction

_Setter = Callable[[int], EventCommand]  # for a new value


class Reading(NamedTuple):
    group: str
    key: str
    title: str
    value: int  # or a bool
    command: _Setter
    least: int = 0
    most: int = 1
    owner: str = ""  # of an own switch
    choices: tuple[tuple[str, int], ...] = ()  # if the numbers stand for something: each after its name


def readings_rest_on(project: Project, state: GameState) -> object:
    """While this stays equal, so do the `readings`."""
    party = state.party()
    held = party.map_id, party.gold, party.items, party.members, party.travel_power
    return id(project), state.switches, state.variables, state.texts, held


def _named(project: Project, kind: Kind) -> list[Named]:
    return sorted(project.all_of(kind).values(), key=by_name)


def _switch(key: str, on: int) -> EventCommand:
    if "#" in key:
        return SetOwnSwitch.model_validate({"letter": key[-1], "to": "on" if on else "off"})
    return SetSwitch(switch=key, to="on" if on else "off")


def _variable(key: str, number: int) -> EventCommand:
    return SetVariable(variable=key, number=number)


def _quest(quest: Quest, number: int) -> EventCommand:
    return SetQuest(quest=quest.id, stage=quest.key_at(number))


def _text_reading(variable: Variable, text: str) -> Reading:
    """It can be put back to how it starts, or emptied."""
    texts = list(dict.fromkeys((text, variable.start_text, "")))

    def command(number: int) -> EventCommand:
        return SetVariable(variable=variable.id, value="text", text=texts[number])

    choices = tuple((f"“{each}”", number) for number, each in enumerate(texts))
    return Reading("Variables", variable.id, variable.label, 0, command, choices=choices)


def _items(key: str, had: int, count: int) -> EventCommand:
    return ChangeItems(item=key, amount=count - had)


def _membership(key: str, present: int) -> EventCommand:
    return ChangeMembers(who=key, change="joins" if present else "leaves")


def _level(member: Character, level: int) -> EventCommand:
    return ChangeExperience(who=member.id, amount=member.growth.experience_for(level) - member.experience)


def _of_member(member: Character) -> Iterator[Reading]:
    def reading(title: str, value: int, command: _Setter, least: int, most: int) -> Reading:
        return Reading("Party", f"{who}/{title}", f"{member.name}: {title}", value, command, least, most)

    who, hp, mp = member.id, member.current_hp, member.current_mp
    yield reading("HP", hp, lambda n: ChangeHp(who=who, amount=n - hp), 1, member.maximum_hp)
    yield reading("MP", mp, lambda n: ChangeMp(who=who, amount=n - mp), 0, member.maximum_mp)
    yield reading("level", member.level, partial(_level, member), 1, MAX_LEVEL)


def readings(project: Project, state: GameState) -> Iterator[Reading]:
    party, game = state.party(), Transaction(project, state)
    for each in _named(project, Kind.SWITCH):
        yield Reading("Switches", each.id, each.label, game.switch(each.id), partial(_switch, each.id))
    for asked in questions(project, project.maps[party.map_id]):
        if asked.fact.about == "own_switch":
            key, owner = asked.fact.key, asked.fact.key.partition("#")[0]
            yield Reading("Switches", key, asked.title, game.switch(key), partial(_switch, key), owner=owner)
    for quest in sorted(project.quests.values(), key=by_name):
        value, choices = number_of(quest.key_at(game.variable(quest.id))), quest_choices(quest)
        yield Reading("Quests", quest.id, quest.label, value, partial(_quest, quest), choices=choices)
    for each in _named(project, Kind.VARIABLE):
        if (variable := project.variables[each.id]).role == "text":
            yield _text_reading(variable, state.texts.get(each.id, variable.start_text))
            continue
        value = game.variable(each.id)
        command = partial(_variable, each.id)
        yield Reading("Variables", each.id, each.label, value, command, -MAX_NUMBER, MAX_NUMBER)
    gold, power, most = party.gold, party.travel_power, MAX_TRAVEL_POWER
    yield Reading("Party", "gold", "Gold", gold, lambda n: ChangeGold(amount=n - gold), 0, MAX_NUMBER)
    yield Reading("Party", "power", "Travel power", power, lambda n: SetTravelPower(power=n), 0, most)
    members = {member.id: member for member in party.members}
    for each in _named(project, Kind.CHARACTER):
        title = f"{each.label}: member"
        yield Reading("Party", each.id, title, each.id in members, partial(_membership, each.id))
        if each.id in members:
            yield from _of_member(members[each.id])
    for each in _named(project, Kind.ITEM):
        count = party.items.get(each.id, 0)
        yield Reading("Items", each.id, each.label, count, partial(_items, each.id, count), 0, MAX_OF_AN_ITEM)


def true_of(project: Project, state: GameState) -> list[Condition]:
    """What a recording that ends in this state could expect."""
    party = state.party()
    found: list[Condition] = [asks.IsOnMap(map=party.map_id)]
    switches = (each.id for each in _named(project, Kind.SWITCH))
    found += (asks.SwitchIs(switch=key) for key in switches if key in state.switches)
    found += (asks.HasItem(item=each.id) for each in _named(project, Kind.ITEM) if each.id in party.items)
    found += (asks.HasMember(who=member.id) for member in party.members)
    for key in (each.id for each in _named(project, Kind.VARIABLE) if each.id in state.variables):
        number = state.variables[key]
        found.append(asks.VariableIs(variable=key, comparison=asks.Comparison.EXACTLY, number=number))
    for quest in sorted(project.quests.values(), key=by_name):
        if state.variables.get(quest.id):
            found.append(QuestIs(quest=quest.id, stage=quest.key_at(state.variables[quest.id])))
    if party.travel_power:
        found.append(asks.HasTravelPower(at_least=party.travel_power))
    if party.gold:
        found.append(asks.HasGold(at_least=party.gold))
    return found
