"""The fields that say how the party arrives from a transfer."""

from typing import Any

from pydantic import Field


def arrival_facing_field() -> Any:
    return Field(default=None, description="Which way the party looks there. It overrides a marker's.")


def arrival_fade_field() -> Any:
    return Field(default="black", description="What the new place appears from.")
