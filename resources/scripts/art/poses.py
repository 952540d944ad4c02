"""Sheets of battle poses, facing left. Each pose is the walking figure, bent and given something to hold."""

import math
from typing import NamedTuple

from engine.model.battle_look import POSE_COLUMNS, POSE_FRAMES, POSE_ROWS, POSES
from resources.scripts.art.people import LOOKS, Look, figure
from resources.scripts.art.picture import Picture

SIDE = 32
_LEFT, _TOP, _WAIST = 9, 7, 19  # of the walking figure in its frame, and its row that a crouch sinks to
_ARMS = {"Hero": "sword", "Mage": "staff", "Archer": "bow", "Guard": "sword", "Priestess": "staff"}
_BLADES = {"sword": "hxWWWWWW5", "staff": "hiiiiiiii"}


class _Stance(NamedTuple):
    angle: int | None = None  # of the weapon: 0 is ahead and 90 is up. With None it is put away
    lean: int = 0  # of the head, in pixels ahead
    crouch: int = 0
    stride: int = 1  # the frame of the walk
    hop: int = 0
    view: int = 1
    mark: str = ""  # drawn before the brow


_STAR, _SPARK, _DROP = "..y.. ..W.. yWWWy ..W.. ..y..", "..... ..y.. .yWy. ..y..", ".. .r rs rr"
_FLASK, _BUBBLES, _SNORE = ".j. .W. vvv vwv", "C.. ... ..B .C.", "sss .s. sss"
_STANCES = {
    "waiting": [_Stance(45), _Stance(45, crouch=1), _Stance(40, crouch=1)],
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


def _arm(picture: Picture, weapon: str, x: int, y: int, angle: int, skin: str) -> None:
    """With the hand that holds it at (x, y)."""
    ahead, up = -math.cos(math.radians(angle)), -math.sin(math.radians(angle))

    def mark(along: float, across: float, colour: str) -> None:
        picture.dot(round(x + ahead * along - up * across), round(y + up * along + ahead * across), colour)

    if weapon == "bow":
        ahead, up = -1, 0
        for across in range(-5, 6):
            mark(-1, across, "5")
            mark(2 - across**2 / 9, across, "j")
    else:
        for along, colour in enumerate(_BLADES[weapon]):
            mark(along, 0, colour)
        for across in (-1, 1):
            mark(1 if weapon == "sword" else 8, across, "x" if weapon == "sword" else "r")
        if weapon == "staff":
            mark(8, 0, "W")
            mark(9, 0, "s")
    picture.dot(x, y, skin).dot(x + 1, y, skin)


def _frame(look: Look, weapon: str, stance: _Stance) -> Picture:
    body, frame = figure(look, stance.view, stance.stride), Picture(SIDE, SIDE)
    for row in reversed(range(body.height)):
        above = max(0, _WAIST - row)
        x = _LEFT - round(stance.lean * min(1, above / 5))
        frame.put(body.cropped(0, row, height=1), x, _TOP + row + stance.crouch * (above > 0) - stance.hop)
    if stance.angle is not None:
        raised = 3 * (stance.angle > 80)
        x, y = _LEFT + 2 - stance.lean - raised, _TOP + 18 + stance.crouch - stance.hop - raised
        _arm(frame, weapon, x, y, stance.angle, look.skin[0])
    frame = frame.outlined()
    if stance.mark:
        frame.put(stance.mark, _LEFT - 5 - stance.lean, _TOP + 3 + stance.crouch)
    return frame.shadowed(_LEFT + 1, SIDE - 4, 14, 4)


def _fallen(look: Look) -> Picture:
    lying = figure(look, 1, 1).transposed().mirrored()
    return Picture(SIDE, SIDE).put(lying, 6, SIDE - 15).outlined().shadowed(4, SIDE - 4, 24, 4)


def pose_sheets() -> dict[str, Picture]:
    """By the name of the sprite."""
    sheets = {}
    for name, weapon in _ARMS.items():
        sheets[name] = sheet = Picture(POSE_COLUMNS * SIDE, POSE_ROWS * SIDE)
        for number, pose in enumerate(POSES):
            group, row = divmod(number, POSE_ROWS)
            for step in range(POSE_FRAMES):
                look = LOOKS[name]
                frame = _fallen(look) if pose == "fallen" else _frame(look, weapon, _STANCES[pose][step])
                sheet.put(
                    frame.mirrored() if pose == "fleeing" else frame, (3 * group + step) * SIDE, row * SIDE
                )
    return sheets
