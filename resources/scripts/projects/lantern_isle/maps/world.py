"""The world map. Shallows, the deep sea and a ring of mountains each take the next way of travel."""

from engine.commands.conditions import AllOf, Not, Rides
from engine.commands.party import Board
from engine.model.geometry import Compass
from engine.model.maps import EncounterZone, Map
from engine.model.scripts import Trigger
from engine.rules.entities.intelligences import Wander
from resources.scripts.art.picture import Picture
from resources.scripts.art.pieces import Cell
from resources.scripts.projects.database import FIELDS, SHALLOWS
from resources.scripts.projects.draft import GRASSES, Draft
from resources.scripts.projects.lantern_isle.maps import cave, quay, ruins, tower, wood
from resources.scripts.projects.lantern_isle.records import AIRSHIP, OPEN_SEA, SHIP, SOUTH, SUNBLADE
from resources.scripts.projects.lantern_isle.story import DOG_FOUND, HAS_AIRSHIP, HAS_SHIP
from resources.scripts.projects.legends import OUTDOORS
from resources.scripts.projects.scripting import Talker, is_off, is_on, narrate, transfer_to, turn_on

# Each island by its top left cell. A dot is the sea, and a dash is grass.
_ISLANDS = {
    (2, 3): """
        .......^^^^^^
        .....^^^^^^^^^^^^
        ...^^^^M^H^M^^H^^^^
        ..f^^H^^-*-^^^^^^^^^
        ..f^^^^^-1-'^^^M^H^ff
        .ffM^H^^^--^^H^^^-hff
        .fff-^^^^^^^^^^^h--ff
        ffff--h^^^^w^^h--*--
        ffFFFf-h-h-w-h--ff-
        fFFFFFf-*--ww--ffff
        fFFFWFF-----w--fff-
        ffFF=Ff-====w====ff--
        ffff=====-h-w-f-=--h-
        .fff--hh---ww-fS=--*--
        ..--'--h---w-ff-====--
        ..ff-,----ww-f--=--=,
        .ffff--*-ww--------=-
        .fff-2---w--*--V---=-
        ..ff-hh--w-f--......
        ...ff-h--w-ff.......4
        ....^^^--w-f....3
        .....^^
    """,
    (28, 13): """
        ....^^^^
        ..^^^^^^^^^
        .f^H^^^^M^^^
        .ff^^^^^^^H^f
        --h^^C^^^^hff
        -*-h--=-h--ff
        -======-,-ff
        ..-f-'--hff
        ...fff--
    """,
    (21, 26): """
        .--o
        -6-5-
        .-7-
    """,
    (40, 28): """
        ......-p--^^
        ...p--sss^^^^^
        ..-sssssdss^H^^
        ...ssssssssds^^
        ...ssssysssss-p
        ...Qssssssdss-
        .--sssdss8sys-
        ..p-sssssssss-p
        ....--p-sss--
        .......p--
    """,
    (6, 33): """
        ..-p--
        .-sssss-
        p-sRsss-p
        .-ssssd-
        ..--p--
    """,
    (41, 2): """
        ....^^^^^
        ..^^^^^^^^^
        .^^M^f--^M^^
        ^^^^f----^^^^
        ^H^f-----fH^^
        ^^^-*-----^^^
        ^M^f-T---f^M^
        .^^^--=-'^^^
        .^H^^-=-^H^^
        ..^^M^^M^^^
        ....^^^^^
    """,
}
_SIZE = 57, 41
_REEFS = ((26, 8), (27, 9), (33, 30), (18, 35), (37, 5), (52, 20), (53, 21), (3, 29), (29, 37))
_LEGEND = OUTDOORS | {
    "h": "hills",
    "M": "snowy mountain",
    "H": "high mountain",
    "p": "small palm",
    "d": "dunes",
    "y": "cactus",
    "V": "port",
    "Q": "desert town",
    "C": "volcano",
    "R": "ruins",
    "T": "tower",
}
_SHALLOWS_REACH = 2.9
_SQUARE = tuple(Picture(3, 3).points())
_NOT_FLYING = Not(condition=Rides(vehicle=AIRSHIP.id))


def _deep_sea(world: Draft, sea: set[Cell]) -> set[Cell]:
    land = [cell for cell in world.plan.points() if cell not in sea]
    far = {(x, y) for x, y in sea if all((x - a) ** 2 + (y - b) ** 2 > _SHALLOWS_REACH**2 for a, b in land)}
    # Slivers of deep water would snag the boat between the isles, so only whole squares of nine are kept.
    squares = [{(x + dx, y + dy) for dx, dy in _SQUARE} for x, y in far]
    return {cell for square in squares if square <= far for cell in square}


def _scenery() -> Draft:
    plan = Picture(*_SIZE, "~")
    for corner, island in _ISLANDS.items():
        plan.put(island, *corner)
    world = Draft("World", plan)
    world.cover(GRASSES)
    sea = set(world.where("~34"))
    deep, sand = _deep_sea(world, sea), world.under("s", "dyQR")
    for terrain, cells, region in (("Shore", sea - deep, 1), ("Deep sea", deep, 2), ("Sand", sand, 3)):
        world.terrain(terrain, cells)
        world.region(region, cells)
    world.terrain_plan({"w": "Water", "F": "Forest", "f": "Woods", "^MHC": "Mountains", "=W": "Path"})
    world.terrain("Path", [world.door_of(letter, _LEGEND) for letter in "VCT"])
    world.stamp_plan(_LEGEND)
    world.stamp("sea rocks", *_REEFS)
    world.stretch("east-west bridge", 13, 14, 3)
    x, y = world.at("4")
    world.stamp("dock", (x - 1, y - 1))
    return world


def _add_places(world: Draft) -> None:
    x, y = gate = world.door_of("V", _LEGEND)
    world.event("Enter Wick Harbour", Trigger.ENTER, [gate], transfer_to("North road"), condition=_NOT_FLYING)
    world.marker("Outside the harbour", (x, y - 1), Compass.NORTH)
    world.marker("Off the harbour", world.at("3"), Compass.EAST)
    world.way_in(wood.NAME, world.at("W"), _NOT_FLYING)
    for letter, place in (("C", cave.NAME), ("Q", quay.NAME), ("R", ruins.NAME), ("T", tower.NAME)):
        world.way_in(place, world.door_of(letter, _LEGEND), _NOT_FLYING)
    world.notice("Signpost", world.where("S"), "West: Greenback Wood\nEast, by boat: Lantern Isle")


def _add_things(world: Draft) -> None:
    afloat = AllOf(conditions=(is_on(HAS_SHIP), is_off(HAS_AIRSHIP)))
    world.actor(
        "Ship",
        "Empty ship",
        world.at("4"),
        Board(vehicle=SHIP.id),
        condition=afloat,
        facing=Compass.EAST,
        trigger=Trigger.BUMP,
    )
    world.actor(
        "Airship",
        "Empty airship",
        world.at("8"),
        Board(vehicle=AIRSHIP.id),
        condition=is_on(HAS_AIRSHIP),
        trigger=Trigger.BUMP,
    )
    world.chest(world.at("1"), SUNBLADE)
    advice = Talker("Traveller", "Villager man")(
        "Pale water is shallow, dark water is deep. Boats know the difference."
    )
    world.actor("Traveller", "Villager man", world.at("2"), advice, control=Wander(radius=2))
    rescue = narrate(
        "A wet dog is being held prisoner by two gulls. He looks at you, thinks it over, and swims for home."
    )
    world.actor(
        "Biscuit",
        "Dog",
        world.at("5"),
        Talker("Biscuit")("Woof!"),
        rescue,
        turn_on(DOG_FOUND),
        condition=is_off(DOG_FOUND),
        solid=False,
    )
    for name, letter in (("Gull", "6"), ("Other gull", "7")):
        world.actor(name, "Gull", world.at(letter), control=Wander(radius=1), solid=False)


def build() -> Map:
    world = _scenery()
    _add_places(world)
    _add_things(world)
    tables = (FIELDS, SHALLOWS, OPEN_SEA, SOUTH)
    return world.finish(
        music="Field",
        encounters=tuple(EncounterZone(table=table.id, region=number) for number, table in enumerate(tables)),
    )
