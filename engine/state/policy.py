"""What may get in a party's way. The rules ask the state's policy, so a proof can pass in its assumptions."""

from dataclasses import dataclass, replace

from engine.model.tagged import Tagged, register
from engine.state.battle import FOES, Battle
from engine.state.entities import MapEntity, Party


@dataclass(frozen=True, slots=True)
class PlaytestMarks:
    """What an input may ask for in a playtest. Any other game ignores them."""

    through_walls: bool = False
    past_walkers: bool = False  # entities that roam are as if they had stepped aside
    calm: bool = False  # no random battle comes by itself
    meet: str | None = None  # a troop to fight now, as if met at random
    unhurried: bool = False  # gauges stand still while an order is chosen


NO_MARKS = PlaytestMarks()


@register
class Policy(Tagged):
    """That of every game that is played: nothing is granted but what an input's marks ask for."""

    kind, title = "plain", "As it is played"

    def lets_decide(self, entity: MapEntity) -> bool:
        """Whether its Intelligence is asked."""
        return True

    def steps_aside(self, walker: MapEntity, marks: PlaytestMarks) -> bool:
        """Whether a mover passes through that entity, which roams."""
        return marks.past_walkers

    def has_random_battles(self, marks: PlaytestMarks) -> bool:
        """Whether the step that was just taken may bring one."""
        return not (marks.calm or marks.through_walls)

    def plays_music(self) -> bool:
        """Whether music and ambience follow where the party is."""
        return True

    def carry_on(self, battle: Battle) -> Battle:
        """The battle that a tick goes on with."""
        return battle


@register
class Assumptions(Policy):
    """Those of a proof: no battle comes at random, and walkers stand still and bar no way."""

    kind, title = "assumptions", "As the prover assumes"

    wins_battles: bool = True  # otherwise they are fought
    movers: tuple[str, ...] = ()  # the placements that move and bar the way as in any game

    def lets_decide(self, entity: MapEntity) -> bool:
        return isinstance(entity, Party) or entity.placement in self.movers

    def steps_aside(self, walker: MapEntity, marks: PlaytestMarks) -> bool:
        return walker.placement not in self.movers

    def has_random_battles(self, marks: PlaytestMarks) -> bool:
        return False

    def plays_music(self) -> bool:
        return False

    def carry_on(self, battle: Battle) -> Battle:
        if battle.outcome or not self.wins_battles:
            return battle
        fallen = tuple(replace(each, hp=0) if each.side == FOES else each for each in battle.fighters)
        return replace(battle, fighters=fallen, outcome="won", beats=(), queue=())
