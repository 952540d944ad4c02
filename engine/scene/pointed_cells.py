"""What a player means by pointing at the map."""

from engine.model.geometry import OrderedPair
from engine.model.ground import can_stand
from engine.model.project import Project
from engine.model.scripts import Trigger
from engine.rules.events.lookahead import FROM_BESIDE, answer_of
from engine.rules.events.triggers import specials_ready
from engine.scene.compose import framing_of
from engine.scene.pointing import figure_at
from engine.state.entities import MapEntity, Party
from engine.state.game import GameState
from engine.state.pointer import PointedCell
from engine.state.transaction import Transaction


def pointed_cell(
    project: Project,
    state: GameState,
    window: OrderedPair,
    pixel: OrderedPair,
    seat: int,
    dragged: bool = False,
) -> PointedCell:
    """The cell at that pixel of the window, or that of whoever is seen there and can be talked to."""
    framing = framing_of(project, state, window, seat)
    cell = framing.map.wrapped(framing.cell_under(pixel))
    figure = None if dragged else figure_at(project, state, framing, pixel)
    half = framing.map.cell_size.y * framing.scale // 2
    lower = framing.map.wrapped(framing.cell_under(OrderedPair(pixel.x, pixel.y + half)))
    if figure and _is_meant(Transaction(project, state), state.party(seat), figure, cell, lower):
        return PointedCell(figure.current_location, figure.id)
    return PointedCell(cell, dragged=dragged)


def _is_meant(
    transaction: Transaction, party: Party, figure: MapEntity, cell: OrderedPair, lower: OrderedPair
) -> bool:
    """A sprite's frame has empty margins, which must not hide a door behind it or the ground beside it.

    `lower` is the cell half a cell further down: a head reaches about so far above its own.
    """
    if figure.trigger not in FROM_BESIDE or not answer_of(transaction, figure):
        return False
    project, game_map = transaction.project, transaction.project.maps[party.map_id]
    if cell in (figure.current_location, figure.last_location) or not game_map.contains(cell):
        return True
    if any(specials_ready(transaction, party, cell, trigger) for trigger in (Trigger.ENTER, *FROM_BESIDE)):
        return False
    return lower == figure.current_location or not can_stand(project, game_map, cell, party.travel_power)
