"""Quests. A game keeps where each stands as a number, among its variables and under the quest's id."""

import secrets
import zlib
from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, model_validator

from engine.model.fields import Dialogue, Hint, Kind, Ref
from engine.model.frozen import Record
from engine.model.ids import Id, Name, Named
from engine.model.limits import MAX_NUMBER

# These may stand where a stage is asked for. No id begins with "@".
NOT_STARTED, UNDER_WAY, DONE, FAILED = "@not_started", "@under_way", "@done", "@failed"
STANDINGS = {NOT_STARTED: "not started", UNDER_WAY: "under way", DONE: "done", FAILED: "failed"}
FIRST_STAGE = "start"  # the id of the one that a new quest comes with
MAX_STAGES = 200
_NUMBERS = {NOT_STARTED: 0, DONE: 1, FAILED: 2}

_LogText = Annotated[Dialogue, Hint.UNTIMED]
QuestRef = Annotated[str, Ref(Kind.QUEST)]
ChangedQuest = Annotated[str, Ref(Kind.QUEST, writes=True)]
# One of the stages of the quest that the record's field `quest` names.
StageRef = Annotated[str, Hint.STAGE]


def number_of(stage: str) -> int:
    """What a game keeps for a quest that is at this stage. It goes by the id, and not by the order."""
    if stage in _NUMBERS:
        return _NUMBERS[stage]
    return len(_NUMBERS) + zlib.crc32(stage.encode(errors="replace")) % (MAX_NUMBER - len(_NUMBERS))


def standing_of(number: int) -> str:
    """One of `STANDINGS`. A quest whose stage has been deleted is still under way."""
    return next((standing for standing, own in _NUMBERS.items() if own == number), UNDER_WAY)


def stage_switch(quest: str, stage: str) -> str:
    """The key of the switch that remembers that a quest has been at a stage."""
    return f"{quest}@{stage}"


class QuestStage(Record):
    id: Annotated[Id, Hint.HIDDEN] = Field(default_factory=lambda: secrets.token_hex(4))
    name: Name = Field(default="", description="What scripts call it. Players never see this.")
    text: _LogText = Field(default="", title="In the log", description="What the player is to do now.")


class Quest(Named):
    """A task with stages. Scripts move it on and ask about it, and the player follows it in a log."""

    name_is_shown = True

    description: _LogText = Field(default="", description="The story behind it, at the top of its page.")
    stages: tuple[QuestStage, ...] = Field(
        default=(QuestStage.model_construct(id=FIRST_STAGE, name="Started"),),
        max_length=MAX_STAGES,
        description="Its steps. Renaming or reordering them changes no script and no saved game.",
    )

    @model_validator(mode="after")
    def _stages_differ(self) -> Self:
        if len({number_of(stage.id) for stage in self.stages}) < len(self.stages):
            raise ValueError("two of its stages have the same id")
        return self

    @cached_property
    def labels(self) -> dict[str, str]:
        """What the editor calls each stage, by id and in their order."""
        return {stage.id: stage.name.strip() or f"Stage {n}" for n, stage in enumerate(self.stages, 1)}

    def stage_at(self, number: int) -> QuestStage | None:
        """The one that a game's number stands for, if any."""
        return next((stage for stage in self.stages if number_of(stage.id) == number), None)

    def key_at(self, number: int) -> str:
        """The id of that stage, or else one of `STANDINGS`."""
        stage = self.stage_at(number)
        return stage.id if stage else standing_of(number)


def stage_label(quest: Quest | None, stage: str) -> str:
    """For a designer to read, also if it is missing."""
    if stage in STANDINGS:
        return STANDINGS[stage]
    return quest.labels[stage] if quest and stage in quest.labels else "(missing stage)"


def lacks_its_stage(quests: Mapping[str, Quest], record: Record) -> bool:
    """Whether the record names a quest that exists, and a stage which that does not have."""
    quest, stage = quests.get(getattr(record, "quest", "")), getattr(record, "stage", UNDER_WAY)
    return quest is not None and stage not in STANDINGS and stage not in quest.labels


class QuestProgress(Record):
    """Where a quest stands in a starting state."""

    quest: ChangedQuest = Field(default="", description="Which quest.")
    stage: StageRef = Field(
        default=FIRST_STAGE,
        description="Where it stands. List a quest again for each stage that it has passed.",
    )
