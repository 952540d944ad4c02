"""Puts another party in a battle that has not yet begun: a weaker, a stronger or a better dressed one."""

from collections.abc import Container, Iterable, Sequence
from itertools import product

from editor.analysis.battles.outfits import Outfit, dressed, every_outfit, is_more_than_figures
from engine.model.characters import Ailment, Character
from engine.model.frozen import FrozenMap
from engine.model.items import SLOTS, Item, StatusEffect
from engine.model.project import Project
from engine.model.statistics import STATISTICS
from engine.state.battle import FOES
from engine.state.belongings import set_members
from engine.state.copying import changed
from engine.state.equipment import slots_of
from engine.state.fighters import member_as_fighter
from engine.state.game import GameState
from engine.state.members import fighting_members, healed, regrown, stands, with_ailments, with_gain
from engine.state.transaction import Transaction
from engine.state.voice import Voice


def with_party(
    project: Project, state: GameState, members: Iterable[Character], items: FrozenMap[str, int]
) -> GameState:
    """In the first seat, and in its battle."""
    game = Transaction(project, state)
    game.change(game.party(0), items=items)
    set_members(game, 0, members)
    party, battle, voice = game.party(0), game.seats[0].battle, Voice(game, 0)
    assert battle
    ours = (member_as_fighter(project, voice, member) for member in fighting_members(project, party))
    fighters = (*ours, *(each for each in battle.fighters if each.side == FOES))
    game.seats.change(0, battle=changed(battle, fighters=fighters, items=party.items))
    return game.commit()


def with_outfit(project: Project, state: GameState, outfit: Outfit) -> GameState:
    """As if the party had changed before the battle."""
    if not outfit:
        return state
    party = dressed(project, state, outfit).party()
    return with_party(project, state, party.members, party.items)


def outdoing_every_outfit(project: Project, state: GameState, most: int) -> list[GameState] | None:
    """For each outfit, one of these parties has figures at least as high, and the same in all else.

    None if there would be more than so many.
    """
    party = state.party()
    worn = (key for member in party.members for key in member.equipment)
    gear = [item for item in map(project.items.get, (*party.items, *worn)) if item and item.role in SLOTS]
    if any(trait.sort == "two_weapons" for item in gear for trait in item.traits):
        return None
    plain = [item for item in gear if not is_more_than_figures(item)]
    members = [_with_the_best_of(project, member, plain) for member in party.members]
    bag = FrozenMap({key: count for key, count in party.items.items() if project.items.get(key) not in plain})
    boosted = with_party(project, state, members, bag)
    outfits = every_outfit(project, boosted, most)
    return [with_outfit(project, boosted, outfit) for outfit in outfits] if outfits else None


def _with_the_best_of(project: Project, member: Character, gear: list[Item]) -> Character:
    """They wear none of it, and have gained for each slot the most that any of it adds."""
    member = without_equipment(project, member, [item.id for item in gear])
    for slot, name in product(slots_of(project, member), STATISTICS):
        fitting = (item for item in gear if item.role is slot.takes and item.suits(member.id))
        if (best := max((getattr(item.bonus, name) for item in fitting), default=0)) > 0:
            member = with_gain(project, member, name, best)
    return member


def without_equipment(project: Project, member: Character, items: Container[str]) -> Character:
    """They no longer have those."""
    kept = tuple(key for key in member.equipment if key not in items)
    return member if kept == member.equipment else regrown(project, member.swap(equipment=kept))


def at_their_highest(project: Project, member: Character) -> Character:
    """In full health, at the last level."""
    experience = member.growth.experience_for(member.highest_level)
    return healed(project, regrown(project, member.swap(experience=max(experience, member.experience))))


def worn_out(project: Project, member: Character, statuses: Sequence[StatusEffect] = ()) -> Character:
    """With 1 HP, no MP, and those of the status effects that leave them standing."""
    ailments = (Ailment(status=each.id, turns=each.turns + each.extra_turns) for each in statuses)
    borne = (
        each for each in ailments if stands(project, 1, [each]) and not project.statuses[each.status].fells
    )
    return with_ailments(project, member, borne).swap(current_hp=1, current_mp=0)


def fallen(project: Project, member: Character) -> Character:
    return with_ailments(project, member, ()).swap(current_hp=0, current_mp=0)
