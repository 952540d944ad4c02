"""Merges versions of one file of a project, and of a whole project."""

from collections.abc import Mapping
from contextlib import suppress

from editor.merging.conflicts import as_json, conflicts_between, other_version, revision_of, with_conflicts
from editor.merging.slots import without_spare_tilesets
from editor.merging.values import merged
from engine.model.conflicts import Conflict
from engine.model.following import known_reframings
from engine.model.frozen import FrozenMap, Record, same
from engine.model.languages import Language
from engine.model.maps import Map
from engine.model.project import Project
from engine.storage.layout import Contested, Part, parts_of, with_parts


def _record_and_conflicts(part: Record | Contested | None) -> tuple[Record | None, tuple[Conflict, ...]]:
    return part if isinstance(part, Contested) else (part, ())


def _whole_file_conflict(other: Record | None) -> list[Conflict]:
    return [Conflict.model_validate({"other": as_json(other)})]


def _conflicts(own: Record, other: Record) -> list[Conflict]:
    frame = {"revision": revision_of(own), "known_reframings": known_reframings(own) or FrozenMap()}
    return [each.swap(**frame) for each in conflicts_between(own, other)]


def _settled_differently(
    base: Record, settled: list[Conflict], ours: Record, theirs: Record
) -> tuple[Record, list[Conflict]] | None:
    """None if the sides agree on conflicts that their ancestor had, as after each has merged the other.

    Keeping a version is as much a choice as taking one, so the merge must not depend on which the base held.
    """
    rival = base
    for conflict in settled:
        with suppress(ValueError):
            rival = other_version(rival, conflict) or rival
    try:
        first, second = merged(base, ours, theirs), merged(rival, ours, theirs)
        own = merged(theirs, first.ours, second.ours).ours
        conflicts = _conflicts(own, merged(ours, first.theirs, second.theirs).theirs)
    except ValueError:
        return ours, _whole_file_conflict(theirs)
    return (own, conflicts) if conflicts else None


def _merged_record(
    base: Record | None, ours: Record | None, theirs: Record | None, prefer_theirs: bool
) -> tuple[Record | None, list[Conflict]]:
    if same(ours, theirs) or same(base, theirs):
        return ours, []
    if same(base, ours):
        return theirs, []
    if (ours is None or theirs is None) and not prefer_theirs:
        return ours or theirs, _whole_file_conflict(None)  # one side edited it and the other deleted it
    if base is None and isinstance(ours, Language):
        base = Language(id=ours.id, name="")  # both sides began the same translation
    if base and ours and theirs:
        with suppress(ValueError):
            own, other = merged(base, ours, theirs)
            if prefer_theirs:
                own = other
            if conflicts := _conflicts(own, other):
                return own, conflicts
            if isinstance(base, Map) and isinstance(ours, Map) and isinstance(theirs, Map):
                removed = set(base.tilesets) - (set(ours.tilesets) & set(theirs.tilesets))
                own = without_spare_tilesets(own, removed)
            return own, []
    return (theirs, []) if prefer_theirs else (ours, _whole_file_conflict(theirs))


def merge_part(
    base: Part | None, ours: Part | None, theirs: Part | None, prefer_theirs: bool = False
) -> Part | None:
    """None is a file that does not exist. With `prefer_theirs`, theirs stands wherever the two clash.

    An asset can hold no conflict: where both changed one, ours stays unless theirs is preferred.
    """
    if isinstance(base, bytes) or isinstance(ours, bytes) or isinstance(theirs, bytes):
        takes_theirs = ours == base or (theirs != base and (prefer_theirs or ours is None))
        return theirs if takes_theirs else ours
    (old, old_open), (own, own_open), (other, other_open) = map(_record_and_conflicts, (base, ours, theirs))
    record, found = _merged_record(old, own, other, prefer_theirs)
    unsettled = {*own_open, *other_open}
    settled = [conflict for conflict in old_open if conflict not in unsettled]
    if old and own and other and settled and not prefer_theirs:
        record, found = _settled_differently(old, settled, own, other) or (record, found)
    closed = set(old_open) - (set(own_open) & set(other_open))
    still_open = (conflict for conflict in (*own_open, *other_open) if conflict not in closed)
    conflicts = tuple(dict.fromkeys((*still_open, *found)))
    if record is own and conflicts == own_open:
        return ours
    if record is other and conflicts == other_open:
        return theirs
    return with_conflicts(record, conflicts)


def merge_into(
    project: Project, base: Mapping[str, Part | None], theirs: Mapping[str, Part | None]
) -> Project:
    """Takes in what became of some files elsewhere. `base` has them as both sides last knew them."""
    ours = parts_of(project)
    results = {path: merge_part(base.get(path), ours.get(path), part) for path, part in theirs.items()}
    return with_parts(project, {path: part for path, part in results.items() if part is not ours.get(path)})
