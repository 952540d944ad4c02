"""The prover follows a game's own event rules, or says that it does not know."""

import pytest

from editor.analysis.prover.proof import prove
from engine.commands.endings import Ending
from engine.commands.entities import MoveRoute
from engine.model.event_rules import USUAL_EVENT_RULES, EventRules
from engine.model.fields import THE_PARTY
from engine.model.routes import RouteStep
from tests.quests import goal, quest, with_tiles
from tests.worlds import event, npc

pytestmark = pytest.mark.slow
OPPOSITE = EventRules(**{name: not value for name, value in USUAL_EVENT_RULES})


def test_the_action_key_reaches_a_door_across_a_counter_only_by_depth():
    project = with_tiles(quest("@=.", things=[npc((2, 0), trigger="bump", script=(Ending(),))]))
    assert prove(project).verdict == "unfinishable"
    assert prove(project.with_settings(event_rules=OPPOSITE)).verdict == "finishable"


def test_a_slide_that_fires_events_is_never_called_a_dead_end():
    slide = MoveRoute(who=THE_PARTY, steps=(RouteStep(go="jump", by=(2, 0)),), wait=False)
    project = quest("@.#.", things=[event((1, 0), "enter", slide), goal((3, 0))])
    assert prove(project.with_settings(event_rules=OPPOSITE)).verdict in ("finishable", "unknown")


@pytest.mark.parametrize("by", [(0, -3), (9, 9)])
def test_a_jump_out_of_the_map_leaves_the_verdict_open(by):
    leap = MoveRoute(who=THE_PARTY, steps=(RouteStep(go="jump", by=by, lands_anywhere=True),))
    project = quest("@..", things=[event((1, 0), "enter", leap), goal((2, 0))])
    assert prove(project.with_settings(event_rules=OPPOSITE)).verdict == "unknown"


@pytest.mark.parametrize(("leaves", "verdict"), [(True, "finishable"), (False, "unfinishable")])
def test_a_guard_who_jumps_out_of_the_map_clears_the_way(leaves, verdict):
    leap = MoveRoute(steps=(RouteStep(go="jump", by=(0, -5), lands_anywhere=True),))
    project = quest("@..", things=[npc((1, 0), script=(leap,)), goal((2, 0))])
    rules = EventRules(entities_leave_the_map=leaves)
    assert prove(project.with_settings(event_rules=rules)).verdict == verdict
