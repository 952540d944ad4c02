"""Gives assets other names, in every version of a project."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from editor.document.caches import by_identity
from engine.model.fields import Kind
from engine.model.frozen import FrozenMap, Record
from engine.model.ids import new_id
from engine.model.project import TABLES, Project
from engine.model.references import retarget
from engine.storage.layout import Contested, Part
from engine.storage.spelling import Speller


def respellings(old: Iterable[str], new: Iterable[str]) -> dict[str, str]:
    """For each old path that is gone, the new one that means the same file, if just one does."""
    speller = Speller(new)
    return {path: meant for path in old if (meant := speller.meant(path)) != path}


def unique_path(path: str, word: str) -> str:
    """A path like this one that no other file has."""
    stem, _, ending = path.rpartition(".")
    return f"{stem}-{new_id(word)}.{ending}"


def renames_for_clashes(ours: Mapping[str, bytes], theirs: Mapping[str, object]) -> dict[str, str]:
    """New names for our assets where others have brought something else of the same name."""
    clashes = (path for path, content in theirs.items() if content and ours.get(path, content) != content)
    return {path: unique_path(path, "mine") for path in clashes}


class AssetRenaming:
    """Renames assets and their references in versions of a project. What those shared, they still share."""

    def __init__(self, renames: Mapping[str, str]) -> None:
        self._renames = renames
        self.assets, self.project = by_identity(self._assets), by_identity(self._project)
        self._table = by_identity(self._renamed_table)
        self._record: Callable[[Record], Record]
        self._record = by_identity(partial(retarget, kind=Kind.ASSET, replacements=dict(renames)))

    def parts(self, parts: Mapping[str, Part | None]) -> dict[str, Part | None]:
        """The same for some of a project's files."""
        return {self._renames.get(path, path): self._part(part) for path, part in parts.items()}

    def _part(self, part: Part | None) -> Part | None:
        if isinstance(part, Contested):
            return part._replace(record=self._record(part.record))
        return self._record(part) if isinstance(part, Record) else part

    def _assets(self, assets: Mapping[str, bytes]) -> Mapping[str, bytes]:
        """Where both names are there, the old one has the content that the version knows."""
        if self._renames.keys().isdisjoint(assets):
            return assets
        kept = {path: content for path, content in assets.items() if path not in self._renames}
        return FrozenMap(kept | {new: assets[old] for old, new in self._renames.items() if old in assets})

    def _project(self, project: Project) -> Project:
        if not self._renames:
            return project
        tables = {name: self._table(getattr(project, name)) for name, _ in TABLES.values()}
        return project.swap(assets=self.assets(project.assets), **tables)

    def _renamed_table(self, table: FrozenMap[str, Record]) -> FrozenMap[str, Record]:
        records = {key: self._record(record) for key, record in table.items()}
        return table if all(records[key] is record for key, record in table.items()) else FrozenMap(records)
