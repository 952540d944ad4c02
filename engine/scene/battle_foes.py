"""Draws the enemies of a battle."""

from engine.model.enemies import Enemy
from engine.model.geometry import OrderedPair
from engine.rules.battle.cues import CRUMBLE_TICKS, WIND_UP_TICKS, collapse_of
from engine.scene.battle_moment import HIT_TICKS, BattleMoment, ShownFighter, field_of, is_from_the_side
from engine.scene.battle_places import in_a_row, standing_at
from engine.scene.draw import ColourShift, Image, Rect
from engine.scene.hud import RED, Hud, scaled_into
from engine.state.battle import FOES

_NO_PICTURE = OrderedPair(32, 32)
_FADE_TICKS = 24


def _picture_of(hud: Hud, enemy_id: str) -> str | None:
    enemy = hud.project.enemies.get(enemy_id)
    return enemy.picture if enemy else None


def foe_rects(hud: Hud, moment: BattleMoment) -> dict[int, Rect]:
    """By fighter, from the back to the front. Room is kept for those who are still hidden."""
    battle, foes = moment.battle, moment.side(FOES)
    troop = hud.project.troops.get(battle.troop)
    line_up, chosen = (troop.line_up, dict(enumerate(troop.feet))) if troop else ([], {})
    enemies = {place: each.enemy for place, each in enumerate(line_up) if each.enemy in hud.project.enemies}
    places = dict(zip(foes, battle.places or range(len(foes)), strict=False))
    enemies |= {place: moment.fighters[number].record for number, place in places.items()}
    sources = {place: hud.source_of(_picture_of(hud, key)) for place, key in sorted(enemies.items())}
    field = field_of(hud)
    sizes = {place: field.foe_size(source[1]) if source else _NO_PICTURE for place, source in sources.items()}
    rects = dict(zip(sizes, in_a_row(field, list(sizes.values()), is_from_the_side(hud)), strict=True))
    for place, size in sizes.items():
        if feet := chosen.get(place):
            rects[place] = standing_at(field.spread(feet), size)
    return {number: rects[places[number]] for number in sorted(places, key=lambda n: rects[places[n]].bottom)}


def _image_of(hud: Hud, enemy: Enemy | None, area: Rect) -> Image | None:
    if not (enemy and (source := hud.source_of(enemy.picture))):
        return None
    tone = ColourShift(hue=enemy.hue) if enemy.hue else None
    return Image(*source, scaled_into(source[1], hud.placed(area), min), tone=tone)


def _collapsing(hud: Hud, image: Image, collapse: str, since: int) -> Image | None:
    """None once it is gone."""
    done = since / (CRUMBLE_TICKS if collapse == "crumbles" else _FADE_TICKS)
    if done >= 1 or collapse == "vanishes":
        return None
    if collapse == "fades":
        return image._replace(opacity=1 - done, flash=0.6 * (1 - done), flash_colour=RED)
    # It sinks into the ground.
    source, target = image.source, image.target
    rows = max(1, round(source.height * (1 - done)))
    height = max(1, target.height * rows // source.height)
    left = target.x + hud.pixels((2, -2)[since // 2 % 2])
    return image._replace(
        source=source._replace(height=rows),
        target=Rect(left, target.bottom - height, target.width, height),
        opacity=1 - done * done,
        flash=0.7 * done * (1 - done * done),
    )


def _arriving(image: Image, moment: BattleMoment, number: int) -> Image:
    """One that is brought in fades in, and a new form comes out of a white glare."""
    if not (moment.beat and number in moment.beat.arrivals):
        return image
    done = min(1, (moment.since + 1) / _FADE_TICKS)
    if moment.beat.term == "transforms":
        return image._replace(flash=1 - done * done)
    return image._replace(opacity=done)


def _moved_and_lit(hud: Hud, moment: BattleMoment, number: int, area: Rect) -> tuple[Rect, float]:
    since = moment.since
    if moment.is_struck(number):
        return area.moved(moment.jolt(number), 0), 0.9 * (1 - since / HIT_TICKS)
    if moment.is_acting(number) and since < WIND_UP_TICKS:
        lunge = min(since, WIND_UP_TICKS - since)
        return area.moved(*((2 * lunge, 0) if is_from_the_side(hud) else (0, lunge))), lunge / 16
    return area, abs(hud.tick % 40 - 20) / 60 * (number == moment.aim)


def draw_foes(hud: Hud, moment: BattleMoment) -> dict[int, ShownFighter]:
    """Returns those who can be seen."""
    shown, beat = {}, moment.beat
    for number, area in foe_rects(hud, moment).items():
        fighter, (rect, flash) = moment.fighters[number], _moved_and_lit(hud, moment, number, area)
        image = _image_of(hud, hud.project.enemies.get(fighter.record), rect)
        collapse = collapse_of(hud.project, fighter)
        told = beat if moment.is_about(number) else None
        if fighter.escaped_with:
            if image and told and told.term == "escapes" and moment.since < _FADE_TICKS:
                away = image.target.moved(-hud.pixels(2 * moment.since), 0)
                hud.items.append(image._replace(target=away, opacity=1 - moment.since / _FADE_TICKS))
            continue
        if not (fighter.hp or collapse == "stays" or (told and told.change)):
            if image and told and told.term == "falls":
                hud.items += filter(None, [_collapsing(hud, image, collapse, moment.since)])
            continue
        if image:
            hud.items.append(_arriving(image._replace(flash=flash), moment, number))
        else:
            hud.window(rect)
            x, y = rect.middle_cell
            hud.text(fighter.name[:1], x + 1, y - 5, align="middle")
        shown[number] = ShownFighter(area, [image] if image else [])
    return shown
