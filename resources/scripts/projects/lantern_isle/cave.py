"""The dungeon on the isle: lava, a lever, a gate, and the Lantern behind it."""

from engine.commands.dialogue import Say
from engine.commands.party import ChangeHp
from engine.model.geometry import Compass
from engine.model.maps import Map
from engine.model.scripts import Trigger
from engine.rules.intelligences import Chase, Wander
from resources.scripts.projects.draft import Draft, transfer_to
from resources.scripts.projects.lantern_isle.story import (
    FULL_HEAL,
    HAS_FLAME,
    LEVER_PULLED,
    TONIC_TAKEN,
    WARNED,
    once,
    when,
)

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
    "O": "chest",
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
            Say(text="Clank! Somewhere in the great hall, a bolt slides back."),
            afterwards=(Say(text="The lever will not move again."),),
        ),
    )
    cave.event(
        "Gate",
        Trigger.BUMP,
        cave.where("G"),
        when(
            LEVER_PULLED,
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
        once(
            HAS_FLAME,
            Say(text="The Lantern has burned here for a thousand years. You light a taper from it."),
            Say(speaker="Mira", text="It doesn't even flicker! Quick, back to the elder."),
            afterwards=(Say(text="The Lantern burns on."),),
        ),
    )


def cave() -> Map:
    draft = Draft("Lantern Cave", _PLAN)
    draft.cover(_FLOORS)
    draft.terrain("Dungeon wall", draft.where("#tG"))
    draft.terrain("Lava", draft.where("L"))
    draft.stamp_plan(_FURNISHINGS)
    _add_puzzle(draft)

    draft.marker("Foot of the stairs", (13, 17), Compass.NORTH)
    draft.event("Leave the cave", Trigger.ENTER, draft.where("U"), transfer_to("Outside the cave"))
    warning = Say(speaker="Mira", text="Feel that heat? If we must cross lava, cross where it is narrow.")
    draft.event("Mira's warning", Trigger.LEAVE, [(13, 17)], once(WARNED, warning))
    draft.event(
        "Chest",
        Trigger.ACTION,
        draft.where("O"),
        once(
            TONIC_TAKEN,
            Say(text="A bottle of tonic! The party feels as good as new."),
            ChangeHp(amount=FULL_HEAL),
            afterwards=(Say(text="The chest is empty."),),
        ),
    )
    # Neither is solid: a monster that cannot be fought must not be able to corner the party.
    sting = (Say(text="Squelch! The slime stings."), ChangeHp(amount=-2))
    draft.actor("Slime", "Slime", (21, 11), Chase(sight=5), *sting, speed=2, solid=False, trigger="bump")
    nip = (Say(text="The bat nips an ear."), ChangeHp(amount=-1))
    draft.actor("Bat", "Bat", (3, 4), Wander(pause=0.3), *nip, speed=4, solid=False, trigger="bump")
    return draft.finish(background="#241c34")
