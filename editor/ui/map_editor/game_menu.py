"""The menu that a right-click in the game opens."""

from functools import partial

from PyQt6.QtCore import QPoint
from PyQt6.QtWidgets import QWidget

from editor.analysis.finding.places import place_at
from editor.session.asserts import not_none
from editor.session.navigation import go_to_command
from editor.session.session import Session
from editor.ui.painting.tool import PaintTool
from editor.ui.playtest.actions import edit_running_command
from editor.ui.playtest.state import Playback
from editor.ui.widgets.popup_menus import add_entry, popup_menu
from engine.model.geometry import OrderedPair
from engine.model.ground import specials_at
from engine.state.threads import Address


def show_game_menu(parent: QWidget, session: Session, cell: OrderedPair, at: QPoint) -> None:
    """For a cell of the party's map, at a point of the screen."""
    playback, menu = Playback.of(session), popup_menu(parent)
    run = not_none(playback.run)
    map_id = run.state.party().map_id
    if run.current_command():
        edit = partial(edit_running_command, session)
        add_entry(
            menu, "Edit the running command", edit, "mdi6.message-draw", "Also by a double-click on its text"
        )
    teleport = partial(playback.teleport, map_id, cell)
    ask = partial(playback.why_asked.emit, map_id, cell)
    add_entry(menu, "Teleport here", teleport, "mdi6.account-arrow-right-outline", "Also by Ctrl+click")
    add_entry(menu, "Why can't I walk here?", ask, "mdi6.help-circle-outline")
    if session.tools.mode.paints and map_id in session.project.maps:
        add_entry(menu, "Paint with this", partial(_pick, session, map_id, cell), "mdi6.eyedropper")
    here = (e for e in run.state.entities.values() if (e.map_id, e.current_location) == (map_id, cell))
    pages = {entity.placement: entity.page or 0 for entity in here if entity.placement}
    pages |= {each.id: 0 for each in specials_at(run.project, run.project.maps[map_id], cell)}
    for source, page in pages.items():
        if place := place_at(session.project, source):
            show = partial(go_to_command, session, Address(source, page))
            add_entry(menu, f"Edit {place.words.rpartition(' › ')[2]}", show, "mdi6.pencil-outline")
    menu.popup(at)


def _pick(session: Session, map_id: str, cell: OrderedPair) -> None:
    session.turn_to_map(map_id)
    tool = PaintTool.of(session)
    tool.press(cell, secondary=True)
    tool.release()
