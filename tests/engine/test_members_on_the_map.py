"""Poison that hurts with each step, hidden items, and commands for those who are away."""

import pytest

from engine import Compass
from engine.commands.growth import ChangeLevel
from engine.commands.members import ChangeAbilities, ChangeHp, ChangeMembers, ChangeStatus
from engine.commands.party import ChangeItems
from engine.commands.questions import ChooseItem
from engine.model.project import Variable
from engine.rules.menus import listing_of
from engine.rules.menus.listing import Screen
from engine.state.transaction import Transaction
from tests.kingdom import kingdom, with_party
from tests.worlds import Game, event


def scripted(*script, members=("ada", "bo")):
    return with_party(kingdom("@..", events=(event((0, 0), "action", *script),)), members=members)


def listed(game):
    screen = Screen(Transaction(game.project, game.state), 0, game.seat.menus[-1])
    return [entry.label for entry in listing_of(screen)[0].entries]


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"acts_every": 2}, [20, 12, 12, 4, 4, 1]),
        ({"acts_every": 2, "steps": 3}, [20, 12, 12, 12, 12, 12]),
        ({"acts_every": 0}, [20] * 6),
    ],
)
def test_poison_hurts_as_the_party_walks_and_fells_nobody(changes, expected):
    project = scripted(ChangeStatus(status="poison", who="ada"))
    poison = project.statuses["poison"].evolve(hp_each_turn=-40, outlasts_battle=True, **changes)
    game = Game(project.put(poison, project.characters["ada"].evolve(maximum_hp=20))).act()
    ways = [Compass.EAST, Compass.WEST] * 3
    assert [game.walk(way).party.members[0].current_hp for way in ways] == expected
    assert game.party.members[1].current_hp == game.party.members[1].maximum_hp


@pytest.mark.parametrize("hidden", [False, True])
def test_a_hidden_item_is_not_in_the_bag_but_can_be_chosen(hidden):
    project = scripted(ChangeItems(item="key"), ChooseItem(variable="picked"))
    key = project.items["key"].evolve(hidden=hidden)
    game = Game(with_party(project.put(key, Variable(id="picked", name="Picked")), items=())).act()
    game.until(lambda: game.seat.menus)
    assert key.name in listed(game)
    game.act().until(lambda: not game.seat.busy)
    game.wait(5).wait(cancel=True).wait(2).act()
    assert (game.seat.top_menu == "items" and key.name in listed(game)) is not hidden


@pytest.mark.parametrize("has_left", [False, True])
@pytest.mark.parametrize("reaches", [False, True])
def test_one_who_is_away_changes_only_if_the_game_says_so(reaches, has_left):
    script = (
        ChangeMembers(who="bo", change="leaves"),
        ChangeLevel(who="bo", change="to", amount=5),
        ChangeAbilities(who="bo", ability="flame"),
        ChangeHp(who="bo", amount=-999),
        ChangeMembers(who="bo"),
    )
    project = scripted(*script, members=("ada", "bo") if has_left else ("ada",))
    project = project.put(project.characters["bo"].evolve(abilities=()))
    game = Game(project.with_settings(absent_members_change=reaches)).act()
    ada, bo = game.party.members
    assert (bo.level == 5, "flame" in bo.abilities, bo.current_hp == 1) == (reaches,) * 3
    assert (ada.level, ada.current_hp, game.party.reserve, game.faults) == (1, ada.maximum_hp, (), [])
