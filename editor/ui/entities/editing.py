"""Adding, copying and removing the things that stand on the current map."""

from dataclasses import replace

from editor.analysis.finding.map_uses import all_uses
from editor.document.edits import thing_edits
from editor.document.edits.copies import add_copies, ids_now_free, shifted_onto
from editor.document.edits.doors import DoorEnd, put_door
from editor.document.edits.houses import put_new
from editor.document.edits.map_edits import Thing, area_of, parts_like, put_part
from editor.document.edits.subjects import OnMap, TheParty
from editor.generators import ready_made, story
from editor.generators.interiors import InteriorRecipe
from editor.generators.passages import join
from editor.generators.recipes import BuildContext, Recipe, build
from editor.session.asserts import not_none
from editor.session.modes import Mode, Tool
from editor.session.navigation import FOR_A_DOOR, ask_door_end, take_select_tool
from editor.session.prompts import DialogRef
from editor.session.removals import CUT
from editor.session.session import Session
from engine.model.geometry import ONE_CELL, OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.scene.draw import Rect

AREA_TOOLS = Tool.EVENT, Tool.DOOR, Tool.TWO_WAY  # a drag makes what they place cover several cells
RECIPES: dict[Tool, type[Recipe]] = {
    Tool.INTERIOR: InteriorRecipe,
    Tool.LOCKED_DOOR: ready_made.LockedDoorRecipe,
    Tool.CHEST: ready_made.ChestRecipe,
    Tool.QUEST: story.QuestRecipe,
    Tool.ENEMY: story.EnemyRecipe,
    Tool.ENDING: story.EndingRecipe,
    Tool.SIGN: ready_made.SignRecipe,
    Tool.SHOP: ready_made.ShopRecipe,
    Tool.INN: ready_made.InnRecipe,
    Tool.SAVE_POINT: ready_made.SavePointRecipe,
    Tool.VEHICLE: ready_made.VehicleRecipe,
}

_READY_MADE = DialogRef[[Session, BuildContext, Recipe], tuple[BuildContext, Recipe]](
    "entities.ready_made_dialog:ReadyMadeDialog.ask"
)


def place(session: Session, tool: Tool, cell: OrderedPair, size: OrderedPair = ONE_CELL) -> None:
    """Adds what this tool places, after any questions, and selects it. `size` is for the `AREA_TOOLS`."""
    project, game_map = session.project, session.current_map
    if tool is Tool.START:
        session.document.commit("Place the start", thing_edits.place_start(project, game_map, cell))
        session.select(TheParty())
        session.set_tool(Tool.SELECT, session.tools.mode)
    elif tool is Tool.TWO_WAY:
        click_door_end(session, DoorEnd(game_map.id, cell, size))
    elif tool in RECIPES:
        _add_ready_made(session, RECIPES[tool], RECIPES[tool].cell_for(project, game_map, cell))
    elif tool is Tool.DOOR:
        end = DoorEnd(game_map.id, cell, size)
        if (goal := ask_door_end(session)) and not _adds_an_object_door(session, end, goal):
            _add_door(session, end, goal)
    else:
        thing = new_thing(project, game_map, tool, cell, size)
        _add(session, f"Add {thing.name}", thing, put_new(project, game_map, thing))


def _add_door(session: Session, end: DoorEnd, goal: DoorEnd) -> None:
    gesture, there = object(), session.project.maps[goal.map_id]
    project, marker_id = thing_edits.marker_at(session.project, there, goal.cell, FOR_A_DOOR.marker_name)
    session.document.commit("Set a destination", project, gesture)
    door = thing_edits.new_door(project, session.current_map, end.cell, marker_id, size=end.size)
    _add(session, "Add a door", door, put_door(session.current_map, door), gesture)


def _adds_an_object_door(session: Session, end: DoorEnd, goal: DoorEnd) -> bool:
    """Whether the game writes such a door as an object. If so it is added, or a notice says why not."""
    if not session.project.settings.mapping:
        return False
    from editor.document.edits import object_doors  # a game with no mapping need not load it

    convention = object_doors.convention_for(session.project, end.map_id, goal.map_id)
    if convention is None:
        return False
    try:
        project, thing = object_doors.add_object_door(session.project, convention, end, goal)
    except ValueError as error:
        session.notify(str(error))
        return True
    if session.commit("Add a door", project):
        take_select_tool(session, thing)
        session.select(OnMap(end.map_id, thing.id))
    return True


def new_thing(project: Project, game_map: Map, tool: Tool, cell: OrderedPair, size: OrderedPair) -> Thing:
    """What the tool places or, if it asks questions first, something that looks like it."""
    if tool is Tool.NPC:
        return thing_edits.new_npc(project, game_map, cell)
    if tool is Tool.MARKER:
        return thing_edits.new_marker(game_map, cell)
    if tool in RECIPES:
        return RECIPES[tool].preview(project, RECIPES[tool].cell_for(project, game_map, cell))
    if tool in (Tool.DOOR, Tool.TWO_WAY):
        return thing_edits.new_door(project, game_map, cell, "", size=size)
    return thing_edits.new_event(project, game_map, cell, size)


def _add(session: Session, label: str, thing: Thing, game_map: Map, gesture: object = None) -> None:
    if session.put(label, game_map, gesture):
        take_select_tool(session, thing)
        session.select(OnMap(game_map.id, thing.id))


def _add_ready_made(session: Session, kind: type[Recipe], cell: OrderedPair) -> None:
    here = session.current_map
    site = kind.site_for(session.project, here, cell)
    recipe = kind.suggested(site, all_uses(site.project))
    if recipe.asks():
        answer = session.prompts.open(_READY_MADE, session, site, recipe)
        if answer is None:
            return
        site, recipe = answer
    made = build(site.project, site.map, site.cell, recipe)
    added = made.added
    if not session.commit(f"Add {added.name}", made.project):
        return
    take_select_tool(session, None)
    if isinstance(added, Map):
        session.show_map(added.id)
        session.notify(f"{added.label} is the inside. Its door leads back to {here.label}.")
        return
    home, _ = not_none(made.project.find_placement(added.id) or made.project.find_cell_event(added.id))
    if home.id != here.id:
        session.show_map(home.id)
        session.notify(f"{added.label} stands inside, on {home.label}.")
    session.select(OnMap(home.id, added.id))


def click_door_end(session: Session, end: DoorEnd) -> None:
    """The first of two clicks is remembered, and the second makes a door that leads both ways."""
    first = session.tools.door_from
    if first is None:
        session.update(tools=replace(session.tools, door_from=end, tool=Tool.TWO_WAY, mode=Mode.EVENTS))
        return
    try:
        project = join(session.project, first, end)
    except ValueError as error:
        session.notify(str(error))
        return
    if session.commit("Add a two-way door", project):
        session.set_tool(Tool.SELECT)
        names = (project.maps[each.map_id].label for each in (first, end))
        session.notify("A door now leads from {} to {}, and one leads back.".format(*names))


def add_copy(session: Session, verb: str, original: Thing, cell: OrderedPair, gesture: object = None) -> None:
    """Selects the copy. It keeps the original's id if that is free, so that a cut thing's uses work again."""
    game_map = session.current_map
    moved = shifted_onto(game_map, original, cell.x - original.position.x, cell.y - original.position.y)
    kept = ids_now_free(session.project, [original])
    copy = parts_like(add_copies(game_map, [moved], kept), moved)[-1]
    assert isinstance(copy, Thing)
    _add(session, f"{verb} {original.name}", copy, put_part(game_map, copy), gesture)


def copy_thing(session: Session) -> None:
    if (selected := session.selected_thing) and selected.thing:
        session.update(clipboard=replace(session.clipboard, thing=selected.thing))
        session.notify(f"Copied {selected.name}. Point at a cell and paste.")


def cut_thing(session: Session) -> None:
    selected = session.selected_thing
    if selected and selected.thing and remove_thing(session, CUT):
        session.update(clipboard=replace(session.clipboard, thing=selected.thing))
        session.notify(f"Cut {selected.name}. Point at a cell and paste.")


def paste_thing(session: Session, cell: OrderedPair | None) -> None:
    """With no cell, beside where the original stood."""
    if session.map and session.clipboard.thing:
        _add_copy_at(session, "Paste", session.clipboard.thing, cell)


def duplicate_thing(session: Session) -> None:
    """Beside the selected one. What was copied stays, to be pasted."""
    if (selected := session.selected_thing) and selected.thing:
        _add_copy_at(session, "Duplicate", selected.thing, None)


def _add_copy_at(session: Session, verb: str, original: Thing, cell: OrderedPair | None) -> None:
    area = area_of(original)
    x, y = cell or (area.right, area.y)
    add_copy(session, verb, original, thing_edits.corner_inside(session.current_map, Rect(x, y, *area[2:])))


def remove_thing(session: Session, verb: str) -> bool:
    """The selected one, after a question if it is in use. Returns whether it went."""
    selected = session.selected_thing
    if selected is None:
        return False
    removed = thing_edits.remove(session.project, session.current_map, selected)
    return session.commit(f"{verb} {selected.name}", removed, verb=verb)
