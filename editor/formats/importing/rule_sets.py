"""Brings an import's rule sets into the project.

Each gets its id from what it says. So a file that comes in again with the same rules finds the set that it
made before, with whatever was done to that here, and one with other rules replaces nothing.
"""

from collections.abc import Iterable
from dataclasses import replace

from editor.formats.importing.kept_files import digest_of
from editor.formats.importing.staged import DraftMap
from editor.formats.report import Report
from engine.model.fields import Kind
from engine.model.ids import fixed_id
from engine.model.project import Project
from engine.model.references import retarget, targets
from engine.model.rule_sets import RuleSet


def _with_own_id(rule_set: RuleSet) -> RuleSet:
    return rule_set.swap(id=fixed_id(rule_set.name, digest_of(rule_set.swap(id=""))))


def with_rule_sets_named(
    base: Project,
    drafts: list[DraftMap],
    read: Iterable[RuleSet],
    twins: dict[str, str | None],
    report: Report,
) -> tuple[list[DraftMap], list[RuleSet]]:
    """The maps under the ids of their rule sets, and those sets that are new. `twins` renames tilesets."""
    named = {each.id: _with_own_id(retarget(each, Kind.TILESET, twins)) for each in read}
    if not named:
        return drafts, []
    for each in named.values():
        if (own := base.rule_sets.get(each.id, each)) != each:
            report.note("Kept as the project has them", f"The rules “{own.label}”, which were changed here.")
    ids: dict[str, str | None] = {key: each.id for key, each in named.items()}
    drafts = [replace(draft, map=retarget(draft.map, Kind.RULE_SET, ids)) for draft in drafts]
    return drafts, [each for each in named.values() if each.id not in base.rule_sets]


def without_replaced_rule_sets(before: Project, project: Project, report: Report) -> Project:
    """Of those that no map uses any more, only the ones that were changed here stay."""
    if not before.rule_sets:
        return project
    used, still = (
        {k for m in each.maps.values() for k in targets(m, Kind.RULE_SET)} for each in (before, project)
    )
    for key in sorted((used - still) & project.rule_sets.keys()):
        old = project.rule_sets[key]
        if _with_own_id(old).id == key:
            project = project.swap(rule_sets=project.rule_sets.without(key))
            continue
        kept = old.evolve(name=f"{old.name[:170]} (before the import)")
        words = f"Its rules were changed here too. Maps now use the file's, and yours are “{kept.name}”."
        report.lose(old.label, words)
        project = project.put(kept)
    return project
