"""What the parts of a battle's screen all need to know of it."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.model.characters import Character
from engine.scene.battle_places import Battlefield
from engine.scene.draw import Image, Rect
from engine.scene.hud import Hud
from engine.state.battle import Battle, Beat, Fighter

HIT_TICKS = 18


class BattleMoment(NamedTuple):
    battle: Battle
    beat: Beat | None
    since: int  # ticks for which the beat has shown
    choosing: int | None  # who is being given an order
    aim: int | None  # whom the cursor is on

    @property
    def fighters(self) -> Sequence[Fighter]:
        return self.beat.fighters if self.beat else self.battle.fighters

    @property
    def is_a_miss(self) -> bool:
        return self.beat is not None and self.beat.term in ("missed", "evades")

    def side(self, side: int) -> list[int]:
        return [number for number, fighter in enumerate(self.fighters) if fighter.side == side]

    def is_about(self, number: int) -> bool:
        return self.beat is not None and self.beat.about == number

    def is_struck(self, number: int) -> bool:
        return bool(self.beat and self.is_about(number) and self.beat.change < 0 and self.since < HIT_TICKS)

    def is_acting(self, number: int) -> bool:
        return bool(self.beat and self.is_about(number) and self.beat.cue)

    def jolt(self, number: int) -> int:
        """How far to the right they are shaken."""
        return (2, 0, -2, 0)[self.since // 2 % 4] * self.is_struck(number)


class ShownFighter(NamedTuple):
    """Where a fighter has been drawn."""

    area: Rect  # in the layout's pixels
    figure: Sequence[Image] = ()
    is_small: bool = False  # only a face

    def shaken(self, right: int, scale: float) -> "ShownFighter":
        """So many of the layout's pixels further to the right."""
        figure = [part._replace(target=part.target.moved(round(right * scale), 0)) for part in self.figure]
        return self._replace(area=self.area.moved(right, 0), figure=figure)


def field_of(hud: Hud) -> Battlefield:
    return Battlefield.on(hud.screen, hud.project.settings)


def is_from_the_side(hud: Hud) -> bool:
    return hud.project.settings.battle_look.view == "from_the_side"


def character_of(hud: Hud, fighter: Fighter) -> Character | None:
    """The member of the party, or else the record of one who has left it."""
    members = (member for member in hud.party.members if member.id == fighter.record)
    return next(members, hud.project.characters.get(fighter.record))
