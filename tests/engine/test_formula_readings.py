"""Formulas that read the screen and quests, and scripts that ask a pointer's player for keys."""

import pytest

from editor.analysis.prover.proof import prove
from engine import OrderedPair, Transaction
from engine.commands.endings import Ending
from engine.commands.flow import Call, If, Loop, Wait, WaitUntil
from engine.commands.formulas import FormulaHolds
from engine.commands.quests import SetQuest
from engine.commands.switches import SetVariable
from engine.model.quests import DONE, FAILED, NOT_STARTED, Quest, QuestStage
from engine.model.scripts import SpecialEvent
from engine.scene.compose import framing_of
from engine.scene.draw import Hotspot
from engine.state.formula_scope import FormulaScope
from tests.clicker import Clicker
from tests.kingdom import kingdom, running
from tests.worlds import E, Game, W, event

HERBS = Quest(id="herbs", name="Herbs", stages=tuple(QuestStage(id=key) for key in "abc"))


def value(game, formula):
    return FormulaScope(Transaction(game.project, game.state), 0).number(formula)


@pytest.mark.parametrize("wraps", ["never", "across"])
def test_a_place_on_the_screen_is_where_a_click_finds_it(wraps):
    game = Game(kingdom("@" + "." * 39, wraps=wraps))
    window = OrderedPair(*(cells * 16 for cells in game.project.settings.screen_cells))
    for _ in range(14):
        framing = framing_of(game.project, game.walk(E).wait(4, direction=E).state, window)
        for x in (game.at.x, (game.at.x - 5) % 40 if wraps == "across" else 3):
            pixel = (value(game, f"cell({x}, 0).screen_x"), value(game, f"cell({x}, 0).screen_y") - 1)
            assert framing.map.wrapped(framing.cell_under(OrderedPair(*pixel))) == (x, 0)
            assert 0 <= pixel[0] < window.x or wraps == "never"
        if game.at.x > 12:
            assert value(game, "party.screen_x") == window.x // 2


@pytest.mark.parametrize(
    ("stage", "read"),
    [
        (NOT_STARTED, [0, 0, 0, 0, 0]),
        ("b", [2, 1, 1, 0, 0]),
        (DONE, [0, 1, 0, 1, 0]),
        (FAILED, [0, 1, 0, 0, 1]),
    ],
)
def test_a_formula_reads_a_quest(stage, read):
    project = kingdom("@", events=(event((0, 0), "action", SetQuest(quest="herbs", stage=stage)),))
    game, words = Game(project.put(HERBS)).act(), "stage has_started is_under_way is_done has_failed"
    assert [value(game, f"{{quest:herbs}}.{word}") for word in words.split()] == read


@pytest.mark.slow
@pytest.mark.parametrize(
    ("formula", "verdict"),
    [
        ("{quest:herbs} >= 2", "finishable"),
        ("{quest:herbs}.stage = 1", "finishable"),
        ("{quest:herbs}.stage > 2", "unfinishable"),
        ("{quest:herbs}.is_done", "unfinishable"),
    ],
)
def test_the_prover_follows_a_quest_in_a_formula(formula, verdict):
    steps = (
        event((x, 0), "action", SetQuest(quest="herbs", stage=key), name=key) for x, key in enumerate("ab")
    )
    end = event((2, 0), "action", If(condition=FormulaHolds(formula=formula), then=(Ending(),)))
    assert prove(kingdom("@..", events=(*steps, end)).put(HERBS)).verdict == verdict


def buttons(player):
    spots = (spot for spot in player.drawn.hotspots if isinstance(spot, Hotspot))
    return {spot.keys.direction: spot.rect.middle_cell for spot in spots if spot.keys.direction}


def counting(formula):
    return If(
        condition=FormulaHolds(formula=formula),
        then=(SetVariable(variable="count", operation="add", number=1),),
    )


@pytest.mark.parametrize("touch", [False, True])
def test_a_script_that_waits_for_an_arrow_shows_it_to_a_pointer(touch):
    player = Clicker.of(running(WaitUntil(condition=FormulaHolds(formula='pressed("left")'))), touch)
    assert list(buttons(player)) == [W]
    assert not player.click(buttons(player)[W]).seat.threads and not buttons(player)


@pytest.mark.parametrize("trigger", ["action", "autorun"])
@pytest.mark.parametrize(("word", "counts"), [("pressed", [1]), ("held", range(15, 42))])
def test_an_arrow_stays_down_while_the_pointer_does(trigger, word, counts):
    poll = SpecialEvent(id="poll", name="Poll", script=(counting(f'{word}("right")'),))
    script = (
        (Loop(body=(Call(event="poll"), Wait(seconds=1 / 60))),)
        if trigger == "action"
        else (Call(event="poll"),)
    )
    game = Game(kingdom("@..", events=(event((0, 0), trigger, *script),)).put(poll)).act()
    player = Clicker.of(game)
    player.tell("press", buttons(player)[E]).wait(39).tell("release", OrderedPair(0, 0)).wait(20)
    assert player.state.variables["count"] in counts
