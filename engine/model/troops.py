"""Enemies that are fought together."""

from collections.abc import Iterator
from itertools import islice, repeat
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from engine.model import fields
from engine.model.fields import Hint, Kind, Ref
from engine.model.frozen import Record
from engine.model.geometry import OrderedPair
from engine.model.ids import Named
from engine.model.limits import MAX_FOES
from engine.model.scripts import OptionalCondition, Script, Trigger

BattleOrder = Literal["at_once", "all_orders_first", "gauges"]
Moment = Literal["between_turns", "after_orders", "end_of_round", "victory", "defeat"]
_Feet = Annotated[OrderedPair, fields.BothWithin(0, 320)]


class Squad(Record):
    enemy: fields.EnemyRef = Field(default="", description="Which enemy.")
    count: int = Field(default=1, ge=1, le=MAX_FOES, description="How many.")
    feet: Annotated[tuple[_Feet | None, ...], Hint.HIDDEN, Field(max_length=MAX_FOES)] = ()

    @property
    def all_feet(self) -> tuple[OrderedPair | None, ...]:
        """Where each of them stands on the screen, or None for one that has not been placed."""
        return (*self.feet, *[None] * self.count)[: self.count]


class TroopPage(Record):
    """A script of a battle. All pages whose condition holds run, from the first to the last."""

    trigger: ClassVar[Trigger] = Trigger.CALLED  # nothing on a map sets it off

    condition: OptionalCondition = Field(
        default=None, title="Runs when", description="Such as a round, a fighter's HP or a switch."
    )
    moment: Moment = Field(
        default="between_turns",
        title="Asked at",
        description="Between turns is also before the first. After orders is the same, but waits until all "
        "orders for the round are given. A victory or a defeat waits for its pages, which can still turn it.",
    )
    runs: Literal["once_a_battle", "once_a_round", "whenever"] = Field(
        default="once_a_battle", description="Whenever is again after each turn, while its condition holds."
    )
    script: Script = Field(default=(), description="What happens, from top to bottom.")


class Troop(Named):
    """Enemies that are fought together."""

    enemies: tuple[Squad, ...] = Field(default=(), description="From left to right.")
    hidden: tuple[Squad, ...] = Field(
        default=(), title="Hidden enemies", description="They stay out until a script brings them in."
    )
    background: Annotated[str, Ref(Kind.PICTURE, none_means="The map's", roles=("background",))] | None = (
        Field(default=None, description="Shows behind the battle.")
    )
    music: Annotated[str, Ref(Kind.SOUND, none_means="The usual", roles=("music",))] | None = Field(
        default=None, description="Plays in place of the usual battle music."
    )
    pages: Annotated[tuple[TroopPage, ...], Hint.PAGES] = Field(
        default=(), description="Scripts that run during the battle."
    )

    @property
    def feet(self) -> tuple[OrderedPair | None, ...]:
        """Where each of `line_up` stands on the screen. Those with None stand in a row."""
        return tuple(feet for squad in (*self.enemies, *self.hidden) for feet in squad.all_feet)

    def with_feet_at(self, place: int, feet: OrderedPair) -> Self:
        """`place` is an index of `line_up`."""
        return self._with_feet(feet if n == place else old for n, old in enumerate(self.feet))

    def in_a_row(self) -> Self:
        """With no enemy in a place of its own."""
        return self._with_feet(repeat(None))

    def _with_feet(self, all_feet: Iterator[OrderedPair | None]) -> Self:
        def placed(squad: Squad) -> Squad:
            feet = tuple(islice(all_feet, squad.count))
            return squad.evolve(feet=feet if any(feet) else ())

        enemies = tuple(map(placed, self.enemies))
        return self.evolve(enemies=enemies, hidden=tuple(map(placed, self.hidden)))

    @property
    def line_up(self) -> list[Squad]:
        """A squad once for each of its enemies, the hidden ones last. Scripts number them from 1."""
        return [squad for squad in (*self.enemies, *self.hidden) for _ in range(squad.count)]

    def hides(self, place: int) -> bool:
        """Whether the enemy at that index of `line_up` is hidden at first."""
        return place >= sum(squad.count for squad in self.enemies)

    @model_validator(mode="after")
    def _fits_the_screen(self) -> Self:
        if len(self.line_up) > MAX_FOES:
            raise ValueError(f"a troop has at most {MAX_FOES} enemies")
        return self
