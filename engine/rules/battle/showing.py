"""A battle on a seat's screen: its beats one by one, the player's turns, and what the party takes away."""

from dataclasses import replace

from engine.model.frozen import FrozenMap
from engine.model.traits import rated
from engine.rules.battle import cues, pages, scripted_actions, tactics, turns
from engine.rules.battle.draft import BattleDraft
from engine.rules.battle.effects import Combatants
from engine.rules.battle.order_of_play import run_gauges_a_tick
from engine.state.battle import FOES, FULL_GAUGE, PARTY, Battle, Order
from engine.state.belongings import add_gold, add_items, put_member
from engine.state.fighters import member_after
from engine.state.members import fighting_members, member_traits, party_traits, with_experience
from engine.state.notes import Ordered, OrderTakenBack
from engine.state.random import either_way
from engine.state.screens import Menu
from engine.state.transaction import Transaction

BEAT_TICKS = 42
_SOONEST_SKIP = 6
_SOONEST_LEAVING = 40  # of the victory screen, or a key meant for the last blow would dismiss it
_REWARD_TICKS = 150


def advance_battle(transaction: Transaction, seat: int, pressed: bool) -> None:
    """One tick: shows a beat, takes a turn, or ends. With a key `pressed`, beats pass sooner."""
    battle = transaction.seats[seat].battle
    assert battle
    battle = transaction.globals.policy.carry_on(battle)
    if battle.beats:
        lasts = _REWARD_TICKS if battle.settled else BEAT_TICKS
        plays = cues.plays_of(transaction, seat, battle.beats)
        cues.play_due_sounds(transaction, seat, plays, transaction.tick - battle.beat_at)
        lasts = max(lasts, cues.ticks_for(transaction.project, battle.beats[0], plays))
        if pressed:
            lasts = (
                battle.spoils.since + _SOONEST_LEAVING - battle.beat_at if battle.spoils else _SOONEST_SKIP
            )
        if transaction.tick < battle.beat_at + lasts:
            return
        # The victory screen has told all that is left.
        battle = replace(battle, beats=() if pressed and battle.spoils else battle.beats[1:])
    if battle.beats:
        _show(transaction, seat, battle)
    elif battle.pending:
        _show(transaction, seat, scripted_actions.carry_out(transaction, seat, battle))
    elif transaction.seats[seat].in_battle_script:
        transaction.seats.change(seat, battle=battle)
    elif battle.outcome is None:
        fight_on(transaction, seat, battle)
    elif not battle.settled:
        _show(transaction, seat, _settled(transaction, seat, battle))
    else:
        transaction.seats.change(seat, battle=None, answer=battle.outcome)


def fight_on(
    transaction: Transaction,
    seat: int,
    battle: Battle,
    party: tactics.Tactics = tactics.PLAYER,
    ticks: int = 1,
) -> None:
    """With nothing left to show: starts a script, lets gauges fill for so long, or takes a turn."""
    while not turns.awaits_an_order(battle):
        if moment := battle.moment:
            if pages.start_next_script(transaction, seat, battle):
                return
            battle = transaction.seats[seat].battle or battle
        battle = turns.go_on(transaction, seat, battle, ticks)
        if battle.beats or battle.outcome or not (moment and battle.moment):
            _show(transaction, seat, battle)
            return
    if order := tactics.next_order(transaction, battle, party, seat):
        _show(transaction, seat, turns.play(transaction, seat, battle, order))
    elif battle.set_aside:
        menus = battle.set_aside if battle.actor.record == battle.set_aside_for else (Menu("battle"),)
        transaction.seats.change(seat, battle=replace(battle, set_aside=(), set_aside_for=""), menus=menus)
    else:
        transaction.seats.change(seat, battle=battle, menus=(Menu("battle"),))


def run_gauges_on(transaction: Transaction, seat: int) -> None:
    """One tick, while the player chooses an order. The menus are set aside for whatever comes first."""
    battle, menus = transaction.seats[seat].battle, transaction.seats[seat].menus
    if not (battle and battle.gauges and battle.queue and menus and menus[0].name == "battle"):
        return
    draft = BattleDraft(transaction, seat, battle)
    run_gauges_a_tick(draft)
    draft.change(hesitation=battle.hesitation + 1)
    after = draft.commit()
    if after.queue[0] == battle.queue[0] and after.round_gauge < FULL_GAUGE:
        transaction.seats.change(seat, battle=after)
        return
    transaction.seats.change(seat, menus=())
    after = turns.break_in(
        transaction, seat, replace(after, set_aside=menus, set_aside_for=battle.actor.record)
    )
    if after.beats or after.outcome:
        _show(transaction, seat, after)
    else:
        fight_on(transaction, seat, after)


def take_back_order(transaction: Transaction, seat: int) -> None:
    """While all orders are given first, goes back to the last member whom the player has given one."""
    battle = transaction.seats[seat].battle
    assert battle
    while battle.plans:
        battle = turns.without_last_order(battle)
        if tactics.next_order(transaction, battle, tactics.PLAYER, seat) is None:
            transaction.tell(seat, OrderTakenBack())
            transaction.seats.change(seat, battle=battle, menus=(Menu("battle"),))
            return


def give_order(transaction: Transaction, seat: int, order: Order) -> None:
    """The player's, which closes the battle's menus. Raises OrderError."""
    battle = transaction.seats[seat].battle
    assert battle
    transaction.seats.change(seat, menus=())
    transaction.tell(seat, Ordered(order, battle.hesitation))
    _show(transaction, seat, turns.play(transaction, seat, replace(battle, hesitation=0), order))


def _show(transaction: Transaction, seat: int, battle: Battle) -> None:
    transaction.seats.change(seat, battle=replace(battle, beat_at=transaction.tick))
    if battle.beats:
        transaction.seats.play_sound(seat, cues.sound_of(transaction.project, battle.beats[0]))


def _settled(transaction: Transaction, seat: int, battle: Battle) -> Battle:
    project, combatants = transaction.project, Combatants(transaction, seat, battle.fighters, battle.dice)
    kept = {key: count for key, count in battle.items.items() if key in project.items}
    transaction.change(transaction.party(seat), items=FrozenMap(kept))
    fought = {fighter.record: fighter for fighter in battle.fighters if fighter.side == PARTY}
    for member in transaction.party(seat).members:
        if fighter := fought.get(member.id):
            statuses = ((each, project.statuses.get(each.status)) for each in fighter.ailments)
            lasting = tuple(each for each, status in statuses if status and status.outlasts_battle)
            put_member(transaction, seat, member_after(project, member, replace(fighter, ailments=lasting)))
    if battle.outcome == "won":
        before = transaction.party(seat)
        experience = _reward(combatants, seat)
        battle = replace(battle, spoils=cues.spoils_since(transaction, before, experience))
    return replace(battle, settled=True, beats=tuple(combatants.beats), dice=combatants.dice)


def _reward(combatants: Combatants, seat: int) -> int:
    """Returns the experience that the enemies were worth."""
    transaction, project, voice = combatants.transaction, combatants.project, combatants.voice
    foes = (
        fighter.record
        for fighter in combatants.as_fighters()
        if fighter.side == FOES and not fighter.escaped_with
    )
    beaten = [project.enemies[key] for key in foes if key in project.enemies]
    experience, gold = sum(enemy.experience for enemy in beaten), sum(enemy.gold for enemy in beaten)
    traits = party_traits(project, transaction.party(seat))
    gold = rated(gold, traits, "gold")
    add_gold(transaction, seat, gold)
    combatants.show("won", amount=experience, thing=voice.money(gold))
    for drop in (drop for enemy in beaten for drop in enemy.drops):
        out_of = 100 * drop.one_in
        chance = min(out_of, rated(drop.chance, traits, "drops"))
        luck = transaction.chance(seat, f"drops/{drop.item}", out_of, either_way(chance, out_of))
        if drop.item in project.items and luck < chance:
            add_items(transaction, seat, drop.item, 1)
            combatants.show("found", thing=voice.name(project.items[drop.item]))
    fighting = len(fighting_members(project, transaction.party(seat)))
    for place, member in enumerate(transaction.party(seat).members):
        share = rated(experience, member_traits(project, member), "experience")
        if place >= fighting:
            share = share * project.settings.battle_rules.waiting_share // 100
        grown = (
            with_experience(project, member, share)
            if member.current_hp or project.settings.battle_rules.fallen_gain_experience
            else member
        )
        put_member(transaction, seat, grown)
        name = voice.name(member)
        if grown.level > member.level:
            combatants.show("levelled", sound=project.settings.sounds.level_up, name=name, amount=grown.level)
        for key in grown.abilities:
            if key not in member.abilities:
                combatants.show("learns", name=name, thing=voice.name(project.abilities[key]))
    return experience
