"""Fights a battle with its scripts and with nobody watching: words and waits are passed over."""

from engine.commands.context import CommandError
from engine.model.project import Project
from engine.rules.battle import pages, scripted_actions, turns
from engine.rules.battle.draft import BattleDraft
from engine.rules.battle.due_pages import may_be_due
from engine.rules.battle.tactics import COMPUTER, Tactics, order_for
from engine.rules.interpreter import run_scripts
from engine.rules.menus import work_menu
from engine.state.battle import Battle
from engine.state.copying import changed
from engine.state.game import GameState, Input
from engine.state.transaction import Transaction

MOST_ROUNDS = 200
_MOST_PAUSES = 2000  # of scripts, between two turns


class Simulation:
    """The computer plays the party, and gives each question its first answer."""

    def __init__(self, project: Project, state: GameState, party: Tactics = COMPUTER) -> None:
        self._project, self._state, self._party = project, state, party

    def fight(self, battle: Battle) -> Battle:
        """To its end or past MOST_ROUNDS, always from the same game. Raises CommandError for a fault."""
        world = Transaction(self._project, changed(self._state, seed=battle.dice))
        world.seats.change(0, threads=())
        self._pauses = 0, 0  # how many, and in which turn
        draft = BattleDraft(world, 0, battle, is_watched=False)
        while not draft.outcome:
            if draft.moment:
                draft = self._after_its_scripts(draft)
            elif not draft.queue:
                turns.proceed(draft)
            elif draft.round <= MOST_ROUNDS and (order := order_for(draft, self._party)):
                turns.obey(draft, order)
            else:
                break
        if not draft.battle.is_futile:
            self._stop_at_a_fault(world)
        return draft.commit()

    def _after_its_scripts(self, draft: BattleDraft) -> BattleDraft:
        """Runs all that are due at its moment, and leaves that."""
        world = draft.transaction
        while draft.calls or may_be_due(draft):
            committed = draft.commit()
            has_started = pages.start_next_script(world, 0, committed)
            self._stop_at_a_fault(world)
            battle = self._after_the_script(world)
            if world.project is draft.project:
                draft.catch_up(battle, committed)
            else:
                draft = BattleDraft(world, 0, battle, is_watched=False)
            if battle.outcome:
                return draft
            if not has_started:
                break
        turns.proceed(draft)
        return draft

    def _after_the_script(self, world: Transaction) -> Battle:
        """The battle has an outcome only if the script has ended the whole game."""
        while True:
            battle, threads = world.seats[0].battle, world.seats[0].threads
            assert battle
            if battle.pending:
                world.seats.change(0, battle=scripted_actions.carry_out(world, 0, battle, is_watched=False))
            elif threads:
                pauses, turn = self._pauses
                self._pauses = pauses + 1 if turn == battle.turn else 0, battle.turn
                if self._pauses[0] > _MOST_PAUSES:
                    place = f"{threads[0].origin.name}, page {threads[0].page + 1}"
                    raise CommandError(f"{place}: its script never ends")
                if battle.beats or threads[0].waits_until:
                    going = changed(threads[0], waits_until=0)
                    world.seats.change(0, battle=changed(battle, beats=()), threads=(going,))
                _pass_over_screens(world)
                run_scripts(world, 0)
            else:
                return battle
            self._stop_at_a_fault(world)
            seat = world.seats[0]
            if seat.battle is None or (seat.request and seat.request.action == "restart"):
                return changed(battle, outcome="won" if seat.first_menu == "ending" else "lost")

    def _stop_at_a_fault(self, world: Transaction) -> None:
        if faults := world.globals.faults[len(self._state.faults) :]:
            raise CommandError(str(faults[0]))


def _pass_over_screens(world: Transaction) -> None:
    if (prompt := world.seats[0].prompt) and prompt.then:
        world.seats.change(0, menus=(prompt.then,))
    if world.seats[0].menus:
        work_menu(world, 0, Input(action=True))
    if world.seats[0].prompt or world.seats[0].menus:
        world.seats.change(0, prompt=None, menus=())
