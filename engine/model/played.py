"""The project as it plays: with all that its rules draw and its mapping means worked in."""

from engine.model.drawn_tiles import with_rules_drawn
from engine.model.project import Project


def played(project: Project) -> Project:
    """The very same project if it has no mapping and no rule layer.

    What it gives has neither, and is never stored or edited.
    """
    if project.rule_sets:
        project = with_rules_drawn(project)
    if not project.settings.mapping:
        return project
    known = project.known_meanings
    if "played" not in known:
        from engine.model.door_events import with_meanings  # a game with no mapping need not load it

        known["played"] = with_meanings(project)
    result: Project = known["played"]
    return result
