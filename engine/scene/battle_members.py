"""Draws the party of a battle that is seen from the side, with their poses and weapons."""

from engine.model.battle_look import POSE_COLUMNS, POSE_FRAMES, POSE_ROWS, POSES
from engine.model.characters import Character
from engine.model.geometry import Compass, OrderedPair
from engine.model.items import StatusEffect
from engine.rules.battle.cues import WIND_UP_TICKS, effect_cued, weapons_of
from engine.rules.battle.figures import statuses_of
from engine.scene.battle_moment import HIT_TICKS, BattleMoment, ShownFighter, character_of, field_of
from engine.scene.battle_places import member_feet, standing_at
from engine.scene.draw import Image, Rect
from engine.scene.hud import RED, Hud
from engine.scene.placement import place_sprite
from engine.state.battle import PARTY

_STEP_FORWARD = 16
_BACK_AND_FORTH = (0, 1, 2, 1)
_BODY = OrderedPair(26, 38)  # at most so much of a member's frame is pointed at
_SHADOW_ROWS, _SHADOW = (0.6, 0.9, 1, 0.9, 0.6), "#4814121c"


def _action_pose(hud: Hud, moment: BattleMoment) -> str:
    """One of `POSES`, or “attacking”."""
    cue = moment.beat.cue if moment.beat else None
    if not (cue and (effect := effect_cued(hud.project, cue))):
        return "attacking"
    if effect.pose != "automatic":
        return effect.pose
    if cue.action == "item":
        return "using_an_item"
    return "using_a_skill" if "a.attack" in effect.formula else "casting"


def _status_pose(status: StatusEffect) -> str:
    if status.pose != "automatic":
        return status.pose
    if status.prevents == "acting":
        return "asleep"
    return "ill" if status.hp_each_turn < 0 else "unchanged"


def pose_of(hud: Hud, moment: BattleMoment, number: int) -> tuple[str, int]:
    """One of `POSES` or “attacking”, and which of its frames."""
    fighter, battle = moment.fighters[number], moment.battle
    once = min(POSE_FRAMES - 1, moment.since * 2 // WIND_UP_TICKS)
    if fighter.escaped_with:
        return "fleeing", _BACK_AND_FORTH[hud.tick // 6 % len(_BACK_AND_FORTH)]
    if moment.is_struck(number):
        return "guarding" if fighter.defending else "hurt", once
    if moment.is_acting(number):
        return _action_pose(hud, moment), once
    if moment.is_about(number) and moment.is_a_miss:
        return "dodging", once
    plan = dict(battle.plans).get(number) if battle.choosing else None
    ailing = {_status_pose(status) for status in statuses_of(hud.project, fighter)}
    is_over = battle.settled or len(battle.beats) <= 1  # what led to its outcome has been told
    states = {
        "fallen": not fighter.hp or "fallen" in ailing,
        "cheering": battle.settled and battle.outcome == "won",
        "fleeing": battle.outcome == "fled" and is_over,
        "asleep": "asleep" in ailing,
        "chanting": plan is not None and plan.action == "ability",
        "guarding": fighter.defending,
        "ready": number == moment.choosing or plan is not None,
        "ill": "ill" in ailing,
        "weak": fighter.hp * 4 <= fighter.max_hp or "weak" in ailing,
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
    size = field_of(hud).member_size(source)
    sunk = max(0, size.y - size.x) // 2 * bool(angle)
    return Image(path, source, hud.placed(standing_at(feet, size).moved(0, sunk)), angle=angle)


def _draw_weapon(hud: Hud, picture: str | None, frame: int, body: Rect) -> None:
    """Its frame is as tall as the member's, and they share their right edge."""
    if sheet := hud.source_of(picture):
        path, whole = sheet
        source = whole._replace(width=max(1, whole.width // POSE_FRAMES))
        width = max(1, source.width * body.height // source.height)
        target = Rect(body.right - width, body.y, width, body.height)
        hud.items.append(Image(path, source.moved(frame * source.width, 0), target))


def _draw_shadow(hud: Hud, feet: OrderedPair, width: int) -> None:
    for row, share in enumerate(_SHADOW_ROWS):
        half = round(width * share / 2)
        hud.box(Rect(feet.x - half, feet.y - 4 + row, 2 * half, 1), _SHADOW)


def _advance(moment: BattleMoment, number: int, pose: str) -> int:
    """How far they have stepped towards the enemies."""
    if moment.is_acting(number):
        return min(_STEP_FORWARD, _STEP_FORWARD // 2 + 2 * moment.since)
    if number == moment.choosing:
        return _STEP_FORWARD // 2
    return -4 * moment.since if pose == "fleeing" else 0


def draw_members(hud: Hud, moment: BattleMoment) -> dict[int, ShownFighter]:
    """Returns those who have any art."""
    shown, members = {}, moment.side(PARTY)
    for number in members:
        fighter, (pose, frame), weapon = moment.fighters[number], pose_of(hud, moment, number), None
        is_leaving = moment.beat and moment.is_about(number) and moment.beat.term == "escapes"
        if fighter.escaped_with and not is_leaving:
            continue
        if pose == "attacking":
            weapon = next(iter(weapons_of(hud.transaction, hud.seat, fighter)), None)
            pose = weapon.pose if weapon else hud.project.settings.battle_look.bare_hands
        x, y = member_feet(field_of(hud), number, len(members))
        x -= _advance(moment, number, pose)
        character, feet = character_of(hud, fighter), OrderedPair(x + moment.jolt(number), y)
        if not (character and (image := posed(hud, character, pose, frame, feet))):
            continue
        width, height = (max(1, hud.units(side)) for side in image.target[2:])
        body = OrderedPair(min(_BODY.x, max(1, width * 3 // 4)), min(_BODY.y, height))
        _draw_shadow(hud, feet, body.x)
        if weapon and character.poses in hud.project.pictures:
            _draw_weapon(hud, weapon.in_hand, frame, image.target)
        flash = 0.8 * (1 - moment.since / HIT_TICKS) * moment.is_struck(number)
        hud.items.append(image._replace(flash=flash, flash_colour=RED))
        shown[number] = ShownFighter(standing_at(OrderedPair(x, y), body), [image])
    return shown
