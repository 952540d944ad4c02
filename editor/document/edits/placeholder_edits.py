"""States for many placeholders at once what they do."""

import re
from collections.abc import Callable
from typing import NamedTuple

from engine.commands.placeholders import AnyPlaceholder, is_placeholder, placeholders_in
from engine.model.frozen import Record, rebuilt
from engine.model.project import Project
from engine.rules.events.addresses import every_holder

_OF_A_PLUGIN = re.compile(r"Plug-in (?:command: (?P<word>\S+)|(?P<plugin>[^:\n]+): (?P<command>[^\n]*))")


class AlikePlaceholders(NamedTuple):
    words: str  # that can follow “all”
    includes: Callable[[object], bool]
    number: int  # of them in the project


def _plugin_names(placeholder: AnyPlaceholder) -> dict[str, str | None]:
    found = _OF_A_PLUGIN.match(placeholder.source)
    return found.groupdict() if found else {}


def alike(project: Project, one: AnyPlaceholder) -> list[AlikePlaceholders]:
    """Ever larger groups with it in them: of the same source, the same command and the same plug-in."""
    names = _plugin_names(one)
    tests: dict[str, Callable[[AnyPlaceholder], bool]] = {
        "with this source": lambda other: other.source == one.source
    }
    if command := names.get("word") or names.get("command"):
        tests[f"calls of “{command}”"] = lambda other: _plugin_names(other) == names
    if plugin := names.get("plugin"):
        tests[f"calls to the plug-in {plugin}"] = lambda other: _plugin_names(other).get("plugin") == plugin

    every, groups = list(placeholders_in(tuple(every_holder(project)))), list[AlikePlaceholders]()
    for words, test in tests.items():

        def includes(other: object, test: Callable[[AnyPlaceholder], bool] = test) -> bool:
            has_its_variable = getattr(other, "variable", None) == getattr(one, "variable", None)
            return is_placeholder(other) and type(other) is type(one) and has_its_variable and test(other)

        number = sum(map(includes, every))
        if number > (groups[-1].number if groups else 1):
            groups.append(AlikePlaceholders(words, includes, number))
    return groups


def stated_for_all(project: Project, one: AnyPlaceholder, group: AlikePlaceholders) -> Project:
    """With all of the group doing what this one does. Raises ValueError if a script would nest too deeply."""
    statement = {name: getattr(one, name) for name in ("does", "instead") if hasattr(one, name)}

    def stated(record: Record) -> Record:
        differs = group.includes(record) and any(getattr(record, k) != v for k, v in statement.items())
        return record.evolve(**statement) if differs else record

    records = (*project.maps.values(), *project.events.values(), *project.troops.values())
    return project.put(*(new for old in records if (new := rebuilt(old, stated)) is not old))
