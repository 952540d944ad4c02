"""A game state as JSON."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any

from pydantic import ConfigDict, TypeAdapter

from engine.model.deep_dumps import dumped_whole
from engine.model.geometry import OrderedPair
from engine.model.limits import MAX_POSITION, MAX_TEXT
from engine.model.typesetting import LARGEST, SMALLEST, TextMark
from engine.state.battle import FOES, PARTY, Battle, Fighter
from engine.state.entities import Leap, MapEntity, Party, party_id
from engine.state.game import GameState
from engine.state.scenery import LookChange, SceneryChanges
from engine.state.screens import Menu, Prompt, Scroll
from engine.state.sound import FULL_LEVEL, Track
from engine.state.stage import Shown, Stage, Tween
from engine.state.threads import Frame, Thread
from engine.storage.canonical import dump_document, load_document


@cache
def _adapter() -> TypeAdapter[GameState]:
    """A bare dataclass takes no configuration, and would drop unknown fields. Inside another type it does."""
    wrapped: Any = GameState | None
    return TypeAdapter(wrapped, config=ConfigDict(extra="forbid", allow_inf_nan=False))


def dump_state(state: GameState) -> bytes:
    """Equal states give equal bytes. As in a project, fields at their default are left out."""
    stored = dumped_whole(_adapter().dump_python, state, mode="json", by_alias=True, exclude_defaults=True)
    tables = {name: dict(sorted(value.items())) for name, value in stored.items() if isinstance(value, dict)}
    return dump_document(stored | tables)


def load_state(content: bytes, name: str = "saved game") -> GameState:
    """Raises FileError, which calls the file `name`."""
    return load_document(name, content, GameState, _sound_state)


def _sound_state(stored: dict[str, Any]) -> GameState:
    """Raises ValueError unless it keeps to what the rules and the screens take for granted."""
    state = _adapter().validate_python(stored)
    parties = {key: each.seat for key, each in state.entities.items() if isinstance(each, Party)}
    if not state.seats or parties != {party_id(seat): seat for seat in range(len(state.seats))}:
        raise ValueError("it has no party" if not parties else "its parties do not match its seats")
    if stray := next((key for key, each in state.entities.items() if each.id != key), None):
        raise ValueError(f"the entity “{stray[:80]}” has another id")
    for where, part in _parts(state, ""):
        if not _is_sound(part):
            raise ValueError(f"{where.lstrip('.')} holds what no game could have come to")
    return state


def _parts(value: object, where: str) -> Iterator[tuple[str, object]]:
    """Authored records are left out, since they check themselves."""
    if is_dataclass(value):
        for field in fields(value):
            yield from _parts(getattr(value, field.name), f"{where}.{field.name}")
    elif isinstance(value, dict | tuple):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _parts(item, f"{where}[{key}]")
    yield where, value


def _within(tween: Tween | LookChange, length: int, least: int = 0, most: int = 255) -> bool:
    ends = tween.start, tween.end or tween.start, getattr(tween, "aim", None) or tween.start
    return all(len(end) == length and least <= min(end) and max(end) <= most for end in ends)


def _can_be_drawn(part: object) -> bool:
    match part:
        case OrderedPair():
            return max(map(abs, part)) <= 2 * MAX_POSITION
        case Menu(name="name"):
            return all(0 < number <= MAX_TEXT for number in part.numbers)
        case Tween() if not part.end:
            return False
        case SceneryChanges(darkness=darkness, weather=weather):
            is_light = all(_within(each, 3) for each in darkness.values())
            return is_light and all(_within(each, 3, 0, 100) for each in weather.values())
        case Shown():
            is_placed = _within(part.place_now(), 6, -(1 << 20), 1 << 20) and _within(part.tone, 4, -255)
            return (
                is_placed
                and _within(part.size, 2, -20_000, 20_000)
                and _within(part.angle, 1, -(1 << 40), 1 << 40)
            )
        case Stage() if not (_within(part.tone, 4, -255) and _within(part.flash, 4) and part.sway_ticks > 0):
            return False
        case Stage(fade=fade, tint=tint, pan=pan, shake=shake, pictures=pictures):
            colours = _within(fade, 4) and _within(tint, 3) and all(_within(p.opacity, 1) for p in pictures)
            return colours and _within(pan, 2, -(1 << 40), 1 << 40) and _within(shake, 1, 0, 1 << 16)
    return True


def _fighters_named(battle: Battle) -> Iterator[int | None]:
    yield from (battle.last_user, battle.last_target)
    yield from (who for who, _ in battle.plans)
    yield from (scripted.who for scripted in battle.pending)


def _is_sound(part: object) -> bool:
    match part:
        case int():
            return abs(part) < 1 << 64
        case Stage() | Shown() | Tween() | SceneryChanges() | OrderedPair() | Menu():
            return _can_be_drawn(part)
        case Track():
            return _within(part.level, 1, 0, FULL_LEVEL) and 0 < part.pitch <= 400 and part.skipped >= 0
        case Party() if part.placement is not None:
            return False
        case MapEntity():
            return part.step_ticks > 0 and (part.page or 0) >= 0
        case Leap():
            return part.ticks > 0
        case Prompt():
            counts = part.revealed, part.passed, part.paused, part.spare
            return bool(part.pages) and len(part.marks) in (0, len(part.pages)) and min(counts) >= 0
        case TextMark():
            return SMALLEST <= part.number <= LARGEST if part.name == "size" else part.number >= 0
        case Scroll():
            return part.speed > 0 and part.distance > 0 and part.moved >= 0
        case Thread():
            return part.page >= 0 and (not part.asking or any(frame.index for frame in part.frames[-1:]))
        case Frame():
            return 0 <= part.index <= len(part.block)
        case Fighter():
            return part.side in (PARTY, FOES) and part.max_hp > 0 and min(part.hp, part.mp, part.max_mp) >= 0
        case Battle(fighters=fighters, beats=beats):
            named = (*part.queue, *(beat.about for beat in beats if beat.about is not None))
            named += tuple(n for n in _fighters_named(part) if n is not None)
            fit = len(part.gauges) in (0, len(fighters)) and len(part.places) in (0, len(part.side(FOES)))
            alike = fit and all(len(beat.fighters) == len(fighters) for beat in beats)
            return alike and all(0 <= n < len(fighters) for n in named)
    return True
