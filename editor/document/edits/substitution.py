"""Makes all that refers to one thing refer to another."""

from collections.abc import Callable, Mapping
from typing import Any, cast

from editor.document.edits.map_edits import things_on, with_changes
from editor.document.edits.record_edits import ids_within, lies_within
from editor.document.edits.subjects import InTable
from editor.document.edits.tileset_edits import replace_tileset
from editor.document.edits.type_edits import with_type_replaced
from engine.model.actors import Stock
from engine.model.characters import Ailment, Lesson
from engine.model.enemies import Drop, Encounter, EnemyMove
from engine.model.fields import Kind
from engine.model.frozen import FrozenMap, Record, rebuilt
from engine.model.languages import Language, Translation
from engine.model.openings import Mooring, Recruit, StartingState, Tally
from engine.model.project import Project
from engine.model.recordings import Adjust, Recording, SetOff
from engine.model.references import MENTION, Use, mention, rewrite
from engine.model.scripts import Condition
from engine.model.shapes import shapes
from engine.model.troops import Squad
from engine.state.entities import entity_id

_ON_MAPS = (Kind.MARKER, Kind.ENTITY)


def _adding(field: str) -> Callable[[Any, Any], Record]:
    def add(kept: Record, other: Record) -> Record:
        most = next(note.le for note in shapes(type(kept))[field].notes if hasattr(note, "le"))
        return kept.evolve(**{field: min(most, getattr(kept, field) + getattr(other, field))})

    return add


def _keeping(kept: Any, other: Any) -> Any:
    return kept


# For the entries of lists: the fields by which two are the same, and the one entry that they become.
_MERGERS: dict[type, tuple[tuple[str, ...], Callable[[Any, Any], Record]]] = {
    Stock: (("item",), _adding("count")),
    Squad: (("enemy",), _adding("count")),
    Encounter: (("troop",), _adding("weight")),
    EnemyMove: (("ability", "below_hp", "when"), _adding("weight")),
    Drop: (("item",), lambda *both: max(both, key=lambda drop: drop.chance)),
    Lesson: (("ability",), lambda *both: min(both, key=lambda lesson: lesson.level)),
    Ailment: (("status",), _keeping),
    Tally: (("variable",), _keeping),
    Recruit: (("who",), _keeping),
    Mooring: (("entity",), _keeping),
}


class Substitution:
    """References within the two themselves stay, or an event that calls the old one would call itself.

    The things on a map give way to their namesakes on the other map.
    """

    def __init__(self, project: Project, kind: Kind, old: str, new: str) -> None:
        self._project, self._kind, self._old, self._new = project, kind, old, new
        self._both = InTable(kind, old), InTable(kind, new)
        self._ids = {old: new}
        if kind is Kind.MAP:
            self._ids |= _namesakes(project, old, new)

    def _target(self, kind: Kind, target: str) -> str:
        if kind is self._kind and target == self._old:
            return self._new
        return self._ids.get(target, target) if self._kind is Kind.MAP and kind in _ON_MAPS else target

    def target_for(self, use: Use) -> str:
        new = self._target(use.kind, use.target)
        return use.target if new == use.target or lies_within(use, self._both) else new

    def result(self) -> Project:
        """Raises ValueError if a record cannot take the new one."""
        project = self._project
        if self._kind is Kind.TILESET:
            project = replace_tileset(project, self._old, self._new)
        if self._kind in (Kind.CUSTOM_CLASS, Kind.CUSTOM_ENUM):
            project = with_type_replaced(project, self._kind, self._old, self._new)
        project = cast(Project, _without_doubles(project, rewrite(project, self.target_for)))
        if project.settings is not self._project.settings:
            project = project.with_settings()  # the start may now be on another map
        tests = (*project.playtests.values(), *project.starting_states.values())
        languages = map(self._translated, project.languages.values())
        return project.put(*languages, *(rebuilt(test, self._tested) for test in tests))

    def _reworded(self, text: str) -> str:
        return MENTION.sub(lambda m: mention(Kind(m[1]), self._target(Kind(m[1]), m[2])), text)

    def _translated(self, language: Language) -> Language:
        """A translation is found by its original's words, so both follow. One of the new words is kept."""
        spared = {key for each in self._both for key in ids_within(self._project, each)}
        lines: dict[tuple[str, str], Translation] = {}
        for line in language.lines:
            source, text = self._reworded(line.source), self._reworded(line.text)
            if (source, text) == (line.source, line.text):
                if line.text or (line.context, source) not in lines:
                    lines[line.context, source] = line
                continue
            if line.context in spared:  # it may still serve the same words elsewhere
                lines[line.context, line.source] = line
            known = lines.get((line.context, source))
            if not (known and known.text):
                lines[line.context, source] = line.evolve(source=source, text=text)
        return with_changes(language, lines=tuple(lines.values()))

    def _owner(self, owner: str, ids: Mapping[str, str]) -> str:
        """The key of own switches is made of ids, the first of which is usually a map's."""
        parts = owner.split("/")
        found = self._project.find_placement(self._new) if self._kind is Kind.ENTITY else None
        if found and parts[-1] == self._old:
            return entity_id(found[0].id, self._new)
        return "/".join(ids.get(part, part) for part in parts)

    def _tested(self, record: Record) -> Record:
        """Playtests and starting states also keep ids that are no references."""
        ids = self._ids if self._kind in (Kind.MAP, Kind.ENTITY, Kind.EVENT) else {}
        changes: Mapping[str, object] = {}
        match record:
            case Recording(ending=str(heading)):
                changes = {"ending": self._reworded(heading)}
            case SetOff(entity=self._new) if self._kind is Kind.ENTITY:
                home, entity = self._project.find_placement(self._new) or (None, None)
                if home and entity and home.id != record.map:
                    changes = {"map": home.id, "cell": entity.position, "standing": None}
            case SetOff(cell_event=str(key)):
                changes = {"cell_event": ids.get(key, key)}
            case Adjust():
                changes = {"owner": self._owner(record.owner, ids)}
            case StartingState():
                parts = (key.rpartition("#") for key in record.own_switches)
                keys = (f"{self._owner(owner, ids)}#{letter}" for owner, _, letter in parts)
                changes = {"own_switches": tuple(dict.fromkeys(keys))}
        return with_changes(record, **changes)


def _namesakes(project: Project, old: str, new: str) -> dict[str, str]:
    """Several of one name pair up in their order."""
    free: dict[tuple[type, str], list[str]] = {}
    for thing in things_on(project.maps[new]):
        free.setdefault((type(thing), thing.name), []).append(thing.id)
    pairs = {}
    for thing in things_on(project.maps[old]):
        if others := free.get((type(thing), thing.name)):
            pairs[thing.id] = others.pop(0)
    return pairs


def _without_doubles(before: Any, after: Any) -> Any:
    """The two have the same shape. Only what has changed is merged, so deliberate repeats stay."""
    if before is after:
        return after
    if isinstance(after, Record):
        changed = (n for n in type(after).model_fields if getattr(before, n) is not getattr(after, n))
        return after.evolve(**{n: _without_doubles(getattr(before, n), getattr(after, n)) for n in changed})
    if isinstance(after, FrozenMap):
        return FrozenMap({key: _without_doubles(before[key], value) for key, value in after.items()})
    if type(after) is not tuple:
        return after
    entries = list(map(_without_doubles, before, after))
    for number in [n for n, entry in enumerate(before) if entry is not after[n]]:
        key = _sameness(entries[number])
        if twins := [n for n, other in enumerate(entries) if n != number and key and _sameness(other) == key]:
            _, merge = _MERGERS.get(type(entries[number]), ((), _keeping))
            first, second = sorted((twins[0], number))
            entries[first], entries[second] = merge(entries[twins[0]], entries[number]), None
    return tuple(entry for entry in entries if entry is not None)


def _sameness(entry: object) -> object:
    """None for what may well be repeated, such as a command."""
    if type(entry) in _MERGERS:
        return tuple(getattr(entry, name) for name in _MERGERS[type(entry)][0])
    return entry if isinstance(entry, str | Condition) else None
