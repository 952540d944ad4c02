"""What attacks, abilities and items do to fighters, in battle or from the menu."""

from collections.abc import Sequence

from engine.model.formulas.evaluation import work_out_exactly
from engine.model.items import AT_THE_FALLEN, AT_THE_FALLEN_TOO, Aim
from engine.rules.battle.amounts import BattleReader, expected
from engine.rules.battle.combatant import Combatant
from engine.rules.battle.consequences import follow_up, try_attack_statuses, try_status
from engine.rules.battle.exact_amounts import at_the_rates, rounded, strayed
from engine.rules.battle.moves import BattleMove
from engine.rules.battle.roster import Roster
from engine.state import random
from engine.state.battle import FOES, PARTY, Fighter

_CRITICAL_TIMES = 3


def candidates(fighters: Sequence[Fighter], user: int, aim: Aim) -> list[int]:
    """`Combatants.targets_for`, as the numbers of a battle's own fighters."""
    if aim is Aim.SELF:
        return [user]
    side = fighters[user].side != aim.hostile
    if aim is Aim.EVERYONE:
        return [n for n, fighter in enumerate(fighters) if fighter.hp]
    if aim in AT_THE_FALLEN or aim in AT_THE_FALLEN_TOO:
        present = (n for n, each in enumerate(fighters) if each.side == side and not each.escaped_with)
        return [n for n in present if aim in AT_THE_FALLEN_TOO or not fighters[n].hp]
    return [n for n, fighter in enumerate(fighters) if fighter.side == side and fighter.hp]


def at_random(able: Sequence[Combatant], dice: int) -> tuple[Combatant, int]:
    """One of those, by their target rates, and the next position of the dice."""
    total = 0
    for each in able:
        total += each.profile.target_weight
    number, dice = random.draw(dice, total or len(able))
    for each in able:
        number -= each.profile.target_weight if total else 1
        if number < 0:
            break
    return each, dice


def likely_targets(able: Sequence[Combatant]) -> Sequence[Combatant]:
    """All that `at_random` may give."""
    return [each for each in able if each.profile.target_weight] or able


class Combatants(Roster):
    """A roster on which effects are carried out."""

    def targets_for(self, move: BattleMove, user: Combatant) -> list[Combatant]:
        """Everyone that it could be aimed at. The list is not to be changed."""
        if move.at_everyone:
            return self.standing[PARTY] + self.standing[FOES]
        if move.hostile:
            return self.standing[1 - user.side]
        if move.at_the_fallen:
            present = (each for each in self.fighters if each.side == user.side and not each.escaped_with)
            return [each for each in present if move.effect.aim in AT_THE_FALLEN_TOO or not each.hp]
        return [user] if move.at_self else self.standing[user.side]

    def someone_of(self, able: Sequence[Combatant]) -> Combatant:
        """At random, by their target rates."""
        who, self.dice = at_random(able, self.dice)
        return who

    def apply(self, move: BattleMove, user: Combatant, target: int | None) -> None:
        """A foe that has fallen meanwhile is replaced by the first that stands."""
        able = self.targets_for(move, user)
        if move.single:
            for each in able:
                if each.number == target:
                    able = [each]
                    break
            else:
                able = able[:1]
        self.apply_to(move, user, able)

    def apply_to(self, move: BattleMove, user: Combatant, targets: list[Combatant]) -> None:
        """Whichever side they are on. It stops if what comes back fells the user."""
        stood, struck = user.hp > 0, targets
        for repeat in range(move.repeats):
            if repeat:
                struck = [each for each in targets if each.hp]
            if move.at_random and struck:
                struck = [self.someone_of(struck)]
            for who in struck:
                if not (move.hostile or (move.can_fail_allies and who.hp)):
                    if not move.can_fail_allies or self._hits(move, user, who):
                        self._land(move, user, who, user)
                elif who.hp:  # else they fell covering an ally
                    self._strike(move, user, who)
                    if stood and not user.hp:
                        return
        for consequence in move.for_user:
            follow_up(self, consequence, user, user)

    def _strike(self, move: BattleMove, user: Combatant, who: Combatant) -> None:
        """What is countered or reflected is never sent back again, so this always ends."""
        drains_to = user
        if move.nature != "plain" and who is not user:
            profile = who.profile
            may_counter = "counter" in profile.sorts and move.nature == "physical" and profile.is_alert
            if may_counter and self.happens(profile.shares["counter"]):
                self.tell("counters", who)
                move, user, who, drains_to = profile.attack, who, user, who
            elif move.nature == "magical" and self.happens(profile.shares["reflect"]):
                self.tell("reflects", who)
                who, drains_to = user, who
            elif who.hp * 4 < who.max_hp:
                who = self._covered(who, user)
        if self._hits(move, user, who):
            self._land(move, user, who, drains_to)

    def _covered(self, who: Combatant, user: Combatant) -> Combatant:
        """Who takes the blow for one with less than a quarter of their HP: an ally may."""
        for ally in self.standing[who.side]:
            share = ally.profile.shares["substitute"]
            if share and ally not in (who, user) and ally.profile.is_alert and self.happens(share):
                self.mentioned.append(ally)
                if self.is_watched:
                    self.show("covers", ally, thing=who.as_fighter().name)
                return ally
        return who

    def _hits(self, move: BattleMove, user: Combatant, who: Combatant) -> bool:
        accuracy, evasion = move.accuracy, 0
        if move.nature == "physical":
            accuracy, evasion = user.profile.rated(accuracy, "hit_rate"), who.profile.shares["evasion"]
            if change := user.profile.shares["hit_chance"]:
                accuracy = (accuracy * (100 + change) + 50) // 100
        elif move.nature == "magical":
            evasion = who.profile.shares["magic_evasion"]
        if not self.rolls_under(accuracy):
            self.tell("missed", who)
            return False
        if evasion and self.happens(evasion):
            self.tell("evades", who)
            return False
        return True

    def _land(self, move: BattleMove, user: Combatant, who: Combatant, drains_to: Combatant) -> None:
        told = len(self.mentioned)
        amount, weak = self._amount(move, user, who)
        if move.does == "damage":
            lost = amount if amount < who.hp else who.hp
            self.hit(who, amount, weak)
            if move.drain and who is not drains_to:
                self.heal(drains_to, lost * move.drain // 100)
        elif move.does == "heal_hp":
            self.heal(who, amount)
        elif move.does == "heal_mp":
            self.add_mp(who, amount)
        elif move.does == "damage_mp":
            self.add_mp(drains_to, self.add_mp(who, -amount) * move.drain // 100)
        if move.cures:
            self.cure_any(who, move.cures)
        if move.inflicts:
            try_status(self, move.inflicts, move.effect.chance, user, who, move.is_resisted)
        if move.adds_attack_statuses and user.profile.attack_statuses:
            try_attack_statuses(self, user, who)
        for consequence in move.for_target:
            follow_up(self, consequence, user, who, move.is_resisted)
        for consequence in move.earnings:
            follow_up(self, consequence, user, user)
        if len(self.mentioned) == told and not (move.effect.event or move.for_user or move.is_only_words):
            self.tell("unaffected", who)

    def _amount(self, move: BattleMove, user: Combatant, who: Combatant) -> tuple[int, bool]:
        """With its spread and any critical hit, and whether it finds a weakness."""
        if move.is_exact:
            reader = BattleReader(self, user, who, self.roll)
            exact, weak = at_the_rates(
                self.project, move, user, who, work_out_exactly(move.effect.formula, reader)
            )
            if exact and self._is_critical(move, user, who):
                exact *= _CRITICAL_TIMES
            return rounded(move, who, strayed(exact, move.spread, self.roll_spread)), weak
        amount, weak = expected(self, move, user, who)
        if reach := amount * move.spread // 100:
            amount += self.roll_spread(2 * reach + 1) - reach
        if amount and move.does == "damage" and self._is_critical(move, user, who):
            amount *= _CRITICAL_TIMES
        return amount, weak

    def _is_critical(self, move: BattleMove, user: Combatant, who: Combatant) -> bool:
        """It is told if so."""
        critical = user.profile.shares["critical"]
        if not (critical and move.effect.can_be_critical):
            return False
        if happens := self.happens(critical * (100 - who.profile.shares["critical_evasion"]) // 100):
            self.tell("critical")
        return happens
