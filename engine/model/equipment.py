"""The kinds of item, and the slots that equipment is worn in."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from engine.model.fields import Among, Kind, Ref, Words
from engine.model.frozen import Record
from engine.model.ids import Named

EquipmentTypeRef = Annotated[str, Ref(Kind.EQUIPMENT_TYPE)]


class Role(StrEnum):
    CONSUMABLE = "consumable"
    KEY_ITEM = "key_item"
    WEAPON = "weapon"
    SHIELD = "shield"
    HELMET = "helmet"
    ARMOUR = "armour"
    ACCESSORY = "accessory"


SLOTS = (Role.WEAPON, Role.SHIELD, Role.HELMET, Role.ARMOUR, Role.ACCESSORY)


class EquipmentType(Named):
    """Such as swords or boots. A class lists those that it can wear, and a slot can be kept for one."""


class EquipmentSlot(Record):
    takes: Annotated[Role, Among(SLOTS)] = Field(default=Role.ACCESSORY, description="The kind of equipment.")
    only: Annotated[str, Ref(Kind.EQUIPMENT_TYPE, none_means="Any type")] | None = Field(
        default=None, description="It is kept for this type, which then goes in no other slot."
    )
    label: Words = Field(default="", description="What menus call it. With none, its kind.")


EquipmentSlots = Annotated[tuple[EquipmentSlot, ...], Field(max_length=16, title="Equipment slots")]
