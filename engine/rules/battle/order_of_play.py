"""Who acts when: by agility in each round, or as their gauges fill."""

from engine.rules.battle.actions import acts_alone, speed_of
from engine.rules.battle.effects import Combatants
from engine.rules.battle.figures import is_kept_from, statistics_of, traits_of
from engine.rules.battle.surprise import surprised_side
from engine.state.battle import FULL_GAUGE, PARTY, Battle, Order
from engine.state.copying import changed

_ROUND_TICKS = 100  # in which the gauge of a fighter of middling agility fills
_ROUND_RATE = FULL_GAUGE // _ROUND_TICKS
_MOST_ACTIONS = 10  # in one turn


def is_round_over(battle: Battle) -> bool:
    """Also before the first."""
    if battle.choosing or (battle.queue and not battle.set_aside):
        return False
    return battle.order != "gauges" or not battle.round or battle.round_gauge >= FULL_GAUGE


def next_round(combatants: Combatants, battle: Battle) -> Battle:
    """Gauges begin up to half full, by chance. After a surprise, they are full or empty."""
    number, fighters = battle.round + 1, combatants.fighters
    surprised = surprised_side(changed(battle, round=1)) if number == 1 else None
    if battle.order == "at_once":
        return changed(battle, round=number, queue=_by_speed(combatants, {}, surprised))
    if battle.order == "gauges":
        gauges = battle.gauges
        if surprised is not None:
            gauges = tuple(FULL_GAUGE * (each.side != surprised) for each in fighters)
        gauges = gauges or tuple(combatants.roll(FULL_GAUGE // 2) for _ in fighters)
        return changed(battle, round=number, gauges=gauges, round_gauge=0)
    queue: list[int] = []
    for who, fighter in enumerate(fighters):
        if fighter.defending:
            combatants.change(who, defending=False)
        if (
            fighter.hp
            and fighter.side != surprised
            and not is_kept_from(combatants.project, fighter, "acting")
        ):
            queue += [who] * _roll_actions(combatants, who)
    return changed(battle, round=number, queue=tuple(queue), choosing=True, plans=())


def _roll_actions(combatants: Combatants, who: int) -> int:
    """How many they have in a turn. Each trait Extra action has its own chance."""
    if not (traits := traits_of(combatants.project, combatants.fighters[who])):
        return 1
    extra = sum(combatants.happens(trait.share) for trait in traits if trait.sort == "extra_action")
    return min(_MOST_ACTIONS, 1 + extra)


def planned_orders(battle: Battle) -> list[Order]:
    """Those that the one whose turn it is was given for this round, and has not yet carried out."""
    orders = [order for who, order in battle.plans if who == battle.queue[0]]
    return orders[-battle.actions_left :]


def actions_after_this(combatants: Combatants, battle: Battle) -> int:
    """How many more the one who has just acted has in this turn."""
    who = battle.queue[0]
    if battle.order == "all_orders_first":
        more = len(planned_orders(battle)) - 1
    else:
        more = (battle.actions_left or _roll_actions(combatants, who)) - 1
    if more <= 0 or not combatants.fighters[who].hp:
        return 0
    others = (each for each in combatants.fighters if each.side != combatants.fighters[who].side)
    return more if any(each.hp for each in others) else 0


def with_all_orders_given(combatants: Combatants, battle: Battle) -> Battle:
    """The round is fought. Who only defends does so first. Of several orders, the slowest counts."""
    strikers = {who for who, order in battle.plans if order.action != "defend"}
    defenders = dict.fromkeys(who for who, _ in battle.plans if who not in strikers)
    bonuses: dict[int, int] = {}
    for who, order in battle.plans:
        if order.action != "defend":
            speed = speed_of(combatants.project, combatants.fighters[who], order)
            bonuses[who] = min(speed, bonuses.get(who, speed))
    others = (who for who in _by_speed(combatants, bonuses, surprised_side(battle)) if who not in defenders)
    return changed(battle, choosing=False, queue=(*defenders, *others))


def _by_speed(combatants: Combatants, bonuses: dict[int, int], without: int | None) -> tuple[int, ...]:
    """Agility, with up to a quarter added by chance. On a tie the party goes first. `without` is a side."""
    speeds = {
        n: statistics_of(combatants.project, fighter)["agility"] * (100 + combatants.roll(26))
        + 100 * bonuses.get(n, 0)
        for n, fighter in enumerate(combatants.fighters)
        if fighter.hp and fighter.side != without
    }
    return tuple(sorted(speeds, key=lambda n: -speeds[n]))


def with_gauges_run_on(combatants: Combatants, battle: Battle) -> Battle:
    """By one tick, while the player chooses. Whoever is ready and needs no order goes before those who do."""

    def needs_an_order(who: int) -> bool:
        project, fighter = combatants.project, combatants.fighters[who]
        is_free = not (acts_alone(project, fighter) or is_kept_from(project, fighter, "acting"))
        return fighter.side == PARTY and is_free

    filling = tuple(0 if who in battle.queue else gauge for who, gauge in enumerate(battle.gauges))
    filled = with_gauges_filled(combatants, changed(battle, gauges=filling), 1)
    gauges = tuple(FULL_GAUGE if who in battle.queue else gauge for who, gauge in enumerate(filled.gauges))
    queue = dict.fromkeys((*battle.queue, *filled.queue))
    if battle.actions_left:  # nobody breaks into a turn that has begun
        return changed(filled, gauges=gauges, queue=tuple(queue))
    return changed(filled, gauges=gauges, queue=tuple(sorted(queue, key=needs_an_order)))


def with_gauges_filled(combatants: Combatants, battle: Battle, most_ticks: int) -> Battle:
    """Until one is full or the round is over. Filling tick by tick comes to the same."""
    speeds = [
        1 + statistics_of(combatants.project, each)["agility"] if each.hp else 0
        for each in combatants.fighters
    ]
    standing, total = sum(map(bool, speeds)), sum(speeds) or 1
    rates = [-(-_ROUND_RATE * speed * standing // total) for speed in speeds]
    filling = [*zip(battle.gauges, rates, strict=True), (battle.round_gauge, _ROUND_RATE)]
    ticks = min(most_ticks, *(max(0, -((gauge - FULL_GAUGE) // rate)) for gauge, rate in filling if rate))
    *gauges, round_gauge = (gauge + rate * ticks if rate else 0 for gauge, rate in filling)
    ready = sorted((n for n, gauge in enumerate(gauges) if gauge >= FULL_GAUGE), key=lambda n: -gauges[n])
    full = tuple(min(FULL_GAUGE, gauge) for gauge in gauges)
    return changed(battle, gauges=full, round_gauge=round_gauge, queue=tuple(ready))


def after_turn(battle: Battle, idle_turns: int = 0) -> Battle:
    """The first of the queue has had its turn."""
    who, gauges = battle.queue[0], battle.gauges
    return changed(
        battle,
        queue=battle.queue[1:],
        gauges=gauges and (*gauges[:who], 0, *gauges[who + 1 :]),
        turn=battle.turn + 1,
        idle_turns=idle_turns,
        calls_this_turn=0,
        actions_left=0,
    )
