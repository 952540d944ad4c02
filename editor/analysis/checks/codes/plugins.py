"""`missing-plugin`: what needs a plug-in that is not installed."""

from collections.abc import Iterator

from editor.analysis.checks.problem import Problem, error
from editor.analysis.checks.survey import Dossier, Survey
from engine.model.frozen import within
from engine.model.tagged import StandIn, plugin_of
from engine.rules.entities.movement import MOVE_RULES


def _stand_ins(dossier: Dossier) -> Iterator[Problem]:
    for trail in [trail for trail, _ in dossier.holders] or [(dossier.record,)]:
        lacks = dict.fromkeys(each.lack for each in within(trail[-1]) if isinstance(each, StandIn))
        yield from (error("missing-plugin", trail, lack) for lack in lacks)


def check(survey: Survey) -> Iterator[Problem]:
    settings = survey.project.settings
    if (name := settings.move_rules) not in MOVE_RULES:
        whose = f" of the plug-in “{plugin_of(name)}”" * bool(plugin_of(name))
        yield error("missing-plugin", (settings,), f"the move rules “{name}”{whose} are not installed")
    yield from survey.each(_stand_ins)
