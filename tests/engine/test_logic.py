"""Jumps, arguments, texts, questions, prices, and what scripts can forbid."""

import pytest

from engine.commands.conditions import HasGold, SwitchIs, VariableIs
from engine.commands.dialogue import AskNumber, Choose, Option, Say
from engine.commands.flow import Argument, ByChance, Call, If, Loop, Wait
from engine.commands.formulas import FormulaHolds
from engine.commands.jumps import JumpToLabel, Label
from engine.commands.member_details import ChangeName
from engine.commands.members import ChangeExperience, ChangeHp, ChangeMembers
from engine.commands.party import ChangeGold, ChangeItems
from engine.commands.questions import AskText, ChooseItem
from engine.commands.scenes import Fight, Inn, OwnPrice, Shop
from engine.commands.switches import SetSwitch, SetVariable
from engine.commands.system import Allow, ShowPartyMenu
from engine.model.maps import EncounterZone
from engine.model.project import Variable
from engine.model.scripts import SpecialEvent
from engine.storage.states import dump_state, load_state
from tests.kingdom import kingdom, with_party
from tests.worlds import E, Game, Live, W, event

WORD = Variable(id="word", name="Word", role="text", start_text="moon")
COUNT_UP = SetVariable(variable="count", operation="add")
SHOW = Say(text="{variable:count}")


def staged(*script, records=(), gold=0, events=(), **fields):
    project = kingdom("@..", events=(event((0, 0), "action", *script), *events), **fields)
    return with_party(project.put(WORD, *records), gold=gold)


def running(*script, **options):
    return Game(staged(*script, **options)).act()


def formula(text):
    return FormulaHolds(formula=text)


def test_a_jump_goes_out_of_one_branch_and_into_another():
    never = If(
        condition=SwitchIs(switch="lever"), then=(Say(text="no"), Label(name="In"), Say(text="inside"))
    )
    out = Loop(
        body=(COUNT_UP, If(condition=formula("{variable:count} = 3"), then=(JumpToLabel(label=" In"),)))
    )
    game = running(out, Say(text="skipped"), never, SHOW)
    assert (game.read(), game.faults) == (["inside", "3"], [])


def test_a_jump_to_no_label_is_a_fault_after_which_the_player_moves():
    game = running(JumpToLabel(label="Gone"), Say(text="never"))
    assert game.faults == ["here (0, 0), event, Jump to a label: its script has no label “Gone”"]
    assert game.walk(E).at == (1, 0)


def test_a_round_of_jumps_in_the_background_rests_and_ends_with_its_page():
    watching = SpecialEvent(
        id="watch",
        name="Watch",
        trigger="parallel",
        condition=SwitchIs(switch="lever", on=False),
        script=(Label(), If(condition=HasGold(at_least=1), then=(SetSwitch(switch="lever"),)), JumpToLabel()),
    )
    game = Game(staged(ChangeGold(), records=[watching])).wait(120)
    assert game.seat.parallel and not game.faults
    assert not game.act().wait(3).seat.parallel


def call(name, **values):
    return Call(event=name, arguments=tuple(Argument(variable=key, value=v) for key, v in values.items()))


def test_each_call_has_its_own_arguments_also_through_a_save():
    deeper = If(condition=VariableIs(variable="count"), then=(call("echo", count="{variable:count} - 1"),))
    script = (
        deeper,
        SetVariable(variable="count", operation="add", number=10),
        Say(text="{variable:word} {variable:count}"),
    )
    echo = SpecialEvent(id="echo", name="Echo", parameters=("count", "word"), script=script)
    first = SetVariable(variable="count", number=7), call("echo", count="2", word='"sun"')
    game = running(*first, Say(text="{variable:word} {variable:count}"), records=[echo])
    game.state = load_state(dump_state(game.state))
    assert game.read() == ["sun 10", "sun 11", "sun 12", "moon 7"]


def test_calls_in_the_background_do_not_share_their_arguments():
    pay = SpecialEvent(
        id="pay", name="Pay", script=(Wait(seconds=0.1), ChangeGold(amount="{variable:count}"))
    )
    both = [
        event((n, 0), "parallel", call("pay", count=str(n * 100 + 1)), Wait(), name=f"e{n}") for n in (1, 2)
    ]
    game = Game(staged(records=[pay], events=both)).wait(20)
    assert (game.party.gold, game.state.variables) == (302, {})


def test_an_open_line_keeps_its_arguments_when_it_is_edited():
    echo = SpecialEvent(id="echo", name="Echo", script=(SHOW,))
    game = Live(staged(call("echo", count="5"), records=[echo])).act()
    assert game.edit(echo.evolve(script=(Say(text="{= {variable:count} + 1}!"),))).page == "6!"


def test_a_text_is_typed_compared_lengthened_and_saved():
    right = If(
        condition=formula('lower({variable:word}) = "sesame"'), then=(Say(text="Open {variable:word}"),)
    )
    longer = SetVariable(variable="word", operation="add", value="text", text=", {leader}")
    game = running(AskText(variable="word"), right, longer).wait(text="Sesame").act()
    assert game.read() == ["Open Sesame"]
    assert load_state(dump_state(game.state)).texts == {"word": "Sesame, Ada"}


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (SetVariable(variable="count", value="text"), "holds a number"),
        (SetVariable(variable="word", operation="multiply_by"), "only be set or added to"),
        (If(condition=VariableIs(variable="word")), "holds a text"),
        (ChangeGold(amount="{variable:word}"), "a text where a number"),
        (ChangeGold(amount="1 +"), "a number or a sign is missing"),
    ],
)
def test_a_mistake_is_a_fault_after_which_the_player_moves(command, cause):
    game = running(command, Say(text="never"))
    assert cause in game.faults[0] and game.walk(E).at == (1, 0)


def test_a_wait_is_worked_out():
    game = running(Wait(formula="party_size / 4"), ChangeGold())
    assert (game.wait(29).party.gold, game.wait().party.gold) == (0, 10)


def test_amounts_are_worked_out():
    game = running(
        ChangeGold(amount="gold / 2"),
        ChangeItems(item="potion", amount="party_size + 1"),
        ChangeHp(who="ada", amount="-leader.max_hp / 4"),
        ChangeExperience(who="bo", amount="{item:potion}"),
        ByChance(
            chance="gold * 10", then=(SetVariable(variable="count", value="formula", formula="random(4, 4)"),)
        ),
        gold=15,
    )
    assert (game.party.gold, game.party.items, game.hp) == (22, {"potion": 3}, [15, 10])
    assert (game.party.members[1].experience, game.state.variables) == (3, {"count": 4})


@pytest.mark.parametrize(
    ("key", "listed", "said"), [("only", "AC", "B"), ("also", "ABC", "B"), (None, "ABC", "C")]
)
def test_cancelling_runs_the_option_that_says_so(key, listed, said):
    options = [Option(text=text, script=(Say(text=text),)) for text in "ABC"]
    options[1] = options[1].evolve(cancel_key=key)
    game = running(Choose(options=tuple(options), starts_on=3))
    assert (game.menu, game.seat.menus[0].cursor) == (list(listed), len(listed) - 1)
    assert game.cancel().read() == [said]


@pytest.mark.parametrize(
    ("chosen", "said"), [("Sword", "right 2"), ("Key", "wrong 0"), ("Nothing", "none 0"), (None, "none 0")]
)
def test_an_item_is_chosen_from_what_the_party_has(chosen, said):
    right, wrong, none = ((Say(text=word + " {variable:count}"),) for word in ("right", "wrong", "none"))
    ask = ChooseItem(wanted=("gone", "sword"), variable="count", right=right, wrong=wrong, cancelled=none)
    game = running(*(ChangeItems(item=key) for key in ("sword", "key", "potion")), ask)
    assert game.menu == ["Key", "Sword", "Nothing"]
    assert (game.choose(chosen) if chosen else game.cancel()).read() == [said]


@pytest.mark.slow
def test_a_shop_and_an_inn_charge_their_own_prices():
    prices = OwnPrice(item="potion", price=3), OwnPrice(item="key", price="gold / 10")
    game = running(Shop(goods=("potion", "sword"), prices=prices), Inn(price="random(1, 9)"), gold=100)
    game.choose("Buy", "Potion", "Sword", "Key").cancel().cancel()
    assert (game.party.gold, game.party.items) == (47, {"potion": 1, "sword": 1, "key": 1})
    price = next(int(word) for word in game.page.replace("G", " ").split() if word.isdigit())
    assert game.choose("Yes").party.gold == 47 - price


def test_a_number_goes_into_an_argument_and_not_into_the_game():
    ask = SpecialEvent(
        id="ask", name="Ask", parameters=("count",), script=(AskNumber(variable="count"), SHOW)
    )
    assert running(Call(event="ask"), SHOW, records=[ask]).wait(text="123").act().read() == ["123", "0"]


def test_saving_and_formation_are_greyed_and_the_menu_opens_only_by_command():
    forbid = [Allow(what=what) for what in ("saving", "formation", "menu")]
    game = running(*forbid, ShowPartyMenu(), Say(text="closed"))
    assert {"(Save)", "(Formation)"} <= set(game.menu)
    assert game.cancel().read() == ["closed"] and not game.cancel().seat.menus
    assert "Save" in running(Allow(), Allow(to="on")).cancel().menu


def test_running_and_random_battles_can_be_forbidden():
    def pace(*script):
        return running(*script).wait(direction=E, run=True).party.step_ticks

    assert pace(Label()) < pace(Allow(what="running"))
    game = running(Allow(what="encounters"), encounters=(EncounterZone(table="meadow"),))
    assert game.walk(*[E, W] * 12).party.steps_taken == 24


def test_a_name_is_changed_in_the_party_and_out_of_it():
    leave, both = ChangeMembers(who="bo", change="leaves"), Say(text="{character:ada} {character:bo}")
    names = ChangeName(who="ada", name="Sir {variable:word}"), ChangeName(who="bo", name="Robin")
    back = ChangeName(who="ada"), ChangeMembers(who="bo", afresh=True)
    assert running(leave, *names, both, *back, both).read() == ["Sir moon Robin", "Ada Bo"]


@pytest.mark.slow
def test_battles_are_counted():
    game = running(Fight(troop="slime"), Say(text="{= battles} {= victories} {= escapes}"))
    while game.seat.battle:
        game.act()
    assert game.read() == ["1 1 0"]


def test_a_map_may_keep_the_party_to_a_walk():
    def cells(run, **fields):
        return Game(kingdom("@" + "." * 30, **fields)).wait(90, direction=E, run=run).at.x

    assert cells(True, allows_running=False) == cells(False) < cells(True)
