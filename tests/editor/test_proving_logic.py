"""The prover with formulas, arguments and the timer: it follows them, or says that it does not know."""

import random

import pytest

from editor.analysis.prover.proof import prove
from engine.commands.dialogue import Say
from engine.commands.endings import GameOver, ToTitle
from engine.commands.flow import Argument, Call, If, Wait, WaitUntil
from engine.commands.jumps import JumpToLabel, Label
from engine.commands.party import Transfer
from engine.commands.questions import AskText
from engine.commands.scenes import OwnPrice, Shop
from engine.commands.switches import SetSwitch
from engine.commands.timers import ChangeTimer, StartTimer
from engine.model.actors import Marker
from engine.model.scripts import SpecialEvent
from tests.engine.test_logic import WORD, formula
from tests.fuzz.proofs.base import kept_small
from tests.fuzz.proofs.brute_force import true_verdict
from tests.kingdom import with_party
from tests.quests import choice, goal, once, paged, quest
from tests.random_logic import random_logic
from tests.worlds import npc

pytestmark = pytest.mark.slow
OPEN, SHUT = SetSwitch(switch="lever"), SetSwitch(switch="lever", to="off")
HOME = Transfer(marker="home")


def escape(seconds, *late, again=True, more=()):
    """A lever opens the way out, 30 cells on, and starts the timer."""
    pull = OPEN, StartTimer(time=seconds, event="late")
    lever = npc((0, 1), name="lever", script=pull) if again else once((0, 1), "lever", *pull)
    things = lever, goal((30, 0), formula("{switch:lever}")), *more
    project = quest(
        "@" + "." * 30, "#" * 31, things=things, markers=(Marker(id="home", name="", position=(0, 0)),)
    )
    return project.put(SpecialEvent(id="late", name="Late", trigger="called", script=late))


@pytest.mark.parametrize(
    ("project", "verdict"),
    [
        (escape(20, GameOver()), "finishable"),
        (escape(20, ToTitle()), "finishable"),
        (escape(10, SHUT, HOME), "finishable"),
        (escape(10, SHUT, again=False), "softlock"),
        (escape(1, GameOver()), "unfinishable"),
        (escape(1, SHUT, HOME), "unfinishable"),
        # A second lever gives no time at all, or too little: a choice that ends in a game over.
        (
            escape(10, GameOver(), more=[once((1, 1), "trap", OPEN, StartTimer(time=0, event="late"))]),
            "finishable",
        ),
        (
            escape(
                10,
                GameOver(),
                more=[once((1, 1), "trap", OPEN, StartTimer(time=1, event="late", in_battle="stands_still"))],
            ),
            "finishable",
        ),
    ],
)
def test_a_timed_escape_goes_by_the_real_walking_time(project, verdict):
    proof = prove(project)
    assert proof.verdict == verdict, proof.summary
    if verdict == "softlock":
        assert "Let the timer run out" in proof.softlocks[0].steps


def asking(condition, *script):
    things = npc((1, 1), script=script), goal((3, 0), formula(condition))
    return quest("@...", "####", things=things).put(WORD)


def in_the_background(*script):
    """It opens the way. The player can flip the bell."""
    project = asking("{switch:lever}", SetSwitch(switch="bell", to="opposite"))
    return project.put(SpecialEvent(id="watch", name="Watch", trigger="parallel", script=(*script, OPEN)))


RUNG, STILL = formula("{switch:bell}"), formula("not {switch:bell}")


@pytest.mark.parametrize(
    ("project", "reason"),
    [
        (asking("play_time * play_time > 100"), "goes by the play time"),
        (asking('held("run")'), "goes by keys"),
        (asking("length({variable:word}) = 3", AskText(variable="word")), "wants more than to know"),
    ],
)
def test_what_is_not_followed_leaves_the_verdict_open(project, reason):
    proof = prove(project)
    assert proof.verdict == "unknown" and reason in proof.summary


@pytest.mark.slow
@pytest.mark.parametrize(
    "project",
    [
        in_the_background(WaitUntil(condition=RUNG), WaitUntil(condition=STILL)),
        in_the_background(Wait(formula="party_size * 5")),
        asking("play_time > 100"),
        asking("timer = 5", StartTimer(time=8)),
        asking(
            "{switch:lever}", StartTimer(time=5), Say(), If(condition=formula("timer_ran_out"), then=(OPEN,))
        ),
    ],
)
def test_what_only_takes_patience_is_finishable(project):
    proof = prove(project)
    assert proof.verdict == "finishable", proof.summary


def rich(project):
    return with_party(project, gold=5000)


PAY = SpecialEvent(
    id="pay",
    name="Pay",
    trigger="called",
    script=(If(condition=formula("gold >= {variable:count}"), then=(OPEN,)),),
)


@pytest.mark.parametrize(
    "project",
    [
        rich(
            asking(
                "{switch:lever}", Call(event="pay", arguments=(Argument(variable="count", value="5000"),))
            ).put(PAY)
        ),
        rich(asking("{item:key} >= 3", Shop(prices=(OwnPrice(item="key", price=900),)))),
        asking(
            "{switch:lever}", WaitUntil(), If(condition=formula("party.facing = south"), then=(Say(),)), OPEN
        ),
        asking("{switch:lever}", choice(Quit=(ToTitle(),), Open=(OPEN,))),
        in_the_background(WaitUntil(condition=RUNG)),
        in_the_background(Label(), If(condition=STILL, then=(JumpToLabel(),))),
        asking("timer_ran_out", StartTimer(time=2), ChangeTimer(change="hide")),
        quest(
            "@...",
            things=(
                paged((2, 0), "lamp", {"solid": False, "condition": formula("play_time % 2")}),
                goal((3, 0)),
            ),
        ),
    ],
)
def test_a_game_is_finishable_with_logic_that_is_followed_or_decides_nothing(project):
    proof = prove(project)
    assert proof.verdict == "finishable", proof.summary


def test_verdicts_agree_with_brute_force():
    verdicts = set()
    for seed in (*range(1, 9), 36):
        project = kept_small(random_logic(random.Random(seed)))
        proof = prove(project)
        assert "could not be replayed" not in proof.summary, f"seed {seed}"
        if proof.verdict != "unknown" and (verdict := true_verdict(project, 2400)):
            assert proof.verdict == verdict, f"seed {seed}"
            verdicts.add(verdict)
    assert verdicts == {"finishable", "softlock", "unfinishable"}
