"""The battle's state machine. It waits for the order of whoever's turn it is, and gives the next battle."""

from engine.model.enemies import Outcome
from engine.model.frozen import FrozenMap
from engine.model.project import Project
from engine.model.troops import Moment
from engine.rules.battle import order_of_play
from engine.rules.battle.actions import OrderError, act, end_if_futile, move_for, report_as_endless
from engine.rules.battle.combatant import Combatant
from engine.rules.battle.draft import BattleDraft, without_planned
from engine.rules.battle.moves import BattleMove
from engine.rules.battle.surprise import roll_opening
from engine.rules.battle.upkeep import end_round, end_turn, hand_out_resources
from engine.state import random
from engine.state.battle import FOES, FULL_GAUGE, PARTY, Battle, Order
from engine.state.copying import changed
from engine.state.members import stands
from engine.state.transaction import Transaction

_MOST_IDLE_TURNS = 2000  # if nobody can act for so long, the party has lost


def begin(transaction: Transaction, seat: int, battle: Battle) -> Battle:
    """Announces the enemies, and goes on to the first turn."""
    draft = BattleDraft(transaction, seat, battle)
    _begin(draft)
    return draft.commit()


def play(transaction: Transaction, seat: int, battle: Battle, order: Order) -> Battle:
    """Raises OrderError. In the transaction it changes only members who grow or learn, and notes faults."""
    draft = BattleDraft(transaction, seat, battle)
    obey(draft, order)
    return draft.commit()


def go_on(transaction: Transaction, seat: int, battle: Battle, most_ticks: int = FULL_GAUGE) -> Battle:
    """For a battle that waits for no order: it begins, leaves its moment, or has its gauges fill."""
    draft = BattleDraft(transaction, seat, battle)
    proceed(draft, most_ticks)
    return draft.commit()


def break_in(transaction: Transaction, seat: int, battle: Battle) -> Battle:
    """On to what running gauges have put before the player's order: another's turn, or the round's end."""
    draft = BattleDraft(transaction, seat, battle)
    go_to_next_turn(draft)
    return draft.commit()


def go_to_next_turn(draft: BattleDraft) -> None:
    """`break_in` for a draft."""
    _next_turn(draft)


def obey(draft: BattleDraft, order: Order) -> None:
    """`play` for a draft."""
    draft.dice = random.skip(draft.dice)  # the computer's choices follow from the dice, so they must move
    actor = draft.fighters[draft.queue[0]]
    move = move_for(actor, order, draft.battle.items)
    if draft.choosing:
        _plan(draft, actor, order, move)
    else:
        _take_turn(draft, actor, order, move)
    _next_turn(draft)


def proceed(draft: BattleDraft, most_ticks: int = FULL_GAUGE) -> None:
    """`go_on` for a draft."""
    if not draft.round:
        _begin(draft)
    elif draft.battle.called_off:
        _end(draft, draft.battle.called_off)
    elif draft.moment:
        passed, draft.moment = draft.moment, None
        if draft.choosing and not draft.plans:
            order_of_play.ask_newcomers_too(draft)
        _next_turn(draft, passed)
    else:
        order_of_play.fill_gauges(draft, most_ticks)
        if draft.queue or order_of_play.is_round_over(draft):
            _next_turn(draft)


def awaits_an_order(battle: Battle | BattleDraft) -> bool:
    """Otherwise it is over, or is to `go_on`."""
    return bool(battle.queue) and not battle.moment


def items_at_hand(project: Project, battle: Battle) -> FrozenMap[str, int]:
    """Without those that others have been told to use in this round."""
    return without_planned(project, battle.items, battle.plans) if battle.choosing else battle.items


def without_last_order(battle: Battle) -> Battle:
    """While orders are given for a round, it is the turn of the one before again."""
    return changed(battle, queue=(battle.plans[-1][0], *battle.queue), plans=battle.plans[:-1])


def _begin(draft: BattleDraft) -> None:
    hand_out_resources(draft, draft.fighters)
    foes = draft.standing[FOES]
    if draft.is_watched and foes:
        draft.show("appears" if len(foes) == 1 else "appear", name=foes[0].as_fighter().name)
    if draft.battle.opening == "by_chance":
        draft.change(opening=roll_opening(draft) if foes else "even")
    if draft.battle.opening != "even":
        draft.tell(draft.battle.opening)
    _next_turn(draft)


def _plan(draft: BattleDraft, actor: Combatant, order: Order, move: BattleMove | None) -> None:
    """Fleeing is tried at once, and if it fails the round is the enemies' alone."""
    if order.action == "flee":
        act(draft, actor, order, move)
        draft.queue, draft.plans = [who for who in draft.queue if draft.fighters[who].side == FOES], ()
    elif move or order.action == "defend" or actor.profile.compulsion:
        draft.plans += ((draft.queue.pop(0), order),)
        draft.idle_turns = 0
    else:
        raise OrderError(f"{actor.as_fighter().name} cannot use that")


def _take_turn(draft: BattleDraft, actor: Combatant, order: Order, move: BattleMove | None) -> None:
    draft.mentioned.clear()
    alert = _the_alert(draft) if draft.plans and actor.profile.rules.shocks_undo_orders else None
    act(draft, actor, order, move)
    if alert and (shocked := alert - _the_alert(draft)):
        draft.plans = tuple(plan for plan in draft.plans if plan[0] not in shocked)
    if draft.outcome:
        return
    if move:
        note_use(draft, actor, move, order.target)
    if more := order_of_play.actions_after_this(draft, actor):
        draft.actions_left, draft.turn, draft.idle_turns, draft.calls_this_turn = more, draft.turn + 1, 0, 0
    else:
        end_turn(draft, actor)
        order_of_play.pass_turn(draft)


def _the_alert(draft: BattleDraft) -> set[int]:
    return {each.number for each in draft.fighters if each.hp and each.profile.is_alert}


def note_use(draft: BattleDraft, user: Combatant, move: BattleMove, aimed: int | None) -> None:
    """Who has used it on whom, and the event that it calls. The user is the first who was `mentioned`."""
    draft.last_used = move.what
    if len(draft.mentioned) > 1:
        draft.last_use = user.number, draft.mentioned[1].number
    else:  # it only calls its event
        able = [each.number for each in draft.targets_for(move, user)]
        draft.last_use = user.number, aimed if aimed in able else next(iter(able), None)
    if move.calls:
        draft.calls += (move.calls,)


def _can_fight_on(draft: BattleDraft, side: int) -> bool:
    for each in draft.standing[side]:
        if each.profile.can_act or stands(draft.project, each.hp, each.ailments.values()):
            return True
    return False


def _moment_of(draft: BattleDraft) -> Moment:
    if not _can_fight_on(draft, PARTY):
        return "defeat"
    if not _can_fight_on(draft, FOES):
        return "victory"
    return "end_of_round" if order_of_play.is_round_over(draft) else "between_turns"


def _next_turn(draft: BattleDraft, passed: Moment | None = None) -> None:
    """On to someone who can be given an order, a moment for scripts, gauges that must fill, or the end.

    The scripts of the moment that is `passed` have just run.
    """
    last_round = draft.round  # of a battle that ends before anyone gives another order
    while not draft.outcome and draft.idle_turns < _MOST_IDLE_TURNS:
        moment = _moment_of(draft)
        if moment == "end_of_round":
            moment = _at_the_rounds_end(draft)
        if draft.statuses_change_slots:
            draft.follow_equipment()
        if (draft.calls or (draft.pages and moment != passed)) and draft.round:
            draft.moment = moment
            return
        if moment in ("defeat", "victory"):
            _decide(draft, moment, last_round)
            return
        if moment == "end_of_round":
            order_of_play.next_round(draft)
            passed = None
            if draft.pages:
                continue
        if draft.choosing and not draft.queue:
            order_of_play.line_up_the_orders(draft)
            if draft.waits_after_orders:
                passed = None
                continue
        if not draft.queue:
            return
        actor = draft.fighters[draft.queue[0]]
        if not draft.actions_left:
            actor.defending = False
        can_act = actor.hp > 0 and actor.profile.can_act
        if can_act and (draft.choosing or draft.order != "all_orders_first"):
            return
        if draft.choosing:
            del draft.queue[0]
        else:
            _turn_without_asking(draft, actor, can_act)
            passed = None
    _stop(draft, last_round)


def _stop(draft: BattleDraft, last_round: int) -> None:
    """With the outcome of its last turn, or else because nobody has been able to act for too long."""
    if draft.outcome:
        _end(draft, draft.outcome)
    else:
        report_as_endless(draft, "nobody can act")
        _decide(draft, None, last_round)


def _at_the_rounds_end(draft: BattleDraft) -> Moment:
    """Where status effects count rounds, they work after its last turn's events and before its last pages."""
    if not draft.project.settings.battle_rules.counts_rounds or draft.battle.rounds_ended == draft.round:
        return "end_of_round"
    if draft.calls:
        return "between_turns"
    draft.change(rounds_ended=draft.round)
    end_round(draft)
    return _moment_of(draft)


def _decide(draft: BattleDraft, moment: Moment | None, last_round: int) -> None:
    """A party that has been beaten has fled if any of it has escaped."""
    outcome: Outcome = "won"
    if moment != "victory":
        has_escaped = moment and any(each.side == PARTY and each.escaped_with for each in draft.fighters)
        outcome = "fled" if has_escaped else "lost"
        draft.tell(outcome)
    draft.round = last_round
    _end(draft, outcome)


def _turn_without_asking(draft: BattleDraft, actor: Combatant, can_act: bool) -> None:
    """The order that was given for the round is carried out, if there is one and it is still possible."""
    orders = order_of_play.planned_orders(draft) if draft.plans else []
    if can_act and orders:
        order = Order("attack") if actor.profile.compulsion else orders[0]
        move = move_for(actor, order, draft.battle.items)
        if move or order.action == "defend" or actor.profile.compulsion:
            _take_turn(draft, actor, order, move)
            return
    if actor.hp:
        if orders or not can_act:
            _tell_why_not(draft, actor)
        if can_act and len(orders) > 1:
            draft.actions_left = len(orders) - 1
            return
        end_turn(draft, actor)
        if draft.pages and actor.side == PARTY:  # a page may keep them from acting on their own turns alone
            end_if_futile(draft)
    order_of_play.pass_turn(draft, draft.idle_turns + 1)


def _tell_why_not(draft: BattleDraft, actor: Combatant) -> None:
    for status in actor.profile.statuses:
        if status.prevents == "acting" and status.while_it_lasts:
            draft.tell_own("cannot_act", actor, status, status.while_it_lasts)
            return
    draft.tell("cannot_act", actor)


def _end(draft: BattleDraft, outcome: Outcome) -> None:
    draft.outcome, draft.moment, draft.queue, draft.choosing = outcome, None, [], False
