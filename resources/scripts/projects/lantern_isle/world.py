"""The world map: the mainland, and across the shallows the isle."""

from engine.commands.dialogue import Say
from engine.model.geometry import Compass
from engine.model.maps import EncounterZone, Map
from engine.model.scripts import Trigger
from engine.rules.entities.intelligences import Wander
from resources.scripts.art.pieces import Cell
from resources.scripts.projects.database import FIELDS, SHALLOWS
from resources.scripts.projects.draft import GRASSES, OUTDOORS, Draft, transfer_to

_PLAN = """
    ~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
    ~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
    ~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
    ~~~~~~~~ff..^~~~~~~~~~~~~~~~~~~~~~~~~~~~
    ~~~~~~ff..M...^f~~~~~~~~~~~~~~~~~.f~~~~~
    ~~~~~ff^M.^^M...ff~~~~~~~~~~~~~~f^.~~~~~
    ~~~~ff..^h..^^M.^ff~~~~~~~~~~~~~~~~~~~~~
    ~~~~f^M.hhM.hh^^.fff~~~~~~~~~~~~~~~~~~~~
    ~~~FF.^h..ww.h.h..ff~~~~~~~~~~~~~~~~~~~~
    ~~~FFF.h..www..*...~~~~~~~~~~~ff..~~~~~~
    ~~~FFFF...www...h.~~~~~~~~~~~f..M.^f~~~~
    ~~~~FFF.*..ww..hh.~~~~~~~~~~f^M.^..f~~~~
    ~~~~~F..===ww===...~~~~~~~~~f^^C^M.^f~~~
    ~~~~~...===ww===.ff.~~~~~~~~.h.==h^hf~~~
    ~~~~..h.==.ww.==.fff.~~~~~~.*..==.hff~~~
    ~~~f.hh.==.ww.==..ff.~~~o~~~.,.==..ff~~~
    ~~~ff..'==.wwf==S....~~~~~~~f..==.hf~~~~
    ~~fffsss==wwwf==..*.~~~~~~~~~f.==..~~~~~
    ~~ff.sss.wwww.==...~~~~~~~~~~~~..~~~~~~~
    ~~ff.,ss.www..V...~~~~~~~~~~~~~~~~~~~~~~
    ~~~ff..,..f.*....~~~~~~~~~~~~~~~~~~~~~~~
    ~~~~fh..FFF..~~~~~~~~~~.f~~~~~~~~~~~~~~~
    ~~~~~hh.FFFF~~~~~~~~~~.ff.~~~~~~~~~~~~~~
    ~~~~~~^h.FF~~~~~~~~~~~~h.~~~~~~~~~~~~~~~
    ~~~~~~~^...~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
    ~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~.^~~~~~~
    ~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~f.~~~~~~
    ~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
    ~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
    ~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
"""
_LANDMARKS = {"f": "forest", "h": "hills", "^": "mountain", "M": "snowy mountain", "V": "town", "C": "cave"}
_SHALLOWS_REACH = 2.9
_SQUARE = ((0, 0), (1, 0), (0, 1), (1, 1))


def _deep_sea(world: Draft) -> set[Cell]:
    sea = set(world.where("~"))
    land = [cell for cell in world.plan.points() if cell not in sea]
    far = {(x, y) for x, y in sea if all((x - a) ** 2 + (y - b) ** 2 > _SHALLOWS_REACH**2 for a, b in land)}
    # Slivers of deep water would snag the boat between the isles, so only whole squares of four are kept.
    squares = [{(x + dx, y + dy) for dx, dy in _SQUARE} for x, y in far]
    return {cell for square in squares if square <= far for cell in square}


def world() -> Map:
    draft = Draft("World", _PLAN)
    draft.cover(GRASSES)
    draft.terrain("Shore", draft.where("~"))
    draft.terrain("Deep sea", _deep_sea(draft))
    draft.terrain("Water", draft.where("w"))
    draft.terrain("Sand", draft.where("s"))
    draft.terrain("Forest", draft.where("F"))
    draft.terrain("Path", draft.where("="))
    draft.stamp_plan(OUTDOORS | _LANDMARKS)
    draft.stretch("east-west bridge", 10, 13, 4)

    town = [(x + dx, y - dy) for x, y in draft.where("V") for dx, dy in _SQUARE]
    draft.event("Enter Wick Harbour", Trigger.ENTER, town, transfer_to("North road"))
    draft.marker("Outside the harbour", (14, 17), Compass.NORTH)
    draft.marker("Off the harbour", (15, 21), Compass.EAST)
    draft.event("Enter the cave", Trigger.ENTER, draft.where("C"), transfer_to("Foot of the stairs"))
    draft.marker("Outside the cave", (31, 13), Compass.SOUTH)
    directions = Say(text="South: Wick Harbour\nEast, by boat: Lantern Isle")
    draft.event("Signpost", Trigger.ACTION, draft.where("S"), directions)
    advice = Say(
        speaker="Traveller", text="Pale water is shallow, dark water is deep. Boats know the difference."
    )
    draft.actor("Traveller", "Villager man", (6, 17), Wander(radius=2), advice)
    draft.region(1, draft.where("~"))
    return draft.finish(
        music="Field", encounters=(EncounterZone(table=FIELDS.id), EncounterZone(table=SHALLOWS.id, region=1))
    )
