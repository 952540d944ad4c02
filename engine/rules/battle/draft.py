"""A battle while its turns are worked out."""

from collections import Counter
from collections.abc import Iterable

from engine.model.frozen import FrozenMap
from engine.model.project import Project
from engine.rules.battle.combatant import Combatant
from engine.rules.battle.effects import Combatants
from engine.state.battle import PARTY, Battle, Order
from engine.state.belongings import take_off_what_no_longer_fits
from engine.state.copying import changed
from engine.state.fighters import member_as_fighter, with_figures_of
from engine.state.line_ups import lend_to_the_party
from engine.state.transaction import Transaction


class BattleDraft(Combatants):
    """To a `Battle` what a transaction is to a state: the battle that it began with never changes.

    A game commits it after each order. Simulate keeps it for as long as no script needs to see the battle.
    What seldom changes is read from `battle`, and written by `change`.
    """

    def __init__(self, transaction: Transaction, seat: int, battle: Battle, is_watched: bool = True) -> None:
        super().__init__(transaction, seat, battle.fighters, battle.dice, is_watched)
        troop = self.project.troops.get(battle.troop)
        self.pages = troop.pages if troop else ()
        self.statuses_change_slots = self.project.statuses_change_slots
        self.waits_after_orders = any(page.moment == "after_orders" for page in self.pages)
        self._copy(battle)

    def catch_up(self, battle: Battle, committed: Battle) -> None:
        """With what scripts have made of the battle that it last `committed`."""
        if battle.fighters is not committed.fighters:
            kept = zip(self.fighters, committed.fighters, battle.fighters, strict=False)
            for combatant, was, fighter in kept:
                if fighter is not was:
                    combatant.become(fighter)
            del self.fighters[len(battle.fighters) :]
            for number in range(len(self.fighters), len(battle.fighters)):
                self.fighters.append(Combatant(self.project, battle.fighters[number], number))
            self._count_the_standing()
        self.dice = battle.dice
        self._copy(battle)

    def _copy(self, battle: Battle) -> None:
        self.battle, self.order, self.can_flee = battle, battle.order, battle.can_flee
        self.queue, self.plans, self.choosing = list(battle.queue), battle.plans, battle.choosing
        self.round, self.turn, self.idle_turns = battle.round, battle.turn, battle.idle_turns
        self.gauges, self.round_gauge = list(battle.gauges), battle.round_gauge
        self.outcome, self.moment, self.actions_left = battle.outcome, battle.moment, battle.actions_left
        self.calls, self.calls_this_turn = battle.calls, battle.calls_this_turn
        self.last_use, self.last_used = (battle.last_user, battle.last_target), battle.last_used
        self._statuses_followed: list[tuple[str, ...]] = []

    def change(self, **changes: object) -> None:
        """For the fields of the battle that the draft has no copy of."""
        self.battle = changed(self.battle, **changes)

    def follow_equipment(self) -> None:
        """What status effects no longer let a member wear goes in the bag, and its bonuses with it."""
        statuses = [tuple(each.ailments) for each in self.fighters if each.side == PARTY]
        if statuses == self._statuses_followed:
            return
        project, transaction, self._statuses_followed = self.project, self.transaction, statuses
        self.battle = lent = lend_to_the_party(transaction, self.seat, self.commit())
        take_off_what_no_longer_fits(transaction, self.seat)
        party = transaction.party(self.seat)
        changes = {new.id: new for old, new in zip(lent.lent, party.members, strict=True) if new is not old}
        for who, fighter in zip(self.fighters, lent.fighters, strict=True):
            if who.side == PARTY and (member := changes.get(fighter.record)):
                who.become(with_figures_of(project, fighter, member_as_fighter(project, self.voice, member)))
        self.change(items=party.items, lent=party.members)

    def game_as_it_stands(self) -> Transaction:
        """A copy, in which the seat has this battle, and the party its fighters' wounds."""
        game = Transaction(self.transaction.authored, self.transaction.commit())
        game.seats.change(self.seat, battle=lend_to_the_party(game, self.seat, self.commit()))
        return game

    def commit(self) -> Battle:
        """The battle as it now is, with the beats that were made since the draft began."""
        return changed(
            self.battle,
            fighters=self.as_fighters(),
            dice=self.dice,
            beats=tuple(self.beats),
            queue=tuple(self.queue),
            plans=self.plans,
            choosing=self.choosing,
            round=self.round,
            turn=self.turn,
            idle_turns=self.idle_turns,
            gauges=tuple(self.gauges),
            round_gauge=self.round_gauge,
            outcome=self.outcome,
            moment=self.moment,
            actions_left=self.actions_left,
            calls=self.calls,
            calls_this_turn=self.calls_this_turn,
            last_user=self.last_use[0],
            last_target=self.last_use[1],
            last_used=self.last_used,
        )


def without_planned(
    project: Project, items: FrozenMap[str, int], plans: Iterable[tuple[int, Order]]
) -> FrozenMap[str, int]:
    """The items that are left once those orders have been carried out."""
    used = (project.items.get(order.what or "") for _, order in plans if order.action == "item")
    planned = Counter(item.id for item in used if item and item.used_up)
    return FrozenMap({key: count - planned[key] for key, count in items.items() if count > planned[key]})
