"""What a map's pages ask about, and which of them would be active if the answers were such and such."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple, get_args

from engine.commands import conditions as asks
from engine.commands.formulas import FormulaHolds
from engine.commands.quests import QuestIs
from engine.model.actors import Placement
from engine.model.fields import Kind
from engine.model.formulas.parsing import own_switches_of, sources_of
from engine.model.formulas.vocabulary import Source
from engine.model.frozen import FrozenMap, Record, within
from engine.model.limits import MAX_NUMBER, MAX_OF_AN_ITEM, MAX_TRAVEL_POWER
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.quests import DONE, NOT_STARTED, STANDINGS, Quest, number_of
from engine.model.references import MENTION
from engine.model.scripts import CellEvent, Condition
from engine.rules.entities.population import parties_alone
from engine.rules.events.pages import active_page, event_origin, is_met
from engine.state.belongings import set_item_count, set_membership
from engine.state.entities import Ride, entity_id
from engine.state.quests import put_at
from engine.state.threads import Origin, own_switch
from engine.state.transaction import Transaction

About = Literal[
    "switch", "quest", "variable", "item", "member", "vehicle", "gold", "travel_power", "own_switch"
]
_KINDS: dict[About, Kind] = {
    "switch": Kind.SWITCH,
    "variable": Kind.VARIABLE,
    "quest": Kind.QUEST,
    "item": Kind.ITEM,
    "member": Kind.CHARACTER,
    "vehicle": Kind.VEHICLE,
}


class StateValue(NamedTuple):
    """Something of a running game that is a number, or 1 for yes and 0 for no."""

    about: About
    key: str = ""


class PageQuestion(NamedTuple):
    fact: StateValue
    title: str
    at_start: int  # the answer in a new game
    least: int = 0
    most: int = 1
    choices: tuple[tuple[str, int], ...] = ()  # if the numbers stand for something: each after its name


def _paged(game_map: Map) -> Iterator[tuple[Placement | CellEvent, Origin]]:
    for actor in game_map.actors:
        yield actor, Origin(actor.name, game_map.id, actor.position, entity_id(game_map.id, actor.id))
    for event in game_map.events:
        yield event, event_origin(event, game_map.id, event.position)


def questions(project: Project, game_map: Map) -> list[PageQuestion]:
    """The story's switches first, and last those that single events have."""
    new_game, found = Transaction(project, parties_alone(project)), dict[StateValue, PageQuestion]()
    for thing, origin in _paged(game_map):
        for condition in within(tuple(page.condition for page in thing.pages)):
            for question in _asked_by(condition, new_game, thing.label, origin):
                about, key = question.fact
                if about not in _KINDS or project.has(_KINDS[about], key):
                    earlier = found.get(question.fact, question)
                    found[question.fact] = max(question, earlier, key=lambda each: each.most)
    order = get_args(About).index
    return sorted(found.values(), key=lambda each: (order(each.fact.about), each.title.casefold()))


def quest_choices(quest: Quest) -> tuple[tuple[str, int], ...]:
    """All that it can stand at, by name and with the number that a game keeps for that."""
    standings = {key: words.capitalize() for key, words in STANDINGS.items()}
    labels = {NOT_STARTED: standings[NOT_STARTED], **quest.labels, **standings}
    return tuple((label, number_of(key)) for key, label in labels.items())


def _asked_by(condition: Record, new_game: Transaction, asker: str, origin: Origin) -> Iterator[PageQuestion]:
    project, party, name = new_game.project, new_game.party(0), new_game.project.name_of

    def question(
        about: About, key: str, title: str, first: int, least: int = 0, most: int = 1
    ) -> PageQuestion:
        return PageQuestion(StateValue(about, key), title, first, least, most)

    match condition:
        case asks.SwitchIs(switch=key):
            yield question("switch", key, name(Kind.SWITCH, key), 0)
        case asks.OwnSwitchIs(letter=letter):
            yield question("own_switch", own_switch(origin.owner, letter), f"{asker}: own switch {letter}", 0)
        case asks.VariableIs():
            for key in filter(None, (condition.variable, condition.other)):
                at_start = new_game.variable(key)
                yield question("variable", key, name(Kind.VARIABLE, key), at_start, -MAX_NUMBER, MAX_NUMBER)
        case QuestIs(quest=key) if key in project.quests:
            choices = quest_choices(project.quests[key])
            yield PageQuestion(StateValue("quest", key), name(Kind.QUEST, key), 0, 0, MAX_NUMBER, choices)
        case asks.HasItem(item=key):
            most = 1 if condition.at_least == 1 else MAX_OF_AN_ITEM
            at_start = min(party.count_of(key), most)
            yield question("item", key, f"Has {name(Kind.ITEM, key)}", at_start, 0, most)
        case asks.HasMember(who=key):
            yield question("member", key, f"With {name(Kind.CHARACTER, key)}", int(party.has_member(key)))
        case asks.Rides():
            for key in [condition.vehicle] if condition.vehicle else project.vehicles:
                yield question("vehicle", key, f"Rides {name(Kind.VEHICLE, key)}", 0)
        case FormulaHolds():
            for part in _parts_of(condition.formula, project):
                yield from _asked_by(part, new_game, asker, origin)
        case asks.HasGold():
            yield question("gold", "", "Gold", party.gold, 0, MAX_NUMBER)
        case asks.HasTravelPower():
            yield question("travel_power", "", "Travel power", party.travel_power, 0, MAX_TRAVEL_POWER)


def _parts_of(formula: str, project: Project) -> Iterator[Condition]:
    """Plain conditions that ask about what it does."""
    for kind, key in MENTION.findall(formula):
        if kind == Kind.SWITCH:
            yield asks.SwitchIs(switch=key)
        elif kind == Kind.ITEM:
            yield asks.HasItem(item=key, at_least=2)
        elif kind == Kind.CHARACTER:
            yield asks.HasMember(who=key)
        elif key in project.variables and project.variables[key].role == "number":
            yield asks.VariableIs(variable=key)
    yield from (asks.OwnSwitchIs().evolve(letter=letter) for letter in own_switches_of(formula))
    if Source.GOLD in sources_of(formula):
        yield asks.HasGold()


def active_pages(
    project: Project, game_map: Map, supposed: Mapping[StateValue, int]
) -> dict[str, int | None]:
    """By the id of each entity and event. What is not supposed is as in a new game."""
    game = Transaction(project, parties_alone(project))
    for fact, answer in supposed.items():
        suppose(game, fact, answer)
    return {thing.id: active_page(game, 0, origin, thing.pages) for thing, origin in _paged(game_map)}


def suppose(game: Transaction, fact: StateValue, answer: int) -> None:
    """Makes it so, for the first party."""
    project, party, key = game.project, game.party(0), fact.key
    match fact.about:
        case "switch" | "own_switch":
            game.set_switch(key, bool(answer))
        case "variable":
            game.set_variable(key, answer)
        case "quest" if key in project.quests:
            _suppose_quest(game, project.quests[key], answer)
        case "item":
            set_item_count(game, 0, key, answer)
        case "member" if key in project.characters:
            set_membership(game, 0, key, bool(answer))
        case "vehicle" if answer:
            game.change(party, ride=Ride(key, party.travel_power))
        case "gold" | "travel_power":
            game.change(party, **{fact.about: answer})


def _suppose_quest(game: Transaction, quest: Quest, number: int) -> None:
    """As if it had gone through the stages that are listed before, and if it is done through all."""
    key, stages = quest.key_at(number), list(quest.labels)
    passed = stages[: stages.index(key)] if key in stages else stages * (key == DONE)
    for each in (NOT_STARTED, *passed, key):
        put_at(game, quest, each)


def satisfy(game: Transaction, origin: Origin, condition: Condition | None, wanted: bool = True) -> bool:
    """Supposes what it takes for the condition to hold, or not to. Returns whether that has worked."""

    def is_as_wanted() -> bool:
        return is_met(game, 0, origin, condition) == wanted

    if condition is None or is_as_wanted():
        return is_as_wanted()
    if isinstance(condition, asks.Not):
        return satisfy(game, origin, condition.condition, not wanted)
    if isinstance(condition, asks.AllOf | asks.AnyOf):
        for part in condition.conditions:
            if not is_as_wanted():
                satisfy(game, origin, part, wanted)
        return is_as_wanted()
    bound = getattr(condition, "at_least", getattr(condition, "number", 1))
    for question in _asked_by(condition, game, "", origin):
        about, key = question.fact
        if about in _KINDS and not game.project.has(_KINDS[about], key):
            continue
        for answer in [number for _, number in question.choices] or (bound, bound - 1, bound + 1):
            suppose(game, question.fact, max(question.least, min(question.most, answer)))
            if is_as_wanted():
                return True
    return False


def answered(
    supposed: FrozenMap[StateValue, int], fact: StateValue, answer: int
) -> FrozenMap[StateValue, int]:
    """The party rides one vehicle at a time."""
    kept = {f: a for f, a in supposed.items() if not f.about == fact.about == "vehicle"}
    return FrozenMap(kept | {fact: answer})
