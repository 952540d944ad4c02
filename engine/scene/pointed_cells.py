"""What a player means by pointing at the map."""

from engine.model.geometry import OrderedPair
from engine.model.project import Project
from engine.rules.events.lookahead import FROM_BESIDE, answer_of
from engine.scene.compose import framing_of
from engine.scene.pointing import figure_at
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
    figure = None if dragged else figure_at(project, state, framing, pixel)
    if figure and figure.trigger in FROM_BESIDE and answer_of(Transaction(project, state), figure):
        return PointedCell(figure.current_location, figure.id)
    return PointedCell(framing.map.wrapped(framing.cell_under(pixel)), dragged=dragged)
