"""What a merge has to know of particular records, beyond their shape."""

from collections.abc import Hashable
from typing import Any

from editor.merging.outcome import Merged
from engine.model.actors import Start, Stock, Vehicle
from engine.model.characters import Character, Lesson
from engine.model.enemies import Drop, Encounter, EnemyMove, Squad
from engine.model.fields import Ref
from engine.model.frozen import Record
from engine.model.items import Item
from engine.model.languages import Translation
from engine.model.maps import EncounterZone
from engine.model.openings import Mooring, Recruit, Tally
from engine.model.shapes import shapes
from engine.model.tiles import TerrainSet

# Their fields make sense only together, so they are merged and chosen whole.
INDIVISIBLE = (Mooring, Start, Translation)

_SUBJECTS: dict[type, str] = {
    Drop: "item",
    Encounter: "troop",
    EncounterZone: "region",
    EnemyMove: "ability",
    Lesson: "ability",
    Mooring: "entity",
    Recruit: "who",
    Squad: "enemy",
    Stock: "item",
    Tally: "variable",
    TerrainSet: "name",
}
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


def is_meant_by_both(field: tuple[type, str], base: Any, ours: Any, theirs: Any, outcome: Merged) -> bool:
    """Whether the merge of a field's list, which both sides changed, still says what each of them meant."""
    if field in _EMPTY_MEANS_ANY:
        return all((ours, theirs, *outcome))
    if field in _ONE_TO_A_SLOT:
        # Another file says which slot an item takes.
        own, other = set(ours) - set(base), set(theirs) - set(base)
        return own <= other or other <= own
    return True
