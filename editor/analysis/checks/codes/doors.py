"""`door-to-nowhere`: an object that the mapping calls a door, and whose place cannot be found."""

from collections.abc import Iterator

from editor.analysis.checks.problem import Problem, warning
from editor.analysis.checks.survey import Survey


def check(survey: Survey) -> Iterator[Problem]:
    project = survey.as_stored
    if not project.settings.mapping:
        return
    from engine.model.meaning.doors import object_doors  # a game with no mapping need not load it

    for key, doors in object_doors(project).items():
        for door in doors:
            if door.fault:
                trail = project.maps[key], door.thing
                yield warning("door-to-nowhere", trail, f"the door leads nowhere: {door.fault}", key)
