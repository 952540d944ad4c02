"""What attacks, abilities and items do to fighters, in battle or from the menu."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

from engine.model.consequences import Consequence
from engine.model.items import AT_THE_FALLEN, AT_THE_FALLEN_TOO, Aim, Effect
from engine.model.project import Project
from engine.model.traits import rated, share_of, subjects_of
from engine.rules.battle.amounts import damage_to, expected, reader_for
from engine.rules.battle.consequences import follow_up, try_attack_statuses, try_status
from engine.rules.battle.figures import compulsion_of, is_kept_from, traits_of
from engine.rules.battle.roster import Roster
from engine.state import random
from engine.state.battle import Fighter

_ATTACK_SPREAD = 12
_CRITICAL_TIMES = 3
_MOST_STRIKES = 20
_Healing = TypeVar("_Healing", Effect, Consequence)


@lru_cache(64)
def plain_attack(formula: str, element: str | None, strikes: int = 1) -> Effect:
    """It always does some damage, so that no battle lasts for ever."""
    effect = Effect(aim=Aim.ONE_FOE, does="damage", spread=_ATTACK_SPREAD, element=element, nature="physical")
    return effect.swap(
        formula=f"max(1, {formula})", can_be_critical=True, repeats=strikes, weapon_element=True
    )


def attack_of(project: Project, fighter: Fighter) -> Effect:
    """Its plain attack. Traits that give an element count before its weapon's."""
    if not (traits := traits_of(project, fighter)):
        return plain_attack(project.settings.attack_formula, fighter.element)
    element = [fighter.element, *subjects_of(traits, "attack_element")][-1]
    strikes = 1 + sum(trait.count for trait in traits if trait.sort == "extra_attacks")
    for key in reversed(subjects_of(traits, "attacks_with")):
        if (ability := project.abilities.get(key)) and (effect := ability.effect).aim.hostile:
            return effect.swap(repeats=min(_MOST_STRIKES, effect.repeats + strikes - 1), usable="in_battle")
    return plain_attack(project.settings.attack_formula, element, min(_MOST_STRIKES, strikes))


def as_given_by(project: Project, fighter: Fighter, effect: Effect) -> Effect:
    """An item's effect, with its healing at that fighter's rate."""
    traits = traits_of(project, fighter)
    if not traits or (rate := rated(100, traits, "item_healing")) == 100:
        return effect

    def scaled(part: _Healing) -> _Healing:
        heals = part.does in ("heal_hp", "heal_mp")
        return part.swap(formula=f"({part.formula}) * {rate} / 100") if heals else part

    return scaled(effect).swap(also=tuple(map(scaled, effect.also)))


def _with_attack_element(project: Project, effect: Effect, user: Fighter, target: Fighter) -> Effect:
    """Of several, that which hurts the target most."""
    traits = traits_of(project, user)
    if not traits and effect.element == user.element:
        return effect
    elements: Sequence[str | None] = subjects_of(traits, "attack_element") or [user.element]
    element = elements[0]
    if len(elements) > 1:
        element = max(elements, key=lambda key: damage_to(project, target, 100, key, "plain")[0])
    return effect if element == effect.element else effect.swap(element=element)


def candidates(fighters: Sequence[Fighter], user: int, aim: Aim) -> list[int]:
    """Everyone that it could be aimed at."""
    if aim is Aim.SELF:
        return [user]
    side = fighters[user].side != aim.hostile
    if aim is Aim.EVERYONE:
        return [n for n, fighter in enumerate(fighters) if fighter.hp]
    if aim in AT_THE_FALLEN or aim in AT_THE_FALLEN_TOO:
        present = (n for n, each in enumerate(fighters) if each.side == side and not each.escaped_with)
        return [n for n in present if aim in AT_THE_FALLEN_TOO or not fighters[n].hp]
    return [n for n, fighter in enumerate(fighters) if fighter.side == side and fighter.hp]


def at_random(project: Project, fighters: Sequence[Fighter], able: list[int], dice: int) -> tuple[int, int]:
    """One of those, by their target rates, and the next position of the dice."""
    weights = [rated(100, traits_of(project, fighters[n]), "target_rate") for n in able]
    if not any(weights):
        weights = [1] * len(able)
    number, dice = random.draw(dice, sum(weights))
    return able[random.weighted(weights, number)], dice


class Combatants(Roster):
    """A roster on which effects are carried out."""

    def apply(self, effect: Effect, user: int, target: int | None, is_attack: bool = False) -> None:
        """A foe that has fallen meanwhile is replaced by the first that stands."""
        able = candidates(self.fighters, user, effect.aim)
        if effect.aim.single:
            able = [who for who in able if who == target] or able[:1]
        self.apply_to(effect, user, able, is_attack)

    def apply_to(self, effect: Effect, user: int, targets: list[int], is_attack: bool = False) -> None:
        """Whichever side they are on. It stops if what comes back fells the user."""
        stood = self.fighters[user].hp > 0
        for repeat in range(effect.repeats):
            struck = [who for who in targets if self.fighters[who].hp] if repeat else targets
            if struck and effect.aim is Aim.RANDOM_FOE:
                who, self.dice = at_random(self.project, self.fighters, struck, self.dice)
                struck = [who]
            for who in struck:
                if effect.aim.hostile and not self.fighters[who].hp:  # they fell covering an ally
                    continue
                self._strike(effect, user, who, is_attack)
                if stood and not self.fighters[user].hp and effect.aim.hostile:
                    return
        for consequence in effect.also:
            if consequence.to == "user":
                follow_up(self, consequence, user, user)

    def _is_alert(self, who: int) -> bool:
        fighter = self.fighters[who]
        is_busy = is_kept_from(self.project, fighter, "acting") or compulsion_of(self.project, fighter)
        return fighter.hp > 0 and not is_busy

    def _strike(self, effect: Effect, user: int, who: int, is_attack: bool) -> None:
        """What is countered or reflected is never sent back again, so this always ends."""
        if effect.aim.hostile and effect.nature != "plain" and who != user:
            traits = traits_of(self.project, self.fighters[who])
            may_counter = traits and effect.nature == "physical" and self._is_alert(who)
            if may_counter and self.happens(share_of(traits, "counter")):
                self.tell("counters", who)
                self._try(attack_of(self.project, self.fighters[who]), who, user, is_attack=True)
                return
            if effect.nature == "magical" and self.happens(share_of(traits, "reflect")):
                self.tell("reflects", who)
                self._try(effect, user, user, is_attack, drains_to=who)
                return
            who = self._covered(who, user)
        self._try(effect, user, who, is_attack)

    def _covered(self, who: int, user: int) -> int:
        """Who takes the blow: for one with less than a quarter of their HP, an ally may."""
        target = self.fighters[who]
        if target.hp * 4 < target.max_hp:
            for n, ally in enumerate(self.fighters):
                traits = traits_of(self.project, ally) if ally.side == target.side else ()
                is_able = traits and n not in (who, user) and self._is_alert(n)
                if is_able and self.happens(share_of(traits, "substitute")):
                    self.tell("covers", n)
                    return n
        return who

    def _try(
        self, effect: Effect, user: int, who: int, is_attack: bool, drains_to: int | None = None
    ) -> None:
        if effect.aim.hostile and not self._hits(effect, user, who):
            return
        told = len(self.beats)
        self._land(effect, user, who, user if drains_to is None else drains_to)
        if is_attack and not any(each.does == "attack_statuses" for each in effect.also):
            try_attack_statuses(self, user, who)
        for consequence in effect.also:
            if consequence.to == "target":
                follow_up(self, consequence, user, who, effect.aim.hostile)
        is_all = not (effect.event or any(each.to == "user" for each in effect.also))
        if len(self.beats) == told and is_all:
            self.tell("unaffected", who)

    def _hits(self, effect: Effect, user: int, who: int) -> bool:
        is_physical, accuracy = effect.nature == "physical", effect.accuracy
        if is_physical and (own := traits_of(self.project, self.fighters[user])):
            accuracy = rated(accuracy, own, "hit_rate")
        if self.roll(100) >= accuracy:
            self.tell("missed", who)
            return False
        traits = traits_of(self.project, self.fighters[who]) if effect.nature != "plain" else ()
        if traits and self.happens(share_of(traits, "evasion" if is_physical else "magic_evasion")):
            self.tell("evades", who)
            return False
        return True

    def _land(self, effect: Effect, user: int, who: int, drains_to: int) -> None:
        target = self.fighters[who]
        if effect.weapon_element:
            effect = _with_attack_element(self.project, effect, self.fighters[user], target)
        reader = reader_for(self.transaction, self.fighters[user], target, self.seat, self.roll)
        amount, weak = expected(self.project, effect, target, reader)
        if reach := amount * effect.spread // 100:
            amount += self.roll(2 * reach + 1) - reach
        if effect.does == "damage":
            lost = self._wound(effect, user, who, amount, weak)
            if effect.drain and who != drains_to:
                self.heal(drains_to, lost * effect.drain // 100)
        elif effect.does == "heal_hp":
            self.heal(who, amount)
        elif effect.does == "heal_mp":
            self.add_mp(who, amount)
        elif effect.does == "damage_mp":
            self.add_mp(drains_to, self.add_mp(who, -amount) * effect.drain // 100)
        if effect.cures:
            self.cure_any(who, effect.cures)
        if effect.inflicts:
            try_status(self, effect.inflicts, effect.chance, user, who, effect.aim.hostile)

    def _wound(self, effect: Effect, user: int, who: int, amount: int, weak: bool) -> int:
        target = self.fighters[who]
        if amount and effect.can_be_critical and (own := traits_of(self.project, self.fighters[user])):
            dodged = share_of(traits_of(self.project, target), "critical_evasion")
            if self.happens(share_of(own, "critical") * (100 - dodged) // 100):
                self.tell("critical")
                amount *= _CRITICAL_TIMES
        self.hit(who, amount, weak)
        return min(amount, target.hp)
