"""Does to fighters what a script has asked for."""

from engine.rules.battle.cues import cue_first
from engine.rules.battle.effects import Combatants, attack_of, candidates
from engine.rules.battle.turns import after_use
from engine.rules.battle.upkeep import hand_out_resources
from engine.state.battle import Battle, Order, ScriptedAction
from engine.state.copying import changed
from engine.state.line_ups import lend_to_the_party
from engine.state.transaction import Transaction


def carry_out(transaction: Transaction, seat: int, battle: Battle) -> Battle:
    """All its `pending`, with their beats. Who has won is asked only once the script has ended."""
    combatants = Combatants(transaction, seat, battle.fighters, battle.dice)
    combatants.can_flee = battle.can_flee
    for scripted in battle.pending:
        fighter, status = (
            combatants.fighters[scripted.who],
            transaction.project.statuses.get(scripted.what or ""),
        )
        if scripted.action == "act" and fighter.hp:
            battle = _act(combatants, battle, scripted)
        elif scripted.action == "change_hp" and scripted.amount > 0:
            combatants.heal(scripted.who, scripted.amount)
        elif scripted.action == "change_hp" and scripted.amount < 0:
            combatants.hurt(scripted.who, -scripted.amount)
        elif scripted.action == "inflict" and status:
            combatants.inflict(scripted.who, status)
        elif scripted.action == "cure" and status:
            combatants.cure_any(scripted.who, (status.id,))
        elif scripted.action == "arrive":
            hand_out_resources(combatants, (scripted.who,))
    fighters, beats = tuple(combatants.fighters), tuple(combatants.beats)
    done = changed(battle, fighters=fighters, beats=beats, dice=combatants.dice, pending=())
    return lend_to_the_party(transaction, seat, done)


def _act(combatants: Combatants, battle: Battle, scripted: ScriptedAction) -> Battle:
    project, who, told = combatants.project, scripted.who, len(combatants.beats)
    ability = project.abilities.get(scripted.what or "")
    effect = ability.effect if ability else attack_of(project, combatants.fighters[who])
    if not (able := candidates(combatants.fighters, who, effect.aim)):
        return battle
    if ability:
        combatants.tell_own("uses", who, ability, ability.announcement, effect.sound)
    else:
        combatants.tell("attacks", who)
    target = scripted.target if scripted.target in able else able[combatants.roll(len(able))]
    combatants.apply(effect, who, target, is_attack=ability is None)
    cue_first(combatants.beats, told, Order("ability", ability.id) if ability else Order("attack"))
    return after_use(battle, who, effect, combatants.beats[told:], target)
