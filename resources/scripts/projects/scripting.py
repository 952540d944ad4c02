"""Short ways to write scripts and pages."""

from typing import Any, NamedTuple

from engine.commands.conditions import OwnSwitchIs, SwitchIs
from engine.commands.dialogue import Say
from engine.commands.flow import If
from engine.commands.party import ChangeItems, Transfer
from engine.commands.scenes import Shop
from engine.commands.sound import PlaySound
from engine.commands.switches import SetOwnSwitch, SetSwitch
from engine.model.actors import EntityPage
from engine.model.items import Item
from engine.model.project import Switch
from engine.model.scripts import Command, Condition
from engine.rules.entities.intelligences import Idle
from resources.scripts.projects.ids import fixed_id


class Talker(NamedTuple):
    """Called with a text, it says it."""

    name: str
    face: str = ""

    @property
    def portrait(self) -> str | None:
        return fixed_id("portrait", self.face) if self.face else None

    def __call__(self, text: str) -> Say:
        return Say(speaker=self.name, portrait=self.portrait, text=text)


narrate = Talker("")


def page(sprite: str, *script: Command, **fields: Any) -> EntityPage:
    """An entity's. It is idle unless `fields` give a `control`."""
    return EntityPage(**{"control": Idle(), **fields}, sprite=fixed_id("sprite", sprite), script=script)


def transfer_to(marker: str) -> Transfer:
    return Transfer(marker=fixed_id("marker", marker))


def sound(name: str) -> PlaySound:
    return PlaySound(sound=fixed_id("effect", name))


def give(item: Item, amount: int = 1) -> ChangeItems:
    """The player is told what was found."""
    return ChangeItems(item=item.id, amount=amount, announce=True)


def take(item: Item) -> ChangeItems:
    return ChangeItems(item=item.id, amount=-1)


def is_on(switch: Switch) -> SwitchIs:
    return SwitchIs(switch=switch.id)


def is_off(switch: Switch) -> SwitchIs:
    return SwitchIs(switch=switch.id, on=False)


def turn_on(switch: Switch) -> SetSwitch:
    return SetSwitch(switch=switch.id)


def when(condition: Condition, *then: Command, otherwise: tuple[Command, ...] = ()) -> If:
    return If(condition=condition, then=then, otherwise=otherwise)


def only_once(*first_time: Command, afterwards: tuple[Command, ...] = ()) -> If:
    """It uses the event's own switch A."""
    return If(condition=OwnSwitchIs(on=False), then=(*first_time, SetOwnSwitch()), otherwise=afterwards)


def shop_of(*goods: Item) -> Shop:
    return Shop(goods=tuple(item.id for item in goods))
