"""What the computer expects of an event, from reading its script as things stand."""

from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from dataclasses import replace
from enum import IntEnum
from typing import NamedTuple

from engine.commands import dataflow, effects
from engine.commands.context import CommandError, ScriptContext
from engine.commands.graph import End, Node, nodes_run
from engine.commands.members import ChangeHp
from engine.commands.party import ChangeItems
from engine.model.geometry import OrderedPair
from engine.model.quests import DONE, FAILED, NOT_STARTED, stage_switch
from engine.rules.events.triggers import ActivePage
from engine.state.quests import standing
from engine.state.threads import own_switch
from engine.state.transaction import Transaction

_A_TURN, _RUIN = 4, 1000  # in steps


class Worth(IntEnum):
    NOTHING = 0
    LEADS_AWAY = 1  # to another map
    OPENS = 2  # it changes itself or the ground, as a door does
    GAINS = 3  # an item that the piece lacks, or a switch
    WINS = 4


class Evaluation(NamedTuple):
    worth: Worth = Worth.NOTHING
    toll: int = 0  # the steps that it is worth going to avoid it
    leads_to: OrderedPair | None = None  # on the same map


def evaluate(transaction: Transaction, piece: int, events: Iterable[ActivePage]) -> Evaluation:
    """The computer always takes a question's first option."""
    evaluation = Evaluation()
    for event in events:
        context = ScriptContext(transaction, piece, event.origin, event.source)
        with suppress(CommandError):  # it will be reported if a piece sets it off
            course = dataflow.forecast(context, event.script, as_it_stands=True)
            for _, node in nodes_run(event.script, context.project.events):
                for effect in _effects_now(context, node) if node in course.before else ():
                    evaluation = _joined(evaluation, _evaluation(context, effect))
            worth = Worth.WINS if course.at_end[End.WIN] else Worth.NOTHING
            evaluation = _joined(evaluation, Evaluation(worth, _RUIN if course.at_end[End.LOSE] else 0))
    return evaluation


def evaluator(transaction: Transaction, piece: int) -> Callable[[list[ActivePage]], Evaluation]:
    """`evaluate` for as long as nothing changes. An event that is met from several sides is read once."""
    known: dict[Hashable, Evaluation] = {(): Evaluation()}

    def evaluation_of(events: list[ActivePage]) -> Evaluation:
        key = tuple([(event.origin, event.source) for event in events])
        if key not in known:
            known[key] = evaluate(transaction, piece, events)
        return known[key]

    return evaluation_of


def _effects_now(context: ScriptContext, node: Node) -> effects.Effects:
    """Whether a formula gives or takes is known only in play."""
    if isinstance(command := node.command, ChangeItems | ChangeHp) and isinstance(command.amount, str):
        with suppress(CommandError):
            amount = replace(context, source="").number(command.amount)  # with no source it rolls no dice
            return command.swap(amount=amount).declared_effects()
    return node.effects


def _joined(first: Evaluation, then: Evaluation) -> Evaluation:
    return Evaluation(max(first.worth, then.worth), first.toll + then.toll, then.leads_to or first.leads_to)


def _evaluation(context: ScriptContext, effect: effects.CommandEffect) -> Evaluation:
    match effect:
        case effects.MovesPartyAnywhere():
            return Evaluation(Worth.LEADS_AWAY, _RUIN)
        case effects.MovesParty():
            game_map, marker = context.marker(effect.marker)
            if game_map.id == context.party.map_id:
                return Evaluation(leads_to=marker.position)
            return Evaluation(Worth.LEADS_AWAY, _RUIN)
        case effects.CostsMoves():
            return Evaluation(toll=max(0, effect.steps) + int(_A_TURN * effect.turns))
        case effects.AltersMembers():
            return Evaluation(toll=effect.hurts)
    return Evaluation(_worth(context, effect))


def _worth(context: ScriptContext, effect: effects.CommandEffect) -> Worth:
    transaction = context.transaction
    match effect:
        case effects.ChangesItem() if effect.amount > 0 and effect.item not in context.party.items:
            return Worth.GAINS
        case effects.SetsSwitch(on=True | None) if not transaction.switch(effect.switch):
            return Worth.GAINS
        case effects.SetsQuest(variable=quest, stage=stage) if stage not in (NOT_STARTED, FAILED):
            is_past = standing(transaction, quest) == DONE or transaction.switch(stage_switch(quest, stage))
            return Worth.NOTHING if is_past or transaction.variable(quest) == effect.number else Worth.GAINS
        case effects.SetsOwnSwitch(on=True | None):
            is_on = transaction.switch(own_switch(context.origin.owner, effect.letter))
            return Worth.NOTHING if is_on else Worth.OPENS
        case effects.RemovesEntity():
            return Worth.OPENS
        case effects.ChangesCell():
            game_map, cell = context.place(effect.marker)
            now = transaction.alteration(game_map.id, cell)
            changed = now.passability if isinstance(effect, effects.SetsPassability) else now.level
            return Worth.OPENS if changed is None else Worth.NOTHING
    return Worth.NOTHING
