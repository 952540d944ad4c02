"""Quests: what scripts do and ask, what the player reads, and what edits must not change."""

import random
from dataclasses import replace

import pytest

from engine import OrderedPair, Transaction
from engine.commands.base import holds
from engine.commands.context import ScriptContext
from engine.commands.party import ChangeItems
from engine.commands.quests import QuestIs, SetQuest
from engine.model.languages import Language, Translation
from engine.model.openings import Opening
from engine.model.quests import DONE, FAILED, NOT_STARTED, UNDER_WAY, Quest, QuestStage
from engine.rules.reconcile import reconciled
from engine.scene.compose import Scene
from engine.scene.draw import Text
from engine.session.playtesting.openings import captured, opened
from engine.state.threads import Origin
from engine.storage.states import dump_state, load_state
from engine.storage.stripping.stripper import Stripper
from tests.clicker import Clicker
from tests.kingdom import kingdom
from tests.worlds import E, Game, event

HERBS = Quest(
    id="herbs",
    name="Herbs",
    description="The healer is out of stock.",
    stages=(
        QuestStage(id="gather", name="Gather", text="Potions {= {item:potion}}/5"),
        QuestStage(id="bring", name="Bring back", text="Go back."),
        QuestStage(id="wait", name="Wait", text="Come again tomorrow."),
    ),
)
STAGES = [stage.id for stage in HERBS.stages]


def to(stage, **fields):
    return SetQuest(quest="herbs", stage=stage, **fields)


def path_of(*scripts):
    """Each step east runs the next script."""
    events = tuple(event((n, 0), "enter", *script, name=f"e{n}") for n, script in enumerate(scripts, 1))
    return kingdom("@" + "." * len(scripts), events=events).put(HERBS)


def on_screen(game, seat=0):
    items = Scene().compose(game.project, game.state, OrderedPair(320, 240), seat).items
    return list(dict.fromkeys(item.text for item in items if isinstance(item, Text)))


def answers(project, state, stages=STAGES):
    context = ScriptContext(Transaction(project, state), 0, Origin("", "here", OrderedPair(0, 0), ""))
    asked = [(key, False) for key in (*stages, NOT_STARTED, UNDER_WAY, DONE, FAILED)]
    asked += [(key, True) for key in stages]
    return {each for each in asked if holds(QuestIs(quest="herbs", stage=each[0], or_was=each[1]), context)}


@pytest.mark.parametrize("seed", range(12))
def test_conditions_follow_a_plain_history_through_saves_reorderings_and_starting_states(seed):
    chance = random.Random(seed)
    moves = chance.choices([*STAGES, *STAGES, DONE, FAILED, NOT_STARTED, UNDER_WAY], k=5)
    game, passed = Game(path_of(*([to(move)] for move in moves))), set()
    for move in moves:
        passed = set() if move == NOT_STARTED else passed | ({move} & set(STAGES))
        wanted = {(move, False), *((stage, True) for stage in passed)}
        wanted |= {(UNDER_WAY, False)} if move in STAGES else set()
        stages = [*HERBS.stages, QuestStage(name="New")]
        chance.shuffle(stages)
        edited = game.walk(E).wait(2).project.put(HERBS.evolve(stages=tuple(stages)))
        assert answers(game.project, game.state) == wanted
        assert answers(edited, reconciled(edited, load_state(dump_state(game.state)))) == wanted
        kept = captured(game.project, game.state, "Here")
        assert answers(edited, opened(edited.put(kept), Opening(state=kept.id))) == wanted
    assert not game.faults


def test_a_quest_whose_stage_is_deleted_is_still_under_way_and_a_script_that_names_it_fails():
    game = Game(path_of([to("gather")], [to("gather")])).walk(E).wait(2)
    game.project = game.project.put(HERBS.evolve(stages=HERBS.stages[1:]))
    assert answers(game.project, game.state, STAGES[1:]) == {(UNDER_WAY, False)}
    assert game.cancel().choose("Quests").menu == ["Herbs"]
    game.cancel().cancel().walk(E).wait(2)
    assert game.faults == ["here (2, 0), e2, Set quest: the quest “Herbs” has no such stage"]


def test_every_player_is_told_when_it_starts_moves_on_and_ends():
    game = Game(
        path_of([to("gather")], [to("gather")], [to("bring")], [to("wait", notice=False)], [to(DONE)])
    )
    told = []
    for _ in range(5):
        told.append(on_screen(game.walk(E).wait(20)))
        game.wait(200)
    assert told == [
        ["New quest: Herbs", "Potions 0/5"],
        [],
        ["Quest: Herbs", "Go back."],
        [],
        ["Quest done: Herbs"],
    ]
    two = Game(path_of([to(FAILED)]), seats=2).walk(E).wait(20)
    assert on_screen(two, seat=1) == ["Quest failed: Herbs"]


def test_notices_about_two_quests_take_turns():
    game = Game(path_of([to("bring"), SetQuest(quest="errand")])).walk(E).wait(20)
    assert [on_screen(game)[0], on_screen(game.wait(210))[0]] == ["New quest: Herbs", "New quest: Errand"]


def test_the_log_lists_what_has_started_with_live_counters_and_the_stages_passed():
    project = path_of(
        [to("gather"), SetQuest(quest="errand", stage=DONE)],
        [ChangeItems(item="potion", amount=2)],
        [to("bring")],
    )
    game = Game(project)
    assert "Quests" not in game.cancel().menu
    game.cancel().walk(E, E).wait(2).cancel().choose("Quests")
    assert game.menu == ["Herbs", "(Errand)"]
    assert on_screen(game)[-2:] == ["Potions 2/5", HERBS.description]
    game.cancel().cancel().walk(E).wait(2).cancel().choose("Quests")
    assert on_screen(game)[-3:] == ["Go back.", HERBS.description, "Potions 2/5"]


@pytest.mark.parametrize("touch", [False, True])
def test_a_pointer_chooses_the_current_quest_in_the_log(touch):
    game = Game(path_of([to("bring"), SetQuest(quest="errand")])).walk(E).wait(2).cancel()
    player = Clicker.of(game, touch).click("Quests")
    assert player.seat.followed_quest == "errand"
    row = player.pixel_of("Herbs")
    assert player.click(*[row] * (1 + touch)).seat.followed_quest == "herbs"


def test_a_page_that_is_too_long_rolls_to_its_end():
    long = HERBS.evolve(description="\n".join(f"Line {number}" for number in range(20)))
    game = Game(path_of([to("bring")]).put(long)).walk(E).wait(2).cancel().choose("Quests")
    assert "Line 19" not in on_screen(game)
    game.state = replace(game.state, tick=600)
    assert "Line 19" in on_screen(game) and "Line 0" not in on_screen(game)


def test_an_exported_game_tells_of_its_quests_in_translation():
    lines = [("Herbs", "Hierbas"), ("Go back.", "Vuelve.")]
    spanish = Language(
        id="es", name="Español", lines=[Translation(context="herbs", source=a, text=b) for a, b in lines]
    )
    exported = Stripper().game(path_of([to("bring")]).put(spanish))
    assert exported.quests.keys() == {"herbs"}
    game = Game(exported).cancel().choose("Language", "Español").cancel()
    assert on_screen(game.walk(E).wait(20)) == ["New quest: Hierbas", "Vuelve."]
