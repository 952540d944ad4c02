"""The editor for one of a quest's stages."""

from collections.abc import Sequence
from typing import Any

from editor.ui.forms.choice_fields import ChoiceField
from editor.ui.forms.field import FieldSpec, agree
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
