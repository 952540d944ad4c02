"""The project as it plays: with all that its mapping means worked in, as tiles, overrides and events."""

from engine.model.project import Project


def played(project: Project) -> Project:
    """The very same project if it has no mapping. What it gives has none, and is never stored or edited."""
    if not project.settings.mapping:
        return project
    known = project.known_meanings
    if "played" not in known:
        from engine.model.door_events import with_meanings  # a game with no mapping need not load it

        known["played"] = with_meanings(project)
    result: Project = known["played"]
    return result
