"""The order of play: all orders first, and gauges."""

import pytest

from engine.commands.dialogue import Choose, Option
from engine.commands.switches import SetSwitch
from engine.model.items import Statistics
from engine.model.project import Project
from engine.session.battles import simulate
from engine.session.replay.replayer import replay
from tests.clicker import Clicker
from tests.scripted_battles import BOSS, ORDERS, Fought, arena, page
from tests.worlds import Live

pytestmark = pytest.mark.slow
PAIR = ("ada", "bo")


def sturdy(project: Project, agility=1, hp=900):
    return project.put(BOSS.evolve(maximum_hp=hp, statistics=Statistics(agility=agility)))


def test_nobody_acts_until_all_have_their_orders_and_defending_comes_first():
    game = Fought(sturdy(arena(order="all_orders_first", members=PAIR), agility=99)).give("Attack")
    assert game.lines == ["Boss appears!"] and game.battle.actor.record == "bo"
    game.give("Defend")
    deeds = [line for line in game.lines if "attacks" in line or "defends" in line]
    assert deeds == ["Bo defends.", "Boss attacks!", "Ada attacks!"] and game.battle.round == 2
    assert not any(each.defending for each in game.battle.fighters)


def test_an_order_can_be_taken_back_and_its_item_is_kept_for_it_meanwhile():
    game = Fought(sturdy(arena(order="all_orders_first", members=PAIR, items=({"item": "potion"},))))
    game.give("Items", "Potion", "Ada")
    assert "(Items)" in game.menu
    game.cancel()
    assert game.battle.actor.record == "ada" and "Items" in game.menu
    assert game.cancel().give("Defend").give("Defend").battle.items == {"potion": 1}


def test_a_failed_flight_costs_the_round():
    game = (
        Fought(sturdy(arena(order="all_orders_first", members=PAIR), agility=999)).give("Attack").give("Flee")
    )
    assert [line for line in game.lines if "attacks" in line] == ["Boss attacks!"] and game.battle.round == 2


def test_thrice_the_agility_fills_a_gauge_thrice_as_often():
    project = arena(order="gauges")
    agility = Fought(project).battle.fighters[0].statistics.agility
    game = Fought(sturdy(project, agility=3 * (agility + 1) - 1))
    for _ in range(5):
        game.give("Defend")
    turns = "".join(line[0] for line in game.lines if "attacks" in line or "defends" in line)
    assert turns.strip("B") == "ABBBABBBABBBABBBA"


def test_gauges_stand_still_while_the_player_chooses():
    game = Fought(sturdy(arena(order="gauges"))).on()
    before = game.battle
    assert game.wait(300).battle == before


@pytest.mark.parametrize("order", ORDERS)
def test_pages_that_do_nothing_change_no_die(order):
    plain = sturdy(arena(order=order, members=PAIR), agility=9, hp=150)
    watched = sturdy(
        arena(page(SetSwitch(switch="lever"), runs="whenever"), order=order, members=PAIR), 9, 150
    )
    results = list(simulate(plain, "boss", 5))
    assert results == list(simulate(watched, "boss", 5)) and {each.outcome for each in results} == {"won"}


@pytest.mark.parametrize("order", ORDERS)
def test_a_replay_gives_the_same_orders_and_answers(order):
    ask = Choose(options=(Option(text="No"), Option(text="Yes", script=(SetSwitch(switch="lever"),))))
    project = arena(page(ask), order=order, members=PAIR)
    game = Live(project).act().choose("Yes")
    if order == "all_orders_first":
        game.choose("Defend").until(lambda: game.seat.menus).cancel()
    while game.seat.busy:
        game.wait(action=True)
    recording = game.recording()
    (fight,) = (step for step in recording.steps if step.kind == "battle")
    assert {each.action for each in fight.orders} == {"attack"} and [
        each.label for each in fight.answers
    ] == ["Yes"]
    result = replay(project, recording)
    assert result.passed and "lever" in result.run.state.switches
    assert result.run.state.party().members == game.party.members


@pytest.mark.parametrize("order", ORDERS)
def test_a_finger_answers_a_page_and_gives_orders(order):
    ask = Choose(options=(Option(text="No"), Option(text="Yes", script=(SetSwitch(switch="lever"),))))
    player = Clicker.of(Fought(arena(page(ask), order=order, members=PAIR)).on(), touch=True).click("Yes")
    player.until(lambda: player.seat.top_menu == "battle")
    first = player.seat.battle.queue[0]
    player.click("Defend").until(lambda: player.seat.menus)
    assert "lever" in player.state.switches and player.seat.battle.queue[0] != first
    if order == "all_orders_first":
        (back,) = (spot for spot in player.drawn.hotspots if spot.keys.cancel)
        assert player.click(back.rect.middle_cell).seat.battle.queue[0] == first
