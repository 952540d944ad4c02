"""What shows at a pixel of the first seat's window, for whoever points at the game."""

from collections.abc import Iterator
from dataclasses import replace

from engine.model.frozen import FrozenMap
from engine.model.geometry import OrderedPair
from engine.model.project import Project
from engine.scene.compose import Framing
from engine.scene.draw import Batch, Box, Image, Rect
from engine.scene.figures import figures_in
from engine.scene.hud import Hud
from engine.scene.interface import draw_interface
from engine.state.entities import MapEntity
from engine.state.game import GameState
from engine.state.transaction import Transaction


def covered_areas(project: Project, state: GameState, framing: Framing) -> list[Rect]:
    """Where dialogue, menus and panels lie over the map. All of the screen once it has faded out."""
    seat = state.seats[0]
    hidden = [framing.screen] if seat.stage.fade.at(state.tick)[0] == 255 else []
    hud = Hud(Transaction(project, state), 0, framing.screen)
    draw_interface(hud, seat)
    for item in hud.items:
        if isinstance(item, Box):
            hidden.append(item.rect)
        elif isinstance(item, Image):
            hidden.append(item.target)
    return hidden


def figures_in_sight(
    project: Project, state: GameState, framing: Framing
) -> Iterator[tuple[MapEntity, Rect, Batch | None]]:
    """As `figures_in`, without the cost of those who are far off the screen."""
    game_map, screen = framing.map, framing.screen
    middle = framing.cell_under(OrderedPair(screen.x + screen.width // 2, screen.y + screen.height // 2))
    cell_size = game_map.cell_size
    near = Rect(*middle, 1, 1).widened(max(project.settings.screen_size(cell_size)) // min(cell_size) + 1)
    entities = {
        key: entity
        for key, entity in state.entities.items()
        if near.holds(game_map.nearest_image(entity.current_location, middle))
    }
    return figures_in(project, replace(state, entities=FrozenMap(entities)), game_map)


def figure_at(project: Project, state: GameState, framing: Framing, pixel: OrderedPair) -> MapEntity | None:
    """Whoever is seen on the cell there, or else the foremost one whose sprite reaches over it."""
    spots = [
        OrderedPair((pixel.x - corner.x) // framing.scale, (pixel.y - corner.y) // framing.scale)
        for corner in framing.corners()
    ]
    found, best = None, (False, float("-inf"))
    for entity, area, picture in figures_in_sight(project, state, framing):
        if picture is None:
            continue
        on_its_cell = any(map(area.holds, spots))
        touched = on_its_cell or any(map(picture.bounds.moved(area.x, area.y).holds, spots))
        if touched and (on_its_cell, area.y) >= best:
            found, best = entity, (on_its_cell, area.y)
    return found
