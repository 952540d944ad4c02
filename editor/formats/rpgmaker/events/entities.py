"""An event as an entity, with its look and its way of moving."""

from editor.formats.rpgmaker.art import GameArt
from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.events.documents import ABOVE, BELOW, LEVEL, PageData
from editor.formats.rpgmaker.events.drafts import DraftEvent, DraftPage
from editor.formats.rpgmaker.maps.tilesets import ImportedTilesets
from editor.formats.rpgmaker.markers import DIRECTIONS
from editor.formats.rpgmaker.routes import cells_a_second, rest_of, route_steps
from engine.model.actors import EntityPage, Intelligence
from engine.model.entity_options import USUAL_OPTIONS, EntityDepth, EntityOptions
from engine.model.geometry import Compass
from engine.model.ground import Ground
from engine.model.scripts import Trigger
from engine.rules.entities.intelligences import Chase, Idle, OwnRoute, Wander

_TRIGGERS = dict(enumerate((Trigger.ACTION, Trigger.BUMP, Trigger.TOUCH, Trigger.AUTORUN, Trigger.PARALLEL)))
_RANDOM, _APPROACH, _CUSTOM = 1, 2, 3
_ANYWHERE, _SIGHT, _WAVERS, _STRAIGHT_ON = 4096, 19, 33, 60


def entity_page(
    conversion: Conversion, event: DraftEvent, page: DraftPage, is_named: bool, ground: Ground | None
) -> EntityPage:
    """`is_named` is whether a script may move it, and `ground` is that of its cell."""
    data, image = page.data, page.data.image
    control, sprite = _control(conversion, data), None
    if image.tile_id <= 0:
        sprite = conversion.shared(GameArt).sprite(image.character_name, image.character_index)
    has_a_pace = is_named or data.step_anime or not isinstance(control, Idle)
    return EntityPage(
        condition=page.condition,
        sprite=sprite,
        facing=DIRECTIONS.get(image.direction, Compass.SOUTH),
        control=control,
        solid=data.priority_type == LEVEL,
        options=_options(conversion, event.map, data, control, ground),
        trigger=_TRIGGERS.get(data.trigger, Trigger.ACTION),
        script=page.script if data.trigger in _TRIGGERS else (),
        speed=cells_a_second(data.move_speed) if has_a_pace else EntityPage.model_fields["speed"].default,
    )


def _control(conversion: Conversion, data: PageData) -> Intelligence:
    if data.move_type == _RANDOM:
        return Wander(radius=_ANYWHERE, pause=rest_of(data.move_frequency), goes_straight=_STRAIGHT_ON)
    if data.move_type == _APPROACH:
        return Chase(sight=_SIGHT, wavers=_WAVERS, finds_the_way=False)
    if data.move_type == _CUSTOM and (steps := route_steps(conversion, data.move_route.steps)):
        return OwnRoute(steps=steps, repeat=data.move_route.repeat, skip_blocked=data.move_route.skippable)
    return Idle()


def _options(
    conversion: Conversion, map_number: int, data: PageData, control: Intelligence, ground: Ground | None
) -> EntityOptions:
    image, tile, passability = data.image, None, None
    if image.tile_id > 0:
        tilesets = conversion.shared(ImportedTilesets)
        tile = tilesets.tile(map_number, image.tile_id)
        if data.priority_type == BELOW and not data.through:
            passability = tilesets.passability(map_number, image.tile_id)
    depth: EntityDepth = "above_actors" if data.priority_type >= ABOVE else "below_actors"
    options = EntityOptions(
        tile=tile,
        frame=image.pattern + 1 if image.pattern in (0, 2) and image.tile_id <= 0 else 0,
        depth="among_actors" if data.priority_type == LEVEL else depth,
        walking_animation=data.walk_anime,
        stepping_animation=data.step_anime,
        direction_fix=data.direction_fix,
        through=data.through,
        passability=None if ground and ground.passability == passability else passability,
        rest=rest_of(data.move_frequency) if isinstance(control, Chase | OwnRoute) else 0,
    )
    return USUAL_OPTIONS if options == USUAL_OPTIONS else options
