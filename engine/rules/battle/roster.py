"""The single things that can happen to a fighter: wounds, status effects, buffs and resources."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from engine.model.characters import Ailment
from engine.model.ids import Named
from engine.model.items import Ability, StatusEffect
from engine.model.statistics import own_id, own_key
from engine.model.traits import rated, subjects_of
from engine.rules.battle.figures import (
    has_trait,
    mp_cost,
    other_costs,
    resists,
    statistics_of,
    statuses_of,
    traits_of,
)
from engine.state import random
from engine.state.battle import FOES, Beat, Buff, Fighter
from engine.state.copying import changed
from engine.state.fighters import rescaled
from engine.state.transaction import Transaction
from engine.state.voice import Voice

_MOST_BUFF_STEPS = 2


class Roster:
    """A working copy of some fighters, which notes what happens to them."""

    can_flee: bool | None = None  # whether a member may escape. With None, as on the map, nobody may

    def __init__(self, transaction: Transaction, seat: int, fighters: Sequence[Fighter], dice: int) -> None:
        self.transaction, self.project, self.seat = transaction, transaction.project, seat
        self.fighters = list(fighters)
        self.dice = dice
        self.beats: list[Beat] = []

    @cached_property
    def voice(self) -> Voice:
        return Voice(self.transaction, self.seat)

    def roll(self, below: int) -> int:
        """From 0 to `below` - 1, with the battle's own dice."""
        number, self.dice = random.draw(self.dice, below)
        return number

    def happens(self, percent: int) -> bool:
        """No die is rolled for what is sure, so that a rule which a game does not use changes nothing."""
        return percent >= 100 or (percent > 0 and self.roll(100) < percent)

    def change(self, who: int, **changes: object) -> Fighter:
        self.fighters[who] = changed(self.fighters[who], **changes)
        return self.fighters[who]

    def change_conditions(self, who: int, **changes: object) -> None:
        """For status effects and buffs, which the maximum HP and MP follow."""
        self.fighters[who] = rescaled(self.project, changed(self.fighters[who], **changes))

    def tell(
        self, term: str, who: int | None = None, change: int = 0, sound: str | None = None, **blanks: object
    ) -> None:
        """Adds a beat that reads as one of `Terms`. `who` fills in its name."""
        if who is not None:
            blanks["name"] = self.fighters[who].name
        text = self.voice.term(term, **blanks)
        self.beats.append(Beat(text, tuple(self.fighters), who, change, sound, term))

    def tell_own(self, term: str, who: int, record: Named, text: str, sound: str | None = None) -> None:
        """A beat about that record, in its own words if it has any."""
        thing = self.voice.name(record)
        self.tell(term, who, sound=sound, thing=thing)
        if text:
            own = self.voice.with_blanks(record.id, text, {"name": self.fighters[who].name, "thing": thing})
            self.beats[-1] = replace(self.beats[-1], text=own)

    def escape(self, who: int) -> None:
        """They leave the battle, and their status effects. A member cannot where there is no fleeing."""
        fighter = self.fighters[who]
        if self.can_flee or (self.can_flee is not None and fighter.side == FOES):
            self.change_conditions(who, hp=0, escaped_with=fighter.hp, ailments=(), buffs=(), defending=False)
            self.tell("escapes", who)

    def hurt(self, who: int, amount: int, weak: bool = False) -> None:
        """Whoever falls loses their status effects and buffs."""
        if not amount:
            self.tell("unharmed", who)
            return
        left = max(0, self.fighters[who].hp - amount)
        if not left and has_trait(self.project, self.fighters[who], "cannot_fall"):
            left = min(1, self.fighters[who].hp)
        fighter = self.change(who, hp=left)
        sound = self.project.settings.sounds.hit
        self.tell("hurt_badly" if weak else "hurt", who, -amount, sound, amount=amount)
        if not fighter.hp:
            self.change_conditions(who, ailments=(), buffs=(), defending=False)
            self.tell("falls", who)
            return
        for key in fighter.resources:
            if resource := self.project.statistics.get(key):
                self.earn(who, key, resource.gain_when_hurt * amount // fighter.max_hp)

    def hit(self, who: int, amount: int, weak: bool = False) -> None:
        """Hurts them, which may end the status effects that damage ends."""
        self.hurt(who, amount, weak)
        for status in statuses_of(self.project, self.fighters[who]) if amount else ():
            if status.ends_when_hit and self.happens(status.ending_chance):
                self.cure(who, status)

    def heal(self, who: int, amount: int) -> None:
        """Up to their maximum. Nothing is told if nothing is gained."""
        fighter = self.fighters[who]
        if gain := min(amount, fighter.max_hp - fighter.hp):
            self.change(who, hp=fighter.hp + gain)
            self.tell("healed", who, gain, self.project.settings.sounds.heal, amount=gain)

    def add_mp(self, who: int, amount: int) -> int:
        """Below 0 takes some. Returns how many were gained or lost."""
        fighter = self.fighters[who]
        gain = max(-fighter.mp, min(amount, fighter.max_mp - fighter.mp))
        self.change(who, mp=fighter.mp + gain)
        if gain > 0:
            self.tell("restored", who, sound=self.project.settings.sounds.heal, amount=gain)
        elif gain:
            self.tell("loses", who, amount=-gain, thing=self.voice.term("mp"))
        return abs(gain)

    def add_resource(self, who: int, key: str, amount: int, is_told: bool = False) -> None:
        """Below 0 takes some. It stays within what they can hold."""
        fighter = self.fighters[who]
        if not amount or key not in fighter.resources or key not in self.project.statistics:
            return
        most, had = statistics_of(self.project, fighter)[own_key(key)], fighter.resources[key]
        held = max(0, min(most, had + amount))
        self.change(who, resources=fighter.resources.set(key, held))
        if is_told and held != had:
            name = self.figure_name(own_key(key))
            self.tell("gains" if held > had else "loses", who, amount=abs(held - had), thing=name)

    def earn(self, who: int, key: str, amount: int) -> None:
        """Some of a resource, at their own rate."""
        self.add_resource(
            who, key, rated(amount, traits_of(self.project, self.fighters[who]), "resource_gain", key)
        )

    def pay(self, who: int, ability: Ability) -> None:
        """Its MP and its other costs."""
        fighter = self.fighters[who]
        self.change(who, mp=max(0, fighter.mp - mp_cost(self.project, fighter, ability)))
        for key, amount in other_costs(self.project, ability).items():
            self.add_resource(who, key, -amount)

    def cure(self, who: int, status: StatusEffect) -> None:
        others = tuple(each for each in self.fighters[who].ailments if each.status != status.id)
        self.change_conditions(who, ailments=others)
        self.tell_own("cured", who, status, status.when_it_ends)

    def cure_any(self, who: int, keys: Sequence[str]) -> None:
        """Those of these status effects that they have. To cure falling raises them."""
        fighter = self.fighters[who]
        for status in statuses_of(self.project, fighter):
            if status.id in keys:
                self.cure(who, status)
        if not (fighter.hp or fighter.escaped_with):
            statuses = filter(None, map(self.project.statuses.get, keys))
            if falling := next((each for each in statuses if each.fells), None):
                self.change(who, hp=1)
                self.cure(who, falling)

    def inflict(self, who: int, status: StatusEffect) -> None:
        """Not on the fallen or the immune. One that they have begins anew."""
        fighter = self.fighters[who]
        if not fighter.hp or resists(self.project, fighter, status):
            return
        if status.fells:
            if not has_trait(self.project, fighter, "cannot_fall"):
                self.change_conditions(who, hp=0, ailments=(), buffs=(), defending=False)
                self.tell_own("falls", who, status, status.when_it_begins)
        else:
            more = self.roll(status.extra_turns + 1) if status.turns and status.extra_turns else 0
            others = (each for each in fighter.ailments if each.status != status.id)
            self.change_conditions(
                who, ailments=(*others, Ailment(status=status.id, turns=status.turns + more))
            )
            self.tell_own("afflicted", who, status, status.when_it_begins)
            if fighter.ailments and (status.restricts or status.traits):
                self._end_those_kept_off_by(who, status)

    def _end_those_kept_off_by(self, who: int, status: StatusEffect) -> None:
        barred = subjects_of(status.traits, "immune")
        for other in statuses_of(self.project, self.fighters[who]):
            if other is not status and (
                other.id in barred or (status.restricts and other.ends_when_restricted)
            ):
                self.cure(who, other)

    def end_buff(self, who: int, figure: str, way: int) -> None:
        """Of that figure, if it goes that way: 1 up, or -1 down."""
        buffs = self.fighters[who].buffs
        left = tuple(each for each in buffs if each.figure != figure or each.steps * way < 0)
        if left != buffs:
            self.change_conditions(who, buffs=left)
            self.tell("as_usual", who, thing=self.figure_name(figure))

    def buff(self, who: int, figure: str, step: int, turns: int) -> None:
        """One step up or down, which cancels one the other way."""
        buffs = self.fighters[who].buffs
        old = next((each for each in buffs if each.figure == figure), Buff(figure, 0, 0))
        steps = max(-_MOST_BUFF_STEPS, min(_MOST_BUFF_STEPS, old.steps + step))
        new = Buff(figure, steps, max(old.turns, turns) if steps * step > 0 else old.turns)
        others = tuple(each for each in buffs if each is not old)
        self.change_conditions(who, buffs=(*others, new) if steps else others)
        self.tell("strengthened" if step > 0 else "weakened", who, thing=self.figure_name(figure))

    def figure_name(self, key: str) -> str:
        """As the player reads it."""
        own = own_id(key)
        return (
            self.voice.name(self.project.statistics[own])
            if own
            else self.voice.term(key.removeprefix("max_"))
        )
