"""The command that moves a quest on, and the condition that asks about one."""

from typing import Annotated

from pydantic import Field

from engine.commands.base import EventCommand, EventCondition
from engine.commands.context import CommandError, ScriptContext
from engine.commands.effects import Effects, SetsQuest
from engine.model import quests
from engine.model.fields import Kind, unless
from engine.model.project import Project
from engine.model.quests import DONE, FAILED, NOT_STARTED, STANDINGS, UNDER_WAY, Quest, stage_label
from engine.model.tagged import register
from engine.state.notices import with_notice
from engine.state.quests import present_stage, put_at, standing
from engine.state.transaction import Transaction
from engine.state.voice import Voice

_VERBS = {UNDER_WAY: "Start", DONE: "Complete", FAILED: "Fail", NOT_STARTED: "Reset"}


def _quest_with(context: ScriptContext, quest_id: str, stage: str) -> Quest:
    """Raises CommandError if either is gone."""
    context.require(Kind.QUEST, quest_id)
    quest = context.project.quests[quest_id]
    if stage not in STANDINGS and stage not in quest.labels:
        raise CommandError(f"the quest “{quest.label}” has no such stage")
    return quest


@register
class SetQuest(EventCommand):
    """Starts a quest or moves it on to a stage, or marks it done or failed. The player's log follows."""

    kind, title, group = "set_quest", "Set quest", "Memory"
    icon = "mdi6.book-open-variant"
    also = "start advance complete finish fail stage journal log mission objective"

    quest: quests.ChangedQuest = Field(default="", description="The quest to change.")
    stage: quests.StageRef = Field(
        default=quests.FIRST_STAGE, title="To", description="Any of its stages starts it, if need be."
    )
    notice: bool = Field(
        default=True, description="Tells the player at the top of the screen, while the game goes on."
    )

    def summary(self, project: Project) -> str:
        name = project.name_of(Kind.QUEST, self.quest)
        if self.stage in _VERBS:
            return f"{_VERBS[self.stage]} the quest {name}"
        if self.quest not in project.quests:
            return f"Set the quest {name}"
        return f"Set the quest {name} to {stage_label(project.quests[self.quest], self.stage)}"

    def declared_effects(self) -> Effects:
        return (SetsQuest(self.quest, "number", "set_to", quests.number_of(self.stage), stage=self.stage),)

    def run(self, context: ScriptContext) -> None:
        quest, transaction = _quest_with(context, self.quest, self.stage), context.transaction
        before = transaction.variable(quest.id, noted=False)
        put_at(transaction, quest, self.stage)
        if self.notice and self.stage != NOT_STARTED and before != quests.number_of(self.stage):
            for seat in range(len(transaction.seats)):
                _tell(transaction, seat, quest, is_new=before == quests.number_of(NOT_STARTED))


def _tell(transaction: Transaction, seat: int, quest: Quest, is_new: bool) -> None:
    voice, stage = Voice(transaction, seat), present_stage(transaction, quest)
    term = "quest_started" if is_new else "quest_updated"
    term = {DONE: "quest_done", FAILED: "quest_failed"}.get(standing(transaction, quest.id), term)
    heading = voice.term(term, name=voice.name(quest))
    text = voice.line(quest.id, stage.text) if stage else ""
    notices = with_notice(transaction.seats[seat].notices, transaction.tick, quest.id, heading, text)
    transaction.seats.change(seat, notices=notices)
    sounds = transaction.project.settings.sounds
    endings = {DONE: sounds.quest_done, FAILED: sounds.quest_failed}
    transaction.seats.play_sound(seat, endings.get(standing(transaction, quest.id), sounds.quest))
    if standing(transaction, quest.id) == UNDER_WAY:
        transaction.seats.change(seat, followed_quest=quest.id)


@register
class QuestIs(EventCondition):
    """Asks where a quest stands: not started, under way, at one of its stages, done or failed."""

    kind, title = "quest", "Quest"
    is_plain = True

    quest: quests.QuestRef = Field(default="", description="The quest to look at.")
    stage: quests.StageRef = Field(default=UNDER_WAY, title="Is", description="Where it has to stand.")
    or_was: Annotated[bool, unless("stage", *STANDINGS)] = Field(
        default=False, title="Or has been", description="It also holds once the quest has left that stage."
    )

    @property
    def switch_asked(self) -> str | None:
        """The key of the switch that it goes by, if it asks about the past."""
        if self.or_was and self.stage not in STANDINGS:
            return quests.stage_switch(self.quest, self.stage)
        return None

    def summary(self, project: Project) -> str:
        name = project.name_of(Kind.QUEST, self.quest)
        stage = stage_label(project.quests.get(self.quest), self.stage)
        if self.stage in STANDINGS:
            return f"the quest {name} is {stage}"
        return f"the quest {name} {'has reached' if self.or_was else 'is at'} {stage}"

    def holds(self, context: ScriptContext) -> bool:
        _quest_with(context, self.quest, self.stage)
        if self.switch_asked:
            return context.transaction.switch(self.switch_asked)
        if self.stage == UNDER_WAY:
            return standing(context.transaction, self.quest) == UNDER_WAY
        return context.transaction.variable(self.quest) == quests.number_of(self.stage)

    def as_it_is(self, context: ScriptContext) -> str:
        quest = context.project.quests[self.quest]
        key = quest.key_at(context.transaction.variable(self.quest))
        return f"it is {'' if key in STANDINGS else 'at '}{stage_label(quest, key)}"
