"""Where entities and the camera are, in pixels. The scene draws by this, and formulas read it."""

from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.project import Project
from engine.model.worlds import joined_to
from engine.state.entities import MapEntity
from engine.state.stage import CELL_PARTS, Stage


def position_of(actor: MapEntity, game_map: Map, tick: int, scale: int) -> OrderedPair:
    """Its cell's corner in scaled pixels, which is finer than the art and keeps walking smooth.

    In a jump this is the ground beneath it; `height_of` gives the rest.
    """
    (x, y), (width, height) = actor.current_location, game_map.cell_size
    width, height, behind = width * scale, height * scale, actor.arrives_at - tick
    if behind <= 0:
        return OrderedPair(x * width, y * height)
    ticks = actor.leap.ticks if actor.leap and actor.is_in_the_air(tick) else actor.step_ticks
    behind = min(behind, ticks)
    last_x, last_y = game_map.nearest_image(actor.last_location, actor.current_location)
    dx, dy = (last_x - x) * width * behind // ticks, (last_y - y) * height * behind // ticks
    return OrderedPair(x * width + dx, y * height + dy)


def height_of(actor: MapEntity, game_map: Map, tick: int, scale: int) -> int:
    """How far a jump lifts it, in scaled pixels. One of 20 ticks is about a cell high."""
    if not (actor.leap and actor.is_in_the_air(tick)):
        return 0
    left = actor.arrives_at - tick
    return max(0, left * (actor.leap.ticks - left)) * game_map.cell_size.y * scale // 96


def camera_of(
    project: Project,
    party: MapEntity,
    stage: Stage,
    game_map: Map,
    tick: int,
    screen: tuple[int, int],
    scale: int,
) -> OrderedPair:
    """The corner of a screen of that size. It follows the party up to the edge, and centres a small map.

    Maps that are joined count as one, so that it does not jump at a border.
    """

    def along(position: int, pan: int, first: int, cells: int, side: int, view: int, wraps: bool) -> int:
        wanted = position + pan * side * scale // CELL_PARTS + (side * scale - view) // 2
        spare = cells * side * scale - view
        if wraps:
            return wanted
        start = first * side * scale
        return start + spare // 2 if spare <= 0 else min(max(start, wanted), start + spare)

    (x, y), (pan_x, pan_y) = position_of(party, game_map, tick, scale), stage.pan.at(tick)
    first_x, first_y, right, bottom = 0, 0, game_map.width, game_map.height
    if game_map.world and (joined := joined_to(project, game_map)):
        first_x, first_y, right, bottom, _ = joined.bounds(game_map.id)
    left = along(x, pan_x, first_x, right - first_x, game_map.cell_size.x, screen[0], game_map.wraps_across)
    top = along(y, pan_y, first_y, bottom - first_y, game_map.cell_size.y, screen[1], game_map.wraps_down)
    return OrderedPair(left, top)


def is_near_the_screen(
    project: Project, entity: MapEntity, party: MapEntity, stage: Stage, tick: int
) -> bool:
    """Whether it is on that party's screen, or within half a screen of it. They must be on one map."""
    game_map = project.maps[party.map_id]
    (width, height), screen = game_map.cell_size, project.settings.screen_size(game_map.cell_size)
    camera = camera_of(project, party, stage, game_map, tick, screen, 1)
    middle_x, middle_y = camera.x + screen.x // 2, camera.y + screen.y // 2
    x, y = game_map.nearest_image(entity.current_location, OrderedPair(middle_x // width, middle_y // height))
    across, down = x * width + width // 2 - middle_x, y * height + height // 2 - middle_y
    return abs(across) <= screen.x and abs(down) <= screen.y
