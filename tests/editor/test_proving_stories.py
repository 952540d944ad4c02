"""The prover and the checks, where the timer, bans, quests, arguments and background scripts meet."""

import random

import pytest

from editor.analysis.checks import find_problems
from editor.analysis.prover.proof import prove
from editor.document.edits.record_edits import delete_record
from engine.commands.conditions import SwitchIs
from engine.commands.dialogue import Say
from engine.commands.endings import ToTitle
from engine.commands.entities import ShowBalloon
from engine.commands.flow import Argument, Break, ByChance, Call, If, Loop, Stop, Wait, WaitUntil
from engine.commands.members import ChangeHp, FullHeal
from engine.commands.party import ChangeGold, ChangeItems, Transfer
from engine.commands.pictures import ShowPicture
from engine.commands.placing import PlaceVehicle, TransferToCell
from engine.commands.questions import AskText, ChooseItem
from engine.commands.scenes import Inn
from engine.commands.switches import SetSwitch, SetVariable
from engine.commands.system import Allow
from engine.commands.timers import StartTimer
from engine.model.actors import Marker
from engine.model.event_rules import EventRules
from engine.model.fields import THE_PARTY, Kind
from engine.model.items import Item
from tests.editor.test_proving_logic import HOME, OPEN, RUNG, SHUT, STILL, asking, escape, in_the_background
from tests.engine.test_logic import WORD, formula
from tests.engine.test_routes import route
from tests.fuzz.proofs.base import kept_small
from tests.fuzz.proofs.brute_force import true_verdict
from tests.quests import chest, goal, once, quest
from tests.random_stories import random_story, shared, with_an_entry
from tests.worlds import drawn_map, event, npc

pytestmark = pytest.mark.slow
BELL, HUSH = SetSwitch(switch="bell"), SetSwitch(switch="bell", to="off")
WEAK = formula("leader.hp < 5")


def until(condition):
    return Loop(body=(If(condition=condition, then=(Break(),)), Wait(seconds=0.05)))


def with_a_horn(*blown, more=()):
    """It lies in a chest, and is used from the menu."""
    things = chest((1, 1), "horn"), goal((3, 0), formula("{switch:lever}")), *more
    horn = Item(id="horn", name="Horn", role="key_item", event="blow")
    return quest("@...", "####", things=things).put(horn, shared("blow", *blown), shared("late", OPEN))


def computed(variable, text):
    return SetVariable(variable=variable, value="formula", formula=text)


VERDICTS = {
    "the timer's event names its entity": ("softlock", escape(10, ShowBalloon(), SHUT, again=False)),
    "an item starts the timer and a route": (
        "finishable",
        with_a_horn(
            StartTimer(time=1, event="late"), route("pause", who="npc"), more=[npc((0, 1), solid=False)]
        ),
    ),
    "the menu is off for a scene": (
        "finishable",
        with_a_horn(OPEN, more=[once((0, 1), "scene", Allow(what="menu"), Allow(what="menu", to="on"))]),
    ),
    "the menu stays off": ("softlock", with_a_horn(OPEN, more=[once((0, 1), "curse", Allow(what="menu"))])),
    "a rock is put in the way for good": (
        "softlock",
        quest(
            "@...",
            "####",
            things=(
                npc((1, 1)),
                once((0, 1), "lever", PlaceVehicle(who="npc", at="cell", x=2)),
                goal((3, 0)),
            ),
        ),
    ),
    "a loop in the background waits at its top": (
        "finishable",
        in_the_background(Loop(body=(WaitUntil(condition=RUNG), OPEN, Wait(seconds=0.1)))),
    ),
}


@pytest.mark.parametrize("name", VERDICTS)
def test_verdicts(name):
    verdict, project = VERDICTS[name]
    proof = prove(project)
    assert proof.verdict == verdict, proof.summary


COUNTING = asking("{variable:count} >= 2", SetVariable(variable="count", operation="add"))
RESET_ONCE = SetVariable(variable="count", number=0), Loop(body=(Wait(seconds=0.1),))
SLOW_GUARD = event((0, 0), "action", route({"go": "pause", "seconds": 9}, "north", who="npc", wait=False))
TWO_CALLS = in_the_background(Call(event="first"), Call(event="second"))


@pytest.mark.parametrize(
    ("project", "verdict"),
    [
        (COUNTING.put(shared("watch", *RESET_ONCE, trigger="parallel")), "finishable"),
        (in_the_background(until(RUNG), until(STILL), until(RUNG)), "finishable"),
        (in_the_background(If(condition=STILL, then=(Stop(),)), until(STILL)), "finishable"),
        (TWO_CALLS.put(shared("first", until(RUNG)), shared("second", until(STILL))), "finishable"),
        (quest("@..", "#.#", things=(npc((1, 1)), goal((2, 0)), SLOW_GUARD)), "softlock"),
        (escape(5, SHUT, HOME, more=[once((1, 1), "mud", Allow(what="running"))]), "softlock"),
        (
            escape(
                10, SHUT, HOME, more=[once((1, 1), "mud", route({"go": "speed", "speed": 1}, who=THE_PARTY))]
            ),
            "softlock",
        ),
    ],
)
def test_verdicts_where_time_matters(project, verdict):
    proof = prove(project)
    assert proof.verdict == verdict, proof.summary


@pytest.mark.parametrize(
    "trimming",
    [
        [ShowPicture(picture="face", x="gold / 3", y="random(0, 600)")],
        [Say(text="{= random(1, 999999)}"), ChangeGold(amount="random(1, 999999)")],
        [Call(event="tell", arguments=(Argument(variable="count", value="party.x"),))],
        [If(condition=WEAK, then=(Call(event="tell"), Say(text="{variable:word}")))],
        [computed("word", "leader.name")],
        [AskText(variable="word"), If(condition=formula('{variable:word} = "x"'), then=(Say(),))],
        [Inn(price="leader.level * 10")],
        [StartTimer(time="leader.level", event="tell")],
        [ByChance(chance="leader.agility", then=(Say(),))],
    ],
)
def test_what_only_shows_or_pays_spoils_no_verdict(trimming):
    tell = shared("tell", Say(text="{variable:count}"), parameters=("count",))
    proof = prove(asking("{switch:lever}", *trimming, OPEN).put(tell))
    assert proof.verdict == "finishable", proof.summary


def test_what_guards_a_call_that_never_returns_matters():
    script = ChangeHp(amount=-99), If(condition=WEAK, then=(Call(event="again"),)), OPEN
    project = asking("{switch:lever}", *script).put(shared("again", Call(event="again")))
    assert prove(project).verdict == "unfinishable"


def test_verdicts_agree_with_brute_force():
    verdicts = set()
    for seed in (3, 4, 7, 19, 20):
        project = kept_small(random_story(random.Random(seed)))
        verdict = prove(project).verdict
        if verdict != "unknown" and (truth := true_verdict(project)):
            assert verdict == truth, f"seed {seed}"
            verdicts.add(truth)
    assert verdicts == {"finishable", "unfinishable"}


JAIL = drawn_map(
    "..",
    name="jail",
    markers=(Marker(id="cell", name="Cell", position=(0, 0)),),
    events=(event((1, 0), "enter", Say(), name="straw"),),
)
HOLD = shared("hold", Wait(seconds=0.5), trigger="autorun", condition=SwitchIs(switch="bell"))


def saying(*script):
    return quest("@...", "####", things=(npc((1, 1), script=script),)).put(WORD)


@pytest.mark.parametrize(
    ("project", "codes"),
    [
        (
            saying(StartTimer(event="late"), Transfer(marker="spot")).put(
                JAIL, shared("late", Transfer(marker="cell"))
            ),
            [],
        ),
        (with_an_entry(saying(), "go").put(JAIL, shared("go", TransferToCell(on_map="jail"))), []),
        (saying(BELL, StartTimer(event="late")).put(HOLD, shared("late", HUSH)), []),
        (saying(BELL, route({"go": "switch", "switch": "bell", "on": False}, wait=False)).put(HOLD), []),
        (saying(BELL).put(HOLD.evolve(condition=RUNG)), ["endless-autorun"]),
        (saying(BELL).put(HOLD.evolve(condition=RUNG, script=(HUSH,))), []),
        (saying(computed("count", '"abc"')), ["wrong-variable"]),
        (saying(computed("count", "{item:potion}"), computed("word", "1")), []),
        (
            saying(ChangeItems(item="bun"), ChooseItem(wanted=("bun",))).put(Item(id="bun", name="Bun")),
            ["losable-item"],
        ),
    ],
)
def test_checks(project, codes):
    usual = {str(problem) for problem in find_problems(saying())}
    assert [problem.code for problem in find_problems(project) if str(problem) not in usual] == codes


def test_deleting_a_wanted_item_leaves_the_others_their_numbers():
    project = saying(ChooseItem(wanted=("gem", "key"), variable="count"))
    (asking_for,) = delete_record(project, Kind.ITEM, "gem").maps["here"].actors[0].pages[0].script
    assert asking_for.wanted == ("gem", "key")


def test_a_game_with_no_ending_is_told_what_goes_to_the_title_and_a_map_passed_in_a_script_is_reached():
    tour = Transfer(marker="cell"), Say(), ToTitle()
    project = quest("@..", things=(event((2, 0), "enter", *tour, name="finale"),))
    proof = prove(project.put(JAIL, drawn_map("..", name="attic")))
    assert (proof.verdict, proof.notes[0]) == ("unfinishable", "Never reached: attic.")
    assert "finale goes to the title. If the game is won there" in proof.furthest.obstacles[1][0]


@pytest.mark.parametrize(("raised", "verdict"), [(False, "unfinishable"), (True, "finishable")])
def test_a_lever_that_fells_the_party_is_of_use_only_if_it_raises_them_at_once(raised, verdict):
    script = ChangeHp(amount=-9999, can_kill=True), OPEN, *[FullHeal()] * raised
    things = event((1, 0), "enter", *script), goal((3, 0), SwitchIs(switch="lever"))
    project = quest("@...", "####", things=things)
    project = project.with_settings(event_rules=EventRules(defeat_comes_at_a_pause=True))
    assert prove(project).verdict == verdict
