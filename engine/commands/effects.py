"""What a command may change of a game. Whatever reasons about scripts goes by these, and not by commands."""

from dataclasses import dataclass
from typing import Literal, dataclass_transform

from engine.model.alterations import TileLevel
from engine.model.items import Role
from engine.model.routes import BY_CHANCE, Gait, RouteStep
from engine.model.tiles import TileChoice


@dataclass_transform(frozen_default=True)
class CommandEffect:
    """Each kind is a frozen dataclass. Looks and sounds are no effects."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)


Effects = tuple[CommandEffect, ...]


class Anything(CommandEffect):
    """Of a command that declares nothing."""


class LeftOut(CommandEffect):
    """Of a placeholder. It changes nothing, but what it stands for may have changed anything."""


class SetsSwitch(CommandEffect):
    switch: str
    on: bool | None  # None turns it over


class SetsOwnSwitch(CommandEffect):
    letter: str
    on: bool | None


class SetsVariable(CommandEffect):
    variable: str
    source: str = "answer"  # of the value: the player's answer, or one of `SetVariable.value`
    operation: str = "set_to"
    number: int = 0  # the value, if its source is "number"
    item: str | None = None  # that is counted

    @property
    def adds(self) -> int | None:
        """None unless it only adds a fixed number."""
        return self.number if (self.source, self.operation) == ("number", "add") else None


class SetsQuest(SetsVariable):
    """A quest stands among the variables. It also remembers this stage, or forgets all when it is reset."""

    stage: str = ""


class ChangesGold(CommandEffect):
    price: int | None = None  # if it goes by whether the party has so much
    price_varies: bool = False  # a formula gives it


class ChangesItem(CommandEffect):
    item: str
    amount: int = 0  # below 0 takes; 0 where it is only put on
    varies: bool = False  # the amount goes by a variable or a formula
    spares_worn: bool = False


class Trades(CommandEffect):
    goods: tuple[str, ...]  # what the player may buy
    buys: bool  # the player may sell whatever has a price


class OffersItems(CommandEffect):
    """It changes nothing, but goes by which of these items, and of those with these roles, the party has."""

    items: tuple[str, ...]
    roles: tuple[Role, ...]


class ChangesTimer(CommandEffect):
    event: str | None = None  # that is to run when the time is up
    ends_battles: bool = False


class Restricts(CommandEffect):
    """Turns off or on something that the player can do, such as opening the menu."""

    what: str
    off: bool | None  # None lets the player do it just this once


class Fights(CommandEffect):
    """The party may gain what the troop drops, use things up, and fall."""

    troop: str


class ChangesLineUp(CommandEffect):
    who: str
    leaves: bool


class AltersMembers(CommandEffect):
    """Their health, statuses, experience, abilities or equipment."""

    hurts: int = 0  # HP
    may_kill: bool = False
    drains: int = 0  # MP
    ability: str | None = None  # that is learnt or forgotten


class CostsMoves(CommandEffect):
    """In a mode of play that counts them."""

    steps: int = 0
    turns: float = 0


class Travels(CommandEffect):
    """Changes where the party is, or how it gets about."""


class MovesParty(Travels):
    marker: str


class MovesPartyAnywhere(MovesParty):
    """To a cell that is known only in play. Its `marker` is empty."""

    map: str | None = None  # None for the one that it is on, unless `any_map`
    any_map: bool = False


class SetsTravelPower(Travels):
    power: int


class Boards(Travels):
    vehicle: str
    is_own_entity: bool


class Disembarks(Travels):
    pass


class ChangesCell(CommandEffect):
    marker: str | None  # None for the script's own cell


class SetsPassability(ChangesCell):
    passability: int | None  # None puts it back as it was drawn


class SetsTile(ChangesCell):
    change: Literal["put", "erase", "as_it_was_drawn"]
    tile: TileChoice | None
    level: TileLevel


class ReplacesTiles(CommandEffect):
    """Any cell of the party's map may then be open or closed. The analyses say that they cannot tell."""


class ActsOnEntity(CommandEffect):
    who: str | None  # None for the script's own entity. It may be THE_PARTY


class MovesEntity(ActsOnEntity):
    pass


class Walks(MovesEntity):
    """By steps that the script sets, in which anyone may be in the way."""

    at_random: bool = False
    steps: tuple[RouteStep, ...] = ()  # none where it finds its own way
    goes_on: bool = False  # they become its way of moving, which nobody waits for
    repeats: bool = False

    @property
    def passes_walls(self) -> bool:
        """Whether it may come where no walk leads."""
        jumps = any(step.go is Gait.JUMP and step.moves for step in self.steps)
        return jumps or any(step.go is Gait.THROUGH and step.on for step in self.steps)


class Places(MovesEntity):
    """At once, wherever anyone stands."""


class Relocates(Places):
    """For good, and on any map."""


class RemovesEntity(ActsOnEntity):
    for_good: bool


class Spawns(ActsOnEntity):
    """A copy of `who`, whose scripts can then run."""


def route_effects(who: str | None, steps: tuple[RouteStep, ...], goes_on: bool, repeats: bool) -> Effects:
    """Of having someone take these steps."""
    at_random = any(step.go in BY_CHANCE for step in steps)
    switches = (SetsSwitch(step.switch, step.on) for step in steps if step.go is Gait.SWITCH)
    return Walks(who, at_random, steps, goes_on, repeats), *switches
