"""What a party has, and how its members are, as facts."""

from collections.abc import Container, Hashable, Mapping
from typing import Any, NamedTuple

from editor.analysis.memo import Memo
from editor.analysis.prover.footprints import Fact
from engine.model.characters import Character
from engine.model.frozen import FrozenMap
from engine.state.belongings import put_member, set_members, set_membership
from engine.state.members import joined, regrown, with_ailments
from engine.state.transaction import Transaction

# In the order in which they are restored, since each may set limits for those after it.
OF_THE_PARTY = ("member", "order", "growth", "name", "worn", "item", "status", "hp", "mp", "gold")
_as_they_join: Memo[Character] = Memo()


class Development(NamedTuple):
    """The value of a "growth" fact. Its fields are those of a member."""

    experience: int
    given_class: str | None
    class_experience: FrozenMap[str, int]
    gains: FrozenMap[str, int]
    taught: tuple[str, ...]
    forgotten: tuple[str, ...]


def _member(game: Transaction, key: str) -> Character:
    """As they are, or as they would join."""
    party = game.party(0)
    known = (member for member in (*party.members, *party.reserve) if member.id == key)
    if member := next(known, None):
        return member
    project = game.project
    tables = project.characters, project.classes, project.items, project.abilities, project.statistics
    return _as_they_join.get(
        key, (project.settings, tables), lambda: joined(project, project.characters[key])
    )


def party_value(game: Transaction, fact: Fact, dressed: Container[str]) -> Hashable:
    """HP and MP are counted from the maximum, so 0 is full.

    What members wear is counted with the bag, but for those who are `dressed`: they have a fact for that.
    """
    party = game.party(0)
    match fact.about:
        case "gold":
            return party.gold
        case "item":
            worn = (each.equipment.count(fact.key) for each in party.members if each.id not in dressed)
            return party.items.get(fact.key, 0) + sum(worn)
        case "member":
            return int(party.has_member(fact.key))
        case "order":
            return tuple(member.id for member in party.members)
    member = _member(game, fact.key)
    match fact.about:
        case "hp":
            return member.current_hp - member.maximum_hp
        case "mp":
            return member.current_mp - member.maximum_mp
        case "status":
            return tuple(each.swap(steps=0) for each in member.ailments)  # a proof counts no steps
        case "worn":
            return member.equipment, member.skipped_slots
        case "name":
            return member.given_name
    return Development._make(getattr(member, name) for name in Development._fields)


def most_points(game: Transaction, fact: Fact) -> int:
    """For a fact about HP or MP."""
    member = _member(game, fact.key)
    return member.maximum_hp if fact.about == "hp" else member.maximum_mp


def restore_party(game: Transaction, facts: Mapping[Fact, Any], dressed: Container[str]) -> None:
    """Makes those of the facts so that are about the party. Its members are in full health but for them."""
    own = [fact for fact in facts if fact.about in OF_THE_PARTY]
    for fact in sorted(own, key=lambda fact: OF_THE_PARTY.index(fact.about)):
        party, value = game.party(0), facts[fact]
        if fact.about == "gold":
            game.change(party, gold=value)
        elif fact.about == "item":
            _set_count(game, fact.key, value, dressed)
        elif fact.about == "order":
            places = {key: place for place, key in enumerate(value)}
            set_members(game, 0, sorted(party.members, key=lambda each: places.get(each.id, len(places))))
        elif fact.key not in game.project.characters:
            continue
        elif fact.about == "member":
            set_membership(game, 0, fact.key, bool(value))
        else:
            put_member(game, 0, _changed(game, _member(game, fact.key), fact.about, value))


def _changed(game: Transaction, member: Character, about: str, value: Any) -> Character:
    match about:
        case "hp":
            return member.swap(current_hp=max(0, member.maximum_hp + value))
        case "mp":
            return member.swap(current_mp=max(0, member.maximum_mp + value))
        case "name":
            return member.swap(given_name=value)
        case "status":
            member = with_ailments(game.project, member, value)
        case "worn":
            member = regrown(game.project, member.swap(equipment=value[0], skipped_slots=value[1]))
        case _:
            member = regrown(game.project, member.swap(**value._asdict()))
    return member.swap(current_hp=member.maximum_hp, current_mp=member.maximum_mp)


def _set_count(game: Transaction, item: str, count: int, dressed: Container[str]) -> None:
    """What is worn stays on, as far as the count allows."""
    for member in (each for each in game.party(0).members if each.id not in dressed):
        if (worn := member.equipment.count(item)) > count:
            bare = member.swap(equipment=tuple(key for key in member.equipment if key != item))
            put_member(game, 0, regrown(game.project, bare))
        else:
            count -= worn
    party = game.party(0)
    game.change(party, items=party.items.set(item, count) if count else party.items.without(item))
