"""What can be added to a cell: the recipe of each tool that has one, and the right-click menu's entries."""

from editor.document import ready_made, story
from editor.document.recipes import Recipe
from editor.painting.interiors import Interior
from editor.ui.common.modes import Tool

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
OFFERED = (
    {Tool.NPC: "Add an NPC", Tool.EVENT: "Add an event"},
    {Tool.DOOR: "Add a door…", Tool.TWO_WAY: "Begin a two-way door"},
    {tool: f"Add {recipe.noun}{'…' * recipe.asks()}" for tool, recipe in RECIPES.items()},
    {Tool.MARKER: "Add a marker", Tool.START: "Start the party here"},
)
