"""The menu that a right-click on a cell opens."""

from functools import partial

from PyQt6.QtGui import QCursor
from PyQt6.QtWidgets import QWidget

from editor.analysis.finding.usage import as_sought
from editor.session.actions import ACTIONS
from editor.session.modes import Tool
from editor.session.session import Session
from editor.ui.entities.editing import RECIPES, copy_thing, paste_thing, place, remove_thing
from editor.ui.playtest.play_from import offer_cell
from editor.ui.widgets.popup_menus import add_entry, popup_menu
from engine.model.geometry import OrderedPair

_ADDITIONS = (
    {Tool.NPC: "Add an NPC", Tool.EVENT: "Add an event"},
    {Tool.DOOR: "Add a door…", Tool.TWO_WAY: "Begin a two-way door"},
    {tool: f"Add {recipe.noun}{'…' if recipe.asks() else ''}" for tool, recipe in RECIPES.items()},
    {Tool.MARKER: "Add a marker", Tool.START: "Start the party here"},
)


def show_cell_menu(parent: QWidget, session: Session, cell: OrderedPair) -> None:
    """At the pointer: what can be added there, and what can be done to the selected thing."""
    menu, selected, copied = popup_menu(parent), session.selected_thing, session.clipboard.thing
    for group in _ADDITIONS:
        for tool, text in group.items():
            add_entry(menu, text, partial(place, session, tool, cell), tool.info.icon)
        menu.addSeparator()
    if selected and (sought := as_sought(session.project, selected.subject)):
        find = partial(session.requests.find_uses.emit, sought)
        add_entry(menu, f"Find uses of {selected.name}", find, "mdi6.link-variant")
    if selected and selected.thing:
        add_entry(menu, f"Copy {selected.name}", partial(copy_thing, session), "mdi6.content-copy")
    for action in (ACTIONS[key] for key in ("template.new", "template.edit", "template.detach")):
        if action.enabled(session):
            add_entry(menu, action.title, partial(action.run, session), action.icon)
    if copied:
        add_entry(menu, f"Paste {copied.name}", partial(paste_thing, session, cell), "mdi6.content-paste")
    if selected:
        delete = partial(remove_thing, session, "Delete")
        add_entry(menu, f"Delete {selected.name}", delete, "mdi6.delete-outline")
    menu.addSeparator()
    offer_cell(menu, session, cell)
    menu.popup(QCursor.pos())
