"""The names of the icons for records and for things on a map."""

from editor.document.edits.map_edits import Thing
from engine.commands.party import Transfer
from engine.model.actors import Marker, Placement
from engine.model.fields import Kind
from engine.model.objects import MapObject
from engine.model.scripts import CellEvent

DOOR_EMBLEM = "mdi6.door-open", "#c2620a"
KIND_ICONS = {
    Kind.CHARACTER: "mdi6.account-outline",
    Kind.ABILITY: "mdi6.auto-fix",
    Kind.RULE_LIST: "mdi6.cogs",
    Kind.ITEM: "mdi6.bottle-tonic-outline",
    Kind.ENEMY: "mdi6.skull-outline",
    Kind.TROOP: "mdi6.sword-cross",
    Kind.ENCOUNTERS: "mdi6.dice-5-outline",
    Kind.ELEMENT: "mdi6.fire",
    Kind.STATUS: "mdi6.emoticon-sick-outline",
    Kind.CLASS: "mdi6.school-outline",
    Kind.STATISTIC: "mdi6.chart-line",
    Kind.ABILITY_TYPE: "mdi6.book-open-variant",
    Kind.EQUIPMENT_TYPE: "mdi6.hanger",
    Kind.EVENT: "mdi6.lightning-bolt-outline",
    Kind.SWITCH: "mdi6.toggle-switch-outline",
    Kind.VARIABLE: "mdi6.numeric",
    Kind.QUEST: "mdi6.book-open-variant",
    Kind.HUD: "mdi6.monitor-dashboard",
    Kind.VEHICLE: "mdi6.sail-boat",
    Kind.SPRITE: "mdi6.human-handsdown",
    Kind.PICTURE: "mdi6.image-outline",
    Kind.SOUND: "mdi6.volume-high",
    Kind.FONT: "mdi6.format-font",
    Kind.ANIMATION: "mdi6.creation-outline",
    Kind.LANGUAGE: "mdi6.translate",
    Kind.STARTING_STATE: "mdi6.camera-outline",
    Kind.CUSTOM_CLASS: "mdi6.shape-outline",
    Kind.RULE_SET: "mdi6.auto-fix",
    Kind.CUSTOM_ENUM: "mdi6.format-list-checks",
    Kind.PLAYTEST: "mdi6.clipboard-play-outline",
}


def is_door(event: CellEvent) -> bool:
    """Whether it takes the party elsewhere at once, or after one command such as a sound."""
    return any(isinstance(command, Transfer) for page in event.pages[:1] for command in page.script[:2])


def emblem(thing: Thing | None) -> tuple[str, str]:
    """An icon's name and the colour behind it. None stands for the party's start."""
    match thing:
        case CellEvent() if is_door(thing):
            return DOOR_EMBLEM
        case CellEvent():
            return "mdi6.lightning-bolt", "#c2620a"
        case Marker():
            return "mdi6.map-marker", "#8445d6"
        case MapObject():
            return "mdi6.shape-outline", "#566070"
        case Placement():
            return "mdi6.account", "#2a6ae0"
    return "mdi6.flag", "#12805c"
