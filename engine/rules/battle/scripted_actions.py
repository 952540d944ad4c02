"""Does to fighters what a script has asked for."""

from engine.rules.battle.actions import announce
from engine.rules.battle.combatant import Combatant
from engine.rules.battle.cues import cue_first
from engine.rules.battle.draft import BattleDraft
from engine.rules.battle.tactics import COMPUTER, order_for
from engine.rules.battle.turns import note_use
from engine.rules.battle.upkeep import hand_out_resources
from engine.state import random
from engine.state.battle import Battle, Order, ScriptedAction
from engine.state.line_ups import lend_to_the_party
from engine.state.transaction import Transaction


def carry_out(transaction: Transaction, seat: int, battle: Battle, is_watched: bool = True) -> Battle:
    """All its `pending`, with their beats. Who has won is asked only once the script has ended."""
    return carried_out(BattleDraft(transaction, seat, battle, is_watched))


def carried_out(draft: BattleDraft) -> Battle:
    """`carry_out` for a draft."""
    for scripted in draft.battle.pending:
        who, status = draft.fighters[scripted.who], draft.project.statuses.get(scripted.what or "")
        if scripted.action == "act" and who.hp:
            _act(draft, scripted)
        elif scripted.action == "change_hp" and scripted.amount > 0:
            draft.heal(who, scripted.amount)
        elif scripted.action == "change_hp" and scripted.amount < 0:
            draft.hurt(who, -scripted.amount)
        elif scripted.action == "inflict" and status:
            draft.inflict(who, status)
        elif scripted.action == "cure" and status:
            draft.cure_any(who, (status.id,))
        elif scripted.action == "change_resource":
            draft.add_resource(who, scripted.what or "", scripted.amount)
        elif scripted.action == "arrive":
            hand_out_resources(draft, (who,))
        elif scripted.action == "choose_anew":
            _choose_anew(draft, who)
    draft.change(pending=())
    if draft.statuses_change_slots:
        draft.follow_equipment()
    return lend_to_the_party(draft.transaction, draft.seat, draft.commit())


def _choose_anew(draft: BattleDraft, foe: Combatant) -> None:
    plans = list(draft.plans)
    for number, (who, order) in enumerate(plans):
        if who == foe.number:
            draft.dice = random.skip(draft.dice)  # or each of its orders would be the same
            plans[number] = who, order_for(draft, COMPUTER, foe) or order
    draft.plans = tuple(plans)


def _act(draft: BattleDraft, scripted: ScriptedAction) -> None:
    who, told = draft.fighters[scripted.who], len(draft.beats)
    ability = draft.project.abilities.get(scripted.what or "")
    move = who.profile.move_of(ability) if ability else who.profile.attack
    if not (able := [each.number for each in draft.targets_for(move, who)]):
        return
    draft.mentioned.clear()
    announce(draft, who, move)
    target = scripted.target if scripted.target in able else able[draft.roll(len(able))]
    draft.apply(move, who, target)
    if draft.is_watched:
        cue_first(draft.beats, told, Order(move.action, move.what))
    note_use(draft, who, move, target)
