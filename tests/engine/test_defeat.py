"""However it comes about that nobody stands, the game is over."""

from dataclasses import replace

import pytest

from engine import Input, Transaction, new_game
from engine.commands.conditions import SwitchIs
from engine.commands.dialogue import Say
from engine.commands.flow import If, Loop, Wait
from engine.commands.members import ChangeHp, ChangeMembers, ChangeStatus, FullHeal
from engine.commands.party import Transfer
from engine.commands.scenes import Fight
from engine.commands.switches import SetOwnSwitch, SetSwitch
from engine.model.actors import Marker
from engine.model.board_game import BOARD_GAME
from engine.model.enemies import EnemyMove
from engine.model.items import Ability, Effect, Item, StatusEffect
from engine.model.scripts import CellEvent, Page
from engine.rules.reconcile import reconciled
from engine.session.runs import PlainRun
from engine.storage.save_stores import MemorySaveStore
from tests.kingdom import kingdom, running, with_party
from tests.worlds import E, Game, Live, drawn_map, event

ADA_FALLS = ChangeHp(amount=-99, who="ada", can_kill=True)
ADA_LEAVES, BO_LEAVES = (ChangeMembers(who=who, change="leaves") for who in ("ada", "bo"))
BO_JOINS = ChangeMembers(who="bo")
STONE = StatusEffect(id="stone", name="Stone", turns=0, prevents="acting", outlasts_battle=True)


def is_over(game, seat=0):
    return [menu.name for menu in game.state.seats[seat].menus] == ["game_over"]


def with_script(*script, trigger="action"):
    return kingdom("@..", events=(event((0, 0), trigger, *script),)).put(STONE)


@pytest.mark.parametrize(
    "script",
    [
        (ADA_FALLS, BO_LEAVES),
        (ADA_LEAVES, BO_LEAVES),
        (ADA_FALLS, ADA_LEAVES, BO_LEAVES, ChangeMembers(who="ada")),
        (ChangeStatus(status="stone"),),
        (ADA_FALLS, ChangeStatus(status="stone", who="bo")),
        (ADA_FALLS, BO_LEAVES, Transfer(marker="gone"), FullHeal()),
    ],
)
@pytest.mark.parametrize("trigger", ["action", "parallel"])
def test_the_game_is_over_before_the_party_takes_another_step(script, trigger):
    game = Game(with_script(*script, trigger=trigger)).wait(action=True)
    game.wait(310 if trigger == "parallel" else 5, direction=E)
    assert is_over(game)
    assert game.at == (0, 0)


@pytest.mark.parametrize(
    "script",
    [
        (Loop(body=(ADA_FALLS, BO_LEAVES, Wait())),),
        (ADA_FALLS, BO_LEAVES, Wait(seconds=60)),
        (ADA_FALLS, BO_LEAVES, Wait(), SetOwnSwitch()),
        (ADA_FALLS, BO_LEAVES, Wait(seconds=6), SetOwnSwitch()),
    ],
)
def test_a_parallel_event_cannot_put_it_off_or_let_the_party_walk_on(script):
    game = Game(with_script(*script, trigger="parallel")).wait(2).wait(400, direction=E)
    assert (is_over(game), game.at) == (True, (0, 0))


PULLED, RESCUE = SwitchIs(switch="lever"), (BO_JOINS, SetSwitch(switch="lever", to="off"))


@pytest.mark.parametrize(
    "page",
    [
        Page(trigger="parallel", condition=PULLED, script=(Wait(), *RESCUE)),
        Page(trigger="parallel", script=(If(condition=PULLED, then=(Wait(), *RESCUE)),)),
        Page(trigger="parallel", script=(If(condition=PULLED, then=RESCUE), Wait(seconds=2))),
    ],
)
def test_another_parallel_event_may_bring_the_next_hero_each_time(page):
    leaving = event((0, 0), "action", ADA_LEAVES, BO_LEAVES, SetSwitch(switch="lever"))
    watching = CellEvent(id="watcher", name="Watcher", position=(2, 0), pages=(page,))
    game = Game(kingdom("@..", events=(leaving, watching)))
    for _ in range(6):
        game.act().until(lambda: game.hp).wait(2)
    assert (game.walk(E).at, game.hp, game.seat.menus, game.faults) == ((1, 0), [10], (), [])


@pytest.mark.parametrize("trigger", ["action", "parallel"])
@pytest.mark.parametrize("first", [ADA_LEAVES, ADA_FALLS])
def test_a_script_may_take_its_time_to_swap_members(first, trigger):
    script = first, BO_LEAVES, Wait(seconds=0.5), Say(text="Later"), BO_JOINS, SetOwnSwitch(), Wait(seconds=9)
    game = Game(with_script(*script, trigger=trigger)).act().wait(40)
    assert (game.read(), game.wait(5).seat.menus, game.hp[-1]) == (["Later"], (), 10)


def test_the_scene_that_a_script_leads_to_may_still_heal_the_party():
    temple = drawn_map(
        "..",
        name="temple",
        markers=(Marker(id="altar", name="Altar", position=(0, 0)),),
        events=(event((1, 0), "map_entry", Wait(), FullHeal(), name="priest"),),
    )
    game = Game(with_script(ADA_FALLS, BO_LEAVES, Transfer(marker="altar")).put(temple)).act().wait(90)
    assert (game.seat.menus, game.hp) == ((), [20])


def test_a_game_may_have_no_members_at_all():
    assert running(BO_LEAVES, party={"members": ()}).wait(5).walk(E).at == (1, 0)


def test_an_item_from_the_menu_can_end_the_game():
    curse = Item(id="curse", name="Curse", effect=Effect(aim="all_allies", does="nothing", inflicts="stone"))
    game = Game(with_party(with_script().put(curse), items=({"item": "curse"},)))
    assert is_over(game.cancel().choose("Items", "Curse").wait())


def test_a_battle_that_may_be_lost_leaves_the_party_standing_even_if_it_was_turned_to_stone():
    gaze = Ability(
        id="gaze", name="Gaze", cost=0, effect=Effect(aim="all_foes", does="nothing", inflicts="stone")
    )
    project = with_script(Fight(troop="ogre", can_lose=True, lost=(Say(text="Spared"),))).put(gaze)
    ogre = project.enemies["ogre"].evolve(moves=(EnemyMove(ability="gaze"),))
    game = Game(project.put(ogre)).act()
    assert game.until(lambda: game.page).read() == ["Spared"]
    assert (game.wait(5).walk(E).at, [member.ailments for member in game.party.members]) == ((1, 0), [(), ()])


def test_deleting_the_one_who_stands_ends_a_running_game_and_a_saved_one():
    game = Live(with_script(ADA_FALLS)).act()
    saved, without_bo = game.state, game.project.characters.without("bo")
    assert is_over(game.edit(characters=without_bo).wait(2))
    loaded = Game(game.project)
    loaded.state = reconciled(game.project, saved)
    assert is_over(loaded.wait(2))


@pytest.mark.parametrize("left", [0, 2])
def test_a_plug_in_needs_to_know_nothing_of_it(left):
    game = Game(with_script())
    transaction = Transaction(game.project, game.state)
    transaction.change(game.party, members=tuple(m.evolve(current_hp=0) for m in game.party.members[:left]))
    game.state = transaction.commit()
    assert is_over(game.wait(2))


def test_a_guests_defeat_is_their_own_and_they_get_a_new_party():
    project = with_script(ADA_FALLS, BO_LEAVES)
    run = PlainRun(project, new_game(project, seats=2), MemorySaveStore())
    for pressed in (True, *[False] * 70):
        run.advance((Input(1, action=pressed),))
    assert (is_over(run, 0), is_over(run, 1)) == (False, True)
    for pressed in (True, False, False):
        run.advance((Input(1, action=pressed),))
    assert (is_over(run, 1), len(run.state.party(1).members)) == (False, 2)


def test_a_piece_that_nobody_stands_for_goes_off_the_board_once():
    project = with_script()
    board = project.settings.board.evolve(pieces=({"played_by": "a_person"},) * 2)
    game = Game(project.with_settings(move_rules=BOARD_GAME, board=board)).wait(5)
    fallen = replace(game.state.party(1), members=())
    game.state = replace(game.state, entities=game.state.entities.set(fallen.id, fallen))
    assert (game.wait(200).state.turn.out, game.state.turn.over) == ((1,), False)
