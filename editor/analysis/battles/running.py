"""Fights a battle by the engine's rules with nobody watching, and notes what a replay needs."""

from collections.abc import Callable
from typing import NamedTuple

from engine.model.enemies import Outcome
from engine.model.fields import Kind
from engine.model.project import Project
from engine.model.recordings import CANCEL, Combat, GivenOrder, Luck, Pick, RecordedStep
from engine.model.references import mention
from engine.rules.battle import pages, turns
from engine.rules.battle.draft import BattleDraft
from engine.rules.battle.due_pages import may_be_due
from engine.rules.battle.scripted_actions import carried_out
from engine.rules.interpreter import run_scripts
from engine.rules.menus import listing_of
from engine.rules.menus.listing import Screen
from engine.state.battle import Battle, Order, battle_stream
from engine.state.copying import changed
from engine.state.game import GameState
from engine.state.screens import END_SCREENS
from engine.state.transaction import Transaction

Chooser = Callable[[int], int]  # gives a number below the one that it is given
_MOST_PAUSES = 500  # of scripts, between two orders
_QUESTIONS = ("choices", "forced_choices", "pick_item")


class BattlePlay(NamedTuple):
    """All that a player and chance have added to a battle."""

    seed: int = 0  # where its dice begin
    orders: tuple[Order, ...] = ()
    answers: tuple[Pick, ...] = ()
    typed: tuple[str, ...] = ()
    luck: tuple[Luck, ...] = ()  # of its scripts

    def steps(self, troop: str) -> tuple[RecordedStep, ...]:
        """The luck to be granted before the battle begins, and last the battle."""
        dice = Luck(stream=battle_stream(troop), results=(self.seed,))
        streams: dict[str, tuple[int, ...]] = {}
        for each in self.luck:
            streams[each.stream] = (*streams.get(each.stream, ()), *each.results)
        luck = (Luck(stream=key, results=results) for key, results in streams.items())
        orders = tuple(map(_given, self.orders))
        return dice, *luck, Combat(troop=troop, orders=orders, answers=self.answers, typed=self.typed)


def _given(order: Order) -> GivenOrder:
    kind = Kind.ABILITY if order.action == "ability" else Kind.ITEM
    return GivenOrder(action=order.action, what=order.what and mention(kind, order.what), target=order.target)


class BattleEnd(NamedTuple):
    """The battle in `state` is decided, but the party has not yet been given its wounds and rewards."""

    outcome: Outcome | None  # None if a script has ended the whole game
    battle: Battle
    state: GameState
    play: BattlePlay | None  # None if no real dice are known to give it


class BattlePosition(NamedTuple):
    """A battle under way. The game is without the scripts that wait for its end."""

    state: GameState
    battle: Battle
    play: BattlePlay = BattlePlay()


def opening_of(state: GameState, seed: int = 0) -> BattlePosition:
    """For a game whose first seat has a battle that has not yet begun."""
    seat = state.seats[0]
    assert seat.battle
    alone = changed(state, seats=(changed(seat, threads=(), parallel=(), battle=None), *state.seats[1:]))
    return BattlePosition(alone, changed(seat.battle, dice=seed), BattlePlay(seed))


class _ChosenLuck(Transaction):
    """What scripts leave to chance is chosen."""

    def __init__(self, project: Project, state: GameState, choose: Chooser) -> None:
        super().__init__(project, state)
        self._choose = choose
        self.luck: list[Luck] = []

    def chance(self, seat: int, stream: str, below: int, telling: tuple[int, ...] | None = None) -> int:
        results = range(below) if telling is None else telling
        result = results[self._choose(len(results))]
        self.luck.append(Luck(stream=stream, results=(result,)))
        self.activity.rolls += 1
        return result


class BattleRun:
    """`choose` settles its scripts' rolls and questions. Words and waits are passed over."""

    def __init__(self, project: Project, position: BattlePosition, choose: Chooser) -> None:
        self.choose, self._first = choose, position
        self.world = _ChosenLuck(project, position.state, choose)
        self.draft = self.draft_of(position.battle)
        self.has_ended_the_game = self.is_endless = False
        self.has_left_out_ways = False  # something was asked or rolled that `choose` had no full say in
        self._orders: list[Order] = []
        self._answers: list[Pick] = []
        self._typed: list[str] = []
        self._pauses = 0

    @property
    def is_over(self) -> bool:
        return bool(self.draft.outcome) or self.has_ended_the_game or self.is_endless

    def draft_of(self, battle: Battle) -> BattleDraft:
        """One with the battle's own dice."""
        return BattleDraft(self.world, 0, battle, is_watched=False)

    def carry_out(self, battle: Battle) -> Battle:
        """What a script has asked for."""
        return carried_out(self.draft_of(battle))

    def go_on(self) -> None:
        """Until someone is to be given an order, or it is over."""
        self._pauses = 0
        while not (self.is_over or turns.awaits_an_order(self.draft)):
            if self.draft.moment:
                self._run_due_scripts()
            if not self.is_over:
                turns.proceed(self.draft)

    def obey(self, order: Order, is_the_players: bool) -> None:
        """And goes on."""
        if is_the_players:
            self._orders.append(order)
        turns.obey(self.draft, order)
        self.go_on()

    def position(self) -> BattlePosition:
        seed, orders, answers, typed, luck = self._first.play
        play = BattlePlay(
            seed,
            (*orders, *self._orders),
            (*answers, *self._answers),
            (*typed, *self._typed),
            (*luck, *self.world.luck),
        )
        return BattlePosition(self.world.commit(), self.draft.commit(), play)

    def end(self, start: GameState) -> BattleEnd:
        """Once it is over. `start` is the game in which the battle began."""
        state, battle, play = self.position()
        if self.has_ended_the_game:
            return BattleEnd(None, battle, state, play)
        return BattleEnd(battle.outcome, battle, with_battle(state, battle, start), play)

    def _run_due_scripts(self) -> None:
        world = self.world
        while not self.is_over and (self.draft.calls or may_be_due(self.draft)):
            has_started = pages.start_next_script(world, 0, self.draft.commit())
            if battle := self._after_the_script():
                self.draft = self.draft_of(battle)
            if not has_started:
                break

    def _after_the_script(self) -> Battle | None:
        world = self.world
        while True:
            seat = world.seats[0]
            battle, restarts = seat.battle, seat.request and seat.request.action == "restart"
            if (
                battle is None
                or restarts
                or seat.first_menu in END_SCREENS
                or world.globals.ending is not None
            ):
                self.has_ended_the_game = True
                return None
            if battle.pending:
                world.seats.change(0, battle=self.carry_out(battle))
            elif not seat.threads:
                return changed(battle, beats=())
            elif self._pauses > _MOST_PAUSES:
                self.is_endless = self.has_left_out_ways = True
                return None
            else:
                self._pauses += 1
                going = changed(seat.threads[0], waits_until=0)
                world.seats.change(0, battle=changed(battle, beats=()), threads=(going, *seat.threads[1:]))
                self._pass_over_screens()
                run_scripts(world, 0)

    def _pass_over_screens(self) -> None:
        seats = self.world.seats
        if (prompt := seats[0].prompt) and prompt.then:
            seats.change(0, menus=(prompt.then,))
        if seats[0].menus:
            self._answer(Screen(self.world, 0, seats[0].menus[-1]))
        if seats[0].prompt or seats[0].menus:
            seats.change(0, prompt=None, menus=())

    def _answer(self, screen: Screen) -> None:
        menu = screen.menu
        if menu.name not in _QUESTIONS:
            self.has_left_out_ways |= menu.name != "save"
            if menu.name == "number":
                self._typed.append(str(number := self.choose(10 ** len(menu.words[0]))))
                screen.close(number)
            elif menu.name == "name":
                self._typed.append(menu.words[0] or "A")
                screen.close(self._typed[-1])
            return
        entries = listing_of(screen)[0].entries
        number = self.choose(len(entries) + (menu.on_cancel is not None))
        if number == len(entries):
            self._answers.append(Pick(menu=menu.name, key=CANCEL))
            screen.close(menu.on_cancel)
        elif choose := (entry := entries[number]).choose:
            self._answers.append(
                Pick(menu=menu.name, key=entry.key, label=entry.label, number=number, among=len(entries))
            )
            choose()


def with_battle(state: GameState, battle: Battle, start: GameState) -> GameState:
    """With that battle in its seat, and the scripts that were waiting in `start`."""
    waiting = start.seats[0]
    seat = changed(state.seats[0], battle=battle, threads=waiting.threads, parallel=waiting.parallel)
    return changed(state, seats=(seat, *state.seats[1:]))
