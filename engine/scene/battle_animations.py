"""Draws the animations of a battle: those of actions, of scripts and of status effects."""

from collections.abc import Iterable, Mapping

from engine.model.animations import Animation
from engine.rules.battle.cues import plays_of
from engine.rules.battle.figures import statuses_of
from engine.scene.animations import AnimationTarget, animation_items
from engine.scene.battle_moment import BattleMoment, ShownFighter, field_of, is_from_the_side
from engine.scene.hud import Hud
from engine.state.battle import FOES, PARTY
from engine.state.entities import ticks_in

_TICKS_FOR_AN_OVERLAY = 120


def _without_screen_flashes(animation: Animation) -> Animation:
    return animation.swap(flashes=tuple(each for each in animation.flashes if each.covers != "the_screen"))


def _draw_on(
    hud: Hud, animation: Animation, age: int, targets: Iterable[ShownFighter], is_mirrored: bool = False
) -> None:
    """On each. One that plays on the screen does so once, and only flashes the others."""
    on_the_others = _without_screen_flashes(animation)
    if on_the_screen := animation.at == "the_screen":
        on_the_others = on_the_others.swap(frames=(), particles=())
    for place, (area, figure, is_small) in enumerate(targets):
        cell = field_of(hud).cell_for(animation) * hud.scale / (2 if is_small and not on_the_screen else 1)
        target = AnimationTarget(hud.placed(area), cell, figure, is_mirrored)
        hud.items += animation_items(
            hud.project, on_the_others if place else animation, age, target, hud.screen
        )


def draw_overlays(hud: Hud, moment: BattleMoment, figures: Mapping[int, ShownFighter]) -> None:
    """Of status effects, on those who stand on the field. Several on one fighter take turns."""
    animations = hud.project.animations
    for number, figure in figures.items():
        keys = [each.overlay or "" for each in statuses_of(hud.project, moment.fighters[number])]
        if overlays := [animations[key] for key in keys if key in animations]:
            overlay = overlays[hud.tick // _TICKS_FOR_AN_OVERLAY % len(overlays)]
            age = hud.tick % max(1, ticks_in(overlay.seconds))
            _draw_on(hud, _without_screen_flashes(overlay), age, [figure])


def draw_animations(hud: Hud, moment: BattleMoment, shown: Mapping[int, ShownFighter]) -> None:
    """Those of the action that is being told, and those that scripts have begun."""
    battle, fighters = moment.battle, moment.fighters
    mirrors = is_from_the_side(hud) and hud.project.settings.battle_look.mirrors_animations

    def draw(animation: Animation, age: int, numbers: Iterable[int], is_mirrored: bool = False) -> None:
        if seen := [number for number in numbers if number in shown]:
            is_on_the_party = mirrors and fighters[seen[0]].side == PARTY
            _draw_on(hud, animation, age, (shown[n] for n in seen), is_mirrored != is_on_the_party)

    for play in plays_of(hud.transaction, hud.seat, battle.beats) if moment.beat else ():
        draw(play.animation, moment.since - play.starts, play.targets, play.is_mirrored)
    for running in hud.transaction.globals.scenery.animations:
        meant, animation = running.fighters, hud.project.animations.get(running.animation)
        if meant and meant.seat == hud.seat and animation:
            members = [n for n in moment.side(PARTY) if fighters[n].record in meant.members]
            foes = [n for n in moment.side(FOES) if battle.place_of(n) in meant.places]
            draw(animation, hud.tick - running.began, members + foes)
