"""Enemies that are fought together."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from engine.model import fields
from engine.model.fields import Kind, Ref
from engine.model.frozen import Record
from engine.model.ids import Named
from engine.model.limits import MAX_FOES


class Squad(Record):
    enemy: fields.EnemyRef = Field(default="", description="Which enemy.")
    count: int = Field(default=1, ge=1, le=MAX_FOES, description="How many.")


class Troop(Named):
    """Enemies that are fought together."""

    enemies: tuple[Squad, ...] = Field(default=(), description="From left to right.")
    background: Annotated[str, Ref(Kind.PICTURE, none_means="The map's", roles=("background",))] | None = (
        Field(default=None, description="Shows behind the battle.")
    )
    music: fields.MusicRef | None = Field(
        default=None, description="Plays in place of the usual battle music."
    )

    @model_validator(mode="after")
    def _fits_the_screen(self) -> Self:
        if sum(squad.count for squad in self.enemies) > MAX_FOES:
            raise ValueError(f"a troop has at most {MAX_FOES} enemies")
        return self
