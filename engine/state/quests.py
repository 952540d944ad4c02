"""Where quests stand in a running game. All players share them, as they share switches."""

from engine.model.quests import (
    DONE,
    FAILED,
    NOT_STARTED,
    STANDINGS,
    UNDER_WAY,
    Quest,
    QuestStage,
    number_of,
    stage_switch,
    standing_of,
)
from engine.state.transaction import Transaction


def standing(transaction: Transaction, quest_id: str) -> str:
    """One of `STANDINGS`."""
    return standing_of(transaction.variable(quest_id))


def present_stage(transaction: Transaction, quest: Quest) -> QuestStage | None:
    """None unless it is under way, at a stage that still exists."""
    return quest.stage_at(transaction.variable(quest.id))


def passed_stages(transaction: Transaction, quest: Quest) -> list[QuestStage]:
    """Those that it has been at and has left, in the quest's order."""
    now = present_stage(transaction, quest)
    return [s for s in quest.stages if s is not now and transaction.switch(stage_switch(quest.id, s.id))]


def put_at(transaction: Transaction, quest: Quest, stage: str) -> None:
    """At a stage, or done, failed or not started. The last also forgets where it has been."""
    transaction.set_variable(quest.id, number_of(stage))
    if stage == NOT_STARTED:
        for each in quest.stages:
            transaction.set_switch(stage_switch(quest.id, each.id), False)
    elif stage not in STANDINGS:
        transaction.set_switch(stage_switch(quest.id, stage), True)


def in_the_log(transaction: Transaction) -> list[Quest]:
    """All that have started: those under way, then those done, then those failed, each by name."""
    order = (UNDER_WAY, DONE, FAILED)
    started = (q for q in transaction.project.quests.values() if standing(transaction, q.id) != NOT_STARTED)
    return sorted(started, key=lambda q: (order.index(standing(transaction, q.id)), q.name.casefold(), q.id))


def current_quest(transaction: Transaction, seat: int) -> Quest | None:
    """The one that last moved on or that the player has chosen to follow, or else any that is under way."""
    followed = transaction.project.quests.get(transaction.seats[seat].followed_quest or "")
    if followed and standing(transaction, followed.id) == UNDER_WAY:
        return followed
    first = next(iter(in_the_log(transaction)), None)
    return first if first and standing(transaction, first.id) == UNDER_WAY else None
