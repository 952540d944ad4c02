"""Adds what an import has read to a project: makes it playable, adds what is new, and overwrites nothing."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from editor.document.edits.record_edits import kind_of
from editor.document.edits.terrain_edits import with_owners
from editor.files import common_folder
from editor.formats.importing import again
from editor.formats.importing.files import plain_path
from editor.formats.importing.gathering import gathered_origins
from editor.formats.importing.guesses import Answers
from editor.formats.importing.kept_files import with_origins_kept
from editor.formats.importing.mapping_rows import with_guessed_rows
from editor.formats.importing.origins import Origins
from editor.formats.importing.playable import note_lost_blocking, playable_map, playable_tileset
from editor.formats.importing.rule_lists import as_applied, keep_rule_files, with_rule_lists
from editor.formats.importing.rule_sets import with_rule_sets_named, without_replaced_rule_sets
from editor.formats.importing.staged import DraftMap, StagedImport
from editor.formats.importing.start import note_unused_start, with_start
from editor.formats.report import Report
from editor.shipped_projects import is_as_in_starter
from engine.model.fields import Kind
from engine.model.ids import Named, new_id
from engine.model.project import Project
from engine.model.references import Use, retarget, rewrite, targets
from engine.model.tiles import Tileset
from engine.model.wording import counted


class ImportResult(NamedTuple):
    project: Project
    map_ids: list[str]
    tileset_ids: list[str]  # those that are new
    report: Report
    origins: Origins

    def summary(self) -> str:
        return f"{counted(len(self.map_ids), 'map')} and {counted(len(self.tileset_ids), 'tileset')}"


def finish_import(
    staged: StagedImport, answers: Answers | None, move_start: bool = False, keeps_files: bool = True
) -> ImportResult:
    """With no answers, all stays as it was drawn.

    A game keeps its start unless `move_start`. A new one is where the files say, or else on an open cell.
    With `keeps_files`, the project gets copies of the files, to write edits into and to update from.
    """
    report, updated = staged.report.copy(), staged.naming.known
    base, first_read = (
        again.without(staged.project, updated),
        again.as_first_read(staged.project, updated, report),
    )
    as_drawn = answers is None
    answers = answers or {}
    used = {key for draft in staged.maps for key in targets(draft.map, Kind.TILESET)}
    sources = [source for key, source in staged.tilesets.items() if source.wanted or key in used]
    sources.sort(
        key=lambda source: not (source.origin and source.origin.path)
    )  # of twins, a file's own stays
    tilesets = [playable_tileset(staged, source, answers, report) for source in sources]
    scratch = base.evolve(assets=staged.assets)
    tilesets = [with_owners(scratch, tileset) for tileset in tilesets]
    as_read = {tileset.id: tileset for tileset in tilesets}
    drafts = _with_namesakes_apart(staged.maps)
    if not as_drawn:
        drafts = [replace(d, map=playable_map(d, answers, report)) for d in drafts]

    drafts, records = _with_free_ids(base, drafts, _new_records(base, staged.records.values(), report))
    tilesets, same = _without_twins(
        [
            *base.tilesets.values(),
            *(each for key, each in first_read.items() if key in base.tilesets and isinstance(each, Tileset)),
        ],
        tilesets,
    )
    same |= {old: same.get(new, new) for old, new in staged.former_ids.items()}
    drafts = [replace(draft, map=retarget(draft.map, Kind.TILESET, same)) for draft in drafts]
    records = [retarget(record, Kind.TILESET, same) for record in records]
    drafts, rule_sets = with_rule_sets_named(base, drafts, staged.rule_sets.values(), same, report)
    new: list[Named] = [*(draft.map for draft in drafts), *tilesets, *records, *rule_sets]
    art = {path for record in new for path in targets(record, Kind.ASSET)}
    project = base.put(*new)
    if added := {path: staged.assets[path] for path in art & staged.assets.keys() - base.assets.keys()}:
        project = project.evolve(assets=project.assets.merged(added))

    project, rule_lists = with_rule_lists(project, staged, drafts, report)
    of_the_game = [draft for draft in drafts if not draft.is_rule_map]
    if not as_drawn:
        project = with_guessed_rows(project, *as_applied(drafts, answers), report)
    if keeps_files and not as_drawn:  # a folder that is opened in place has no report
        note_lost_blocking(project, of_the_game, report)
    start = project.settings.start
    if keeps_files and start and start.map in project.maps and not move_start:
        note_unused_start([each for each in of_the_game if each.map.id != start.map], answers, report)
    else:
        project = with_start(project, of_the_game, answers, move_start, report, same)
    origins = gathered_origins(staged, project, drafts, as_read, same, with_exports=not keeps_files)
    keep_rule_files(origins, rule_lists)
    map_ids = [draft.map.id for draft in sorted(drafts, key=lambda draft: draft.is_rule_map)]
    if updated:
        if base.settings.start and updated.issuperset(map_ids) and not move_start:
            project = project.swap(settings=base.settings.swap(mapping=project.settings.mapping))
        project = again.with_own_work(staged.project, project, updated, first_read, origins, report)
        for draft in drafts if start and start.map in updated else ():
            if (
                draft.is_exported
                and draft.start
                and start
                and draft.map.id == start.map
                and draft.map.contains(draft.start.position)
            ):
                project = project.with_settings(start=draft.start)  # it goes with the map that is replaced
        project = without_replaced_rule_sets(staged.project, project, report)
    if keeps_files:
        project = with_origins_kept(project, origins, staged.sources.folders, updated)
    result = ImportResult(
        project, map_ids, [each.id for each in tilesets if each.id not in updated], report, origins
    )
    report.summary[:0] = _summary(result, len(updated.intersection(map_ids)))
    return result


def _summary(result: ImportResult, updated: int) -> list[str]:
    maps, report = [result.project.maps[key] for key in result.map_ids], result.report
    layers, objects = sum(len(each.all_layers) for each in maps), sum(len(each.objects) for each in maps)
    lines = [f"{result.summary()} came in, with {counted(layers, 'layer')} and {counted(objects, 'object')}."]
    if rule_maps := len(result.project.rule_maps.intersection(result.map_ids)):
        lines.append(f"Automapping has {counted(rule_maps, 'rule map')} among them. See Map › Automapping.")
    if updated:
        lines.append(
            f"{counted(updated, 'map')} that the project had {'was' if updated == 1 else 'were'} updated."
        )
    if report.refused:
        lines.append(f"{counted(len(report.refused), 'file')} could not be imported.")
    if losses := sum(map(len, report.notes(lost=True).values())):
        lines.append(f"What is lost or missing is listed first, in {counted(losses, 'line')}.")
    elif not report.refused:
        lines.append("Nothing is lost.")
    return lines


def _with_namesakes_apart(drafts: list[DraftMap]) -> list[DraftMap]:
    """If two files have one name, the maps go into folders as their files do, for doors to tell apart."""
    names = Counter(draft.map.file_stem.casefold() for draft in drafts if draft.map.file_stem)
    if max(names.values(), default=0) < 2 or any(draft.map.folder for draft in drafts):
        return drafts
    homes = [plain_path(draft.file).parent for draft in drafts]
    common = common_folder(homes)
    folders = ("/".join(home.relative_to(common or home.anchor).parts) for home in homes)
    return [
        replace(d, map=d.map.swap(folder=folder[:1000])) for d, folder in zip(drafts, folders, strict=True)
    ]


def _new_records(base: Project, records: Iterable[Named], report: Report) -> list[Named]:
    """A switch or the like that the project already has is the same one, and stays as it is there.

    In a project without maps, the starter's records only stand in until the game's own versions come.
    """
    new = []
    for record in records:
        kind = kind_of(record)
        if not base.has(kind, record.id) or (not base.maps and is_as_in_starter(base, kind, record.id)):
            new.append(record)
        elif not _is_alike(base.all_of(kind)[record.id], record):
            words = f"The files have another version of the {kind.noun} “{record.label}”."
            report.note("Kept as the project has them", words)
    return new


def _is_alike(one: Named, other: Named) -> bool:
    """But for the names of files and the ids of tilesets, which an import chooses anew."""

    def unnamed(use: Use) -> str:
        return "" if use.kind in (Kind.ASSET, Kind.TILESET) else use.target

    return rewrite(one, unnamed) == rewrite(other, unnamed)


def _with_free_ids(
    base: Project, drafts: list[DraftMap], records: list[Named]
) -> tuple[list[DraftMap], list[Named]]:
    """Our own exports keep their ids. Where one is taken, it is replaced along with the references to it."""
    existing = {*base.maps, *base.all_of(Kind.MARKER), *base.all_of(Kind.ENTITY)}
    taken, renamed, freed = set(existing), dict[str, str](), []
    for draft in drafts:
        named: tuple[Named, ...] = (draft.map, *draft.map.markers, *draft.map.actors)
        fresh = {record.id: new_id(record.name) for record in named if record.id in taken}
        taken |= {record.id for record in named}
        renamed |= {old: new for old, new in fresh.items() if old in existing}
        parts = {
            field: tuple(part.evolve(id=fresh.get(part.id, part.id)) for part in getattr(draft.map, field))
            for field in ("markers", "actors")
        }
        game_map = draft.map.evolve(id=fresh.get(draft.map.id, draft.map.id), **parts)
        freed.append(replace(draft, map=rewrite(game_map, partial(_follow, fresh))) if fresh else draft)
    if not renamed:
        return freed, records
    follow = partial(_follow, renamed)
    drafts = [replace(draft, map=rewrite(draft.map, follow)) for draft in freed]
    return drafts, [rewrite(record, follow) for record in records]


def _follow(renamed: Mapping[str, str], use: Use) -> str:
    return renamed.get(use.target, use.target)


def _without_twins(
    old: Iterable[Tileset], tilesets: list[Tileset]
) -> tuple[list[Tileset], dict[str, str | None]]:
    """A tileset that is just like another, as when each map embeds its own copy, is that other one."""
    known: dict[object, list[Tileset]] = {}
    for tileset in old:
        known.setdefault((tileset.name, tileset.sheet), []).append(tileset)
    new, same = [], dict[str, str | None]()
    for tileset in tilesets:
        alike = known.setdefault((tileset.name, tileset.sheet), [])
        if twin := next((other for other in alike if tileset.evolve(id=other.id) == other), None):
            same[tileset.id] = twin.id
        else:
            alike.append(tileset)
            new.append(tileset)
    return new, same
