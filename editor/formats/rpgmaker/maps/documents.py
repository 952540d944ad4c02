"""Tilesets.json, MapInfos.json and a map's file, but for its events."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import ValidationError, ValidationInfo, ValidatorFunctionWrapHandler, field_validator

from editor.formats.rpgmaker.documents import AudioData, MakerData

Numbers = NDArray[np.int64]
_GET_LOCATION_INFO = 285


class _Lenient(MakerData):
    """A null or a value of the wrong kind gets the default, as the runtime makes do with it too."""

    @field_validator("*", mode="wrap")
    @classmethod
    def _or_default(cls, value: Any, check: ValidatorFunctionWrapHandler, about: ValidationInfo) -> Any:
        try:
            return check(value)
        except ValidationError:
            field = cls.model_fields[about.field_name or ""]
            if field.is_required():
                raise
            return field.default


class TilesetData(_Lenient):
    name: str = ""
    mode: int = 1  # 0 is for world maps
    flags: list[Any] = []
    tileset_names: list[str | None] = []
    note: str = ""


class MapInfoData(_Lenient):
    parent_id: int = 0
    order: float = 0


class EncounterData(_Lenient):
    troop_id: int = 0
    weight: float = 0
    region_set: list[Any] = []


class MapFileData(_Lenient):
    width: int
    height: int
    tileset_id: int = 0
    data: list[Any] = []
    display_name: str = ""
    note: str = ""
    scroll_type: int = 0
    disable_dashing: bool = False
    autoplay_bgm: bool = False
    bgm: AudioData | None = None
    autoplay_bgs: bool = False
    bgs: AudioData | None = None
    specify_battleback: bool = False
    battleback1_name: str = ""
    battleback2_name: str = ""
    parallax_name: str = ""
    parallax_loop_x: bool = False
    parallax_loop_y: bool = False
    parallax_sx: float = 0
    parallax_sy: float = 0
    encounter_step: float = 30
    encounter_list: list[EncounterData | None] = []
    events: Any = None


class FloorData(_Lenient):
    opt_floor_death: bool = False


def asks_for_tile_ids(holders: Any) -> bool:
    """Whether any of these events, common events or troops has Get Location Info for a layer's tile."""
    for holder in holders if isinstance(holders, list) else ():
        match holder:
            case {"pages": pages} if asks_for_tile_ids(pages):
                return True
            case {"list": list(commands)}:
                for command in commands:
                    if isinstance(command, dict) and command.get("code") == _GET_LOCATION_INFO:
                        match command.get("parameters"):
                            case [_, 2 | 3 | 4 | 5, *_]:
                                return True
    return False


def _number(value: Any) -> int:
    try:
        return max(-(1 << 31), min(1 << 31, int(float(value))))
    except (TypeError, ValueError, OverflowError):
        return 0


def numbers_of(values: list[Any], count: int) -> Numbers:
    """Exactly so many. Whatever is absent or no number is 0."""
    numbers, given = np.zeros(count, np.int64), values[:count]
    try:
        numbers[: len(given)] = np.fromiter(given, np.int64, len(given))
    except (TypeError, ValueError, OverflowError):
        numbers[: len(given)] = list(map(_number, given))
    return numbers
