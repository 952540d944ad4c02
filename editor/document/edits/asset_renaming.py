"""Gives assets other names, in every version of a project."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from engine.model.fields import Kind
from engine.model.frozen import FrozenMap, Record
from engine.model.ids import new_id
from engine.model.project import TABLES, Project
from engine.model.references import Use, rewrite
from engine.storage.layout import Contested, Part
from engine.storage.spelling import folded

T = TypeVar("T")


def respellings(old: Iterable[str], new: Iterable[str]) -> dict[str, str]:
    """For each old path that is gone, the new one that means the same file, if just one does."""
    by_fold: dict[str, list[str]] = {}
    for path in new:
        by_fold.setdefault(folded(path), []).append(path)
    alike = {path: by_fold.get(folded(path), []) for path in old}
    return {path: found[0] for path, found in alike.items() if len(found) == 1 and found[0] != path}


def out_of_the_way(ours: Mapping[str, bytes], theirs: Mapping[str, object]) -> dict[str, str]:
    """New names for our assets where others have brought something else of the same name."""
    clashes = (path for path, content in theirs.items() if content and ours.get(path, content) != content)
    return {path: f"{path.rpartition('.')[0]}-{new_id('mine')}.{path.rpartition('.')[2]}" for path in clashes}


class AssetRenaming:
    """Renames assets and their references in versions of a project. What those shared, they still share."""

    def __init__(self, renames: Mapping[str, str]) -> None:
        self._renames = renames
        self._done: dict[int, tuple[object, Any]] = {}

    def assets(self, assets: Mapping[str, bytes]) -> Mapping[str, bytes]:
        """Where both names are there, the old one has the content that the version knows."""
        if self._renames.keys().isdisjoint(assets):
            return assets
        return self._once(assets, self._with_new_keys)

    def project(self, project: Project) -> Project:
        return self._once(project, self._project) if self._renames else project

    def parts(self, parts: Mapping[str, Part | None]) -> dict[str, Part | None]:
        """The same for some of a project's files."""
        return {self._renames.get(path, path): self._part(part) for path, part in parts.items()}

    def _part(self, part: Part | None) -> Part | None:
        if isinstance(part, Contested):
            return part._replace(record=self._record(part.record))
        return self._record(part) if isinstance(part, Record) else part

    def _once(self, old: T, change: Callable[[T], T]) -> T:
        if id(old) not in self._done:
            self._done[id(old)] = old, change(old)  # the old one is kept so that its id stays its own
        new: T = self._done[id(old)][1]
        return new

    def _with_new_keys(self, assets: Mapping[str, bytes]) -> Mapping[str, bytes]:
        kept = {path: content for path, content in assets.items() if path not in self._renames}
        return FrozenMap(kept | {new: assets[old] for old, new in self._renames.items() if old in assets})

    def _project(self, project: Project) -> Project:
        tables = {name: self._once(getattr(project, name), self._table) for name, _ in TABLES.values()}
        return project.swap(assets=self.assets(project.assets), **tables)

    def _record(self, record: Record) -> Record:
        def renamed(use: Use) -> str:
            return self._renames.get(use.target, use.target) if use.kind is Kind.ASSET else use.target

        return rewrite(record, renamed)

    def _table(self, table: FrozenMap[str, Any]) -> FrozenMap[str, Any]:
        records = {key: self._once(record, self._record) for key, record in table.items()}
        return table if all(records[key] is record for key, record in table.items()) else FrozenMap(records)
