"""The switches that the maps share, and short ways to script with them."""

from engine.commands.conditions import SwitchIs
from engine.commands.flow import If
from engine.commands.switches import SetSwitch
from engine.model.project import Switch
from engine.model.scripts import Command
from resources.scripts.projects.common import fixed_id

SWITCHES = HAS_BOAT, WARNED, LEVER_PULLED, TONIC_TAKEN, HAS_FLAME = tuple(
    Switch(id=fixed_id("switch", name), name=name)
    for name in ("Has the boat", "Warned of lava", "Lever pulled", "Tonic taken", "Has the flame")
)
FULL_HEAL = 999


def turn_on(switch: Switch) -> SetSwitch:
    return SetSwitch(switch=switch.id)


def when(switch: Switch, *then: Command, otherwise: tuple[Command, ...] = ()) -> If:
    return If(condition=SwitchIs(switch=switch.id), then=then, otherwise=otherwise)


def once(switch: Switch, *first_time: Command, afterwards: tuple[Command, ...] = ()) -> If:
    unset = SwitchIs(switch=switch.id, on=False)
    return If(condition=unset, then=(*first_time, turn_on(switch)), otherwise=afterwards)
