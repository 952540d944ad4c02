"""Within a troop's pages, summaries call its enemies by name."""

import re

from engine.model.enemy_numbers import numbers_named_by
from engine.model.fields import Kind
from engine.model.frozen import Record
from engine.model.project import Project

_NUMBERED = re.compile(r"\benemy ([0-9]{1,3})\b")


def with_enemies_named(summary: str, about: Record | None, project: Project, source: str) -> str:
    """The summary of that command or condition, with “Ogre (1)” for “enemy 1” if `source` is a troop's id."""
    troop = project.troops.get(source)
    if troop is None or about is None:
        return summary
    numbers, line_up = numbers_named_by(about), troop.line_up

    def named(found: re.Match[str]) -> str:
        if (number := int(found[1])) not in numbers:
            return found[0]
        if number > len(line_up):
            return "an enemy that the troop lacks"
        return f"{project.name_of(Kind.ENEMY, line_up[number - 1].enemy)} ({number})"

    return _NUMBERED.sub(named, summary)
