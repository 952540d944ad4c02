"""The starter plays, and Lantern Isle is the game that docs/samples.md says it is."""

from pathlib import Path

import pytest

from editor.analysis.checks import examine
from editor.analysis.prover.proof import prove
from editor.analysis.texts import TranslationStatus, player_texts, standings
from editor.shipped_projects import starter_project
from engine.model.openings import Opening
from engine.model.recordings import Combat, Recording, SetOff
from engine.session.replay.replayer import replay

pytestmark = pytest.mark.slow


def use(project, name):
    game_map, thing = next(
        (m, thing) for m in project.maps.values() for thing in (*m.events, *m.actors) if thing.name == name
    )
    field = "entity" if thing in game_map.actors else "cell_event"
    return SetOff(map=game_map.id, cell=thing.position, **{field: thing.id})


def play(project, *names, start=None):
    """`start` is the number of a starting state."""
    state = start and next(key for key, each in project.starting_states.items() if each.name[0] == str(start))
    steps = tuple(use(project, name) for name in names)
    return replay(project, Recording(id="try", name="Try", opening=Opening(state=state), steps=steps))


def heard(result):
    return " ".join(line.text for line in result.run.log.lines)


def braziers(order):
    return [f"{sign} brazier" for sign in order.split()]


def test_the_starter_plays():
    assert "Welcome" in heard(play(starter_project("Try"), "Sign"))


def test_the_manual_counts_what_they_hold(sample):
    starter, (recording,) = starter_project("Try"), sample.playtests.values()
    (tileset,) = starter.tilesets.values()
    counts = (
        f"{len(tileset.terrains[0].kinds)} [terrains]",
        f"{len(starter.prefabs)} [prefabs]",
        f"{len(sample.maps)} maps",
        f"{sum(isinstance(step, Combat) for step in recording.steps)} battles",
    )
    page = (Path(__file__).parents[1] / "docs/samples.md").read_text(encoding="utf-8")
    assert [count for count in counts if f" {count}" not in page] == []


@pytest.mark.slow
def test_the_recording_plays_from_a_new_game_to_the_ending_with_no_favours(sample):
    (recording,) = sample.playtests.values()
    result = replay(sample, recording)
    state = result.run.state
    assert (result.report, recording.opening, state.ending) == ((), Opening(), "")
    assert not any(step.marked for step in recording.steps)
    assert {step.map for step in recording.steps if isinstance(step, SetOff)} == set(sample.maps)
    battles = [step for step in recording.steps if isinstance(step, Combat)]
    bosses = [sample.troops[each.troop].name for each in battles if sample.troops[each.troop].music]
    assert bosses == ["Ember drake", "Golem", "Storm King"]
    assert {each.outcome for each in battles} == {"won"} and sum(each.random for each in battles) >= 10
    assert [member.name for member in state.party().members] == ["Rowan", "Mira", "Wren"]


@pytest.mark.slow
def test_it_has_no_problems_and_dismisses_none(sample):
    assert not any(examine(sample))


@pytest.mark.slow
def test_it_can_be_finished_from_everywhere(sample):
    assert prove(sample, seconds=600).verdict == "finishable"


def test_all_that_players_read_is_in_spanish_too(sample):
    (spanish,) = sample.languages.values()
    lines = standings(player_texts(sample), spanish)
    assert [line.text.source for line in lines if line.standing is not TranslationStatus.TRANSLATED] == []
    assert [line.translation for line in lines if " " in line.translation == line.text.source] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("start", "steps", "need"),
    [
        (1, ("Leave by road", "Enter Lantern Cave"), "Boat (1)"),
        (1, ("Boat", "Put to sea", "Enter Saffron Quay"), "Ship (2)"),
        (3, ("Ship", "Enter Storm Tower"), "Airship (3)"),
    ],
)
def test_each_stage_of_the_world_waits_for_its_vehicle(sample, start, steps, need):
    (report,) = play(sample, *steps, start=start).report
    assert steps[-1] in report and "there is no way there" in report and need in report


@pytest.mark.slow
@pytest.mark.parametrize(
    ("start", "moves", "goal", "opens"),
    [
        (2, (), "Drake", False),
        (2, ("West lever",), "Drake", False),
        (2, ("West lever", "East lever"), "Drake", True),
        (
            5,
            braziers("Sun Moon Star Cloud"),
            "Enter Royal Bedchamber",
            False,
        ),
        (5, braziers("Sun Star Moon Cloud"), "Enter Royal Bedchamber", True),
    ],
)
def test_a_dungeon_opens_only_to_its_puzzles_answer(sample, start, moves, goal, opens):
    result = play(sample, *moves, goal, start=start)
    if opens:
        assert result.step > len(moves)
    else:
        assert goal in result.report[-1] and "there is no way there" in result.report[-1]


def test_the_ruins_open_only_to_the_archer(sample):
    result = play(sample, "Ship", "Enter Drowned Ruins", "Archer's mark", "Altar", start=3)
    assert "somebody with a bow" in heard(result)
    assert "Altar" in result.report[-1] and "there is no way there" in result.report[-1]
