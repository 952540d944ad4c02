"""Who acts when: by agility in each round, or as their gauges fill."""

from engine.rules.battle.actions import speed_of
from engine.rules.battle.effects import Combatants
from engine.rules.battle.figures import is_kept_from, statistics_of
from engine.state.battle import FULL_GAUGE, Battle
from engine.state.copying import changed

_ROUND_TICKS = 100  # in which the gauge of a fighter of middling agility fills
_ROUND_RATE = FULL_GAUGE // _ROUND_TICKS


def is_round_over(battle: Battle) -> bool:
    """Also before the first."""
    if battle.queue or battle.choosing:
        return False
    return battle.order != "gauges" or not battle.round or battle.round_gauge >= FULL_GAUGE


def next_round(combatants: Combatants, battle: Battle) -> Battle:
    """Gauges begin up to half full, by chance."""
    number, fighters = battle.round + 1, combatants.fighters
    if battle.order == "at_once":
        return changed(battle, round=number, queue=_by_speed(combatants, {}))
    if battle.order == "gauges":
        gauges = battle.gauges or tuple(combatants.roll(FULL_GAUGE // 2) for _ in fighters)
        return changed(battle, round=number, gauges=gauges, round_gauge=0)
    for who, fighter in enumerate(fighters):
        if fighter.defending:
            combatants.change(who, defending=False)
    able = (
        n
        for n, each in enumerate(fighters)
        if each.hp and not is_kept_from(combatants.project, each, "acting")
    )
    return changed(battle, round=number, queue=tuple(able), choosing=True, plans=())


def with_all_orders_given(combatants: Combatants, battle: Battle) -> Battle:
    """The round is fought. Whoever defends does so before anyone strikes."""
    defenders = [who for who, order in battle.plans if order.action == "defend"]
    bonuses = {who: speed_of(combatants.project, order) for who, order in battle.plans}
    others = (who for who in _by_speed(combatants, bonuses) if who not in defenders)
    return changed(battle, choosing=False, queue=(*defenders, *others))


def _by_speed(combatants: Combatants, bonuses: dict[int, int]) -> tuple[int, ...]:
    """Agility, with up to a quarter added by chance. On a tie the party goes first."""
    speeds = {
        n: statistics_of(combatants.project, fighter)["agility"] * (100 + combatants.roll(26))
        + 100 * bonuses.get(n, 0)
        for n, fighter in enumerate(combatants.fighters)
        if fighter.hp
    }
    return tuple(sorted(speeds, key=lambda n: -speeds[n]))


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
    )
