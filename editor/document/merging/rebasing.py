"""Takes others' changes into every version of an open project, so that undo takes back only one's own."""

from collections.abc import Container, Mapping

from editor.document.merging.parts import merge_part
from engine.model.project import Project
from engine.storage.layout import Part, part_at, with_parts


class Rebase:
    """`base` and `theirs` have the files that others changed, as they were and as they are."""

    def __init__(
        self, base: Mapping[str, Part | None], theirs: Mapping[str, Part | None], contested: Container[str]
    ) -> None:
        """Where a version clashes with theirs, theirs stands, except in files that are `contested`."""
        self._base, self._theirs, self._contested = base, theirs, contested
        # By identity, which the entries keep alive. Versions that shared a part still share it.
        self._merged: dict[tuple[str, int], tuple[Part | None, Part | None]] = {}

    def applied_to(self, version: Project) -> Project:
        return with_parts(version, {path: self._part(path, part_at(version, path)) for path in self._theirs})

    def _part(self, path: str, ours: Part | None) -> Part | None:
        if (path, id(ours)) not in self._merged:
            result = merge_part(self._base[path], ours, self._theirs[path], path not in self._contested)
            self._merged[path, id(ours)] = ours, result
        return self._merged[path, id(ours)][1]
