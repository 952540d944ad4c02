"""Gathers the origins of all that an import brings in, once its records are finished."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from editor.formats.importing.files import plain_path
from editor.formats.importing.origins import Origins, TileNumbers, TilesetOrigin
from editor.formats.importing.staged import DraftMap, StagedImport
from engine.model.fields import Kind
from engine.model.project import Project
from engine.model.references import retarget
from engine.model.tiles import Tileset


def gathered_origins(
    staged: StagedImport,
    project: Project,
    drafts: Sequence[DraftMap],
    tilesets: Mapping[str, Tileset],
    twins: Mapping[str, str | None],
    with_exports: bool,
) -> Origins:
    """`tilesets` are as they were read, and `twins` has the ids of those that stand in for some of them.

    Files that an export of ours wrote are left out unless `with_exports`: the next one writes them afresh.
    A map that has since gained something that is unknown here is kept.
    """
    origins, contents, start = Origins(), staged.sources.contents, project.settings.start
    finished: dict[str, TilesetOrigin] = {}
    for key, record in tilesets.items():
        origin, own_id = (
            staged.tilesets[key].origin or TilesetOrigin(key, TileNumbers()),
            twins.get(key) or key,
        )
        finished[key] = origin._replace(id=own_id, record=record if own_id == key else record.swap(id=own_id))
    users = set()
    for draft in drafts:
        if draft.origin and (with_exports or draft.has_unknown_parts or not draft.is_exported):
            uses = tuple(finished[use.id] for use in draft.origin.tilesets)
            cell = start.position if start and start.map == draft.map.id else None
            origins.maps[draft.map.id] = draft.origin._replace(
                record=project.maps[draft.map.id], tilesets=uses, start=cell
            )
            users.add(draft.file)
    listed = {use.path for origin in origins.maps.values() for use in origin.tilesets}
    for key, origin in finished.items():
        if origin.path and (with_exports or origin.path in listed or not staged.tilesets[key].is_exported):
            origins.tilesets[origin.path] = origin
            users.add(staged.tilesets[key].file)
    for world, members in staged.worlds.items():
        if with_exports or not users.isdisjoint(members):
            origins.worlds[plain_path(world).as_posix()] = contents[plain_path(world)]
    origins.types = dict(staged.type_files)
    for key, template in staged.templates.items():
        origins.templates[key] = template._replace(
            record=retarget(template.record, Kind.TILESET, dict(twins))
        )
    linked = {plain_path(file) for user in users for file in staged.linked.get(user, ())}
    linked |= {Path(template.path) for template in staged.templates.values()}
    origins.others = {file.as_posix(): contents[file] for file in sorted(linked) if file in contents}
    named = {file.as_posix() for file in linked}
    origins.art = {asset: origin for asset, origin in staged.art_origins.items() if origin.path in named}
    return origins
