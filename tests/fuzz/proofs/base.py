"""The database that all random games start from. Its numbers are tiny, and everyone walks fast."""

from functools import cache

from engine.model.actors import PartySetup, Vehicle
from engine.model.characters import Character, Growth
from engine.model.equipment import EquipmentSlot
from engine.model.items import Ability, Effect, Item, Statistics, StatusEffect
from engine.model.menu_entries import OWN_EVENT, PartyMenu
from engine.model.project import Switch, Variable
from tests.quests import with_tiles
from tests.worlds import world

FAST = 30  # cells a second: a step takes two ticks


def kept_small(project):
    """Any game, with a fast party whose menu has only its items and its own entries."""
    settings = project.settings
    entries = tuple(each for each in settings.party_menu.entries if each.does in ("items", OWN_EVENT))
    party = settings.party.evolve(speed=FAST, running_speed=FAST)
    return project.with_settings(party=party, party_menu=PartyMenu(entries=entries))


@cache
def base_project():
    """It has no map."""
    growth = Growth(hp=0, mp=0, attack=1, defence=0, magic=0, agility=0, experience=2)
    figures = {"growth": growth, "highest_level": 2, "sprite": "doll"}
    project = with_tiles(world("@")).put(
        Character(
            id="ada",
            name="Ada",
            maximum_hp=3,
            maximum_mp=2,
            statistics=Statistics(attack=1, agility=4),
            **figures,
        ),
        Character(
            id="bo",
            name="Bo",
            maximum_hp=1,
            maximum_mp=0,
            statistics=Statistics(attack=1, agility=2),
            **figures,
        ),
        Switch(id="bell", name="Bell"),
        Switch(id="night", name="Night"),
        *(Variable(id=name, name=name.title()) for name in ("count", "tally", "left")),
        Item(id="key", name="Key", role="key_item"),
        Item(id="potion", name="Potion", price=2, effect=Effect(formula="2")),
        Item(id="bomb", name="Bomb", price=2, effect=Effect(aim="one_foe", does="damage", formula="9")),
        Item(id="sword", name="Sword", role="weapon", price=2, bonus=Statistics(attack=1)),
        Item(id="ring", name="Ring", role="accessory", price=2, bonus=Statistics(defence=1)),
        Ability(id="flame", name="Flame", cost=2, effect=Effect(aim="one_foe", does="damage", formula="3")),
        Ability(id="mend", name="Mend", cost=1, effect=Effect(formula="2")),
        StatusEffect(
            id="poison", name="Poison", turns=0, hp_each_turn=-34, outlasts_battle=True, acts_every=1
        ),
        Vehicle(id="boat", name="Boat", speed=FAST),
        Vehicle(id="ship", name="Ship", speed=FAST, tags=("water",), leave_by="action_key"),
        Vehicle(id="airship", name="Airship", speed=FAST, flies=True, leave_by="action_key"),
    )
    project = project.swap(maps=project.maps.without("here"))
    party = PartySetup(members=("ada",), speed=FAST, running_speed=FAST)
    slots = EquipmentSlot(takes="weapon"), EquipmentSlot(takes="accessory")
    return project.with_settings(party=party, slots=slots, attack_formula="a.attack - b.defence")
