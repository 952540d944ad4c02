"""What the editor makes of quests: checks, proofs, screenplays, merges and the debugger."""

import random
from collections import Counter

import pytest

from editor.analysis.checks import find_problems
from editor.analysis.debugging.readings import readings
from editor.analysis.debugging.supposing import active_pages, questions
from editor.analysis.prover.proof import prove
from editor.analysis.texts import player_texts
from editor.merging.values import merged
from editor.screenplay.cast import Cast
from editor.screenplay.names import RecordNames
from editor.screenplay.reader import read_screenplay
from editor.screenplay.writer import write_screenplay
from engine.commands.conditions import Not
from engine.commands.flow import If
from engine.commands.quests import QuestIs, SetQuest
from engine.model.quests import DONE, FAILED, NOT_STARTED, UNDER_WAY, QuestStage
from tests.engine.test_quests import HERBS, STAGES, to
from tests.fuzz.proofs.base import kept_small
from tests.fuzz.proofs.brute_force import true_verdict
from tests.quests import goal, once, paged, quest
from tests.worlds import Live, npc


def at(stage, **fields):
    return QuestIs(quest="herbs", stage=stage, **fields)


def village(*things):
    return quest("@...", "....", things=things).put(HERBS)


def problems(*things):
    found = find_problems(village(*things))
    return [(each.code, each.cause) for each in found if "quest" in each.code or "stage" in each.code]


def test_checks_find_what_is_missing_never_started_never_reached_and_never_ended():
    def asking(stage, *script):
        return npc((0, 1), script=(If(condition=at(stage)), *script))

    assert problems(asking("bring", to("bring"), to(DONE))) == []
    assert [code for code, _ in problems(asking(DONE))] == ["quest-never-starts"]
    assert [code for code, _ in problems(asking("bring", to("bring")))] == ["quest-never-ends"]
    assert problems(asking("wait", to("bring"), to(DONE))) == [
        (
            "stage-never-reached",
            "it asks whether the quest Herbs is at Wait, which nothing in the game brings about",
        )
    ]
    assert problems(asking("gone", to(DONE))) == [
        ("missing-stage", "the quest Herbs has no such stage; choose another")
    ]


def test_a_page_for_one_stage_is_hidden_by_a_later_page_for_all():
    def hidden(first, second):
        found = find_problems(village(paged((0, 1), "healer", {"condition": first}, {"condition": second})))
        return "page-never-active" in {each.code for each in found}

    assert hidden(at("bring"), at(UNDER_WAY))
    assert not hidden(at(UNDER_WAY), at("bring")) and not hidden(at(DONE), at(UNDER_WAY))


def random_village(chance):
    def condition():
        asked = at(chance.choice([*STAGES, UNDER_WAY, DONE, NOT_STARTED]), or_was=chance.random() < 0.5)
        return Not(condition=asked) if chance.random() < 0.3 else asked

    def villager(x):
        move = to(chance.choice([*STAGES, *STAGES, DONE, FAILED, NOT_STARTED, "gone"]))
        script = (If(condition=condition(), then=(move,)),) if chance.random() < 0.6 else (move,)
        return (
            once((x, 1), f"v{x}", *script)
            if chance.random() < 0.5
            else npc((x, 1), name=f"v{x}", script=script)
        )

    return quest("@...", "####", things=(*map(villager, range(3)), goal((3, 0), condition()))).put(HERBS)


@pytest.mark.slow
def test_verdicts_agree_with_brute_force():
    verdicts = Counter()
    for seed in range(16):
        project = kept_small(random_village(random.Random(seed)))
        if (verdict := prove(project).verdict) != "unknown":
            assert verdict == true_verdict(project), f"seed {seed}"
        verdicts[verdict] += 1
    assert verdicts.keys() >= {"finishable", "softlock", "unfinishable"} and verdicts["unknown"] < 4


def test_screenplays_name_stages_and_keep_those_that_names_do_not_tell():
    twins = (QuestStage(id="one", name="Wait"), QuestStage(id="two", name="Done"), QuestStage(id="three"))
    project = village().put(HERBS.evolve(stages=(*HERBS.stages, *twins)))
    names, cast = RecordNames(project), Cast()
    assert write_screenplay((to("bring"),), names, cast).strip() == "/Set quest Herbs, to: Bring back"
    for stage in (*STAGES, "one", "two", "three", "gone", "", DONE, NOT_STARTED):
        script = (
            If(condition=at(stage, or_was=True), then=(to(stage, notice=False), SetQuest(stage=stage))),
        )
        assert read_screenplay(write_screenplay(script, names, cast), names, cast)[:2] == (script, [])
    (problem,) = read_screenplay("/Set quest Herbs, to: Bring bak", names, cast).problems
    assert "has no stage called “Bring bak”" in problem.message


def test_two_designers_add_and_reword_stages_without_a_conflict():
    gather, bring, wait = HERBS.stages
    mine, yours, reworded = QuestStage(name="Mine"), QuestStage(name="Yours"), wait.evolve(text="Sleep.")
    ours, theirs = (
        HERBS.evolve(stages=(mine, gather, bring, wait)),
        HERBS.evolve(stages=(gather, yours, bring, reworded)),
    )
    assert set(merged(HERBS, ours, theirs)[:2]) == {
        HERBS.evolve(stages=(mine, gather, yours, bring, reworded))
    }


def test_translators_get_what_players_read_and_not_the_names_of_stages():
    sources = {text.source for text in player_texts(village()) if text.context == "herbs"}
    assert sources == {"Herbs", HERBS.description, *(stage.text for stage in HERBS.stages)}


def test_the_debugger_shows_and_sets_a_stage_by_name():
    def reading():
        return next(each for each in readings(game.project, game.state) if each.key == "herbs")

    game = Live(village())
    choices = dict(reading().choices)
    assert list(choices) == ["Not started", "Gather", "Bring back", "Wait", "Under way", "Done", "Failed"]
    for number in reversed(choices.values()):
        game.run.adjust(reading().command(number))
        assert reading().value == number


def test_the_map_can_be_shown_as_it_is_at_a_stage():
    project = village(paged((0, 1), "healer", {}, {"condition": at("bring", or_was=True)}))
    (question,) = questions(project, project.maps["here"])
    shown = {
        name: active_pages(project, project.maps["here"], {question.fact: n})["healer"]
        for name, n in question.choices
    }
    assert [name for name, page in shown.items() if page] == ["Bring back", "Wait", "Done"]
