"""Fights a battle with its scripts and with nobody watching: words and waits are passed over."""

from dataclasses import replace

from engine.commands.context import CommandError
from engine.model.items import Ability, Item
from engine.model.project import Project
from engine.rules.battle import scripted_actions
from engine.rules.battle.showing import fight_on
from engine.rules.battle.tactics import COMPUTER
from engine.rules.interpreter import run_scripts
from engine.rules.menus import work_menu
from engine.state.battle import FULL_GAUGE, Battle
from engine.state.copying import changed
from engine.state.game import GameState, Input
from engine.state.transaction import Transaction

_MOST_PAUSES = 2000  # of scripts, between two turns


def has_scripts(project: Project, troop: str) -> bool:
    """Whether any may run in a battle against it."""
    usable: list[Ability | Item] = [*project.abilities.values(), *project.items.values()]
    calls = any(each.effect.event_in_battle for each in usable)
    return calls or bool(troop in project.troops and project.troops[troop].pages)


def fought_with_scripts(project: Project, state: GameState, battle: Battle, most_rounds: int) -> Battle:
    """By the computer, which gives each question its first answer. Raises CommandError for a fault."""
    world, pauses, turn = Transaction(project, state), 0, 0
    world.seats.change(0, battle=battle, threads=())
    while battle.outcome is None and battle.round <= most_rounds:
        if battle.beats:
            battle = changed(battle, beats=())
        if battle.pending:
            world.seats.change(0, battle=scripted_actions.carry_out(world, 0, battle))
        elif threads := world.seats[0].threads:
            pauses, turn = pauses + 1 if turn == battle.turn else 0, battle.turn
            if pauses > _MOST_PAUSES:
                raise CommandError(
                    f"{threads[0].origin.name}, page {threads[0].page + 1}: its script never ends"
                )
            world.seats.change(0, battle=battle, threads=(replace(threads[0], waits_until=0),))
            _pass_over_screens(world)
            run_scripts(world, 0)
        else:
            fight_on(world, 0, battle, COMPUTER, FULL_GAUGE)
        if faults := world.globals.faults[len(state.faults) :]:
            raise CommandError(str(faults[0]))
        seat = world.seats[0]
        if seat.battle is None or (seat.request and seat.request.action == "restart"):
            return changed(battle, outcome="won" if seat.first_menu == "ending" else "lost")
        battle = seat.battle
    return battle


def _pass_over_screens(world: Transaction) -> None:
    if (prompt := world.seats[0].prompt) and prompt.then:
        world.seats.change(0, menus=(prompt.then,))
    if world.seats[0].menus:
        work_menu(world, 0, Input(action=True))
    world.seats.change(0, prompt=None, menus=())
