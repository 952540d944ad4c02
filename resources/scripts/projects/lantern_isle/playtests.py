"""The sample's recording and its starting states. All come from one playthrough."""

from collections.abc import Iterator

from engine.commands.conditions import HasMember
from engine.model.openings import Opening
from engine.model.project import Project
from engine.model.recordings import Pick, Recording
from engine.session.playtesting.openings import captured
from resources.scripts.projects.database import SALTS, SWORD, TUNIC
from resources.scripts.projects.ids import fixed_id
from resources.scripts.projects.lantern_isle.maps import (
    armoury,
    bedchamber,
    cave,
    chandlery,
    cottage,
    guest_house,
    inn,
    quay,
    ruins,
    tower,
    wood,
    workshop,
)
from resources.scripts.projects.lantern_isle.player import Player
from resources.scripts.projects.lantern_isle.records import (
    CHARM,
    COLLAR,
    LONGBOW,
    MIRA,
    ROWAN,
    SCIMITAR,
    SILK,
    STAFF,
    SUNBLADE,
    TEA,
    WREN,
)
from resources.scripts.projects.lantern_isle.story import DOG_FOUND, LETTER_DELIVERED
from resources.scripts.projects.scripting import is_on

_SEED = 0


def _on_foot(player: Player) -> None:
    player.use("Elder", f"Enter {cottage.NAME}", "Mira", f"Leave {cottage.NAME}", f"Enter {chandlery.NAME}")
    player.shop("Trader", (SWORD, 1))
    player.equip(ROWAN, SWORD)
    player.use(f"Leave {chandlery.NAME}", "Sailor", "Leave by road", f"Enter {wood.NAME}")
    player.rest()
    player.use(
        "Chest: Ether", "Sleepers", f"Leave {wood.NAME}", "Enter Wick Harbour", f"Enter {chandlery.NAME}"
    )
    player.shop("Trader", (TUNIC, 2))
    player.equip(MIRA, TUNIC)
    player.equip(ROWAN, TUNIC)
    player.use(f"Leave {chandlery.NAME}")
    player.rest()
    player.use("Child", "Sailor")


def _by_boat(player: Player) -> None:
    player.use("Boat")
    player.use("Put to sea", aboard=True)
    player.use("Biscuit", "Boat", f"Enter {cave.NAME}")


def _through_the_cave(player: Player) -> None:
    player.use("Tablet", "West lever", "Boulder", "Chest: Potion", "Chest: Smelling salts", "East lever")
    player.rest()
    player.use("Drake", "Lantern")
    player.rest()
    player.use(f"Leave {cave.NAME}", "Boat", "Enter Wick Harbour", "Child")
    player.equip(MIRA, COLLAR)
    player.use(f"Enter {inn.NAME}", "Innkeeper")
    player.do(Pick(menu="choices", key="", label="Yes"))
    player.use(f"Leave {inn.NAME}", "Lighthouse door", "Leave by road")


def _by_ship(player: Player) -> None:
    player.use("Ship", f"Enter {quay.NAME}", "Wren", "Priestess", f"Enter {guest_house.NAME}")
    player.use("Guest", f"Leave {guest_house.NAME}", f"Enter {armoury.NAME}")
    player.shop("Armourer", (SCIMITAR, 1), (STAFF, 1), (SILK, 2))
    player.equip(ROWAN, SCIMITAR, SILK)
    player.equip(MIRA, STAFF, CHARM, SILK)
    player.use(f"Leave {armoury.NAME}", f"Enter {workshop.NAME}", "Inventor", f"Leave {workshop.NAME}")
    player.rest()
    player.use(f"Leave {quay.NAME}", "Ship", f"Enter {ruins.NAME}", "Inscription")
    player.use("Chest: Saffron tea", "Archer's mark")
    player.rest()
    player.use("Altar")
    player.rest()
    player.use(f"Leave {ruins.NAME}", "Ship", f"Enter {quay.NAME}", f"Enter {armoury.NAME}")
    player.shop("Armourer", (LONGBOW, 1), (SILK, 2))
    player.equip(WREN, LONGBOW, COLLAR, SILK)
    player.equip(MIRA, SILK)
    player.use(f"Leave {armoury.NAME}")
    player.shop("Spice seller", (SALTS, 1), (TEA, 4))
    player.use(f"Enter {workshop.NAME}", "Inventor", f"Leave {workshop.NAME}")
    player.rest()
    player.use(f"Leave {quay.NAME}")


def _by_airship(player: Player) -> None:
    player.use("Airship")
    player.land_by("Chest: Sunblade", 2, 0)
    player.use("Chest: Sunblade")
    player.equip(ROWAN, SUNBLADE)
    player.use("Airship")
    player.land_by(f"Enter {tower.NAME}", 0, 2)
    player.use(f"Enter {tower.NAME}")


def _up_the_tower(player: Player) -> None:
    player.use("Butler", "Lullaby", "Sun brazier", "Star brazier", "Moon brazier", "Cloud brazier")
    player.use(f"Enter {bedchamber.NAME}")
    player.rest()


def play_through(player: Player) -> Iterator[str]:
    """It never walks about for battles' sake. It pauses at the end of each stage, to name the next."""
    stages = {
        "1 The boat is ready": _on_foot,
        "2 In the cave": _by_boat,
        "3 The ship is ready": _through_the_cave,
        "4 The airship is ready": _by_ship,
        "5 In the tower": _by_airship,
        "6 Before the Storm King": _up_the_tower,
    }
    for name, stage in stages.items():
        stage(player)
        yield name
    player.use("Storm King")


def with_playtests(project: Project) -> Project:
    run = (player := Player(project, _SEED)).run
    states = [
        captured(project, run.state, name).swap(id=fixed_id("state", name)) for name in play_through(player)
    ]
    whole_game = Recording(
        id=fixed_id("playtest", "The whole game"),
        name="The whole game",
        opening=Opening(seed=_SEED),
        steps=run.recorder.steps(run.frame, run.state),
        expects=(HasMember(who=WREN.id), is_on(DOG_FOUND), is_on(LETTER_DELIVERED)),
        ending="",
    )
    return project.put(whole_game, *states)
