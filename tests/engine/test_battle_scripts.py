"""Scripts that run in battle: a troop's pages, and the events that abilities call."""

from random import Random

import pytest

from engine import OrderedPair
from engine.commands.battle_conditions import FighterIs, InBattle, RoundIs
from engine.commands.battle_fields import Fighters
from engine.commands.battles import BringIn, ChangeFighter, EndBattle, ForceAction, Transform
from engine.commands.conditions import HasItem, SwitchIs
from engine.commands.context import CommandError
from engine.commands.dialogue import Choose, Option, Say
from engine.commands.endings import GameOver
from engine.commands.flow import Break, If, Loop, Wait, WaitUntil
from engine.commands.formulas import FormulaHolds
from engine.commands.members import ChangeHp, ChangeMembers
from engine.commands.party import ChangeGold, ChangeItems
from engine.commands.sound import PlayMusic
from engine.commands.stage import Fade
from engine.commands.switches import SetSwitch
from engine.commands.timers import StartTimer
from engine.model.items import Ability, Effect
from engine.model.scripts import SpecialEvent
from engine.rules.reconcile import reconciled
from engine.scene.compose import Scene
from engine.session.battles import simulate
from engine.session.playtesting.debugger import Breakpoints
from engine.state.threads import Address
from engine.storage.migrations import migrated
from engine.storage.states import dump_state, load_state
from tests.scripted_battles import BOSS, COUNT, FIGHT, ORDERS, Fought, arena, page
from tests.worlds import Live

pytestmark = pytest.mark.slow

HALF = page(
    Say(text="Enough!"), Transform(into="dragon"), BringIn(), Say(text="Now!"),
    condition=FighterIs(fighter=Fighters(number=1)),
)  # fmt: skip


@pytest.mark.parametrize("order", ORDERS)
def test_a_boss_speaks_at_half_hp_transforms_and_calls_for_help(order):
    game = Fought(arena(HALF, order=order)).give("Abilities", "Flame")
    assert "Enough!" not in game.lines
    game.give("Abilities", "Flame")
    at = game.lines.index("Enough!")
    assert game.lines[at - 1 : at + 3] == ["Boss takes 7 damage.", "Enough!", "Enemies appear!", "Now!"]
    foes = [(each.name, each.hp) for each in game.battle.fighters[1:]]
    assert foes == [("Dragon", 28), ("Slime A", 14), ("Slime B", 14)]
    game.give("Defend")
    assert game.lines.count("Enough!") == 1 and not game.faults


def test_only_those_who_appeared_give_rewards_and_each_as_what_it_became():
    win = EndBattle(outcome="won")
    gold = Fought(arena(page(win))).on().party.gold
    game = Fought(arena(page(Transform(into="dragon"), BringIn(number=3), win))).on()
    assert game.party.gold - gold == 100 + 5 - 7 and game.lines[-1] == "won"


@pytest.mark.parametrize(
    ("fields", "times"),
    [
        ({}, 1),
        ({"runs": "once_a_round"}, 5),
        ({"runs": "whenever"}, 9),
        ({"runs": "whenever", "moment": "end_of_round"}, 4),
        ({"runs": "once_a_round", "condition": RoundIs(round=2, every=2)}, 2),
        ({"runs": "once_a_round", "condition": RoundIs(round=3)}, 1),
        ({"runs": "whenever", "condition": SwitchIs(switch="lever")}, 0),
        ({"runs": "whenever", "moment": "victory"}, 0),
    ],
)
def test_how_often_a_page_runs_in_four_rounds_of_two_turns(fields, times):
    game = Fought(arena(page(COUNT, **fields)))
    for _ in range(4):
        game.give("Defend")
    assert (game.battle.round, game.count) == (5, times)


def test_a_page_at_the_victory_can_turn_it():
    kill = ChangeFighter(amount=-99, can_kill=True)
    game = Fought(arena(page(kill), page(Transform(into="dragon", health="full"), moment="victory"))).on()
    assert game.menu and (game.battle.fighters[1].name, game.battle.fighters[1].hp) == ("Dragon", 56)


def test_statuses_set_pages_off():
    poisoned = FighterIs(state="has_status", status="poison")
    cure = page(COUNT, ChangeFighter(change="cure", status="poison"), condition=poisoned, runs="whenever")
    game = Fought(arena(cure, page(ChangeFighter(change="inflict", status="poison")))).give("Defend")
    assert game.count == 1 and not game.battle.fighters[1].ailments


def test_ordinary_commands_work_on_the_fighters_and_see_their_wounds():
    ada = Fighters(who="member", member="ada")
    script = (
        ChangeFighter(fighter=ada, amount=-5),
        ChangeHp(amount=2),
        ChangeItems(item="potion", amount=2),
        ChangeMembers(who="bo"),
        If(
            condition=HasItem(item="potion"), then=(ForceAction(fighter=Fighters(who="member", member="bo")),)
        ),
    )
    game = Fought(arena(page(*script))).on()
    first, second, boss = game.battle.fighters
    assert first.hp == first.max_hp - 3 and second.record == "bo" and boss.hp < 28
    assert game.battle.items == {"potion": 2} and game.battle.actor.record == "ada" and not game.faults


def test_a_member_who_leaves_takes_no_more_turns():
    game = Fought(arena(page(ChangeMembers(who="ada", change="leaves")), members=("ada", "bo"))).give(
        "Defend"
    )
    assert [each.record for each in game.battle.fighters] == ["bo", "boss"] and not game.faults


def test_a_script_that_fells_the_party_loses_the_battle_and_not_the_game():
    game = Fought(arena(page(ChangeHp(amount=-999, can_kill=True)))).on()
    assert game.lines[-1] == "lost" and game.hp == [1]
    assert Fought(arena(page(GameOver()))).on().seat.top_menu == "game_over"


def calling(project, *script, **effect):
    flame = project.abilities["flame"]
    flame = flame.evolve(effect=flame.effect.evolve(event="spell", **effect))
    return project.put(flame, SpecialEvent(id="spell", name="Spell", trigger="called", script=script))


def test_an_ability_calls_its_event_even_with_the_last_blow():
    on_target = ChangeFighter(fighter=Fighters(who="last_target"), amount=-7, can_kill=True)
    game = Fought(calling(arena(), If(condition=InBattle(), then=(COUNT, on_target))))
    game.give("Abilities", "Flame").give("Abilities", "Flame")
    assert game.count == 2 and game.lines[-1] == "won"


def test_an_ability_that_only_calls_an_event_has_a_last_target():
    project = calling(
        arena(page(BringIn())), ChangeFighter(fighter=Fighters(who="last_target"), amount=-3), does="nothing"
    )
    game = Fought(project).give("Abilities", "Flame", "Slime B")
    assert [each.hp for each in game.battle.fighters[1:]] == [28, 14, 11]


def _random_page(dice):
    def someone():
        return Fighters(
            who=dice.choice(("enemy", "member", "last_user", "last_target")), number=dice.choice((None, 1, 2))
        )

    commands = (
        BringIn(again=True),
        Transform(number=dice.choice((None, 1)), into="dragon", health=dice.choice(("full", "same_points"))),
        ChangeFighter(fighter=someone(), amount=dice.randint(-40, 10), can_kill=True),
        ChangeFighter(fighter=someone(), change=dice.choice(("full_heal", "inflict", "mp")), status="sleep"),
        ForceAction(
            fighter=someone(), ability=dice.choice((None, "flame", "mend", "lull")), target=someone()
        ),
        ChangeMembers(who=dice.choice(("ada", "bo")), change=dice.choice(("joins", "leaves", "leads"))),
        ChangeHp(amount=dice.randint(-30, 30), can_kill=True),
        Say(text="Ha"),
    )
    moment = dice.choice(("between_turns", "between_turns", "end_of_round", "victory", "defeat"))
    return page(*dice.sample(commands, 3), moment=moment, runs=dice.choice(("once_a_battle", "once_a_round")))


@pytest.mark.parametrize("seed", range(9))
def test_random_pages_keep_the_party_and_its_fighters_alike(seed):
    dice = Random(seed)
    game = Fought(
        arena(*(_random_page(dice) for _ in range(3)), order=ORDERS[seed % 3], members=("ada", "bo"))
    )
    for tick in range(400):
        if not (battle := game.wait(action=True).battle):
            break
        own = [each for each in battle.fighters if each.side == 0]
        assert [each.record for each in own] == [member.id for member in game.party.members]
        if game.page:
            assert [each.hp for each in own] == game.hp
        if tick % 25 == 0:
            assert load_state(dump_state(game.state)) == game.state
            assert Scene().compose(game.project, game.state, OrderedPair(320, 240)).items
    assert not game.faults


def test_an_ability_of_format_1_still_calls_its_event_only_on_the_map():
    old = migrated(Ability, {"id": "flame", "name": "Flame", "effect": {"event": "spell"}}, 1)
    assert Ability.model_validate(old).effect == Effect(event="spell", calls_in_battle=False)
    assert Fought(calling(arena(), COUNT, calls_in_battle=False)).give("Abilities", "Flame").count == 0


@pytest.mark.parametrize("body", [(Wait(seconds=0.5),), (Say(text="Again"),)])
def test_a_page_that_never_ends_is_a_fault_and_the_battle_goes_on(body):
    project = arena(
        page(Loop(body=(*body, If(condition=SwitchIs(switch="lever"), then=(Break(),)))), runs="whenever")
    )
    game = Fought(project).give("Defend").give("Defend")
    (fault,) = game.faults
    assert "Lair" in fault and "would never end" in fault and game.battle.round == 3
    with pytest.raises(CommandError, match="Lair, page 1: its script never ends"):
        list(simulate(project, "boss", 1))


def test_a_page_can_wait_for_a_key_but_not_for_a_timer_that_stands_still():
    game = Fought(arena(page(WaitUntil(condition=FormulaHolds(formula='pressed("action")')), COUNT))).wait(
        900
    )
    assert game.count == 0 and game.wait(2, action=True).count == 1 and not game.faults
    clock = StartTimer(in_battle="stands_still"), WaitUntil(condition=FormulaHolds(formula="timer = 0"))
    (fault,) = Fought(arena(page(*clock))).on().faults
    assert "would never end" in fault


def test_an_event_that_forces_the_ability_that_calls_it_is_a_fault():
    again = ForceAction(fighter=Fighters(who="last_user"), ability="flame")
    game = Fought(calling(arena(), again, does="nothing")).give("Abilities", "Flame")
    (fault,) = game.faults
    assert "Spell" in fault and "would never stop" in fault and game.menu


def test_what_fails_in_a_page_is_one_fault():
    broken = page(COUNT, condition=FormulaHolds(formula="1 +"), runs="whenever")
    game = Fought(arena(broken, page(FIGHT, runs="whenever"))).give("Defend")
    assert [fault.split(": ")[0] for fault in game.faults] == [
        "here (0, 0), Lair, page 1",
        "here (0, 0), Lair, Battle",
    ]


@pytest.mark.parametrize("order", ORDERS)
def test_a_game_that_is_saved_at_any_moment_goes_on_alike(order):
    ask = Choose(options=(Option(text="Yield", script=(ForceAction(), BringIn())), Option(text="Never")))
    project = arena(page(ChangeFighter(amount=-20), ask), HALF, order=order)
    game, copy = Fought(project), Fought(project)
    for tick in range(160):
        if tick % 3 == 0:
            copy.state = load_state(dump_state(copy.state))
            assert Scene().compose(project, copy.state, OrderedPair(320, 240)).items
        assert game.wait(action=True).state == copy.wait(action=True).state
    assert "Dragon" in [each.name for each in game.battle.fighters] and not game.faults


def test_a_page_is_edited_while_it_speaks():
    game = Fought(arena(page(Say(text="Old"), COUNT)))
    game.on(lambda: game.page)
    edited = arena(page(Say(text="New"), COUNT, COUNT))
    game.state, game.project = reconciled(edited, game.state, game.project), edited
    assert game.page == "New" and game.on().count == 2
    moved = arena(page(ChangeGold(amount=5)), *edited.troops["boss"].pages)
    game.state, game.project, gold = reconciled(moved, game.state, edited), moved, game.party.gold
    assert game.give("Defend").count == 2 and game.party.gold == gold + 5


@pytest.mark.parametrize("order", ORDERS)
def test_simulate_runs_pages_and_begins_each_fight_afresh(order):
    ask = Choose(
        options=(Option(text="Yield", script=(SetSwitch(switch="lever"), EndBattle())), Option(text="No"))
    )
    second_time = page(EndBattle(outcome="lost"), condition=SwitchIs(switch="lever"))
    project = arena(
        second_time, page(Say(text="Well?"), Wait(seconds=9), ask, condition=RoundIs(round=2)), order=order
    )
    project = project.put(BOSS.evolve(maximum_hp=999))
    assert {each[:2] for each in simulate(project, "boss", 3)} == {("fled", 2)}


def test_a_breakpoint_halts_in_a_page_and_the_game_can_be_rewound_into_it():
    game = Live(arena(page(COUNT, Say(text="Ha"), COUNT)))
    game.run.debugger.breakpoints = Breakpoints(frozenset({Address("boss", 0, (), 2)}))
    game.act().until(lambda: game.page)
    speaking = game.run.frame
    game.wait(200, action=True)
    assert game.run.halted.address == Address("boss", 0, (), 2) and game.state.variables["count"] == 1
    assert game.until(lambda: game.seat.menus).state.variables["count"] == 2
    game.run.seek(speaking)
    assert game.page == "Ha" and game.state.variables["count"] == 1


def test_music_in_a_page_is_that_battles_alone():
    game = Fought(arena(page(PlayMusic(music="tune")), page(EndBattle(), condition=RoundIs(round=2)))).on()
    assert game.seat.sound.music.track.choice.sound == "tune"
    assert game.give("Defend").wait(60).seat.sound.music.track is None


def test_a_fade_in_a_page_covers_the_battle():
    def last_drawn(*script):
        game = Fought(arena(page(*script))).on().wait(30)
        return {
            getattr(each, "colour", None)
            for each in Scene().compose(game.project, game.state, OrderedPair(320, 240)).items
        }

    assert last_drawn(Fade(way="out")) - last_drawn(COUNT) == {"#ff000000"}
