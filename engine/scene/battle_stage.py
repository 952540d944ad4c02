"""Draws over a battle the pictures, fades and flashes that its own scripts have begun."""

from engine.scene.hud import Hud
from engine.scene.pictures import draw_picture
from engine.state.battle import Battle
from engine.state.stage import Stage


def draw_battle_stage(hud: Hud, stage: Stage, battle: Battle, map_scale: int) -> None:
    """What was begun before the battle belongs to the map, and waits there."""
    pictures = [shown for shown in stage.pictures if shown.opacity.began > battle.began]
    for under_fades, cover in ((True, stage.fade), (False, stage.flash)):
        for shown in pictures:
            if shown.under_fades == under_fades:
                draw_picture(hud, shown, map_scale)
        if cover.began > battle.began and (colour := cover.at(hud.tick))[0]:
            hud.cover(f"#{bytes(colour).hex()}")
