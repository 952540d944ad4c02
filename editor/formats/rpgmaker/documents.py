"""What all of RPG Maker's data files have in common, as typed documents."""

from enum import StrEnum
from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator
from pydantic.alias_generators import to_camel


class Table(StrEnum):
    """A numbered list of RPG Maker's. The value is what its editor calls one row."""

    ACTORS = "actor"
    CLASSES = "class"
    SKILLS = "skill"
    ITEMS = "item"
    WEAPONS = "weapon"
    ARMORS = "armor"
    ENEMIES = "enemy"
    TROOPS = "troop"
    STATES = "state"
    ANIMATIONS = "animation"
    TILESETS = "tileset"
    COMMON_EVENTS = "common event"
    MAP_INFOS = "map"
    SWITCHES = "switch"
    VARIABLES = "variable"
    ELEMENTS = "element"
    SKILL_TYPES = "skill type"
    WEAPON_TYPES = "weapon type"
    ARMOR_TYPES = "armor type"
    EQUIP_TYPES = "equipment type"

    @property
    def file_name(self) -> str:
        """Such as “CommonEvents.json”. The lists that are only names have no file: see `system_key`."""
        return f"{self.name.title().replace('_', '')}.json"

    @property
    def system_key(self) -> str | None:
        """Its key in System.json, for a list that is only names."""
        is_in_system = self in (Table.SWITCHES, Table.VARIABLES, Table.ELEMENTS) or "TYPES" in self.name
        return to_camel(self.name.lower()) if is_in_system else None


class MakerData(BaseModel):
    """A part of a data file. Fields are named as there, in snake case, and unknown ones are passed over."""

    model_config = ConfigDict(
        alias_generator=to_camel, allow_inf_nan=False, coerce_numbers_to_str=True, defer_build=True
    )


class DataWithNulls(MakerData):
    """A field that is null gets its default."""

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, fields: Any) -> Any:
        if isinstance(fields, dict) and None in fields.values():
            return {key: value for key, value in fields.items() if value is not None}
        return fields


class AudioData(MakerData):
    """A sound as RPG Maker names one. With no name it is silence."""

    name: str = ""
    volume: float = 90
    pitch: float = 100
    pan: float = 0
