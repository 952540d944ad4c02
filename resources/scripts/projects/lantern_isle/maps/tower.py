"""The second dungeon. Four braziers must be lit in the order of a lullaby, which a variable counts."""

from engine.commands.conditions import Not, VariableIs
from engine.commands.stage import Shake
from engine.commands.switches import SetVariable
from engine.model.geometry import Compass
from engine.model.maps import EncounterZone, Map
from engine.model.scripts import Command, Trigger
from resources.scripts.projects.database import ETHER, SALTS
from resources.scripts.projects.draft import DARK, Draft
from resources.scripts.projects.ids import fixed_id
from resources.scripts.projects.lantern_isle.maps import bedchamber
from resources.scripts.projects.lantern_isle.records import HEIGHTS
from resources.scripts.projects.lantern_isle.story import BRAZIERS_LIT, mira
from resources.scripts.projects.scripting import Talker, narrate, only_once, page, sound, when

NAME = "Storm Tower"
_PLAN = """
    #########################
    ############b############
    ##w#b#w####cUc####w#b#w##
    #S.....S###...###ss...ss#
    #...3...####5####...1...#
    #.c.M.c.#w#b.b#w#.c.O.c.#
    #.......#S.....S#.......#
    #6......................#
    ####.####.I...I.####.####
    ####.####.......####.####
    ####.####...T...####.####
    ##w#.#w##.......##w#.#w##
    #A.....A#.I...I.#k.....S#
    #...2...............4...#
    #.c.X.c.#.......#.c.C.c.#
    #p.....p#.I...I.#ou....7#
    #########8......#########
    ###########...###########
    ############d############
"""
_LEGEND = {
    "b": "banner",
    "w": "tower window",
    "S": "statue",
    "I": "pillar",
    "T": "tablet",
    "U": "stairs up",
    "c": "candlestick",
    "A": "suit of armour",
    "s": "bookshelf",
    "k": "clock",
    "p": "potted plant",
    "o": "books",
    "u": "cushion",
    "O": "sun emblem",
    "X": "star emblem",
    "M": "moon emblem",
    "C": "cloud emblem",
}
_ORDER = ("Sun", "Star", "Moon", "Cloud")
_LULLABY = (
    "“First the [orange]sun[/] goes down to bed.\nThe [yellow]moon[/] waits till a [blue]star[/] has led.\n"
    "Last, a cloud to rest your head.”"
)


def _lit(count: int) -> VariableIs:
    return VariableIs(variable=BRAZIERS_LIT.id, number=count)


def _add_puzzle(tower: Draft) -> None:
    wrong = (
        sound("Thunder"),
        Shake(),
        SetVariable(variable=BRAZIERS_LIT.id, number=0),
        narrate("A cross little wind blows every brazier out. That is not how the song goes."),
    )
    opens = (sound("Gate"), Shake(), narrate("The tower sighs, and the gate to the stairs slides open."))
    for number, name in enumerate(_ORDER, 1):
        right: tuple[Command, ...] = (sound("Spell"), SetVariable(variable=BRAZIERS_LIT.id, number=number))
        if number == len(_ORDER):
            right += opens
        script = (when(_lit(number - 1), *right, otherwise=wrong),) if number > 1 else right
        tower.actor(
            f"{name} brazier",
            "Brazier",
            tower.at(str(number)),
            *script,
            later=(page("Lit brazier", condition=_lit(number)),),
        )
    shut = narrate("The gate has no lock, only four small carvings of flames.")
    tower.actor(
        "Stair gate",
        "Gate",
        tower.at("5"),
        shut,
        condition=Not(condition=_lit(len(_ORDER))),
        trigger=Trigger.BUMP,
    )
    tower.event(
        "Lullaby",
        Trigger.ACTION,
        tower.where("T"),
        narrate(_LULLABY),
        only_once(mira("A lullaby. And there are four braziers, each with a sign on the floor...")),
    )


def build() -> Map:
    tower = Draft(NAME, _PLAN)
    tower.cover(("marble floor",))
    tower.terrain("Tower wall", tower.where("#bw"))
    tower.stretch("carpet", 11, 6, 3, rows=[0] * 12)
    for x, y in tower.where("OXMC"):
        tower.stretch("blue rug", x - 1, y - 2, 3, rows=(0, 1, 1, 2))
    tower.stamp_plan(_LEGEND)
    tower.way_out(tower.at("d"))
    tower.way_in(bedchamber.NAME, tower.at("U"))
    _add_puzzle(tower)
    tower.chest(tower.at("6"), ETHER, 2)
    tower.chest(tower.at("7"), SALTS, 2)
    butler = Talker("Butler")(
        "His Majesty is not sleeping, and must not be disturbed. "
        "He has been not sleeping for three hundred years."
    )
    tower.actor("Butler", "Wraith", tower.at("8"), butler, facing=Compass.EAST)
    return tower.finish(
        background=DARK,
        music="Tower",
        battle_background=fixed_id("background", "Sky"),
        encounters=(EncounterZone(table=HEIGHTS.id),),
    )
