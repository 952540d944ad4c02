"""The prover on games in which time matters, or something moves by itself."""

import pytest

from editor.analysis.prover.background.survey import BackgroundSurvey
from editor.analysis.prover.proof import prove
from editor.analysis.prover.relevance import Relevance
from engine import new_game, step
from engine.commands.conditions import OwnSwitchIs
from engine.commands.dialogue import Say
from engine.commands.flow import Wait
from engine.commands.switches import SetOwnSwitch, SetSwitch
from engine.commands.timers import StartTimer
from engine.model.fields import THE_PARTY
from engine.model.recordings import HoldKeys
from engine.rules.entities.intelligences import Patrol
from engine.session.replay.held_keys import input_of
from engine.session.replay.replayer import replay
from tests import timed_games as games
from tests.quests import paged
from tests.timed_games import FINISHABLE, SOFTLOCKS, UNFINISHABLE, drawn, person, route

pytestmark = pytest.mark.slow
_PLENTY = 600  # seconds
GAMES = [
    pytest.param(project, verdict, id=name)
    for verdict, named in (
        ("finishable", FINISHABLE),
        ("softlock", SOFTLOCKS),
        ("unfinishable", UNFINISHABLE),
    )
    for name, project in named.items()
    if name not in games.LONG
]


@pytest.mark.parametrize(("project", "verdict"), GAMES)
def test_the_verdict_is_true_and_its_findings_replay_with_nothing_assumed(project, verdict):
    proof = prove(project, _PLENTY)
    assert proof.verdict == verdict, proof.summary
    for finding in proof.findings:
        assert {step.kind for step in finding.recording.steps if step.marked} <= {"luck"}
        assert replay(project, finding.recording, past_faults=True).passed


def test_a_run_past_a_guard_is_kept_as_keys_that_win_an_ordinary_game():
    project = FINISHABLE["a guard and a niche"]
    steps, state = prove(project, _PLENTY).walkthrough.recording.steps, new_game(project)
    for held in steps:
        assert isinstance(held, HoldKeys)
        for _ in range(held.ticks):
            state = step(project, state, [input_of(held)])
    assert state.ending is not None


@pytest.mark.parametrize(("steps", "verdict"), [(9, "finishable"), (12, "unfinishable")])
def test_a_gate_is_timed_by_the_steps_to_it(steps, verdict):
    """A step at a run takes a tenth of a second."""
    assert prove(games.timed_gate(person, 1, steps), _PLENTY).verdict == verdict


def test_a_trap_that_ends_the_game_in_a_moment_is_no_softlock():
    trap = games.one_off(StartTimer(time=2, event="late"), games.RING)
    project = drawn("P@.DE", P=trap, D=games.gate(games.Not(condition=games.BELL)), shared=(games.TOO_LATE,))
    assert prove(project, _PLENTY).verdict == "finishable"


def test_a_route_that_nobody_waits_for_is_not_taken_twice():
    east = route({"go": "east", "times": 16}, who=THE_PARTY, wait=False)
    pages = {"trigger": "autorun", "script": (east, SetOwnSwitch())}, {"condition": OwnSwitchIs()}
    rows = "A" + "." * 28 + "E", "." * 8 + "@" + "." * 21
    proof = prove(drawn(*rows, A=lambda cell, name: paged(cell, name, *pages)), _PLENTY)
    assert (proof.verdict, proof.notes) == ("finishable", [])


def test_what_cannot_matter_is_not_followed():
    rows = ["." * 14] * 2 + ["..W....W...P..", "@............E", "....W........."] + ["." * 14] * 2
    chimes = games.everywhere(Wait(seconds=3), SetSwitch(switch="bell", to="opposite"))
    walker = person(Say(text="Evening."), control=Patrol(route=((11, 5),)))
    project = drawn(*rows, W=games.wanderer(3, Say(text="Hello.")), P=walker, shared=(chimes,))
    survey = BackgroundSurvey(relevance := Relevance(project))
    assert (survey.has_clocks, relevance.moving, survey.movers.risks) == (False, set(), {})
    proof = prove(project, _PLENTY)
    assert proof.verdict == "finishable"
    assert not any(step.marked for step in proof.walkthrough.recording.steps)
