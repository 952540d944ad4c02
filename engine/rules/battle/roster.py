"""The single things that can happen to a fighter: wounds, status effects, buffs and resources."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from engine.model.characters import Ailment
from engine.model.ids import Named
from engine.model.items import StatusEffect
from engine.model.statistics import own_id
from engine.model.traits import subjects_of
from engine.rules.battle.combatant import Combatant
from engine.rules.battle.moves import BattleMove
from engine.state import random
from engine.state.battle import FOES, Beat, Buff, Fighter
from engine.state.transaction import Transaction
from engine.state.voice import Voice

_MOST_BUFF_STEPS = 2

buff_of = lru_cache(1024)(Buff)


@lru_cache(1024)
def ailment_of(status: str, turns: int, steps: int = 0) -> Ailment:
    """Equal ones are shared, since making a record takes long."""
    return Ailment(status=status, turns=turns, steps=steps)


class Roster:
    """A working copy of some fighters, which notes what happens to them. Unwatched, it makes no beats."""

    def __init__(
        self,
        transaction: Transaction,
        seat: int,
        fighters: Sequence[Fighter],
        dice: int,
        is_watched: bool = True,
    ) -> None:
        self.transaction, self.project, self.seat = transaction, transaction.project, seat
        self.fighters = [Combatant(self.project, each, number) for number, each in enumerate(fighters)]
        self.dice, self.is_watched = dice, is_watched
        self.can_flee: bool | None = None  # whether the party may flee. With None, as on the map, nobody may
        self.beats: list[Beat] = []
        self.mentioned: list[Combatant] = []  # whom the beats are about, watched or not
        self._count_the_standing()

    @property
    def voice(self) -> Voice:
        return Voice(self.transaction, self.seat)

    def game_as_it_stands(self) -> Transaction:
        """For a formula to read."""
        return self.transaction

    def as_fighters(self) -> tuple[Fighter, ...]:
        """As they are now."""
        return tuple(map(Combatant.as_fighter, self.fighters))

    def roll(self, below: int) -> int:
        """From 0 to `below` - 1, with the battle's own dice."""
        number, self.dice = random.draw(self.dice, below)
        return number

    roll_spread = roll  # for how far an amount strays, which a search may treat in its own way

    def rolls_under(self, percent: int) -> bool:
        """The dice move on even for what is sure."""
        if percent >= 100:
            self.dice = random.skip(self.dice)
            return True
        number, self.dice = random.draw(self.dice, 100)
        return number < percent

    def happens(self, percent: int) -> bool:
        """No die is rolled for what is sure, so that a rule which a game does not use changes nothing."""
        if not 0 < percent < 100:
            return percent > 0
        number, self.dice = random.draw(self.dice, 100)
        return number < percent

    def ranked(self, throws: dict[int, tuple[int, int, int]]) -> list[int]:
        """The keys, from the highest throw down. Each has its least value, its step and its die's sides."""
        values = {key: least + step * self.roll(sides) for key, (least, step, sides) in throws.items()}
        return sorted(values, key=values.__getitem__, reverse=True)

    def tell(self, term: str, who: Combatant | None = None) -> None:
        """Adds a beat that reads as one of `Terms`. `who` fills in its name."""
        if who:
            self.mentioned.append(who)
        if self.is_watched:
            self.show(term, who)

    def tell_own(
        self, term: str, who: Combatant, record: Named, text: str = "", sound: str | None = None
    ) -> None:
        """A beat about that record, in its own words if it has any."""
        self.mentioned.append(who)
        if self.is_watched:
            thing = self.voice.name(record)
            self.show(term, who, sound=sound, thing=thing)
            if text:
                own = self.voice.with_blanks(record.id, text, {"name": who.as_fighter().name, "thing": thing})
                self.beats[-1] = replace(self.beats[-1], text=own)

    def tell_of_figure(self, term: str, who: Combatant, key: str, amount: int | None = None) -> None:
        """The term's thing is the figure with that key."""
        self.mentioned.append(who)
        if self.is_watched:
            voice, own = self.voice, own_id(key)
            name = voice.name(self.project.statistics[own]) if own else voice.term(key.removeprefix("max_"))
            self.show(term, who, thing=name, amount="{amount}" if amount is None else amount)

    def show(
        self,
        term: str,
        who: Combatant | None = None,
        change: int = 0,
        sound: str | None = None,
        **blanks: object,
    ) -> None:
        """Makes the beat itself, for a roster that is watched."""
        fighters = self.as_fighters()
        if who:
            blanks["name"] = fighters[who.number].name
        text = self.voice.term(term, **blanks)
        self.beats.append(Beat(text, fighters, who.number if who else None, change, sound, term))

    def escape(self, who: Combatant) -> None:
        """They leave the battle, and their status effects. A member must be allowed to."""
        is_free = who.side == FOES or who.profile.rules.escapes_anywhere
        if self.can_flee or (self.can_flee is not None and is_free):
            who.escaped_with = who.hp
            self._take_out(who)
            self.tell("escapes", who)

    def hurt(self, who: Combatant, amount: int, weak: bool = False) -> None:
        """Whoever falls loses their status effects and buffs."""
        if not amount:
            self.tell("unharmed", who)
            return
        if who.hp > amount:
            who.hp -= amount
        else:
            who.hp = min(1, who.hp) if "cannot_fall" in who.profile.sorts else 0
        self.mentioned.append(who)
        if self.is_watched:
            sound = self.project.settings.sounds.hit
            self.show("hurt_badly" if weak else "hurt", who, -amount, sound, amount=amount)
        if not who.hp:
            self._take_out(who)
            self.tell("falls", who)
        elif gains := who.profile.gains_when_hurt:
            for key, gain in gains.items():
                self.earn(who, key, gain * amount // who.max_hp)

    def hit(self, who: Combatant, amount: int, weak: bool = False) -> None:
        """Hurts them, which may end the status effects that damage ends."""
        self.hurt(who, amount, weak)
        for status in who.profile.ended_by_hits:
            if amount and self.happens(status.ending_chance):
                self.cure(who, status)

    def heal(self, who: Combatant, amount: int) -> None:
        """Up to their maximum. Nothing is told if nothing is gained."""
        if gain := min(amount, who.max_hp - who.hp):
            who.hp += gain
            if who.hp == gain:
                self._count_the_standing()
            self.mentioned.append(who)
            if self.is_watched:
                self.show("healed", who, gain, self.project.settings.sounds.heal, amount=gain)

    def add_mp(self, who: Combatant, amount: int) -> int:
        """Below 0 takes some. Returns how many were gained or lost."""
        gain = max(-who.mp, min(amount, who.max_mp - who.mp))
        who.mp += gain
        if gain > 0:
            self.mentioned.append(who)
            if self.is_watched:
                self.show("restored", who, sound=self.project.settings.sounds.heal, amount=gain)
        elif gain:
            self.tell_of_figure("loses", who, "mp", -gain)
        if gain and self.is_watched:
            self.beats[-1] = replace(self.beats[-1], mp_change=gain)
        return abs(gain)

    def add_resource(self, who: Combatant, key: str, amount: int) -> int:
        """Below 0 takes some. It stays within what they can hold. Returns by how much it has changed."""
        if not amount or key not in who.profile.gains_when_acting:
            return 0
        had, most = who.resources[key], who.profile.most[key]
        held = had + amount
        if not 0 <= held <= most:
            held = max(0, min(most, held))
        who.resources[key] = held
        return held - had

    def earn(self, who: Combatant, key: str, amount: int) -> None:
        """Some of a resource, at their own rate."""
        self.add_resource(who, key, who.profile.rated(amount, "resource_gain", key))

    def pay(self, who: Combatant, move: BattleMove) -> None:
        """Its MP and its other costs."""
        who.mp = who.mp - move.mp_cost if who.mp > move.mp_cost else 0
        for key in move.other_costs:
            self.add_resource(who, key, -move.other_costs[key])

    def cure(self, who: Combatant, status: StatusEffect) -> None:
        who.ailments.pop(status.id, None)
        who.follow_conditions()
        self._tell_of_status("cured", who, status, status.when_it_ends)

    def _tell_of_status(self, term: str, who: Combatant, status: StatusEffect, text: str) -> None:
        if self.is_watched and (text or not status.is_quiet):
            self.tell_own(term, who, status, text)
        else:
            self.mentioned.append(who)

    def cure_any(self, who: Combatant, keys: Sequence[str]) -> None:
        """Those of these status effects that they have. To cure falling raises them."""
        for status in who.profile.statuses:
            if status.id in keys:
                self.cure(who, status)
        if not (who.hp or who.escaped_with):
            statuses = filter(None, map(self.project.statuses.get, keys))
            if falling := next((each for each in statuses if each.fells), None):
                who.hp = 1
                self._count_the_standing()
                self.cure(who, falling)

    def inflict(self, who: Combatant, status: StatusEffect) -> None:
        """Not on the fallen or the immune. One that they have begins anew."""
        if not who.hp or who.profile.resists(status):
            return
        if status.fells:
            if "cannot_fall" not in who.profile.sorts:
                self._take_out(who)
                self.tell_own("falls", who, status, status.when_it_begins)
            return
        key, turns = status.id, status.turns
        if turns and status.extra_turns:
            turns += self.roll(status.extra_turns + 1)
        who.ailments.pop(key, None)
        who.ailments[key] = ailment_of(key, turns)
        who.follow_conditions()
        self._tell_of_status("afflicted", who, status, status.when_it_begins)
        if len(who.ailments) > 1 or status.traits:
            self._end_those_kept_off_by(who, status)

    def _end_those_kept_off_by(self, who: Combatant, status: StatusEffect) -> None:
        barred = subjects_of(status.traits, "immune")
        for other in who.profile.statuses:
            is_ended = status.restricts and other.ends_when_restricted and other is not status
            if is_ended or other.id in barred:
                self.cure(who, other)

    def end_buff(self, who: Combatant, figure: str, way: int) -> None:
        """Of that figure, if it goes that way: 1 up, or -1 down."""
        if figure in who.buffs and who.buffs[figure].steps * way > 0:
            del who.buffs[figure]
            who.follow_conditions()
            self.tell_of_figure("as_usual", who, figure)

    def buff(self, who: Combatant, figure: str, step: int, turns: int) -> None:
        """One step up or down, which cancels one the other way."""
        old = who.buffs.pop(figure, None)
        before = old.steps if old else 0
        steps = before + step if before * step < _MOST_BUFF_STEPS else before
        if old and (old.turns > turns or steps * step <= 0):
            turns = old.turns
        if steps:
            who.buffs[figure] = buff_of(figure, steps, turns)
        if steps != before:
            who.follow_conditions()
        self.tell_of_figure("strengthened" if step > 0 else "weakened", who, figure)

    def _take_out(self, who: Combatant) -> None:
        who.hp, who.ailments, who.buffs, who.defending = 0, {}, {}, False
        who.follow_conditions()
        self._count_the_standing()

    def _count_the_standing(self) -> None:
        """By side. The lists are new each time, so a loop over one is not upset when someone falls."""
        self.standing: tuple[list[Combatant], list[Combatant]] = [], []
        for each in self.fighters:
            if each.hp:
                self.standing[each.side].append(each)
