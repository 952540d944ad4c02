"""What the story remembers, what is carried through it, and who speaks in more than one place."""

from engine.commands.members import ChangeMembers
from engine.commands.pictures import HidePicture, ShowPicture
from engine.model.characters import Character
from engine.model.items import Item, Role
from engine.model.project import Switch, Variable
from engine.model.scripts import Command
from resources.scripts.projects.database import record
from resources.scripts.projects.ids import fixed_id
from resources.scripts.projects.scripting import Talker, narrate, sound, turn_on

MIRA_JOINED = record(Switch, "Mira has joined")
SAIL_FOUND = record(Switch, "The sail is found")
HAS_BOAT = record(Switch, "Has the boat")
LEVER_PULLED = record(Switch, "Lever pulled")
BOULDER_MOVED = record(Switch, "The boulder is moved")
DRAKE_BEATEN = record(Switch, "The drake is beaten")
HAS_SHIP = record(Switch, "Has the ship")
WREN_JOINED = record(Switch, "Wren has joined")
SLUICE_OPEN = record(Switch, "The sluice gate is open")
HAS_AIRSHIP = record(Switch, "Has the airship")
DOG_FOUND = record(Switch, "Biscuit is found")
LETTER_DELIVERED = record(Switch, "The letter is delivered")
BRAZIERS_LIT = record(Variable, "Braziers lit")


def _keepsake(name: str, description: str) -> Item:
    return record(Item, name, role=Role.KEY_ITEM, description=description, price=0)


SAIL = _keepsake("Finn's sail", "Only slightly slimed.")
FLAME = _keepsake("Lantern flame", "No ordinary wind can put it out.")
CLOUDSTONE = _keepsake("Cloudstone", "Keep a firm hold. It falls upwards.")
CANVAS = _keepsake("Spare canvas", "Thick, dark and very large.")
LETTER = _keepsake("Hattie's letter", "For Sela, in Saffron Quay.")

rowan = Talker("Rowan", "Hero")
mira = Talker("Mira", "Mage")
wren = Talker("Wren", "Archer")
elder = Talker("Elder", "Elder")
captain = Talker("Captain Brine", "Captain")
pip = Talker("Pip", "Child")
king = Talker("Storm King")


def joins(who: Character, has_joined: Switch) -> tuple[Command, ...]:
    news = narrate(f"[yellow]{who.name}[/] joins the party!")
    return ChangeMembers(who=who.id), turn_on(has_joined), sound("Fanfare"), news


def in_person(*script: Command) -> tuple[Command, ...]:
    """The Storm King looms over the map meanwhile."""
    return ShowPicture(picture=fixed_id("enemy", "Storm king"), anchor="top"), *script, HidePicture()
