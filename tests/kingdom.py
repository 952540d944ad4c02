"""A drawn world with one or two of everything in its database."""

from PIL import Image

from engine.model.actors import Marker, Vehicle
from engine.model.animations import Animation, AnimationFlash
from engine.model.characters import CharacterClass, Lesson
from engine.model.enemies import Drop, Encounter, EncounterTable, Enemy
from engine.model.items import Ability, Affinities, Effect, Element, Item, Statistics, StatusEffect
from engine.model.media import Picture, Sound
from engine.model.project import Variable
from engine.model.quests import Quest
from engine.model.statistics import Statistic
from engine.model.troops import Squad, Troop
from tests.worlds import Game, event, png, world

RECORDS = (
    Variable(id="count", name="Count"),
    Quest(id="errand", name="Errand"),
    CharacterClass(id="knight", name="Knight", maximum_hp=50),
    Statistic(id="luck", name="Luck"),
    Element(id="fire", name="Fire"),
    StatusEffect(id="poison", name="Poison", turns=0, hp_each_turn=-10, outlasts_battle=True),
    StatusEffect(id="sleep", name="Sleep", turns=2, prevents="acting", ends_when_hit=True),
    Item(id="potion", name="Potion", price=10, effect=Effect(formula="8")),
    Item(id="key", name="Key", role="key_item"),
    Item(id="sword", name="Sword", role="weapon", price=40, bonus=Statistics(attack=5)),
    Ability(
        id="flame", name="Flame", effect=Effect(aim="one_foe", does="damage", formula="7", element="fire")
    ),
    Ability(id="mend", name="Mend", cost=2, effect=Effect(formula="a.magic")),
    Ability(id="lull", name="Lull", cost=1, effect=Effect(aim="all_foes", does="nothing", inflicts="sleep")),
    Enemy(
        id="slime",
        name="Slime",
        maximum_hp=14,
        statistics=Statistics(attack=3, defence=3, agility=1),
        experience=12,
        drops=(Drop(item="potion", chance=100),),
        affinities=Affinities(weak_to=("fire",)),
    ),
    Enemy(id="ogre", name="Ogre", maximum_hp=900, statistics=Statistics(attack=50, defence=50, agility=99)),
    Troop(id="slime", name="Slime", enemies=(Squad(enemy="slime"),)),
    Troop(id="slimes", name="Slimes", enemies=(Squad(enemy="slime", count=2),)),
    Troop(id="ogre", name="Ogre", enemies=(Squad(enemy="ogre"),)),
    EncounterTable(id="meadow", name="Meadow", steps=8, troops=(Encounter(troop="slime"),)),
    Vehicle(id="boat", name="Boat", sprite="doll"),
    Picture(id="face", name="Face", role="portrait", art_path="assets/face.png"),
    Animation(id="spark", name="Spark", flashes=(AnimationFlash(),)),
    Sound(id="ding", name="Ding", path="assets/ding.wav"),
    Sound(id="tune", name="Tune", role="music", path="assets/ding.wav"),
)


def kingdom(*rows, **fields):
    fields.setdefault("markers", (Marker(id="spot", name="Spot", position=(len(rows[0]) - 1, 0)),))
    project = world(*rows, **fields).put(*RECORDS)
    ada = project.characters["ada"].evolve(abilities=("flame", "mend"), lessons=(Lesson(ability="lull"),))
    art = {"assets/face.png": png(Image.new("RGB", (40, 40), "teal")), "assets/ding.wav": b"RIFF"}
    return project.put(ada).evolve(assets=project.assets.merged(art))


def with_party(project, **changes):
    return project.with_settings(party=project.settings.party.evolve(**changes))


def running(*script, rows=("@..",), party=None, **fields):
    """A game in which the action key has just started this script."""
    events = (event((0, 0), "action", *script), *fields.pop("events", ()))
    return Game(with_party(kingdom(*rows, events=events, **fields), **party or {})).act()
