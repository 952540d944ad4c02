"""The editors for a quest's stages, and for the choice of one."""

from collections.abc import Sequence
from typing import Any

from editor.analysis.finding.usage import uses_of_stage
from editor.session.removals import listing
from editor.ui.forms.choice_fields import ChoiceField
from editor.ui.forms.field import FieldSpec, agree
from editor.ui.forms.list_field import ListField
from editor.ui.widgets.combo_box import ListOption
from engine.model.quests import DONE, FAILED, NOT_STARTED, STANDINGS, UNDER_WAY


class StageField(ChoiceField):
    """It offers the stages of the quest that is chosen beside it, and the standings that any quest has."""

    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self._quest = ""

    def follow_records(self, records: Sequence[Any]) -> None:
        quests = [record.quest for record in records]
        self._quest = quests[0] if agree(quests) else ""

    def options(self) -> list[ListOption]:
        quest = self.session.project.quests.get(self._quest)
        stages = [ListOption(label, key) for key, label in quest.labels.items()] if quest else []
        standings = (DONE, FAILED, UNDER_WAY, NOT_STARTED)
        return [*stages, *(ListOption(STANDINGS[key].capitalize(), key) for key in standings)]

    def describe(self, value: Any) -> str:
        return "(choose a stage)" if self._quest else "(choose a quest first)"


class StageListField(ListField):
    """It asks before it removes a stage that is in use."""

    def may_remove(self, at: int) -> bool:
        project = self.session.project
        if (quest := project.quests.get(self.spec.source)) is None:
            return True
        stage = quest.stages[at].id
        if not (uses := uses_of_stage(project, quest.id, stage)):
            return True
        text = f"It is used by:\n{listing(uses)}\n\nUndo brings it back."
        return bool(self.session.prompts.ask(f"Delete the stage “{quest.labels[stage]}”?", text, "Delete"))
