"""`duplicate-level`."""

from collections.abc import Iterator

from editor.analysis.checks.problem import Problem
from editor.analysis.checks.survey import Survey
from editor.analysis.finding.places import Place
from editor.document.edits.subjects import Level


def check(survey: Survey) -> Iterator[Problem]:
    project = survey.project
    for index, level in enumerate(project.settings.levels):
        if (first := project.settings.level(level.value)) and first is not level:
            cause = f"{first.name} already has the number {level.value}"
            place = Place(level.name, subject=Level(index))
            yield Problem("duplicate-level", "warning", cause, place, str(level.value))
