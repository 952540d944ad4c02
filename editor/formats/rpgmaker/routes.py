"""Move routes, both those that a command sets and those of a page."""

from collections.abc import Sequence
from typing import Any

from pydantic import Field

from editor.formats.rpgmaker.art import GameArt, Sounds
from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.documents import AudioData, DataWithNulls, Table
from editor.formats.rpgmaker.harmless import what_it_does
from engine.commands.entities import MoveRoute
from engine.model.entity_options import Blend
from engine.model.geometry import OrderedPair
from engine.model.routes import MOVES, ON_THE_SPOT, Gait, RouteStep

_FRAMES_A_SECOND = 60
_LONGEST = 600  # seconds of one step
_MOST_TIMES, _LONGEST_JUMP = 999, 100

_MOVES = {
    1: Gait.SOUTH,
    2: Gait.WEST,
    3: Gait.EAST,
    4: Gait.NORTH,
    5: Gait.SOUTH_WEST,
    6: Gait.SOUTH_EAST,
    7: Gait.NORTH_WEST,
    8: Gait.NORTH_EAST,
    9: Gait.AT_RANDOM,
    12: Gait.FORWARD,
    13: Gait.BACKWARD,
}
_BY_THE_PARTY = {10: Gait.TOWARDS_THE_PARTY, 11: Gait.AWAY_FROM_THE_PARTY}
_TURNS = {
    16: Gait.FACE_SOUTH,
    17: Gait.FACE_WEST,
    18: Gait.FACE_EAST,
    19: Gait.FACE_NORTH,
    20: Gait.TURN_RIGHT,
    21: Gait.TURN_LEFT,
    22: Gait.TURN_AROUND,
    23: Gait.TURN_LEFT_OR_RIGHT,
    24: Gait.FACE_AT_RANDOM,
    25: Gait.FACE_THE_PARTY,
    26: Gait.FACE_AWAY_FROM_THE_PARTY,
}
_TOGGLES = {  # the next code turns each off
    31: Gait.WALKING_ANIMATION,
    33: Gait.STEPPING_ANIMATION,
    35: Gait.DIRECTION_FIX,
    37: Gait.THROUGH,
    39: Gait.INVISIBLE,
}
_BLENDS: dict[int, Blend] = {1: "add", 2: "multiply", 3: "screen"}


class RouteData(DataWithNulls):
    steps: list[Any] = Field(default=[], alias="list")
    repeat: bool = False
    skippable: bool = False
    wait: bool = False


def cells_a_second(speed: float) -> float:
    """Speed 4 is a walk, and each above it is twice as fast."""
    return max(0.1, min(30, _FRAMES_A_SECOND * float(2 ** max(-8, min(8, speed))) / 256))


def rest_of(frequency: float) -> float:
    """In seconds. Frequency 5 has none."""
    return max(0, min(60, (5 - frequency) / 2))


def route(conversion: Conversion, data: object, who: str | None, map_number: int | None = None) -> MoveRoute:
    """For Set Movement Route, whose second parameter is `data`. Raises ValueError if that is no route."""
    given = RouteData.model_validate(data)
    steps = route_steps(conversion, given.steps)
    can_be_blocked = any(step.moves for step in steps)
    return MoveRoute(
        who=who,
        steps=steps,
        skip_blocked=given.skippable and can_be_blocked,
        keep_trying=can_be_blocked and not (given.skippable or given.repeat),
        repeat=given.repeat,
        wait=given.wait or given.repeat,  # one that repeats is never waited for, and keeps the default
    )


def route_steps(conversion: Conversion, commands: Sequence[Any]) -> tuple[RouteStep, ...]:
    """Like moves become one step, and so do a turn and the wait after it. A damaged one is a placeholder."""
    steps: list[RouteStep] = []
    for command in commands:
        if not isinstance(command, dict) or not command.get("code"):
            break
        try:
            step = _step(conversion, int(command["code"]), command.get("parameters") or ())
        except (ValueError, TypeError, LookupError, OverflowError):
            step = RouteStep(go=Gait.PLACEHOLDER, source=ascii(command))
        if step and steps and (joined := _joined(steps[-1], step)):
            steps[-1] = joined
        elif step:
            steps.append(step)
    return tuple(steps)


def _seconds(frames: float) -> float:
    return round(min(_LONGEST, max(1, frames) / _FRAMES_A_SECOND), 2)


def _joined(first: RouteStep, second: RouteStep) -> RouteStep | None:
    if first.go in MOVES and first.times < _MOST_TIMES and first.swap(times=1) == second:
        return first.swap(times=first.times + 1)
    if first.go in ON_THE_SPOT and second.go is Gait.PAUSE and first.seconds + second.seconds < _LONGEST:
        frames = round(first.seconds * _FRAMES_A_SECOND) + round(second.seconds * _FRAMES_A_SECOND)
        return first.swap(seconds=_seconds(frames))
    return None


def _step(conversion: Conversion, code: int, values: Sequence[Any]) -> RouteStep | None:
    """None for one that does nothing."""
    if code in _MOVES:
        return RouteStep(go=_MOVES[code])
    if code in _BY_THE_PARTY:
        return RouteStep(go=_BY_THE_PARTY[code], sidesteps=True)
    if code in _TURNS:
        return RouteStep(go=_TURNS[code], seconds=_seconds(1))
    if code in _TOGGLES or code - 1 in _TOGGLES:
        return RouteStep(go=_TOGGLES.get(code) or _TOGGLES[code - 1], on=code in _TOGGLES)
    if code == 14:
        x, y = (max(-_LONGEST_JUMP, min(_LONGEST_JUMP, int(value))) for value in values[:2])
        return RouteStep(go=Gait.JUMP, by=OrderedPair(x, y), lands_anywhere=bool(x or y))
    if code == 15:
        return RouteStep(go=Gait.PAUSE, seconds=_seconds(float(values[0])))
    return _change(conversion, code, values)


def _change(conversion: Conversion, code: int, values: Sequence[Any]) -> RouteStep | None:
    match code:
        case 27 | 28 if 0 < int(values[0]) < len(conversion.game.raw_rows(Table.SWITCHES)):
            switch = conversion.ids.of(Table.SWITCHES, int(values[0]))
            return RouteStep(go=Gait.SWITCH, switch=switch, on=code == 27)
        case 29:
            return RouteStep(go=Gait.SPEED, speed=cells_a_second(float(values[0])))
        case 30:
            return RouteStep(go=Gait.REST, seconds=rest_of(float(values[0])))
        case 41:
            sprite = conversion.shared(GameArt).sprite(str(values[0] or ""), int(values[1] or 0))
            return RouteStep(go=Gait.LOOK, sprite=sprite)
        case 42:
            return RouteStep(go=Gait.OPACITY, opacity=round(max(0, min(255, float(values[0]))) / 2.55))
        case 43:
            return RouteStep(go=Gait.BLEND, blend=_BLENDS.get(int(values[0]), "normal"))
        case 44:
            sound = conversion.shared(Sounds).sound("effect", AudioData.model_validate(values[0]))
            return RouteStep(go=Gait.SOUND, sound=sound) if sound else None
        case 45:
            return RouteStep(go=Gait.PLACEHOLDER, source=str(values[0]), does=what_it_does(str(values[0])))
    return None
