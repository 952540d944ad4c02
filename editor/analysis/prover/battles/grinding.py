"""The experience that battles bring, above all those that can be fought again and again."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from editor.analysis.prover.actions import PlayerAction
from editor.analysis.prover.battle_footprints import HEALTH, Care
from editor.analysis.prover.battles.stakes import Fought, Stakes, is_fresh
from editor.analysis.prover.branch import Branch
from editor.analysis.prover.footprints import effects_in
from editor.analysis.prover.model import Model
from editor.analysis.prover.relevance import Holder, pages_of
from engine.commands.dialogue import Say
from engine.commands.effects import AltersMembers, Fights
from engine.commands.flow import Wait
from engine.commands.members import FullHeal
from engine.commands.scenes import Inn
from engine.commands.sound import PlaySound
from engine.commands.stage import Fade, Flash
from engine.model.characters import Character
from engine.model.limits import MAX_NUMBER
from engine.model.recordings import Train
from engine.model.scripts import Trigger
from engine.model.traits import rated
from engine.session.playtesting.cheats import grant
from engine.state.belongings import put_member
from engine.state.game import GameState
from engine.state.members import fighting_members, member_traits, regrown
from engine.state.transaction import Transaction

_MORE_WINS = {Care.EXACT: 4, Care.THOROUGH: 40}  # that are counted one by one


def _up_to_its_battle(answers: tuple[Any, ...]) -> tuple[Any, ...]:
    return answers[: 1 + next(number for number, each in enumerate(answers) if isinstance(each, Fought))]


def _only_heals(holder: Holder) -> bool:
    """Whether using it always heals everyone, and costs nothing."""
    first, *others = pages_of(holder)
    if others or first.condition or first.trigger is not Trigger.ACTION:
        return False
    deeds = [each for each in first.script if not isinstance(each, Say | PlaySound | Fade | Flash | Wait)]
    return deeds == [FullHeal()] or (len(deeds) == 1 and isinstance(deeds[0], Inn) and deeds[0].price == 0)


class Grinding:
    def __init__(self, model: Model, stakes: Stakes) -> None:
        self._model, self._stakes, self._project = model, stakes, model.relevance.project

    @cached_property
    def _levels_are_asked(self) -> bool:
        """By a script, for which one level may differ from all others."""
        for holder in self._model.relevance.holders.values():
            asking = (each for each in holder.prints if not each.has(Fights, AltersMembers))
            if any(fact.about == "growth" for fact in holder.asks.union(*(each.reads for each in asking))):
                return True
        return False

    @cached_property
    def _experience_once_over(self) -> int:
        """What all the battles that scripts begin bring, if each is fought once."""
        fights = effects_in(self._model.relevance.every_footprint, Fights)
        troops = filter(None, (self._project.troops.get(each.troop) for each in fights))
        enemies = filter(
            None, (self._project.enemies.get(s.enemy) for troop in troops for s in troop.line_up)
        )
        return sum(each.experience for each in enemies)

    def ends(self, action: PlayerAction, start: GameState, end: Branch) -> list[Branch]:
        """In place of one with a battle in it. A proof cannot count each point that a repeated one brings."""
        stakes = self._stakes
        battles = [each for each in end.answers if isinstance(each, Fought)]
        experience = sum(each.story.loot.experience for each in battles if each.story.loot)
        if not experience or end.state.ending is not None or end.held or not self._growing(end.state):
            return [end]
        repeats = len(battles) == 1 and self._repeats(action, start, end)
        is_harmless, troop = repeats and battles[0].can_be_harmless and not end.doubt, battles[0].troop
        name = self._project.troops[troop].label
        doubt = end.doubt or f"it is not known how far the party can grow by fighting “{name}”"
        can_rest = repeats and not end.doubt and self._can_rest(action, end.state, troop)
        if "growth" not in stakes.follows:
            if is_harmless:
                return [end, self._trained(self._as_fit_as_before(start, end), troop, experience)]
            if can_rest:
                return [end, self._trained(end, troop, experience)]
            # A search looks only at the best and the worst party, and must learn that this is a way to train.
            may_do_better = repeats and not all(map(is_fresh, start.party().members))
            return [end, self._trained(end, troop, experience)._replace(doubt=doubt)][: 1 + may_do_better]
        is_harmless = is_harmless or can_rest
        trained = self._trained(self._as_before(start, end), troop, experience)
        ends = [trained] if is_harmless else []
        if (is_harmless and stakes.care is not Care.THOROUGH) or self._is_past_counting(start, experience):
            ends.append(self._as_before(start, end)._replace(doubt=end.doubt if is_harmless else doubt))
            return ends if is_harmless else [*ends, trained._replace(doubt=doubt)]
        return [*ends, end]

    def _can_rest(self, action: PlayerAction, state: GameState, troop: str) -> bool:
        """Whether a lone member can walk to a free healer after each win, and so win again."""
        ingredients, spot = self._stakes.prospects.ingredients_of(troop), action.spot
        if ingredients.has_scripts or ingredients.punishes_strength or self._stakes.has_hazards:
            return False
        if len(state.party().members) > 1 or spot.where.moment or self._stakes.follows & {"hp"}:
            return False
        talks = (each for each in self._model.actions(spot) if each.kind == "act" and len(each.sites) == 1)
        return any(_only_heals(each.sites[0].holder) for each in talks)

    def _growing(self, state: GameState) -> list[Character]:
        members = fighting_members(self._project, state.party())
        return [each for each in members if each.current_hp and each.level < each.highest_level]

    def _is_past_counting(self, start: GameState, experience: int) -> bool:
        """Whether someone has more than they could have unless battles had been repeated, and a few more."""
        most = self._experience_once_over + experience * _MORE_WINS.get(self._stakes.care, 0)
        for member in self._growing(start):
            at_first = member.growth.experience_for(self._project.characters[member.id].level)
            if member.experience - at_first >= most:
                return True
        return False

    def _repeats(self, action: PlayerAction, start: GameState, end: Branch) -> bool:
        """Whether all is as it was, but for the party's health and for what it has gained."""
        model = self._model
        if model.spot_of(end.state) is not action.spot:
            return False
        before, after = Transaction(model.project, start), Transaction(model.project, end.state)
        for fact in action.facts:
            old, new = model.situations.value(before, fact), model.situations.value(after, fact)
            if old == new or fact.about in (*HEALTH, "fitness", "growth", "trained"):
                continue
            is_gain = isinstance(old, int) and isinstance(new, int) and new > old
            if not (is_gain and (fact.about == "gold" or (fact.about == "item" and action.kind == "meet"))):
                return False
        return True

    def _as_fit_as_before(self, start: GameState, end: Branch) -> Branch:
        """After a win that has cost nothing, where only fitness is followed."""
        if "hp" in self._stakes.follows:
            return end
        game, (*earlier, fought) = Transaction(self._project, end.state), _up_to_its_battle(end.answers)
        for member in start.party().members:
            if is_fresh(member) and game.party(0).has_member(member.id):
                put_member(game, 0, member)
        answers = (*earlier, replace(fought, leaning="harmless"), *end.answers[len(earlier) + 1 :])
        return end._replace(state=game.commit(), answers=answers)

    def _as_before(self, start: GameState, end: Branch) -> Branch:
        """Without the experience that it has brought."""
        game, before = (
            Transaction(self._project, end.state),
            {each.id: each for each in start.party().members},
        )
        for member in game.party(0).members:
            if member.id in before and member.experience != before[member.id].experience:
                younger = regrown(self._project, member.swap(experience=before[member.id].experience))
                hp = max(
                    min(1, member.current_hp), younger.maximum_hp - member.maximum_hp + member.current_hp
                )
                mp = max(0, younger.maximum_mp - member.maximum_mp + member.current_mp)
                put_member(game, 0, younger.swap(current_hp=hp, current_mp=mp))
        return end._replace(state=game.commit())

    def _trained(self, end: Branch, troop: str, each_time: int) -> Branch:
        """To the last level, or where levels are asked about to the next."""
        lacking = []
        for member in self._growing(end.state):
            level = member.level + 1 if self._levels_are_asked else member.highest_level
            if rated(each_time, member_traits(self._project, member), "experience"):
                lacking.append(member.growth.experience_for(level) - member.experience)
        if not lacking:
            return end
        needed = min(lacking) if self._levels_are_asked else max(lacking)
        step = Train(troop=troop, experience=min(MAX_NUMBER, -(-needed // each_time) * each_time))
        grant(game := Transaction(self._project, end.state), step)
        return end._replace(state=game.commit(), answers=(*end.answers, step))
