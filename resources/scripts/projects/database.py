"""A small database to start from, balanced for levels 1 to 5."""

from types import ModuleType
from typing import Any, TypeVar

from engine.model.actors import Vehicle
from engine.model.characters import Character, Growth, Lesson
from engine.model.enemies import Drop, Encounter, EncounterTable, Enemy, EnemyMove
from engine.model.ids import Named
from engine.model.items import Ability, Affinities, Aim, Effect, Element, Item, Role, Statistics, StatusEffect
from engine.model.troops import Squad, Troop
from resources.scripts.projects.animations import WITH_THE_WEAPON, animation_of, wielding_of
from resources.scripts.projects.icons import icon_of
from resources.scripts.projects.ids import fixed_id

N = TypeVar("N", bound=Named)


def record(kind: type[N], name: str, **fields: Any) -> N:
    if kind in (Item, Ability, StatusEffect):
        fields["icon"] = icon_of(name)
    if kind in (Item, Ability, Enemy) and (animation := animation_of(name)):
        if effect := fields.get("effect"):
            fields["effect"] = effect.evolve(animation=animation, sound=None)  # the animation has its own
        else:
            fields["animation"] = animation
    if kind is Item:
        fields |= wielding_of(name)
    elif kind is Ability and name in WITH_THE_WEAPON:
        fields["effect"] = fields["effect"].evolve(pose="attacking")
    return kind(id=fixed_id(kind.__name__.lower(), name), name=name, **fields)


def records_in(module: ModuleType) -> list[Named]:
    return [value for value in vars(module).values() if isinstance(value, Named)]


def figures(attack: int, defence: int, magic: int, agility: int) -> Statistics:
    return Statistics(attack=attack, defence=defence, magic=magic, agility=agility)


FIRE, ICE = record(Element, "Fire"), record(Element, "Ice")
POISON = record(
    StatusEffect,
    "Poison",
    turns=5,
    hp_each_turn=-6,
    outlasts_battle=True,
    overlay=fixed_id("animation", "Poisoned"),
)
SLEEP = record(StatusEffect, "Sleep", prevents="acting", ends_when_hit=True, colour="#82c4ff")


def spell(name: str, description: str, cost: int, **effect: Any) -> Ability:
    effect = {
        "aim": Aim.ONE_FOE,
        "does": "damage",
        "spread": 10,
        "sound": fixed_id("effect", "Spell"),
        **effect,
    }
    return record(Ability, name, description=description, cost=cost, effect=Effect(**effect))


SPARK = spell("Spark", "Burns one foe.", 3, formula="a.magic * 2 + 4 - b.magic", element=FIRE.id)
FROST = spell("Frost", "Chills one foe.", 3, formula="a.magic * 2 + 4 - b.magic", element=ICE.id)
MEND = spell("Mend", "Heals an ally.", 3, aim=Aim.ONE_ALLY, does="heal_hp", formula="a.magic * 2 + 12")
LULL = spell(
    "Lull", "May put all foes to sleep.", 4, aim=Aim.ALL_FOES, does="nothing", inflicts=SLEEP.id, chance=60
)
SWEEP = spell(
    "Sweep", "Strikes all foes.", 4, aim=Aim.ALL_FOES, formula="a.attack * 1.5 - b.defence", sound=None
)
FANG = spell(
    "Fang", "May poison.", 0, formula="a.attack * 2 - b.defence", inflicts=POISON.id, chance=40, sound=None
)
BREATH = spell(
    "Fire breath",
    "Burns all foes.",
    5,
    aim=Aim.ALL_FOES,
    formula="a.magic + 5 - b.magic / 2",
    element=FIRE.id,
)

POTION = record(Item, "Potion", description="Restores 30 HP.", price=10, effect=Effect(formula="30"))
ETHER = record(
    Item, "Ether", description="Restores 12 MP.", price=25, effect=Effect(does="heal_mp", formula="12")
)
ANTIDOTE = record(
    Item, "Antidote", description="Cures poison.", price=6, effect=Effect(does="nothing", cures=(POISON.id,))
)
SALTS = record(
    Item,
    "Smelling salts",
    description="Revives a fallen ally.",
    price=40,
    effect=Effect(aim=Aim.FALLEN_ALLY, formula="b.max_hp / 2"),
)
KEY = record(Item, "Iron key", role=Role.KEY_ITEM, description="Heavy and cold.", price=0)


def gear(name: str, role: Role, description: str, price: int, **bonus: int) -> Item:
    return record(Item, name, role=role, description=description, price=price, bonus=Statistics(**bonus))


STICK = gear("Stout stick", Role.WEAPON, "Better than nothing.", 8, attack=1)
SWORD = gear("Bronze sword", Role.WEAPON, "It keeps its edge.", 50, attack=4)
TUNIC = gear("Leather tunic", Role.ARMOUR, "Turns a claw.", 35, defence=3)
BUCKLER = gear("Buckler", Role.SHIELD, "Small and round.", 24, defence=2)


def foe(name: str, hp: int, statistics: Statistics, experience: int, gold: int, **fields: Any) -> Enemy:
    picture = fixed_id("enemy", name)
    return record(
        Enemy,
        name,
        picture=picture,
        maximum_hp=hp,
        statistics=statistics,
        experience=experience,
        gold=gold,
        **fields,
    )


_FEARS_FIRE = Affinities(weak_to=(FIRE.id,))
SLIME = foe(
    "Slime", 16, figures(4, 2, 1, 3), 4, 5, affinities=_FEARS_FIRE, drops=(Drop(item=POTION.id, chance=15),)
)
BAT = foe("Bat", 14, figures(4, 2, 2, 9), 5, 6, moves=(EnemyMove(weight=2), EnemyMove(ability=FANG.id)))
WOLF = foe("Wolf", 28, figures(6, 3, 1, 7), 9, 10, intelligence="picks_on_the_weak")
CRAB = foe("Crab", 22, figures(5, 9, 1, 2), 8, 12, affinities=_FEARS_FIRE)
SKELETON = foe(
    "Skeleton", 36, figures(7, 5, 2, 4), 14, 16, affinities=Affinities(immune_to=(POISON.id, SLEEP.id))
)
DRAKE = foe(
    "Ember drake",
    100,
    figures(9, 6, 8, 6),
    60,
    120,
    level=6,
    collapse="crumbles",
    maximum_mp=20,
    moves=(EnemyMove(weight=2), EnemyMove(ability=BREATH.id, below_hp=70)),
    affinities=Affinities(weak_to=(ICE.id,), resists=(FIRE.id,), immune_to=(SLEEP.id,)),
)


def troop_of(name: str, *squads: tuple[Enemy, int]) -> Troop:
    return record(Troop, name, enemies=tuple(Squad(enemy=enemy.id, count=count) for enemy, count in squads))


ONE_SLIME, SLIMES = troop_of("Slime", (SLIME, 1)), troop_of("Two slimes", (SLIME, 2))
BATS, LONE_WOLF = troop_of("Two bats", (BAT, 2)), troop_of("Wolf", (WOLF, 1))
CRABS, BONES = troop_of("Two crabs", (CRAB, 2)), troop_of("Skeleton and bat", (SKELETON, 1), (BAT, 1))
THE_DRAKE = troop_of("Ember drake", (DRAKE, 1))


def encounters(name: str, background: str, *troops: tuple[Troop, int]) -> EncounterTable:
    met = tuple(Encounter(troop=troop.id, weight=weight) for troop, weight in troops)
    return record(EncounterTable, name, steps=28, troops=met, background=fixed_id("background", background))


FIELDS = encounters("Fields", "Meadow", (ONE_SLIME, 3), (SLIMES, 2), (LONE_WOLF, 1))
SHALLOWS = encounters("Shallows", "Sea", (CRABS, 1))
CAVES = encounters("Caves", "Cave", (BATS, 2), (BONES, 1))

BOAT = record(Vehicle, "Boat", sprite=fixed_id("sprite", "Boat"), tags=("water",))
SHIP = record(Vehicle, "Ship", sprite=fixed_id("sprite", "Ship"), tags=("water",), travel_power=2, speed=8)


def fighter(name: str) -> Character:
    return Character(
        id=fixed_id("character", name),
        name=name,
        sprite=fixed_id("sprite", "Hero"),
        portrait=fixed_id("portrait", "Hero"),
        poses=fixed_id("poses", "Hero"),
        maximum_hp=36,
        equipment=(STICK.id,),
        lessons=(Lesson(ability=SWEEP.id, level=2),),
    )


def mage(name: str) -> Character:
    return Character(
        id=fixed_id("character", name),
        name=name,
        sprite=fixed_id("sprite", "Mage"),
        portrait=fixed_id("portrait", "Mage"),
        poses=fixed_id("poses", "Mage"),
        maximum_hp=24,
        maximum_mp=18,
        statistics=figures(4, 3, 7, 6),
        growth=Growth(hp=4, mp=4, attack=0.7, magic=1.6),
        abilities=(SPARK.id, MEND.id),
        lessons=(Lesson(ability=FROST.id, level=2), Lesson(ability=LULL.id, level=4)),
    )
