"""Which of a troop's pages may run at a moment of its battle."""

from engine.commands.battle_conditions import FighterIs, RoundIs
from engine.commands.conditions import AllOf, SwitchIs
from engine.model.scripts import Condition
from engine.model.troops import TroopPage
from engine.rules.battle.draft import BattleDraft
from engine.state.battle import PARTY, Battle, PageRun

_BETWEEN_TURNS, _BETWEEN_TURNS_TOO = ("between_turns", "after_orders"), ("between_turns", "end_of_round")


def may_run(battle: Battle | BattleDraft, page: TroopPage, last: PageRun | None) -> bool:
    """Whatever its condition says. The end of a round is between two turns as well."""
    moment = page.moment
    if moment != battle.moment and not (moment in _BETWEEN_TURNS and battle.moment in _BETWEEN_TURNS_TOO):
        return False
    if moment == "after_orders" and battle.choosing:
        return False
    if moment == "defeat" and any(each.side == PARTY and each.escaped_with for each in battle.fighters):
        return False  # the party has fled
    if last is None:
        return True
    if last.failed or page.runs == "once_a_battle":
        return False
    if page.runs == "once_a_round":
        return last.round != battle.round
    return last.turn != battle.turn or (
        moment in ("end_of_round", "after_orders") and last.round != battle.round
    )


def may_be_due(draft: BattleDraft) -> bool:
    """False if it is sure that no page starts at this moment, so that the draft need not be committed."""
    runs = {run.page: run for run in draft.battle.pages_run}
    for number, page in enumerate(draft.pages):
        if may_run(draft, page, runs.get(number)) and _answer(draft, page.condition) is not False:
            return True
    return False


def _answer(draft: BattleDraft, condition: Condition | None) -> bool | None:
    """Of the conditions that pages mostly have. None for those that only a whole game can answer."""
    if type(condition) is FighterIs and condition.fighter.who in ("enemy", "member"):
        for who in condition.fighter.among(draft.battle):
            fighter = draft.fighters[who]
            if condition.is_true_of(draft.project, fighter.hp, fighter.max_hp, fighter.ailments.values()):
                return True
        return False
    if type(condition) is RoundIs:
        return condition.is_true_in(draft.round)
    if type(condition) is SwitchIs and condition.switch in draft.project.switches:
        return draft.transaction.switch(condition.switch) == condition.on
    if type(condition) is AllOf:
        for part in condition.conditions:
            if not (answer := _answer(draft, part)):
                return answer
        return True
    return None
