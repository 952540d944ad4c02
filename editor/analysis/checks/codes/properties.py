"""`property-type`, `property-reference`, `former-name` and `stale-template`: properties gone astray."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from editor.analysis.checks.problem import Problem, fingerprint, warning
from editor.analysis.checks.survey import Survey
from editor.analysis.finding.map_uses import without_cells
from editor.analysis.memo import Memo
from editor.document.edits.property_holders import Trail, holders_in, roots_with_properties
from editor.document.edits.template_links import in_step, pattern_of, placed_like
from editor.document.edits.value_conversion import suits
from engine.model.custom_properties import Values, class_of, enum_named, nested_class
from engine.model.custom_types import CustomClass
from engine.model.fields import Kind
from engine.model.maps import Map
from engine.model.prefabs import Prefab
from engine.model.project import Project
from engine.model.values import ClassValue, EnumValue, ListValue, values_within

_MEND = "Edit › Update classes and templates mends it"
_found: Memo[list[Problem]] = Memo()


def check(survey: Survey) -> Iterator[Problem]:
    project = survey.project
    if references := survey.every(Kind.THING):
        homes = [use for use in survey.every(Kind.MAP) if use.field == "properties"]
        for home, use in zip(homes, references, strict=True):
            there = project.maps.get(home.target)
            if not (isinstance(use.trail[0], Prefab) or (there and use.target in there.things_by_id)):
                yield warning(
                    "property-reference", use.trail, "what it refers to no longer exists", use.target
                )
    if not (project.custom_classes or project.custom_enums or survey.every(Kind.PREFAB)):
        return
    project = survey.as_stored
    context = project.custom_classes, project.custom_enums, project.prefabs, project.tilesets
    roots = list(roots_with_properties(project))
    for root in roots:
        source: object = root
        if isinstance(root, Map):
            source = without_cells(root), [layer.swap(cells=None) for layer in root.tiles]
        yield from _found.get(root.id, (source, context), partial(_problems_in, project, root))
    _found.keep_only({root.id for root in roots})


def _problems_in(project: Project, root: Any) -> list[Problem]:
    return [problem for trail in holders_in(root) for problem in _problems_of(project, trail)]


def _problems_of(project: Project, trail: Trail) -> Iterator[Problem]:
    holder: Any = trail[-1]
    defined, name = class_of(project, holder), getattr(holder, "category", "")
    causes = list(_misfits(project, defined, holder.properties))
    if name and name not in project.classes_by_name:
        for other in project.custom_classes.values():
            if name in other.former_names:
                causes.append(("former-name", f"its class “{name}” is now called “{other.name}”; {_MEND}"))
    for value in (inner for outer in holder.properties.values() for inner in values_within(outer)):
        if isinstance(value, ClassValue):
            causes += _misfits(project, nested_class(project, value.category), value.properties)
        elif isinstance(value, EnumValue) and (enum := enum_named(project, value.enum)):
            for chosen in sorted(set(enum.chosen(value.value)) - {choice.name for choice in enum.choices}):
                if any(chosen in choice.former_names for choice in enum.choices):
                    causes.append(("former-name", f"the choice “{chosen}” has been renamed; {_MEND}"))
                else:
                    causes.append(("property-type", f"“{chosen}” is no choice of the enum “{enum.name}”"))
    home, pattern = trail[0], pattern_of(project, holder)
    if (
        pattern
        and isinstance(home, Map)
        and in_step(holder, placed_like(pattern, holder, home)) is not holder
    ):
        causes.append(("stale-template", f"it lacks a change to its template; {_MEND}"))
    return (warning(code, trail, cause, fingerprint(cause)) for code, cause in causes)


def _misfits(project: Project, defined: CustomClass | None, values: Values) -> Iterator[tuple[str, str]]:
    if defined is None:
        return
    for field in defined.fields:
        if field.name in values and not suits(project, field, values[field.name]):
            wanted = "list" if field.is_list else field.holds.replace("_", " ")
            yield (
                "property-type",
                f"its “{field.name}” is not of the type that “{defined.name}” gives it: {wanted}",
            )
        value = values.get(field.name)
        for number in value.items if isinstance(value, ListValue) else (value,):
            if isinstance(number, int | float) and (limit := field.within_limits(number)) != number:
                side = "under its minimum" if number < limit else "over its maximum"
                yield "property-type", f"its “{field.name}” is {number}, which is {side} of {limit:g}"
        for former in field.former_names:
            if former in values and field.name not in values and not defined.field(former):
                yield "former-name", f"its field “{former}” is now called “{field.name}”; {_MEND}"
