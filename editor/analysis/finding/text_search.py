"""Searches every text and every command of a project."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from editor.analysis.finding.hits import Hit, HitRole, Trail, field_words, gathered, hits_at
from editor.analysis.finding.search import folded
from editor.analysis.memo import Memo
from engine.commands.base import EventCommand, EventCondition
from engine.commands.dialogue import in_brief
from engine.model.alterations import Alteration
from engine.model.fields import Hint, Kind, Ref
from engine.model.frozen import FrozenMap, Record, as_tuple
from engine.model.languages import Translation
from engine.model.maps import Map
from engine.model.project import TABLES, Project
from engine.model.recordings import RecordedStep
from engine.model.scripts import Command
from engine.model.shapes import shapes
from engine.storage.progress import Progress, no_progress

_BEFORE_THE_MATCH = 30  # letters


class _IndexEntry(NamedTuple):
    words: str  # folded
    role: HitRole
    trail: Trail
    field: str
    text: str = ""


_entries: Memo[list[_IndexEntry]] = Memo()
_namings: Memo[object] = Memo()  # one token for as long as no name changes


def search_texts(project: Project, query: str, progress: Progress = no_progress) -> list[Hit]:
    """Texts and commands that have every word, whatever its case and accents. Inserted names count."""
    words = folded(query).split()
    if not words:
        return []
    kinds = (kind for kind in TABLES if kind is not Kind.DISMISSAL)
    roots = {(kind, key): record for kind in kinds for key, record in project.all_of(kind).items()}
    # Texts and summaries show other things' names.
    names = [(key, record.name) for kind in Kind for key, record in project.all_of(kind).items()]
    naming = _namings.get(None, (project.settings.levels, names), object)
    hits: list[Hit] = []
    for number, (key, root) in enumerate((*roots.items(), (None, project.settings))):
        progress("Searching", number, len(roots))
        entries = _entries.get(key, (_without_cells(root), naming), partial(_index, project, root))
        for entry in entries:
            if all(word in entry.words for word in words):
                hits += hits_at(project, entry.role, entry.trail, entry.field, _shown(entry, words[0]))
    _entries.keep_only({*roots, None})
    spoken = {hit.command for hit in hits if hit.role is HitRole.TEXT and hit.command}
    return gathered(hit for hit in hits if hit.role is HitRole.TEXT or hit.command not in spoken)


def _without_cells(root: Record) -> object:
    """So that painting changes nothing here."""
    if not isinstance(root, Map):
        return root
    layers = [(layer.name, layer.properties) for layer in root.tiles]
    return layers, [getattr(root, name) for name in Map.model_fields if name not in ("tiles", "overrides")]


def _shown(entry: _IndexEntry, word: str) -> str:
    if not entry.text:
        return ""
    start = entry.text.rfind(" ", 0, max(0, entry.words.find(word) - _BEFORE_THE_MATCH)) + 1
    text = f"…{entry.text[start:]}" if start else entry.text
    if isinstance(entry.trail[-1], Translation):
        return text
    command = next((record for record in reversed(entry.trail) if isinstance(record, Command)), None)
    return f"{command.title if command else field_words(entry.trail, entry.field)}: {text}"


def _index(project: Project, root: Record) -> list[_IndexEntry]:
    return list(_walk(project, (root,)))


def _walk(project: Project, trail: Trail) -> Iterator[_IndexEntry]:
    record = trail[-1]
    in_a_line = any(isinstance(outer, Command | EventCondition) for outer in trail[:-1])
    if isinstance(record, EventCommand) or (isinstance(record, EventCondition) and not in_a_line):
        yield _IndexEntry(folded(f"{record.title} {record.summary(project)}"), HitRole.COMMAND, trail, "")
    for name, shape in shapes(type(record)).items():
        value, inner = getattr(record, name), shape.item or shape
        if not value or not shape.applies_to(record):
            continue
        if isinstance(value, FrozenMap):
            value = tuple(f"{key} = {each}" for key, each in value.items())
        elif inner.base is not str and not inner.is_a(Record):
            continue
        typed = not (inner.note(Ref) or shape.hinted(Hint.HIDDEN) or shape.hinted(Hint.COLOUR))
        for part in as_tuple(value):
            if isinstance(part, Record) and not isinstance(part, RecordedStep):
                yield from _walk(project, (*trail, part))
            elif isinstance(part, str) and typed and (name == "text" or not _is_bookkeeping(record)):
                text = in_brief(part, project)
                yield _IndexEntry(folded(text), HitRole.TEXT, trail, name, text)


def _is_bookkeeping(record: Record) -> bool:
    """Its strings are ids, or copies of other texts."""
    return isinstance(record, Translation | Alteration)
