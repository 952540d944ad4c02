"""Sheets of battle poses and of weapons, facing left. Each pose is the walking figure, bent."""

import math
from typing import NamedTuple

from engine.model.battle_look import POSE_COLUMNS, POSE_FRAMES, POSE_ROWS, POSES, AttackPose
from resources.scripts.art.people import LOOKS, Look, figure
from resources.scripts.art.picture import Picture

SIDE = 32
_LEFT, _TOP, _WAIST = 9, 7, 19  # of the walking figure in its frame, and its row that a crouch sinks to
_WEAPON_WIDTH = 48
_FIGHTERS = ("Hero", "Mage", "Archer", "Guard", "Priestess")


class _Weapon(NamedTuple):
    pose: AttackPose
    shaft: str  # its colours, from the hand on. A bow has one
    guard: str = ""  # beside the hand
    head: str = ""  # beside its tip
    bend: float = 0


WEAPONS = {
    "Stick": _Weapon("swinging", "hiiiiijjj"),
    "Sword": _Weapon("swinging", "hxWWWWWWW5", guard="x"),
    "Scimitar": _Weapon("swinging", "hxWWWWWWW5", guard="x", bend=0.03),
    "Golden sword": _Weapon("swinging", "hxyyyyyyyyWW", guard="x"),
    "Spear": _Weapon("thrusting", "hiiiiiiiii5WWW"),
    "Staff": _Weapon("thrusting", "hiiiiiiiiWs", head="r"),
    "Bow": _Weapon("shooting", "j"),
}


class _Stance(NamedTuple):
    angle: int | None = None  # of a weapon: 0 is ahead and 90 is up. With None the arm hangs
    lean: int = 0  # of the head, in pixels ahead
    crouch: int = 0
    stride: int = 1  # the frame of the walk
    hop: int = 0
    view: int = 1
    mark: str = ""  # drawn before the brow


_STAR, _SPARK, _DROP = "..y.. ..W.. yWWWy ..W.. ..y..", "..... ..y.. .yWy. ..y..", ".. .r rs rr"
_FLASK, _BUBBLES, _SNORE = ".j. .W. vvv vwv", "C.. ... ..B .C.", "sss .s. sss"
_STANCES = {
    "waiting": [_Stance(45), _Stance(45, crouch=1), _Stance(45, 1, 1)],
    "ready": [_Stance(70, 1, stride=0), _Stance(70, 1), _Stance(65, 1, stride=2)],
    "chanting": [_Stance(90, mark=mark) for mark in ("", _SPARK, _STAR)],
    "guarding": [_Stance(90, -1, crouch, 0) for crouch in (1, 1, 2)],
    "hurt": [_Stance(-30, lean, 1, 2, mark=_DROP) for lean in (-2, -3, -2)],
    "dodging": [_Stance(45, -2, stride=2, hop=hop) for hop in (1, 3, 1)],
    "thrusting": [_Stance(20, -1), _Stance(0, 1, stride=0), _Stance(0, 2, 1, 0)],
    "swinging": [_Stance(100, -1), _Stance(45, 1, stride=0), _Stance(-20, 2, 1, 0)],
    "shooting": [_Stance(0, -1), _Stance(0, -2, stride=2), _Stance(0, 0, stride=0)],
    "using_a_skill": [_Stance(100, -1, 2), _Stance(70, 1, 0, 0, 3), _Stance(-20, 2, 2, 0)],
    "casting": [_Stance(90, -1, mark=_SPARK), _Stance(70, mark=_STAR), _Stance(35, 1, 0, 0, mark=_STAR)],
    "using_an_item": [_Stance(lean=lean, stride=0, mark=_FLASK) for lean in (-1, 0, 1)],
    "fleeing": [_Stance(lean=2, stride=stride) for stride in (0, 1, 2)],
    "cheering": [_Stance(90, view=0, crouch=1), _Stance(90, view=0, hop=1), _Stance(90, view=0, hop=3)],
    "weak": [_Stance(-35, 2, crouch, mark=_DROP * (crouch > 2)) for crouch in (2, 2, 3)],
    "ill": [_Stance(-35, lean, 2, mark=_BUBBLES) for lean in (0, 1, 2)],
    "asleep": [_Stance(None, 2, 3, mark=mark) for mark in ("", _SNORE, _SNORE)],
}


def _hand(stance: _Stance) -> tuple[int, int]:
    raised = 3 * ((stance.angle or 0) > 80)
    return _LEFT + 2 - stance.lean - raised, _TOP + 18 + stance.crouch - stance.hop - raised


def _weapon_frame(weapon: _Weapon, step: int) -> Picture:
    """It shares its right edge with the frame of whoever holds it."""
    stance, picture = _STANCES[weapon.pose][step], Picture(_WEAPON_WIDTH, SIDE)
    (x, y), angle = _hand(stance), math.radians(stance.angle or 0)
    x += _WEAPON_WIDTH - SIDE
    ahead, up = -math.cos(angle), -math.sin(angle)

    def mark(along: float, across: float, colour: str) -> None:
        picture.dot(round(x + ahead * along - up * across), round(y + up * along + ahead * across), colour)

    if weapon.pose == "shooting":
        for across in range(-6, 7):
            mark(-1 - (step == 1) * (6 - abs(across)) / 3, across, "5")
            mark(3 - across**2 / 9, across, weapon.shaft)
        for along, colour in enumerate("rjjjjjjWW"):
            mark(along + (-1, -3, 12)[step], 0, colour)
        return picture.outlined()
    for along, colour in enumerate(weapon.shaft):
        mark(along, -weapon.bend * along**2, colour)
    for along, colour in ((1, weapon.guard), (len(weapon.shaft) - 2, weapon.head)):
        for across in (-1, 1) if colour else ():
            mark(along, across, colour)
    return picture.outlined()


def weapon_sheets() -> dict[str, Picture]:
    """By the name of the weapon."""
    sheets = {name: Picture(POSE_FRAMES * _WEAPON_WIDTH, SIDE) for name in WEAPONS}
    for name, sheet in sheets.items():
        for step in range(POSE_FRAMES):
            sheet.put(_weapon_frame(WEAPONS[name], step), step * _WEAPON_WIDTH, 0)
    return sheets


def _frame(look: Look, stance: _Stance) -> Picture:
    body, frame = figure(look, stance.view, stance.stride), Picture(SIDE, SIDE)
    for row in reversed(range(body.height)):
        above = max(0, _WAIST - row)
        x = _LEFT - round(stance.lean * min(1, above / 5))
        frame.put(body.cropped(0, row, height=1), x, _TOP + row + stance.crouch * (above > 0) - stance.hop)
    if stance.angle is not None:
        frame.box(*_hand(stance), 2, 1, look.skin[0])
    frame = frame.outlined()
    if stance.mark:
        frame.put(stance.mark, _LEFT - 5 - stance.lean, _TOP + 3 + stance.crouch)
    return frame


def _fallen(look: Look) -> Picture:
    lying = figure(look, 1, 1).transposed().mirrored()
    return Picture(SIDE, SIDE).put(lying, 6, SIDE - 15).outlined()


def pose_sheets() -> dict[str, Picture]:
    """By the name of the sprite."""
    sheets = {}
    for name in _FIGHTERS:
        sheets[name] = sheet = Picture(POSE_COLUMNS * SIDE, POSE_ROWS * SIDE)
        for number, pose in enumerate(POSES):
            group, row = divmod(number, POSE_ROWS)
            for step in range(POSE_FRAMES):
                look = LOOKS[name]
                frame = _fallen(look) if pose == "fallen" else _frame(look, _STANCES[pose][step])
                sheet.put(
                    frame.mirrored() if pose == "fleeing" else frame, (3 * group + step) * SIDE, row * SIDE
                )
    return sheets
