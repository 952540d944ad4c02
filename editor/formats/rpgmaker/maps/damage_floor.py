"""The shared event of tiles that hurt."""

from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.maps.documents import FloorData
from engine.commands.conditions import Not, Rides
from engine.commands.members import ChangeHp
from engine.commands.stage import Flash
from engine.model.scripts import SpecialEvent

_DAMAGE = 10


def damage_floor(conversion: Conversion) -> str:
    """Adds it, and returns its id."""
    can_kill = conversion.game.system_as(FloorData).opt_floor_death
    script = (
        Flash(colour="#ff0000", strength=50, seconds=0.13, wait=False),
        ChangeHp(amount=-_DAMAGE, can_kill=can_kill, from_the_ground=True),
    )
    event = SpecialEvent(
        id=conversion.ids.made("damage floor"),
        name="Damage floor",
        condition=Not(condition=Rides()),
        script=script,
    )
    conversion.add(event)
    return event.id
