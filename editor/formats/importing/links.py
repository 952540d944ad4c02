"""Aims the ids in an export of ours at the maps, objects and tilesets that its other files have given."""

import json
from collections.abc import Mapping
from pathlib import Path

from editor.formats.importing.files import plain_path
from editor.formats.importing.staged import DraftMap, FileLink, StagedImport
from engine.model.references import Use, rewrite


def follow_links(staged: StagedImport) -> None:
    """Once all is read. An id whose file is not part of the import stays, as the project may have it."""
    if not staged.links:
        return
    drafts = {plain_path(draft.file): draft for draft in staged.maps}
    tilesets = {
        Path(each.origin.path): key
        for key, each in staged.tilesets.items()
        if each.origin and each.origin.path
    }
    ids: dict[str, str] = {}
    for link in staged.links:
        draft = drafts.get(link.file)
        found = _found_in(draft, link) if draft else tilesets.get(link.file)
        if not found or found == link.id:
            continue
        if link.kind == "tileset":
            staged.former_ids.setdefault(link.id, found)
        elif link.kind == "object" and draft and _is_replacing(staged, draft) and found not in ids:
            ids[found] = link.id  # the project's other maps call it that
            objects = (each.swap(id=link.id) if each.id == found else each for each in draft.map.objects)
            draft.map = draft.map.swap(objects=tuple(objects))
        elif ids.get(found) != link.id:
            ids.setdefault(link.id, found)
    _retarget_all(staged, ids)


def _found_in(draft: DraftMap, link: FileLink) -> str | None:
    if link.kind == "object":
        return draft.object_ids.get(str(link.number))
    if link.kind == "tileset":
        uses = draft.origin.tilesets if draft.origin else ()
        return uses[link.number].id if link.number < len(uses) else None
    return draft.map.id


def _is_replacing(staged: StagedImport, draft: DraftMap) -> bool:
    """Whether it takes the place of a map of the project, and is not merged with it."""
    return draft.is_exported and not draft.has_unknown_parts and draft.map.id in staged.naming.known


def _retarget_all(staged: StagedImport, ids: Mapping[str, str]) -> None:
    def followed(use: Use) -> str:
        return ids.get(use.target, use.target)

    for draft in staged.maps:
        draft.map = rewrite(draft.map, followed)
        text = json.dumps(draft.settings)
        for old, new in ids.items() if draft.settings else ():
            text = text.replace(json.dumps(old), json.dumps(new))
        draft.settings = json.loads(text)
    staged.records = {key: rewrite(record, followed) for key, record in staged.records.items()}
