"""Takes the designer to a place in the project."""

from dataclasses import replace
from typing import NamedTuple

from editor.analysis.finding.places import Place, place_at
from editor.document.edits.doors import DoorEnd
from editor.document.edits.map_edits import Thing
from editor.document.edits.rule_layers import layers_using
from editor.document.edits.rule_set_edits import InRuleSet
from editor.document.edits.subjects import InTable, Subject, in_database
from editor.document.edits.thing_edits import marker_at, thing_of
from editor.session.holding import turn_palette
from editor.session.modes import Mode, Tool
from editor.session.prompts import DialogRef
from editor.session.requests import WindowArea
from editor.session.session import Session
from editor.session.state import PalettePage
from engine.model.fields import Kind
from engine.model.frozen import FrozenMap
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.scripts import CellEvent
from engine.state.threads import Address


class PlacePurpose(NamedTuple):
    """What a cell is picked for, in the words of the dialog."""

    title: str
    advice: str
    verb: str = "Use this cell"
    marker_name: str = "Place"  # if the cell has none yet


FOR_A_DOOR = PlacePurpose("Where does it lead?", "The cell where the party arrives.", "Lead here", "Arrival")
_PLACE = DialogRef[[Project, Map, PlacePurpose], DoorEnd]("viewers.place_picker:PlacePicker.ask")


def ask_door_end(session: Session) -> DoorEnd | None:
    """The cell that the designer picks for a door of the current map to lead to."""
    return session.prompts.open(_PLACE, session.project, session.current_map, FOR_A_DOOR)


def ask_marker(
    session: Session, gesture: object, maps: frozenset[str] | None = None, purpose: PlacePurpose = FOR_A_DOOR
) -> str | None:
    """The marker on a cell that the designer picks, on any of these maps. If need be one is added there."""
    offered, first = session.project, session.map
    if maps:
        offered = offered.swap(maps=FrozenMap({key: offered.maps[key] for key in maps}))
        first = offered.maps[min(maps)]
    end = first and session.prompts.open(_PLACE, offered, first, purpose)
    if not end:
        return None
    home = session.project.maps[end.map_id]
    project, marker_id = marker_at(session.project, home, end.cell, purpose.marker_name)
    session.document.commit("Set a destination", project, gesture)
    return marker_id


def enter_mode(session: Session, mode: Mode) -> None:
    """Also brings its palette to the front."""
    session.set_mode(mode)
    session.requests.show_panel.emit(WindowArea.PALETTE)


def inspect_subject(session: Session, subject: Subject) -> None:
    session.select(subject)
    session.requests.show_panel.emit(WindowArea.INSPECTOR)


def go_to(session: Session, place: Place, page: int | None = None) -> None:
    """Shows it in the inspector and on the canvas or, if the database holds it, in that window.

    The mode stays as it is, and so does a brush in hand.
    """
    if go_to_rules(session, place.subject):
        return
    if in_database(place.subject) and not place.map_id:
        session.requests.look_up.emit(place.subject)
    else:
        if place.cell and not session.tools.mode.paints:
            session.set_tool(Tool.SELECT)
        view = replace(session.view, map_id=place.map_id or session.view.map_id, world=False)
        session.update(view=view, selection=session.selection.of(place.subject))
        if thing_of(session.project, place.subject):
            session.requests.show_panel.emit(WindowArea.INSPECTOR)
        if place.cell:
            session.requests.reveal.emit(place.cell)
    if page is not None and in_database(place.subject) and not place.map_id:
        session.select_troop_page(page)
    elif page is not None:
        session.select_page(page)


def go_to_rules(session: Session, subject: Subject | None) -> bool:
    """Lists a rule set on a map that uses it, this one if it can. False for subjects that are no rules."""
    if isinstance(subject, InTable) and subject.kind is Kind.RULE_SET:
        subject = InRuleSet(subject.id, "")
    if not isinstance(subject, InRuleSet):
        return False
    users = sorted(
        layers_using(session.project, subject.rule_set_id), key=lambda each: each[0] is not session.map
    )
    users.sort(key=lambda each: each[1] is not session.layer)
    if users:
        game_map, layer = users[0]
        session.turn_to_map(game_map.id)
        session.select_layer(layer.id)
        enter_mode(session, Mode.TILES)
        turn_palette(session, PalettePage.RULES)
    else:
        session.notify("No map uses these rules. Layer › New rule layer puts them on this one.")
    inspect_subject(session, subject)
    return True


def go_to_cell(session: Session, map_id: str, cell: OrderedPair | None) -> None:
    """Scrolls there, and changes neither mode nor tool."""
    session.turn_to_map(map_id)
    if cell:
        session.requests.reveal.emit(cell)


def go_to_command(session: Session, address: Address, to_edit: bool = False) -> None:
    """Selects a command in its script. With `to_edit`, its form opens too."""
    if place := place_at(session.project, address.source):
        go_to(session, place, address.page)
        session.requests.show_command.emit(address, to_edit)
    else:
        session.notify("That event no longer exists.")


def take_select_tool(session: Session, thing: Thing | None) -> None:
    """After a thing was added. Events and Entities modes both select anything, so neither is left."""
    mode = session.tools.mode
    if mode.paints or mode is Mode.OBJECTS:
        mode = Mode.EVENTS if isinstance(thing, CellEvent) else Mode.ENTITIES
    session.set_tool(Tool.SELECT, mode)
