"""What the sample adds to the starter's database, for levels 4 to 8."""

from engine.model.actors import Vehicle
from engine.model.characters import Character, Growth, Lesson
from engine.model.enemies import Drop, EnemyMove
from engine.model.items import Ability, Affinities, Aim, Effect, Element, Item, Role
from resources.scripts.projects import database as base
from resources.scripts.projects.database import (
    encounters,
    fighter,
    figures,
    foe,
    gear,
    mage,
    record,
    spell,
    troop_of,
)
from resources.scripts.projects.ids import fixed_id

STORM = record(Element, "Storm")
_THUNDER = fixed_id("effect", "Thunder")
TRUE_SHOT = spell("True shot", "Finds the gap in any armour.", 4, formula="a.attack * 2 + 4", sound=None)
VOLLEY = spell(
    "Volley",
    "Rains arrows on all foes.",
    5,
    aim=Aim.ALL_FOES,
    formula="a.attack * 1.6 - b.defence",
    sound=None,
)
HEARTH = spell(
    "Hearthglow", "Heals the whole party.", 7, aim=Aim.ALL_ALLIES, does="heal_hp", formula="a.magic + 14"
)
QUAKE = spell(
    "Quake", "Shakes all foes.", 0, aim=Aim.ALL_FOES, formula="a.attack * 1.4 - b.defence / 2", sound=_THUNDER
)
JOLT = spell("Jolt", "Shocks one foe.", 0, formula="a.magic * 2 - b.magic / 2", element=STORM.id)
TANTRUM = spell(
    "Tantrum",
    "Thunders at all foes.",
    0,
    aim=Aim.ALL_FOES,
    formula="a.magic + 8 - b.magic / 2",
    element=STORM.id,
    sound=_THUNDER,
)
YAWN = spell(
    "Yawn", "It is catching.", 0, aim=Aim.ALL_FOES, does="nothing", inflicts=base.SLEEP.id, chance=35
)


def _only_for(name: str, item: Item) -> Item:
    return item.evolve(worn_by=(fixed_id("character", name),))


TEA = record(Item, "Saffron tea", description="Restores 70 HP.", price=28, effect=Effect(formula="70"))
SCIMITAR = _only_for("Rowan", gear("Scimitar", Role.WEAPON, "Curved like the new moon.", 130, attack=8))
SUNBLADE = _only_for("Rowan", gear("Sunblade", Role.WEAPON, "Warm to the touch.", 400, attack=13))
STAFF = _only_for("Mira", gear("Coral staff", Role.WEAPON, "It hums at high tide.", 100, attack=1, magic=4))
BOW = _only_for("Wren", gear("Reed bow", Role.WEAPON, "Light and honest.", 40, attack=3))
LONGBOW = _only_for("Wren", gear("Horn bow", Role.WEAPON, "It sings as it shoots.", 120, attack=7))
SILK = gear("Silk coat", Role.ARMOUR, "Cool, and tougher than it looks.", 80, defence=6)
HAT = gear("Oilskin hat", Role.HELMET, "Keeps off rain and bats.", 20, defence=2)
COLLAR = gear("Lucky bell", Role.ACCESSORY, "Biscuit's second best.", 60, defence=2, agility=4)
CHARM = gear("Sun charm", Role.ACCESSORY, "Halves the harm of storms.", 90, magic=2).evolve(
    affinities=Affinities(resists=(STORM.id,))
)

ROWAN, MIRA = fighter("Rowan"), mage("Mira")
MIRA = MIRA.evolve(lessons=(*MIRA.lessons, Lesson(ability=HEARTH.id, level=6)))
WREN = record(
    Character,
    "Wren",
    sprite=fixed_id("sprite", "Archer"),
    portrait=fixed_id("portrait", "Archer"),
    poses=fixed_id("poses", "Archer"),
    level=5,
    maximum_hp=28,
    statistics=figures(6, 3, 4, 9),
    growth=Growth(hp=5, attack=1.3, agility=1.5),
    equipment=(BOW.id, base.TUNIC.id),
    abilities=(TRUE_SHOT.id,),
    lessons=(Lesson(ability=VOLLEY.id, level=6),),
)


def _moves(*weighted: tuple[Ability, int]) -> tuple[EnemyMove, ...]:
    return (
        EnemyMove(weight=2),
        *(EnemyMove(ability=ability.id, weight=weight) for ability, weight in weighted),
    )


_FIERY = Affinities(weak_to=(base.ICE.id,), resists=(base.FIRE.id,))
_TIRELESS = (base.SLEEP.id, base.POISON.id)
IMP = foe(
    "Fire imp",
    24,
    figures(6, 3, 3, 8),
    10,
    14,
    affinities=_FIERY,
    maximum_mp=3,
    moves=_moves((base.SPARK, 1)),
)
JELLYFISH = foe("Jellyfish", 40, figures(10, 5, 7, 5), 14, 24, moves=_moves((JOLT, 1)))
HARPY = foe("Harpy", 56, figures(13, 7, 5, 14), 22, 30, drops=(Drop(item=TEA.id, chance=20),))
WRAITH = foe(
    "Wraith",
    62,
    figures(13, 12, 10, 9),
    28,
    32,
    moves=_moves((JOLT, 2)),
    affinities=Affinities(weak_to=(base.FIRE.id,)),
)
GOLEM = foe(
    "Golem",
    340,
    figures(16, 14, 6, 2),
    110,
    220,
    level=8,
    moves=_moves((QUAKE, 1)),
    affinities=Affinities(immune_to=_TIRELESS),
)
KING = foe(
    "Storm king",
    720,
    figures(21, 13, 15, 11),
    0,
    0,
    level=12,
    moves=(*_moves((TANTRUM, 2), (JOLT, 1)), EnemyMove(ability=YAWN.id, below_hp=50)),
    affinities=Affinities(immune_to=_TIRELESS),
).evolve(name="Storm King")
DRAKE = base.DRAKE.evolve(maximum_hp=230, statistics=figures(11, 6, 9, 6), gold=180)

_BOSS = fixed_id("music", "Boss")
SLEEPERS = troop_of("Slimes and wolf", (base.SLIME, 2), (base.WOLF, 1))
IMPS = troop_of("Two imps", (IMP, 2))
SHOAL = troop_of("Two jellyfish", (JELLYFISH, 2))
HARPIES = troop_of("Two harpies", (HARPY, 2))
DROWNED = troop_of("Skeletons and jellyfish", (base.SKELETON, 2), (JELLYFISH, 1))
SERVANTS = troop_of("Wraith and harpy", (WRAITH, 1), (HARPY, 1))
WRAITHS = troop_of("Two wraiths", (WRAITH, 2))
THE_DRAKE = base.THE_DRAKE.evolve(music=_BOSS)
THE_GOLEM = troop_of("Golem", (GOLEM, 1)).evolve(music=_BOSS)
THE_KING = troop_of("Storm King", (KING, 1)).evolve(music=_BOSS)

CAVES = encounters("Caves", "Cave", (base.BATS, 1), (base.BONES, 1), (IMPS, 2)).evolve(steps=40)
OPEN_SEA = encounters("Open sea", "Sea", (SHOAL, 1)).evolve(steps=44)
SOUTH = encounters("Southern lands", "Ruins", (DROWNED, 1), (HARPIES, 1)).evolve(steps=40)
HEIGHTS = encounters("Tower", "Sky", (SERVANTS, 2), (WRAITHS, 1)).evolve(steps=40)

_VOYAGE = fixed_id("music", "Voyage")
SHIP = base.SHIP.evolve(music=_VOYAGE)
AIRSHIP = record(
    Vehicle,
    "Airship",
    sprite=fixed_id("sprite", "Airship"),
    travel_power=3,
    speed=10,
    leave_by="action_key",
    encounters=False,
    music=_VOYAGE,
)
