"""`missing-stage`, `quest-never-starts`, `quest-never-ends` and `stage-never-reached`."""

from collections import defaultdict
from collections.abc import Iterator

from editor.analysis.checks.problem import Problem, error, warning
from editor.analysis.checks.survey import Survey
from editor.analysis.finding.hits import Trail
from engine.commands.quests import QuestIs, SetQuest
from engine.model.fields import Kind
from engine.model.openings import StartingState
from engine.model.quests import DONE, FAILED, NOT_STARTED, STANDINGS, UNDER_WAY, Quest, lacks_its_stage
from engine.model.recordings import Recording


def check(survey: Survey) -> Iterator[Problem]:
    quests = survey.project.quests
    for use in survey.every(Kind.QUEST):
        if use.ref and lacks_its_stage(quests, use.trail[-1]):
            cause = f"the quest {quests[use.target].label} has no such stage; choose another"
            if isinstance(use.trail[0], Recording | StartingState):
                yield warning("missing-stage", use.trail, cause, use.target)
            else:
                yield error("missing-stage", use.trail, cause)
    played = [use for use in survey.played(Kind.QUEST) if use.target in quests and use.ref]
    given: dict[str, set[str]] = defaultdict(set)
    for use in played:
        if isinstance(command := use.trail[-1], SetQuest) and command.stage != NOT_STARTED:
            given[use.target].add(command.stage)
    for use in played:
        if isinstance(asked := use.trail[-1], QuestIs) and not lacks_its_stage(quests, asked):
            yield from _unanswerable(quests[use.target], asked.stage, given[use.target], use.trail)
    for key, stages in given.items():
        if stages and stages.isdisjoint((DONE, FAILED)):
            yield warning("quest-never-ends", (quests[key],), "nothing in the game marks it done or failed")


def _unanswerable(quest: Quest, stage: str, given: set[str], trail: Trail) -> Iterator[Problem]:
    if not given:
        cause = f"it asks about the quest {quest.label}, which nothing in the game starts"
        yield warning("quest-never-starts", trail, cause, quest.id)
    elif stage not in (*given, NOT_STARTED, UNDER_WAY):
        wanted = STANDINGS[stage] if stage in STANDINGS else f"at {quest.labels[stage]}"
        cause = f"it asks whether the quest {quest.label} is {wanted}, which nothing in the game brings about"
        yield warning("stage-never-reached", trail, cause, quest.id, stage)
