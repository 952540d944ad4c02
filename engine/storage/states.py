"""A game state as JSON."""

from functools import cache
from typing import Any

from pydantic import ConfigDict, TypeAdapter

from engine.state.game import GameState
from engine.state.validation import require_valid
from engine.storage.canonical import dump_document, load_document


@cache
def _adapter() -> TypeAdapter[GameState]:
    """A bare dataclass takes no configuration, and would drop unknown fields. Inside another type it does."""
    wrapped: Any = GameState | None
    return TypeAdapter(wrapped, config=ConfigDict(extra="forbid", allow_inf_nan=False))


def dump_state(state: GameState) -> bytes:
    """Equal states give equal bytes. As in a project, fields at their default are left out."""
    fields = _adapter().dump_python(state, mode="json", by_alias=True, exclude_defaults=True)
    tables = {name: dict(sorted(value.items())) for name, value in fields.items() if isinstance(value, dict)}
    return dump_document(fields | tables)


def load_state(content: bytes, name: str = "saved game") -> GameState:
    """Raises FileError, which calls the file `name`."""
    return load_document(name, content, GameState, _sound_state)


def _sound_state(fields: dict[str, Any]) -> GameState:
    state = _adapter().validate_python(fields)
    require_valid(state)
    return state
