"""A battle as a state machine on `Shared`, and many of them at once for balancing."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from engine.commands.context import ScriptContext
from engine.commands.scenes import Fight
from engine.model.enemies import Outcome
from engine.model.project import Project
from engine.rules.battle.tactics import COMPUTER, next_order
from engine.rules.battle.turns import awaits_an_order, begin, go_on, play
from engine.rules.entities.population import parties_alone
from engine.rules.events.triggers import start_for_party
from engine.session.simulation import MOST_ROUNDS as MOST_ROUNDS
from engine.session.simulation import Simulation
from engine.state.battle import PARTY, Battle, Order
from engine.state.copying import changed
from engine.state.game import GameState
from engine.state.shared import Link, Shared, TokenError, Wire
from engine.state.threads import NOWHERE
from engine.state.transaction import Transaction


class SharedBattle(Shared):
    """Whoever commands the side whose turn it is holds the token. Only orders travel: each holder plays them.

    `seats` gives the seat that commands each side. A holder plays the sides in `computer` by itself, and
    waits for `give` on the others. No scripts run in it.
    """

    def __init__(
        self,
        link: Link,
        world: Transaction,
        battle: Battle,
        seats: Mapping[int, int],
        computer: tuple[int, ...] = (),
    ) -> None:
        self._world, self._seats, self._computer = world, seats, computer
        self._order = Order("defend")
        self._played: Battle | None = None
        self.battle = self._at_an_order(begin(world, 0, battle))
        super().__init__(link, "battle", token=self._commander(self.battle))

    def exchange(self, wire: Wire) -> None:
        self._order = wire("order", self._order, Order)

    def was_updated(self) -> None:
        self.battle, self._played = self._played or self._after(self._order), None
        self.carry_on()

    def give(self, order: Order) -> None:
        """Raises TokenError out of turn, and OrderError for what the fighter cannot do."""
        if not self.has_token or self._played or not self.battle.queue:
            raise TokenError(f"it is not the turn of seat {self.index}")
        self._order, self._played = order, self._after(order)
        self.update(self._commander(self._played))

    def carry_on(self) -> None:
        """Call it once all holders have joined."""
        battle = self.battle
        is_due = battle.queue and self.has_token and battle.actor.side in self._computer
        if is_due and battle.round <= MOST_ROUNDS and (order := next_order(self._world, battle, COMPUTER)):
            self.give(order)

    def _after(self, order: Order) -> Battle:
        return self._at_an_order(play(self._world, 0, self.battle, order))

    def _at_an_order(self, battle: Battle) -> Battle:
        while not (battle.outcome or awaits_an_order(battle)):
            battle = go_on(self._world, 0, replace(battle, calls=()))
        return battle

    def _commander(self, battle: Battle) -> int:
        return self._seats[battle.actor.side] if battle.queue else 0


class BattleResult(NamedTuple):
    outcome: Outcome | None  # None if it was still undecided after MOST_ROUNDS, or could not end
    rounds: int
    hp_left: float  # of the party's whole, from 0 to 1


def simulate(project: Project, troop: str, fights: int, seed: int = 0) -> Iterator[BattleResult]:
    """The project's starting party, played by the computer, each time fresh.

    Raises CommandError if the battle cannot begin, or one of its scripts fails.
    """
    start = parties_alone(project, seed=seed)
    world, simulation = Transaction(project, start), Simulation(project, start)
    mustered = Fight(troop=troop).line_up(ScriptContext(world, 0, NOWHERE))
    for _ in range(fights):
        battle = simulation.fight(changed(mustered, dice=world.roll("battle", 1 << 62)))
        party = [fighter for fighter in battle.fighters if fighter.side == PARTY]
        left = sum(fighter.hp for fighter in party) / (sum(fighter.max_hp for fighter in party) or 1)
        yield BattleResult(None if battle.is_futile else battle.outcome, min(MOST_ROUNDS, battle.round), left)


def in_battle(project: Project, state: GameState, troop: str) -> GameState:
    """A game that opens on this battle, and goes on however it ends."""
    transaction = Transaction(project, state)
    start_for_party(transaction, state.party(), "Battle test", (Fight(troop=troop, can_lose=True),))
    return transaction.commit()
