"""Applying rule maps, making one, and ordering them. Their code is loaded by the first use."""

from functools import partial

from editor.document.edits.map_edits import unused_name
from editor.document.edits.rule_list_edits import new_rule_list, with_rule_map
from editor.document.edits.subjects import InTable, Subject
from editor.session.actions import Action, cells_selected, map_open
from editor.session.modes import Mode
from editor.session.navigation import enter_mode
from editor.session.prompts import DialogRef
from editor.session.session import Session
from editor.ui.automapping.state import Automapping
from engine.model.fields import Kind
from engine.model.layers import Layer
from engine.model.maps import Map
from engine.model.project import Project
from engine.storage.errors import explain

# It answers with a name, and the layers that the rules read and write.
_NEW = DialogRef[[str, Map, str | None], tuple[str, Layer, Layer]](
    "automapping.new_rule_map_dialog:NewRuleMapDialog.ask"
)
# It takes the id of the list to show. It answers with the edited project, and any rule map to open.
_LISTS = DialogRef[[Project, str | None], tuple[Project, str | None]](
    "automapping.rule_maps_dialog:RuleMapsDialog.ask"
)


def _on_a_map_of_the_game(session: Session) -> bool:
    return map_open(session) and session.current_map.id not in session.project.rule_maps


def _can_apply(session: Session) -> bool:
    return bool(session.project.rule_lists) and _on_a_map_of_the_game(session)


def _where(session: Session) -> str:
    return "to the selection" if cells_selected(session) else "to the map"


@Action("automap.apply", "Apply the rule maps", "mdi6.auto-fix", "Shift+M", _can_apply, detail=_where)
def apply_rules(session: Session) -> None:
    """Lets the rule maps draw on this map, or only around the selected cells."""
    from editor.painting.automapping.applying import automapped
    from editor.painting.automapping.in_force import lost_rules, rules_in_force

    project, game_map = session.project, session.current_map
    selection = session.selection.region if cells_selected(session) else None
    try:
        result = session.prompts.run("Applying the rules", partial(automapped, project, game_map, selection))
    except ValueError as error:
        session.prompts.show_error("The rules cannot be applied.", explain(error)[1])
        return
    if result is None:
        return
    if result is not project and not session.commit("Apply the rule maps", result):
        return
    if result.maps[game_map.id].size != game_map.size:
        session.select_cells(None)
    if lost := lost_rules(project, game_map):
        session.notify(f"{lost[0][0].label}: {lost[0][1].cause}. The Problems panel shows where.")
    elif not rules_in_force(project, game_map).steps:
        session.notify("No rule map is for this map. See Map › Automapping › Rule maps.")
    elif result is project:
        session.notify("The rules find nothing to change.")


@Action(
    "automap.drawing",
    "Apply them while drawing",
    "mdi6.draw",
    enabled=lambda session: session.project.rule_lists,
    checked=lambda session: session.project.rule_lists and Automapping.of(session).is_on,
)
def toggle_while_drawing(session: Session) -> None:
    """Makes the rule maps follow each stroke as you paint, in the same undo step."""
    state = Automapping.of(session)
    state.turn(not state.is_on)


def _has_tile_layers(session: Session) -> bool:
    return _on_a_map_of_the_game(session) and bool(session.current_map.tiles)


@Action("automap.new", "New rule map…", "mdi6.map-plus", enabled=_has_tile_layers)
def add_rule_map(session: Session) -> None:
    """Adds a map on which you paint patterns to find, and what is to be drawn where they are found."""
    from editor.painting.automapping.lists import lists_for
    from editor.painting.automapping.new_rule_maps import with_new_rule_map

    project, game_map = session.project, session.current_map
    offered = unused_name("Rules", project.maps.values())
    if answer := session.prompts.open(_NEW, offered, game_map, session.selection.layer_id):
        name, reads, writes = answer
        project, rule_map = with_new_rule_map(project, name, game_map, reads, writes)
        rule_list = with_rule_map([new_rule_list(), *lists_for(project, game_map)][-1], rule_map.id)
        session.document.commit(f"Add {name}", project.put(rule_list))
        session.show_map(rule_map.id)
        enter_mode(session, Mode.TILES)
        session.select_layer(rule_map.tiles[0].id)


@Action("automap.lists", "Rule maps…", "mdi6.format-list-numbered")
def edit_lists(session: Session) -> None:
    """Says which maps are rule maps, in what order they are applied, and to which maps."""
    _edit_lists(session, _list_about(session.project, session.map))


def go_to_rule_maps(session: Session, subject: Subject | None) -> bool:
    """Opens the subject if it is a list of rule maps. Returns whether it is."""
    if not (isinstance(subject, InTable) and subject.kind is Kind.RULE_LIST):
        return False
    _edit_lists(session, subject.id)
    return True


def _edit_lists(session: Session, first: str | None) -> None:
    if answer := session.prompts.open(_LISTS, session.project, first):
        project, opened = answer
        session.document.commit("Edit the list of rule maps", project)
        if opened:
            session.show_map(opened)


def _list_about(project: Project, game_map: Map | None) -> str | None:
    """The id of a list that names the map, or else of one that is applied to it."""
    from editor.painting.automapping.lists import lists_for

    if game_map is None:
        return None
    naming = [each for each in project.rule_lists.values() if any(e.map == game_map.id for e in each.entries)]
    return next((each.id for each in (*naming, *lists_for(project, game_map))), None)
