"""Playing from any line, dialogue that nobody sees, the chart of progression, and questions about it."""

import random
from itertools import combinations

import pytest

from editor.analysis.progression.arriving import played_up_to
from editor.analysis.progression.chart import charts
from editor.analysis.progression.edits import matters
from editor.analysis.progression.goals import cell_goal, line_goal, map_goal, page_goal, thing_goal
from editor.analysis.progression.questions import can_be_missed, can_be_skipped, can_come_before, way_to
from editor.analysis.progression.unseen import unseen_dialogue
from editor.analysis.progression.unseen_problems import unseen_problems
from editor.ui.prover.chart_layout import BOX_HEIGHT, BOX_WIDTH, chart_layout
from engine.commands.conditions import HasItem, SwitchIs
from engine.commands.dialogue import Say
from engine.commands.endings import Ending, GameOver
from engine.commands.flow import Call, If
from engine.commands.formulas import FormulaHolds
from engine.commands.jumps import JumpToLabel, Label
from engine.commands.party import ChangeItems, Transfer
from engine.commands.scenes import Fight
from engine.commands.switches import SetSwitch
from engine.model.frozen import rebuilt
from engine.model.geometry import OrderedPair
from engine.model.scripts import SpecialEvent
from engine.model.troops import TroopPage
from engine.session.replay.replayer import replay
from engine.state.threads import Address
from tests.fuzz.progression import answers, is_wrong
from tests.quests import chest, choice, door, goal, once, paged, quest
from tests.side_quests import BELL, LEVER, SAGE_ON_THE_GEM, SECRETS
from tests.worlds import drawn_map, event

pytestmark = pytest.mark.slow
THEN = ((0, "then"),)


def arrival(project, target):
    reply = way_to(project, target)
    assert reply.verdict == "yes", reply
    assert replay(project, reply.finding.recording).passed
    return played_up_to(project, reply.finding.recording, target)


def talker(cell, *script, name="talker", **page):
    return paged(cell, name, {"script": script, **page})


def causes(project, target):
    reply = way_to(project, target)
    assert (reply.verdict, reply.finding) == ("no", None)
    return [each.text for each in reply.reasons]


def test_the_game_stands_just_before_a_line_that_does_not_matter_and_can_be_rewound():
    run = arrival(SECRETS, line_goal(SECRETS, SAGE_ON_THE_GEM))
    assert (run.halted.address, run.state.party().items["gem"]) == (SAGE_ON_THE_GEM, 1)
    assert not run.state.seats[0].prompt
    for _ in range(3):
        run.advance(())
    assert "What a gem" in str(run.state.seats[0].prompt)
    run.seek(0)
    assert not run.state.party().items


def test_it_goes_into_shared_events_past_labels_and_up_to_a_game_over():
    shared = SpecialEvent(id="shared", name="Shared", trigger="called", script=(Say(text="Boo"), GameOver()))
    script = (
        JumpToLabel(label="on"),
        Say(text="Never"),
        Label(name="on"),
        If(condition=HasItem(item="key"), then=(Call(event="shared"),)),
    )
    project = quest("@..", "...", things=(chest((0, 1)), talker((2, 0), *script))).put(shared)
    for line in (Address("shared"), Address("shared", number=1), Address("talker", number=2)):
        assert arrival(project, line_goal(project, line)).halted.address == line
    assert causes(project, line_goal(project, Address("talker", number=1)))[0].startswith(
        "The script never gets past"
    )


def test_it_goes_into_the_script_of_a_battle():
    project = quest("@.", things=())
    troop = next(iter(project.troops.values())).evolve(
        id="band", pages=(TroopPage(script=(Say(text="Grr"),)),)
    )
    line = Address(troop.id)
    assert causes(project.put(troop), line_goal(project.put(troop), line)) == [
        f"Nothing starts a battle with {troop.name}."
    ]
    project = quest("@.", things=(talker((1, 0), Fight(troop=troop.id)),)).put(troop)
    run = arrival(project, line_goal(project, line))
    assert (run.halted.address, run.state.seats[0].battle.troop) == (line, troop.id)


@pytest.mark.parametrize("cell", [(0, 0), (3, 0), (1, 0)])
def test_the_party_stands_on_a_cell(cell):
    run = arrival(SECRETS, cell_goal(SECRETS, "here", OrderedPair(*cell)))
    assert run.state.party().current_location == cell
    assert ("here/door#A" in run.state.switches) == (cell[0] > 2)


def test_an_empty_page_is_active_and_an_entity_is_about_to_speak():
    assert "here/door#A" in arrival(SECRETS, page_goal(SECRETS, "door", 1)).state.switches
    assert arrival(SECRETS, thing_goal(SECRETS, "sage")).halted.address == Address("sage")


def test_a_map_is_entered_or_never():
    cave = drawn_map("..", name="cave", markers=[{"id": "in", "name": "in", "position": (0, 0)}])
    way = event((1, 0), "enter", Transfer(marker="in"), name="way")
    project = quest("@.", things=(way,)).put(cave)
    assert arrival(project, map_goal(project, "cave")).state.party().map_id == "cave"
    project = quest("@.").put(cave)
    assert (
        causes(project, cell_goal(project, "cave", OrderedPair(1, 0)))[0] == "The party never gets onto cave."
    )


def test_it_says_why_nobody_gets_there_and_where_the_obstacle_is():
    asking = If(condition=LEVER, then=(Say(text="Pulled"),))
    things = talker((0, 1), asking), talker((3, 0), SetSwitch(switch="lever"), name="lever")
    project = quest("@.#.", "..##", things=things)
    reasons = way_to(project, line_goal(project, Address("talker", 0, THEN))).reasons
    assert [(each.text, each.line) for each in reasons] == [
        ("When the script asks, it is never so that Lever is on.", Address("talker")),
        ("here › lever sets “Lever”, but nobody gets there.", Address("lever")),
    ]
    assert causes(project, thing_goal(project, "lever"))[0] == "The party can never set off here › lever."
    project = quest("@..", things=(door((1, 0)), talker((2, 0), Say(text="Hi"))))
    assert any("Nothing gives Key" in each for each in causes(project, thing_goal(project, "talker")))
    project = quest(
        "@.", things=(paged((1, 0), "two", {}, {"condition": BELL, "script": (Say(text="Hi"),)}),)
    )
    assert causes(project, page_goal(project, "two", 1))[1] == "Nothing sets “Bell”."


def test_lines_that_nobody_sees_are_warnings_also_where_two_things_only_exclude_each_other():
    either = once((0, 1), "either", choice(a=(SetSwitch(switch="lever"),), b=(SetSwitch(switch="bell"),)))
    both = If(
        condition=LEVER, then=(Say(text="One"), If(condition=BELL, then=(Say(text="Both"), Say(text="Too"))))
    )
    after_the_end = event((2, 1), "enter", Say(text="Bye"), Ending(), name="end")
    project = quest("@..", "...", things=(either, talker((2, 0), both), after_the_end))
    unseen = unseen_dialogue(project)
    (problem,) = unseen_problems(project, unseen.found)
    assert problem.cause.startswith(
        "nobody can ever see “Both” and 1 more line. It needs “Lever is on” and “Bell is on”."
    )
    assert (problem.address, unseen.unjudged) == (Address("talker", 0, (*THEN, (1, "then"))), 0)


def test_a_line_that_the_prover_cannot_judge_is_no_warning_and_hides_none():

    foreign = talker(
        (1, 0),
        If(condition=FormulaHolds(formula="play_time > 5"), then=(Say(text="Perhaps"),)),
        name="foreign",
    )
    never = talker((0, 1), If(condition=BELL, then=(Say(text="Never"),)))
    unseen = unseen_dialogue(quest("@.", "..", things=(foreign, never)))
    assert ([each.first.source for each in unseen.found], unseen.unjudged) == (["talker"], 1)


def test_the_chart_has_what_opens_what_and_what_is_optional_or_can_be_missed():
    *_, chart = charts(SECRETS)
    told = {s.title: ([chart.steps[n].title for n in s.needs], s.standing) for s in chart.steps}
    assert told == {
        "chest": ([], "required"),
        "door": (["chest"], "required"),
        "casket": (["door"], "optional, can be missed"),
        "trap": (["door"], "optional"),
        "goal": (["door"], "required"),
    }


def test_one_of_several_is_no_need_and_two_endings_of_one_event_are_told_apart():
    ends = If(condition=HasItem(item="gem"), then=(Ending(name="Good"),), otherwise=(Ending(name="Bad"),))
    things = (
        chest((0, 1), name="one"),
        chest((1, 1), name="two"),
        door((2, 0)),
        chest((3, 1), "gem", "casket"),
    )
    *_, chart = charts(quest("@....", "..#.#", things=(*things, event((4, 0), "enter", ends, name="end"))))
    titles = [step.title for step in chart.steps]
    told = {s.deed: ([titles[n] for n in s.needs], [titles[n] for n in s.helped_by]) for s in chart.steps}
    assert told["The way opens"] == ([], ["one", "two"])
    assert (told["Ending: Good"], told["Ending: Bad"]) == ((["casket"], []), (["door"], []))


def test_a_yes_is_a_play_of_the_real_game():
    chest_, gem, trap = (thing_goal(SECRETS, key) for key in ("chest", "casket", "trap"))
    replies = can_be_skipped(SECRETS, gem), can_be_missed(SECRETS, gem), can_come_before(SECRETS, gem, trap)
    skipped, missed, before = (replay(SECRETS, reply.finding.recording).run.state for reply in replies)
    assert (skipped.ending, "gem" in skipped.party().items) == ("", False)
    assert ("bell" in missed.switches, "gem" in missed.party().items) == (True, False)
    assert ("bell" in before.switches, "gem" in before.party().items) == (True, True)
    assert can_be_skipped(SECRETS, chest_).verdict == can_come_before(SECRETS, gem, chest_).verdict == "no"
    assert can_come_before(SECRETS, trap, gem).summary.startswith("Yes, and then the other can no longer")


def with_commands(project, change):
    return project.put(rebuilt(project.maps["here"], change))


@pytest.mark.parametrize(
    ("kind", "fields", "expected"),
    [
        (Say, {"text": "Other words", "speaker": "Sage"}, False),
        (Say, {"text": "Other [wait 9] words"}, True),
        (Say, {"text": ""}, True),
        (ChangeItems, {"amount": 2}, True),
        (SwitchIs, {"on": False}, True),
    ],
)
def test_rewording_does_not_matter(kind, fields, expected):
    edited = with_commands(SECRETS, lambda each: each.evolve(**fields) if isinstance(each, kind) else each)
    assert matters(SECRETS, edited) is expected


def test_a_tile_matters_if_it_changes_where_one_can_walk():
    project = quest("@..", "#..", things=(goal((2, 1)),))
    here = project.maps["here"]
    ground = here.tiles[0]

    def with_a_layer_of(source, **fields):
        cells = ground.cells.empty(3, 2).with_cells({(1, 0): ground.cells.get(*source)})
        return project.put(here.evolve(tiles=(*here.tiles, ground.evolve(id="more", cells=cells, **fields))))

    assert not matters(project, with_a_layer_of((2, 0)))
    assert matters(project, with_a_layer_of((0, 1)))
    assert not matters(project, with_a_layer_of((0, 1), underfoot=False))


@pytest.mark.parametrize("seed", [2, 116])
def test_the_answers_are_those_of_brute_force(seed):
    found = answers(seed)
    assert found and not [each for each in found if is_wrong(*each[1:])]


@pytest.mark.parametrize("seed", range(5))
def test_in_a_layout_no_boxes_overlap_and_arrows_point_to_the_right(seed):
    dice = random.Random(seed)
    links = [(dice.randrange(end), end) for end in range(1, 60) for _ in range(dice.randrange(3))]
    layout = chart_layout(range(60), [*links, links[0][::-1]])
    assert layout.arrows.keys() == set(links)
    assert all(layout.boxes[start][0] + BOX_WIDTH < layout.boxes[end][0] for start, end in links)
    pairs = combinations(layout.boxes.values(), 2)
    assert all(abs(a[0] - b[0]) > BOX_WIDTH or abs(a[1] - b[1]) > BOX_HEIGHT for a, b in pairs)
