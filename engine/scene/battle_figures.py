"""Draws those who stand on the field: the enemies, and from the side the party too."""

from engine.model.battle_look import POSE_COLUMNS, POSE_FRAMES, POSE_ROWS, POSES
from engine.model.characters import Character
from engine.model.geometry import Compass, OrderedPair
from engine.rules.battle.cues import WIND_UP_TICKS
from engine.rules.battle.figures import is_kept_from, statuses_of
from engine.scene.battle_moment import HIT_TICKS, BattleMoment, ShownFighter, character_of
from engine.scene.battle_places import foe_size, in_a_row, member_feet, standing_at
from engine.scene.draw import Image, Rect
from engine.scene.hud import RED, Hud
from engine.scene.placement import place_sprite
from engine.state.battle import FOES, PARTY

_NO_PICTURE = Rect(0, 0, 32, 32)
_FADE_TICKS = 20
_STEP_FORWARD = 16
_BACK_AND_FORTH = (0, 1, 2, 1)
_LARGEST_DOUBLED, _LARGE_FRAME = 32, 48
_BODY = OrderedPair(26, 38)  # what is pointed at, of a member's frame


def is_from_the_side(hud: Hud) -> bool:
    return hud.project.settings.battle_look.view == "from_the_side"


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
    sizes = {place: foe_size(source[1] if source else _NO_PICTURE) for place, source in sources.items()}
    rects = dict(zip(sizes, in_a_row(list(sizes.values()), is_from_the_side(hud)), strict=True))
    rects |= {place: standing_at(feet, size) for place, size in sizes.items() if (feet := chosen.get(place))}
    return {number: rects[places[number]] for number in sorted(places, key=lambda n: rects[places[n]].bottom)}


def draw_foes(hud: Hud, moment: BattleMoment) -> dict[int, ShownFighter]:
    """Returns those who can be seen."""
    shown, beat, since = {}, moment.beat, moment.since
    for number, area in foe_rects(hud, moment).items():
        fighter, opacity = moment.fighters[number], 1.0
        if not (fighter.hp or (moment.is_about(number) and beat and beat.change)):
            opacity = max(0, 1 - since / _FADE_TICKS) * moment.is_about(number)
        if not opacity:
            continue
        rect, flash = area.moved(moment.jolt(number), 0), 0.0
        if moment.is_struck(number):
            flash = 0.9 * (1 - since / HIT_TICKS)
        elif moment.is_acting(number) and since < WIND_UP_TICKS:
            lunge = min(since, WIND_UP_TICKS - since)
            rect, flash = rect.moved(*((2 * lunge, 0) if is_from_the_side(hud) else (0, lunge))), lunge / 16
        elif number == moment.aim:
            flash = abs(hud.tick % 40 - 20) / 60
        before = len(hud.items)
        if hud.source_of(picture := _picture_of(hud, fighter.record)):
            hud.picture(picture, rect, opacity, flash)
        else:
            hud.window(rect)
            hud.text(
                fighter.name[:1], rect.x + rect.width // 2, rect.y + rect.height // 2 - 6, align="middle"
            )
        shown[number] = ShownFighter(area, [item for item in hud.items[before:] if isinstance(item, Image)])
    return shown


def _action_pose(hud: Hud, moment: BattleMoment) -> str:
    cue = moment.beat.cue if moment.beat else None
    ability = hud.project.abilities.get(cue.what or "") if cue and cue.action == "ability" else None
    if ability:
        return "using_a_skill" if "a.attack" in ability.effect.formula else "casting"
    return "using_an_item" if cue and cue.action == "item" else "swinging"


def pose_of(hud: Hud, moment: BattleMoment, number: int) -> tuple[str, int]:
    """One of `POSES`, and which of its frames."""
    fighter, battle = moment.fighters[number], moment.battle
    once = min(POSE_FRAMES - 1, moment.since * 2 // WIND_UP_TICKS)
    if moment.is_struck(number):
        return "guarding" if fighter.defending else "hurt", once
    if moment.is_acting(number):
        return _action_pose(hud, moment), once
    if moment.is_about(number) and moment.is_a_miss:
        return "dodging", once
    plan = dict(battle.plans).get(number) if battle.choosing else None
    states = {
        "fallen": not fighter.hp,
        "cheering": battle.settled and battle.outcome == "won",
        "fleeing": battle.outcome == "fled",
        "asleep": is_kept_from(hud.project, fighter, "acting"),
        "chanting": plan is not None and plan.action == "ability",
        "guarding": fighter.defending,
        "ready": number == moment.choosing or plan is not None,
        "ill": any(status.hp_each_turn < 0 for status in statuses_of(hud.project, fighter)),
        "weak": fighter.hp * 4 <= fighter.max_hp,
    }
    pose = next((name for name, holds in states.items() if holds), "waiting")
    return pose, _BACK_AND_FORTH[(hud.tick // 12 + number) % len(_BACK_AND_FORTH)]


def posed(hud: Hud, character: Character, pose: str, frame: int, feet: OrderedPair) -> Image | None:
    """From their sheet of poses, or else their walking sprite. None if they have neither."""
    angle = 0
    if sheet := hud.source_of(character.poses):
        path, whole = sheet
        width, height = max(1, whole.width // POSE_COLUMNS), max(1, whole.height // POSE_ROWS)
        group, row = divmod(POSES.index(pose), POSE_ROWS)
        source = Rect(whole.x + (group * POSE_FRAMES + frame) * width, whole.y + row * height, width, height)
    elif sprite := hud.project.sprites.get(character.sprite or ""):
        facing = {"cheering": Compass.SOUTH, "fleeing": Compass.EAST}.get(pose, Compass.WEST)
        path, source = place_sprite(sprite, facing, OrderedPair(1, 1))[:2]
        angle = 90 * (pose == "fallen")
    else:
        return None
    tall = 2 * source.height if source.height <= _LARGEST_DOUBLED else _LARGE_FRAME
    size = OrderedPair(max(1, source.width * tall // source.height), tall)
    sunk = max(0, size.y - size.x) // 2 * bool(angle)
    return Image(path, source, hud.placed(standing_at(feet, size).moved(0, sunk)), angle=angle)


def draw_members(hud: Hud, moment: BattleMoment) -> dict[int, ShownFighter]:
    """For a battle that is seen from the side. Returns those who have any art."""
    shown, members = {}, moment.side(PARTY)
    for number in members:
        pose, frame = pose_of(hud, moment, number)
        x, y = member_feet(number, len(members))
        if moment.is_acting(number):
            x -= min(_STEP_FORWARD, _STEP_FORWARD // 2 + 2 * moment.since)
        elif number == moment.choosing:
            x -= _STEP_FORWARD // 2
        elif pose == "fleeing":
            x += 3 * moment.since
        character, feet = character_of(hud, moment.fighters[number]), OrderedPair(x + moment.jolt(number), y)
        if image := character and posed(hud, character, pose, frame, feet):
            flash = 0.8 * (1 - moment.since / HIT_TICKS) * moment.is_struck(number)
            hud.items.append(image._replace(flash=flash, flash_colour=RED))
            shown[number] = ShownFighter(standing_at(OrderedPair(x, y), _BODY), [image])
    return shown
