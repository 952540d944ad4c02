"""`no-start` and `invisible-party`."""

from collections.abc import Iterator

from editor.analysis.checks.problem import Problem
from editor.analysis.checks.survey import Survey
from editor.analysis.finding.places import Place
from editor.document.edits.subjects import TheParty


def check(survey: Survey) -> Iterator[Problem]:
    project = survey.project
    start = project.settings.start
    if start is None:
        yield Problem("no-start", "error", "it has no start; place one in Entities mode", Place("The party"))
    elif start.map in project.maps and not project.maps[start.map].contains(start.position):
        yield Problem("no-start", "error", "its start lies outside the map", Place("The party", start.map))
    members = [project.characters.get(member) for member in project.settings.party.members]
    if not members or (members[0] and members[0].sprite is None):
        cause = "its leader has no sprite" if members else "it has no members"
        place = Place("The party", subject=TheParty())
        yield Problem("invisible-party", "warning", f"{cause}, so it cannot be seen", place)
