"""The recipe of each tool that places a ready-made event."""

from editor.document import ready_made, story
from editor.document.recipes import Recipe
from editor.painting.interiors import Interior
from editor.session.modes import Tool

RECIPES: dict[Tool, type[Recipe]] = {
    Tool.INTERIOR: Interior,
    Tool.LOCKED_DOOR: ready_made.LockedDoor,
    Tool.CHEST: ready_made.Chest,
    Tool.QUEST: story.Quest,
    Tool.ENEMY: story.Foe,
    Tool.ENDING: story.Goal,
    Tool.SIGN: ready_made.Sign,
    Tool.SHOP: ready_made.Shop,
    Tool.INN: ready_made.Inn,
    Tool.SAVE_POINT: ready_made.SavePoint,
    Tool.VEHICLE: ready_made.Mooring,
}
