"""What a merge has to know of particular records, beyond their shape."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from editor.merging.outcome import Merged
from engine.model.actors import Start, Stock, Vehicle
from engine.model.characters import Character, Lesson
from engine.model.enemies import Drop, Encounter, EnemyMove
from engine.model.fields import Ref
from engine.model.free_shapes import FreeShape
from engine.model.frozen import Record, within
from engine.model.items import Item
from engine.model.languages import Translation
from engine.model.layers import LayerGroup
from engine.model.maps import EncounterZone, Map
from engine.model.openings import Mooring, Recruit, Tally
from engine.model.rule_sets import PatternCell, RuleTile
from engine.model.scripts import CellEvent, Command
from engine.model.shapes import shapes
from engine.model.tiles import TerrainSet
from engine.model.troops import Squad

# Their fields make sense only together, so they are merged and chosen whole.
INDIVISIBLE = (Mooring, PatternCell, RuleTile, Start, Translation)

_SUBJECTS: dict[type, str] = {
    Drop: "item",
    Encounter: "troop",
    EncounterZone: "region",
    EnemyMove: "ability",
    Lesson: "ability",
    Mooring: "entity",
    PatternCell: "at",
    Recruit: "who",
    RuleTile: "at",
    Squad: "enemy",
    Stock: "item",
    Tally: "variable",
    TerrainSet: "name",
}
_PLACE = ("position", "shift")
_EMPTY_MEANS_ANY = ((Item, "worn_by"), (Vehicle, "tags"))
_ONE_TO_A_SLOT = ((Character, "equipment"), (Recruit, "equipment"))


def subject_of(entry: object) -> Hashable | None:
    """What an entry is about, in a list that both sides may add to, such as tags or drops. Otherwise None."""
    if type(entry) is str:
        return entry
    return getattr(entry, _SUBJECTS[type(entry)]) if type(entry) in _SUBJECTS else None


def changes_meaning(base: Record, side: Record, other: Record) -> bool:
    """Whether one side's change gives another meaning to whatever the other side changed in the record."""
    if isinstance(base, INDIVISIBLE):
        return True
    if isinstance(base, TerrainSet) and isinstance(side, TerrainSet) and isinstance(other, TerrainSet):
        # Tiles name a kind by its number in the list.
        names = [[kind.name for kind in each.kinds] for each in (base, side, other)]
        renumbered = any(name in names[0][n + 1 :] + names[0][:n] for n, name in enumerate(names[1]))
        both_added = len(names[0]) < min(len(names[1]), len(names[2]))
        return renumbered or both_added or len(names[1]) < len(names[0])
    # “Give 10 of it” was meant for the potion, and not for whatever else the other side chose to give.
    (subject, shape), *details = shapes(type(base)).items()
    is_about_one_thing = shape.note(Ref) and not all(each.note(Ref) for _, each in details)
    was, now = getattr(base, subject), getattr(side, subject)
    return bool(is_about_one_thing and was and was != now != getattr(other, subject))


def disputed_together(base: Record, ours: Record, theirs: Record) -> tuple[str, ...]:
    """Fields that must come from one side: an event's corner and size, if both sides redrew its area.

    A shape's place is a cell and pixels. Turning or reshaping it moves that corner too.
    """
    if isinstance(base, FreeShape):
        moved = [any(getattr(side, n) != getattr(base, n) for n in _PLACE) for side in (ours, theirs)]
        return (*_PLACE, "width", "height", "rotation", "points") if all(moved) else ()
    if not (isinstance(base, CellEvent) and isinstance(ours, CellEvent) and isinstance(theirs, CellEvent)):
        return ()
    changes = [(side.position != base.position, side.size != base.size) for side in (ours, theirs)]
    return ("position", "size") if all(map(any, changes)) and any(map(all, changes)) else ()


def is_meant_by_both(field: tuple[type, str], base: Any, ours: Any, theirs: Any, outcome: Merged) -> bool:
    """Whether the merge of a field's list, which both sides changed, still says what each of them meant."""
    if field in _EMPTY_MEANS_ANY:
        return all((ours, theirs, *outcome))
    if field in _ONE_TO_A_SLOT:
        # Another file says which slot an item takes.
        own, other = set(ours) - set(base), set(theirs) - set(base)
        return own <= other or other <= own
    return True


def adds_up(versions: Sequence[Record], outcome: Merged) -> bool:
    """Whether an event's merge has as many of each command as the changes of both sides come to.

    A command that one side moved to another list might otherwise be doubled or brought back.
    Where both made a change, it counts once. Then all their commands of that kind must be the same.
    """
    base, ours, theirs = (Counter(_entries(version)) for version in versions)
    if not outcome.is_clean:
        results = [Counter(_entries(result)) for result in outcome]
        most = {key: max(ours[key], theirs[key], ours[key] + theirs[key] - base[key]) for key in base}
        return all(result[key] <= most[key] for result in results for key in base)
    result = Counter(_entries(outcome.ours))
    disputed = {type(key) for key in (*ours, *theirs, *result) if not ours[key] == theirs[key] == result[key]}
    surplus = Counter[type]()
    for key in {*base, *ours, *theirs, *result}:
        extra = result[key] - (ours[key] + theirs[key] - base[key])
        surplus[type(key)] += extra
        if extra and base[key] and not ours[key] == theirs[key] == result[key] and _is_simple(key):
            return False
    return not any(surplus[kind] for kind in disputed)


def moves_clash(base: Map, ours: Map, theirs: Map) -> bool:
    """Whether a command that both sides took out of an event has turned up in another on one side only."""
    events = [{event.id: event for event in (*each.actors, *each.events)} for each in (base, ours, theirs)]
    keys = {key for table in events for key in table}
    touched = [key for key in keys if not events[0].get(key) == events[1].get(key) == events[2].get(key)]
    old, own, other = (
        Counter((key, entry) for key in touched if key in table for entry in _commands(table[key]))
        for table in events
    )
    left = {entry for _, entry in (old - own) & (old - other)}
    return any(entry in left and own[key, entry] != other[key, entry] for key, entry in (own | other) - old)


def has_all_in_place(game_map: Map) -> bool:
    """Whether each object has its layer, and each group is there with its members just after it."""
    around: list[str] = []
    for layer in game_map.all_layers:
        while around and around[-1] != layer.group:
            around.pop()
        if layer.group and not around:
            return False
        if isinstance(layer, LayerGroup):
            around.append(layer.id)
    return {thing.layer for thing in game_map.objects} <= {layer.id for layer in game_map.object_layers}


def _entries(record: Record) -> Iterator[Hashable]:
    """Whatever stands in a list, at any depth."""
    for inner in within(record):
        for name in type(inner).__pydantic_fields__:
            if type(value := getattr(inner, name)) is tuple:
                yield from (entry for entry in value if isinstance(entry, Record))


def _commands(record: Record) -> Iterator[Command]:
    return (inner for inner in within(record) if isinstance(inner, Command) and _is_simple(inner))


def _is_simple(entry: Hashable) -> bool:
    """It holds no commands, so that an edit to it is not also an edit to something else."""
    return not any(isinstance(inner, Command) and inner is not entry for inner in within(entry))
