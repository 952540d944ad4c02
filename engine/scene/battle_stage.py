"""What scripts do to a battle's screen: shakes, weather, tints, pictures, fades and flashes."""

from engine.model.atmosphere import PLAIN_ATMOSPHERE
from engine.model.geometry import ORIGIN
from engine.scene.atmosphere import coloured
from engine.scene.draw import Box, Drawn, Image, Rect
from engine.scene.hud import Hud
from engine.scene.pictures import draw_picture
from engine.scene.stage import shake_of
from engine.scene.weather import weather_items
from engine.state.battle import Battle
from engine.state.stage import Stage

_UNCHANGED = Stage()


def _fills(item: Drawn, screen: Rect) -> bool:
    return isinstance(item, Image) and item.target.clipped(screen) == screen


def stage_the_field(hud: Hud, battle: Battle, first: int) -> int:
    """Shakes the items from the `first` on, and puts them under the battle's weather and tint.

    Returns how far they were moved to the right, in the layout's pixels.
    """
    items, stage = hud.items[first:], hud.transaction.seats[hud.seat].stage
    shake = -shake_of(stage, hud.tick) if stage.shake.began > battle.began else 0
    for at, item in enumerate(items if shake else ()):
        if isinstance(item, Image):
            items[at] = item._replace(target=item.target.moved(hud.pixels(shake), 0))
        elif isinstance(item, Box) and item.rect != hud.screen:
            items[at] = item._replace(rect=item.rect.moved(hud.pixels(shake), 0))
    if shake:  # what does not move fills the gap at the edge
        items[1:1] = [each for each in hud.items[first:] if _fills(each, hud.screen)]
    if battle.weather:
        items += weather_items(battle.weather_at(hud.tick), hud.screen, ORIGIN, hud.tick)
    game_map, own = hud.project.maps.get(hud.party.map_id), PLAIN_ATMOSPHERE
    if hud.project.settings.battle_look.keeps_tint:
        own = game_map.atmosphere if game_map else own
    elif stage.tint.began <= battle.began:
        stage = _UNCHANGED
    hud.items[first:] = coloured(items, own, stage, hud.screen, hud.tick)
    return shake


def draw_battle_stage(hud: Hud, stage: Stage, battle: Battle, map_scale: int) -> None:
    """Over its windows. A fade or a flash that was begun before the battle belongs to the map."""
    for under_fades, cover in ((True, stage.fade), (False, stage.flash)):
        for shown in battle.pictures:
            if shown.under_fades == under_fades:
                draw_picture(hud, shown, map_scale)
        if cover.began > battle.began and (colour := cover.at(hud.tick))[0]:
            hud.cover(f"#{bytes(colour).hex()}")
