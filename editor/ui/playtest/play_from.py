"""The entries by which a page or a cell is played from."""

from functools import partial

from PyQt6.QtWidgets import QMenu

from editor.analysis.progression.goals import Goal, cell_goal, page_goal, thing_goal
from editor.session.session import Session
from editor.ui.widgets.popup_menus import add_entry
from engine.model.geometry import OrderedPair
from engine.rules.events.addresses import find_holder, scripts_of

PLAY_FROM_ICON = "mdi6.play-speed"
PLAY_FROM_HELP = "Opens the game just before it, as a player could have come there, or says why nobody can."


def _offer(menu: QMenu, session: Session, text: str, goal: Goal) -> None:
    add_entry(menu, text, partial(session.requests.play_from.emit, goal), PLAY_FROM_ICON, PLAY_FROM_HELP)


def offer_page(menu: QMenu, session: Session, source: str, page: int) -> None:
    """Nothing for a prefab's page, or for an empty one of a battle."""
    found, project = find_holder(session.project, source), session.project
    if found and (found[0] or scripts_of(project, source)[page]):
        _offer(menu, session, "Play from this page", page_goal(project, source, page))


def offer_cell(menu: QMenu, session: Session, cell: OrderedPair) -> None:
    """For the cell of the current map, and for whatever stands on it."""
    game_map, project = session.current_map, session.project
    if not game_map.contains(cell):
        return
    for thing in (*(each for each in game_map.actors if each.position == cell), *game_map.events_at(cell)):
        _offer(menu, session, f"Play up to {thing.label}", thing_goal(project, thing.id))
    _offer(menu, session, "Play up to this cell", cell_goal(project, game_map.id, cell))
