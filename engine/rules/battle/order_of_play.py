"""Who acts when: by agility in each round, or as their gauges fill."""

from engine.rules.battle.actions import speed_of
from engine.rules.battle.combatant import Combatant
from engine.rules.battle.draft import BattleDraft
from engine.rules.battle.surprise import surprised_side
from engine.state.battle import FOES, FULL_GAUGE, PARTY, Order

_ROUND_TICKS = 100  # in which the gauge of a fighter of middling agility fills
_ROUND_RATE = FULL_GAUGE // _ROUND_TICKS
_MOST_ACTIONS = 10  # in one turn


def is_round_over(draft: BattleDraft) -> bool:
    """Also before the first."""
    if draft.choosing or (draft.queue and not draft.battle.set_aside):
        return False
    return draft.order != "gauges" or not draft.round or draft.round_gauge >= FULL_GAUGE


def next_round(draft: BattleDraft) -> None:
    """Gauges begin up to half full, by chance. After a surprise, they are full or empty."""
    draft.round += 1
    surprised = surprised_side(draft)
    if draft.order == "at_once":
        draft.queue = _by_speed(draft, {}, surprised)
    elif draft.order == "gauges":
        if surprised is not None:
            draft.gauges = [FULL_GAUGE * (each.side != surprised) for each in draft.fighters]
        draft.gauges = draft.gauges or [draft.roll(FULL_GAUGE // 2) for _ in draft.fighters]
        draft.round_gauge = 0
    else:
        draft.queue, draft.choosing, draft.plans = [], True, ()
        for each in draft.fighters:
            each.defending = False
            if each.hp and each.side != surprised and each.profile.can_act:
                draft.queue += [each.number] * _roll_actions(draft, each)


def ask_newcomers_too(draft: BattleDraft) -> None:
    """Before a round's first order: those whom a script has just brought in, raised or woken."""
    left_out = {surprised_side(draft)}
    if draft.battle.failed_flights and all(draft.fighters[who].side == FOES for who in draft.queue):
        left_out.add(PARTY)  # the failed flight was their round
    for each in draft.fighters:
        if each.number not in draft.queue and each.hp and each.side not in left_out and each.profile.can_act:
            draft.queue += [each.number] * _roll_actions(draft, each)
    draft.queue.sort()


def _roll_actions(draft: BattleDraft, who: Combatant) -> int:
    """How many they have in a turn. Each trait Extra action has its own chance."""
    if not who.profile.extra_actions:
        return 1
    return min(_MOST_ACTIONS, 1 + sum(map(draft.happens, who.profile.extra_actions)))


def planned_orders(draft: BattleDraft) -> list[Order]:
    """Those that the one whose turn it is was given for this round, and has not yet carried out."""
    first = draft.queue[0]
    orders = [order for who, order in draft.plans if who == first]
    return orders[-draft.actions_left :]


def actions_after_this(draft: BattleDraft, actor: Combatant) -> int:
    """How many more the one who has just acted has in this turn."""
    if draft.order == "all_orders_first":
        more = len(planned_orders(draft)) - 1
    else:
        more = (draft.actions_left or _roll_actions(draft, actor)) - 1
    return more if more > 0 and actor.hp and draft.standing[1 - actor.side] else 0


def line_up_the_orders(draft: BattleDraft) -> None:
    """The round is fought. Who only defends does so first. Of several orders, the slowest counts."""
    bonuses: dict[int, int] = {}
    for who, order in draft.plans:
        if order.action != "defend" or draft.fighters[who].profile.guard:
            speed = speed_of(draft.project, draft.fighters[who], order)
            if who not in bonuses or speed < bonuses[who]:
                bonuses[who] = speed
    defenders = {who: None for who, _ in draft.plans if who not in bonuses}
    others = [who for who in _by_speed(draft, bonuses, surprised_side(draft)) if who not in defenders]
    draft.queue, draft.choosing = [*defenders, *others], False


def _by_speed(draft: BattleDraft, bonuses: dict[int, int], without: int | None) -> list[int]:
    """Agility, with up to a quarter added by chance. On a tie the party goes first. `without` is a side."""
    speeds = {}
    for each in draft.fighters:
        if each.hp and each.side != without:
            agility, luck = each.profile.agility, each.profile.rules.order_luck
            least = 100 * (agility + bonuses.get(each.number, 0))
            speeds[each.number] = (least, 100, luck + agility // 4) if luck else (least, agility, 26)
    return draft.ranked(speeds)


def run_gauges_a_tick(draft: BattleDraft) -> None:
    """While the player chooses. Whoever is ready and needs no order goes before those who do."""

    def needs_an_order(who: int) -> bool:
        fighter = draft.fighters[who]
        return fighter.side == PARTY and fighter.profile.can_act and not fighter.profile.acts_alone

    ready = draft.queue
    draft.gauges = [0 if who in ready else gauge for who, gauge in enumerate(draft.gauges)]
    fill_gauges(draft, 1)
    draft.gauges = [FULL_GAUGE if who in ready else gauge for who, gauge in enumerate(draft.gauges)]
    draft.queue = list(dict.fromkeys(ready + draft.queue))
    if not draft.actions_left:  # nobody breaks into a turn that has begun
        draft.queue.sort(key=needs_an_order)


def fill_gauges(draft: BattleDraft, most_ticks: int) -> None:
    """Until one is full or the round is over. Filling tick by tick comes to the same."""
    standing, gauges = draft.standing[PARTY] + draft.standing[FOES], draft.gauges
    total = len(standing) + sum([each.profile.agility for each in standing])
    ticks, rates = min(most_ticks, -((draft.round_gauge - FULL_GAUGE) // _ROUND_RATE)), {}
    for each in standing:
        rates[each.number] = rate = -(-_ROUND_RATE * (1 + each.profile.agility) * len(standing) // total)
        if rate and gauges[each.number] + rate * ticks > FULL_GAUGE:
            ticks = -((gauges[each.number] - FULL_GAUGE) // rate)
    ticks, full = max(0, ticks), {}
    draft.round_gauge += _ROUND_RATE * ticks
    draft.gauges = [0] * len(gauges)
    for who, rate in rates.items():
        gauge = gauges[who] + rate * ticks
        if gauge >= FULL_GAUGE:
            full[who], gauge = gauge, FULL_GAUGE
        draft.gauges[who] = gauge
    draft.queue = sorted(full, key=full.__getitem__, reverse=True)


def pass_turn(draft: BattleDraft, idle_turns: int = 0) -> None:
    """The first of the queue has had its turn."""
    who = draft.queue.pop(0)
    if draft.gauges:
        draft.gauges[who] = 0
    draft.turn += 1
    draft.idle_turns, draft.calls_this_turn, draft.actions_left = idle_turns, 0, 0
