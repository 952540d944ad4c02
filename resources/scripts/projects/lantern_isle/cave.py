"""The dungeon on the isle: lava, a lever, a gate, and the Lantern behind it."""

from engine.commands.conditions import OwnSwitchIs, SwitchIs
from engine.commands.dialogue import Say
from engine.commands.entities import RemoveEntity
from engine.commands.members import FullHeal
from engine.commands.party import ChangeItems
from engine.commands.scenes import Fight, Save
from engine.commands.stage import Shake
from engine.commands.switches import SetOwnSwitch
from engine.model.geometry import Compass
from engine.model.maps import EncounterZone, Map
from engine.model.scripts import Trigger
from engine.rules.entities.intelligences import Chase, Idle, Wander
from resources.scripts.projects.database import BATS, CAVES, ETHER, SLIMES, THE_DRAKE
from resources.scripts.projects.draft import Draft, page, says, transfer_to
from resources.scripts.projects.ids import fixed_id
from resources.scripts.projects.lantern_isle.story import FLAME, LEVER_PULLED, once, only_once, sound, when

_PLAN = """
    ##########################
    ##t##t#####t###t##########
    #x..v.x##LL.....LL##t#####
    #......##LL.IAI.LL.....ac#
    #n....:##LL.....LL......a#
    #xx..xx##...........:....#
    ###..#######.D.#######..##
    ###..#################..##
    ##t..t################..##
    #......####t#G#t#####t__##
    #LLL.:.##a.......k##....O#
    #LLLLLL##c........##.....#
    #LLLLLL##..I...I..##..:..#
    #..LLLL..................#
    #n............:......LLL.#
    #......##..I...I..##LLLL.#
    #.LLL.x##n.......o##LLLLn#
    #.LLL.x#####...#####LLL..#
    #############U############
    ##########################
"""
_FLOORS = ("dungeon floor",) * 9 + ("cracked floor", "mossy floor")
_FURNISHINGS = {
    "t": "torch",
    "x": "spikes",
    "n": "bones",
    "v": "lever",
    "I": "pillar",
    "A": "altar with lantern",
    "G": "gate",
    "U": "stairs up",
    "D": "stairs down",
    "_": "stone ledge",
    "k": "open chest",
    "a": "barrel",
    "c": "crate",
    "o": "rock",
    ":": "pebbles",
}


def _add_puzzle(cave: Draft) -> None:
    cave.event(
        "Lever",
        Trigger.ACTION,
        cave.where("v"),
        once(
            LEVER_PULLED,
            Shake(),
            Say(text="Clank! Somewhere in the great hall, a bolt slides back."),
            afterwards=(Say(text="The lever will not move again."),),
        ),
    )
    cave.event(
        "Gate",
        Trigger.BUMP,
        cave.where("G"),
        when(
            SwitchIs(switch=LEVER_PULLED.id),
            sound("Door"),
            Say(text="The gate swings open on a flight of stairs."),
            transfer_to("Shrine"),
            otherwise=(Say(text="The gate is bolted. A chain runs from it into the west wall."),),
        ),
    )
    cave.marker("Shrine", (13, 5), Compass.NORTH)
    cave.event("Back to the hall", Trigger.ENTER, cave.where("D"), transfer_to("Before the gate"))
    cave.marker("Before the gate", (13, 10), Compass.SOUTH)
    cave.event(
        "Lantern",
        Trigger.ACTION,
        cave.where("A"),
        only_once(
            Shake(strength=8),
            says(
                "Mira",
                "Mage",
                "The lava is moving... Something is guarding the Lantern! [blue]Frost[/] should hurt it.",
            ),
            Fight(troop=THE_DRAKE.id, can_flee=False),
            Say(text="The Lantern has burned here for a thousand years. You light a taper from it."),
            ChangeItems(item=FLAME.id, announce=True),
            says("Mira", "Mage", "It doesn't even flicker! Quick, back to the elder."),
            afterwards=(Say(text="The Lantern burns on."),),
        ),
    )
    cave.actor("Crystal", "Save crystal", (11, 5), Idle(), FullHeal(), sound("Heal"), Save())


def cave() -> Map:
    draft = Draft("Lantern Cave", _PLAN)
    draft.cover(_FLOORS)
    draft.terrain("Dungeon wall", draft.where("#tG"))
    draft.terrain("Lava", draft.where("L"))
    draft.stamp_plan(_FURNISHINGS)
    _add_puzzle(draft)

    draft.marker("Foot of the stairs", (13, 17), Compass.NORTH)
    draft.event("Leave the cave", Trigger.ENTER, draft.where("U"), transfer_to("Outside the cave"))
    warning = says("Mira", "Mage", "Feel that heat? If we must cross lava, cross where it is narrow.")
    draft.event("Mira's warning", Trigger.LEAVE, [(13, 17)], only_once(warning))
    (cell,) = draft.where("O")
    opened = page("Open chest", Say(text="It is empty."), condition=OwnSwitchIs())
    found = ChangeItems(item=ETHER.id, amount=2, announce=True)
    draft.actor("Chest", "Chest", cell, Idle(), sound("Chest"), SetOwnSwitch(), found, later=(opened,))
    for name, troop, cell, control, speed in (
        ("Slime", SLIMES, (21, 11), Chase(sight=5), 2),
        ("Bat", BATS, (3, 4), Wander(pause=0.3), 4),
    ):
        fight = Fight(troop=troop.id, won=(RemoveEntity(),))
        draft.actor(name, name, cell, control, fight, speed=speed, solid=False, trigger=Trigger.TOUCH)
    draft.region(1, [(x, y) for x in range(9, 18) for y in range(2, 7)])  # the shrine is safe
    return draft.finish(
        background="#241c34",
        music="Dungeon",
        battle_background=fixed_id("background", "Cave"),
        encounters=(EncounterZone(table=CAVES.id),),
    )
