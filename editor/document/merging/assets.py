"""Keeps both files where an unsaved asset and one that has come from elsewhere have the same name."""

from collections.abc import Mapping

from engine.model.fields import Kind
from engine.model.frozen import FrozenMap
from engine.model.ids import new_id
from engine.model.project import Project
from engine.model.references import retarget
from engine.storage.layout import Part


class AssetRenames:
    """Ours gets another name, in every version that has it."""

    def __init__(self, ours: Project, base: Project, theirs: Mapping[str, Part | None]) -> None:
        self._names: dict[str, str | None] = {}
        for path, content in theirs.items():
            if content and path not in base.assets and ours.assets.get(path, content) != content:
                stem, _, ending = path.rpartition(".")
                self._names[path] = f"{stem}-{new_id('mine')}.{ending}"

    def applied_to(self, project: Project) -> Project:
        if self._names.keys().isdisjoint(project.assets):
            return project
        assets = FrozenMap(
            {self._names.get(path) or path: content for path, content in project.assets.items()}
        )
        return retarget(project, Kind.ASSET, self._names).swap(assets=assets)
