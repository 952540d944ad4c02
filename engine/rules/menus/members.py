"""The party menu's pages: items, abilities, equipment and status."""

from collections.abc import Iterable
from functools import partial

from engine.commands.flow import Call
from engine.model.characters import Character
from engine.model.items import Ability, Item, Role
from engine.model.languages import SETTINGS_CONTEXT
from engine.model.statistics import STATISTICS, own_key
from engine.model.traits import rated
from engine.rules.battle.effects import Combatants, candidates
from engine.rules.battle.figures import as_given_by, can_use, is_kept_from, mp_cost, other_costs, traits_of
from engine.rules.battle.moves import BattleMove
from engine.rules.events.triggers import start_for_party
from engine.rules.menus.ability_groups import ability_groups
from engine.rules.menus.item_categories import in_tabs, tabs_of
from engine.rules.menus.listing import Choose, Entry, ListedFact, Listing, Screen, key_for, menu
from engine.state.battle import Fighter
from engine.state.belongings import add_items, equip, set_members
from engine.state.copying import changed
from engine.state.equipment import MemberSlot, fitted, slots_for, slots_named, slots_of
from engine.state.fighters import member_after, member_as_fighter
from engine.state.members import (
    equipped_statistics,
    keeps,
    member_traits,
    other_statistics,
    resources_of,
    wearing,
)


def carried(screen: Screen, keys: Iterable[str] | None = None) -> list[Item]:
    """Without the hidden ones, by kind and then by name."""
    items = (screen.project.items.get(key) for key in (screen.party.items if keys is None else keys))
    listed = (item for item in items if item and item.is_listed)
    return sorted(listed, key=lambda i: (list(Role).index(i.role), screen.voice.name(i), i.id))


def entry_for(screen: Screen, thing: Item | Ability, choose: Choose | None, detail: str) -> Entry:
    description = screen.voice.line(thing.id, thing.description)
    entry = Entry(screen.voice.name(thing), choose, detail, description, key=key_for(thing), icon=thing.icon)
    if "[icon " in thing.description:
        return entry._replace(marked_help=screen.voice.prompt(thing.id, thing.description))
    return entry


def _entry_of(screen: Screen, member: Character, choose: Choose | None) -> Entry:
    return Entry(screen.voice.name(member), choose, key=key_for(member))


def _member(screen: Screen) -> Character:
    """The first number of a member's menu is their place in the party."""
    return screen.party.members[screen.menu.numbers[0]]


@menu
def whose(screen: Screen) -> Listing:
    """Its word is the menu to open for the member who is picked."""
    (page,) = screen.menu.words
    members = enumerate(screen.party.members)
    entries = [_entry_of(screen, member, partial(screen.push, page, numbers=(n,))) for n, member in members]
    return Listing("members", entries, screen.term(page), shows_gold=True)


@menu
def items(screen: Screen) -> Listing:
    def chooser(item: Item) -> Choose | None:
        if item.role is Role.KEY_ITEM and item.event:
            return partial(_call, screen, item, item.event)
        usable = item.role is Role.CONSUMABLE and item.effect.works(in_battle=False) and screen.party.members
        return partial(_aim, screen, item, None) if usable else None

    bag, tabs = screen.party.items, in_tabs(screen, carried(screen))
    entries = [entry_for(screen, item, chooser(item), f"×{bag[item.id]}") for item in tabs.items]
    return Listing(
        "list", entries, screen.term("items"), tabs=tabs.titles, tab=tabs.current, takes=tabs.takes
    )


def _can_cast(screen: Screen, member: Character, ability: Ability) -> bool:
    fighter = member_as_fighter(screen.project, screen.voice, member)
    able = fighter.hp > 0 and not is_kept_from(screen.project, fighter, "acting")
    return able and can_use(screen.project, fighter, ability) and ability.effect.works(in_battle=False)


def cost_words(screen: Screen, fighter: Fighter, ability: Ability) -> str:
    """Such as “3 MP” or “3 MP 20 TP”."""
    project, mp = screen.project, mp_cost(screen.project, fighter, ability)
    costs = other_costs(project, ability).items()
    others = [f"{amount} {screen.voice.name(project.statistics[key])}" for key, amount in costs]
    return " ".join([f"{mp} {screen.term('mp')}", *others] if mp or not others else others)


@menu
def abilities(screen: Screen) -> Listing:
    member, user = _member(screen), screen.menu.numbers[0]
    fighter, entries = member_as_fighter(screen.project, screen.voice, member), []
    groups, by_name = ability_groups(screen.project, fighter), dict[str, list[Ability]]()
    for key, own in groups.items():
        name = screen.voice.name(screen.project.ability_types[key]) if key else screen.term("abilities")
        by_name.setdefault(name, []).extend(own)
    tabs = tabs_of(screen, by_name, [ability for own in groups.values() for ability in own])
    for ability in tabs.items:
        choose = partial(_aim, screen, ability, user) if _can_cast(screen, member, ability) else None
        entries.append(entry_for(screen, ability, choose, cost_words(screen, fighter, ability)))
    return Listing(
        "list",
        entries,
        screen.term("abilities"),
        member=member,
        tabs=tabs.titles,
        tab=tabs.current,
        takes=tabs.takes,
    )


def _aim(screen: Screen, thing: Item | Ability, user: int | None) -> None:
    effect = thing.effect
    only_calls = effect.does == "nothing" and not (effect.cures or effect.inflicts or effect.also)
    if effect.aim.single and not only_calls:
        screen.push("use_on", thing.id, numbers=() if user is None else (user,))
    else:
        _use(screen, thing, user, 0)


@menu
def use_on(screen: Screen) -> Listing:
    """With a number, that member uses an ability; with none, an item is used."""
    (key,), user = screen.menu.words, next(iter(screen.menu.numbers), None)
    thing: Item | Ability = screen.project.items[key] if user is None else screen.project.abilities[key]
    if isinstance(thing, Item):
        left, able = f"×{screen.party.items.get(key, 0)}", key in screen.party.items
    else:
        fighter = member_as_fighter(screen.project, screen.voice, _member(screen))
        left, able = cost_words(screen, fighter, thing), _can_cast(screen, _member(screen), thing)
    entries = []
    for place, member in enumerate(screen.party.members):
        entries.append(_entry_of(screen, member, partial(_use, screen, thing, user, place) if able else None))
    return Listing("members", entries, screen.voice.name(thing), left)


def _use(screen: Screen, thing: Item | Ability, user: int | None, target: int) -> None:
    """Nothing is spent on what would do nothing."""
    transaction, members, effect = screen.transaction, screen.party.members, thing.effect
    before = [member_as_fighter(screen.project, screen.voice, member) for member in members]
    combatants = Combatants(transaction, screen.seat, before, transaction.roll("menu", 1 << 62))
    who = target if user is None else user
    if isinstance(thing, Item) and (standing := [each for each in before if each.hp]):
        best = max(standing, key=lambda each: rated(100, traits_of(screen.project, each), "item_healing"))
        effect = as_given_by(screen.project, best, effect)
    actor = combatants.fighters[who]
    if isinstance(thing, Item):
        move = BattleMove(screen.project, actor.profile, effect, "item", thing)
    else:
        move = actor.profile.move_of(thing)
    if not effect.aim.single or target in candidates(before, who, effect.aim):
        combatants.apply(move, actor, target)
    members = transaction.party(screen.seat).members  # they may have grown
    after = [changed(fighter, buffs=()) for fighter in combatants.as_fighters()]  # these hold only in battle
    if after == before and not effect.event:
        screen.update(note=screen.term("no_use"))
        screen.sound("refuse")
        return
    if isinstance(thing, Item):
        add_items(transaction, screen.seat, thing.id, -thing.used_up)
    else:
        combatants.pay(actor, move)
    pairs = zip(members, combatants.as_fighters(), strict=False)
    set_members(transaction, screen.seat, (member_after(screen.project, *pair) for pair in pairs))
    first_sound = combatants.beats[0].sound if combatants.beats else None
    sounds = screen.project.settings.sounds
    usual = sounds.use_item if isinstance(thing, Item) else sounds.use_ability
    transaction.seats.play_sound(screen.seat, effect.sound or usual or first_sound)
    screen.update(note=" ".join(beat.text for beat in combatants.beats[:2]))
    if effect.event:
        _call(screen, thing, effect.event)


def _call(screen: Screen, thing: Item | Ability, event: str) -> None:
    screen.close()
    start_for_party(screen.transaction, screen.party, thing.name, (Call(event=event),))


def _shown_figures(screen: Screen, member: Character) -> list[tuple[str, int]]:
    project, statistics = screen.project, equipped_statistics(screen.project, member)
    others = other_statistics(project, member)
    listed = (each for each in project.statistics.values() if each.role != "resource")
    own = (each for each in listed if each.usual or others[own_key(each.id)])
    return [
        *((screen.term(name), getattr(statistics, name)) for name in STATISTICS),
        *(
            (screen.voice.name(each), others[own_key(each.id)])
            for each in sorted(own, key=lambda s: (s.name, s.id))
        ),
    ]


def compared(screen: Screen, member: Character, other: Character) -> list[ListedFact]:
    """Each statistic, and what it would become. The maximum HP and MP are listed if they would change."""
    pairs = zip(_shown_figures(screen, member), _shown_figures(screen, other), strict=True)
    points = (("hp", member.maximum_hp, other.maximum_hp), ("mp", member.maximum_mp, other.maximum_mp))
    rows = [(name, a, b) for (name, a), (_, b) in pairs]
    rows += [(screen.term(name), a, b) for name, a, b in points if a != b]
    return [ListedFact(name, f"{a}" if a == b else f"{a} > {b}", b - a) for name, a, b in rows]


def _slot_name(screen: Screen, slot: MemberSlot) -> str:
    return (
        screen.voice.line(slot.owner or SETTINGS_CONTEXT, slot.label)
        if slot.label
        else screen.term(slot.takes)
    )


@menu
def equipment(screen: Screen) -> Listing:
    member, entries = _member(screen), []
    filled = fitted(screen.project, member)
    slots = slots_of(screen.project, member)
    locked = slots_named(slots, member_traits(screen.project, member), "locks_equipment")
    for slot in slots:
        item = filled.get(slot.key)
        name, description = "–", ""
        if item:
            name, description = screen.voice.name(item), screen.voice.line(item.id, item.description)
        choose = (
            None if slot in locked else partial(screen.push, "wear", slot.key, numbers=screen.menu.numbers)
        )
        entry = Entry(_slot_name(screen, slot), choose, name, description, compared(screen, member, member))
        entries.append(entry._replace(detail_icon=item.icon if item else None))
    return Listing("list", entries, screen.term("equipment"), member=member)


@menu
def wear(screen: Screen) -> Listing:
    """Its word is the slot's key. A slot that has been edited away offers nothing."""
    member, key = _member(screen), screen.menu.words[0]
    slot = next((each for each in slots_of(screen.project, member) if each.key == key), None)

    def entry(item: Item | None) -> Entry:
        def choose() -> None:
            equip(screen.transaction, screen.seat, member, key, item)
            screen.sound("equip")
            screen.back()

        plain = entry_for(screen, item, choose, f"×{screen.party.items[item.id]}") if item else None
        facts = compared(screen, member, wearing(screen.project, member, key, item))
        return (plain or screen.entry("nothing", choose))._replace(facts=facts)

    fitting = [item for item in carried(screen) if slot in slots_for(screen.project, member, item)]
    heading = _slot_name(screen, slot) if slot else screen.term("equipment")
    return Listing("list", [*map(entry, fitting), entry(None)], heading, member=member)


@menu
def status(screen: Screen) -> Listing:
    members = screen.party.members
    member = members[min(screen.menu.cursor, len(members) - 1)]
    needed = member.growth.experience_for(member.level + 1) - member.experience
    project, filled = screen.project, fitted(screen.project, member)
    worn = ((_slot_name(screen, slot), filled.get(slot.key)) for slot in slots_of(project, member))
    held = resources_of(project, other_statistics(project, member), member)
    lasting = (project.statistics[key] for key in held if keeps(project, member, project.statistics[key]))
    facts: list[tuple[str, str] | ListedFact] = [
        *compared(screen, member, member),
        *((screen.voice.name(each), str(held[each.id])) for each in lasting),
        (screen.term("experience"), str(member.experience)),
        (screen.term("next_level"), str(needed) if member.level < member.highest_level else "–"),
        *(
            ListedFact(name, screen.voice.name(item), icon=item.icon) if item else (name, "–")
            for name, item in worn
        ),
    ]
    nickname, profile = (
        screen.voice.line(member.id, own) if given is None else given
        for own, given in ((member.nickname, member.given_nickname), (member.profile, member.given_profile))
    )
    if calling := project.classes.get(member.character_class or ""):
        nickname = ", ".join(filter(None, (nickname, screen.voice.name(calling))))
    entries = [Entry(screen.voice.name(each), screen.back, help=profile, facts=facts) for each in members]
    return Listing("sheet", entries, screen.term("status"), nickname, member=member)
