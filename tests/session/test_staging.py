"""Staging a script, worked without a window. What it writes is judged by playing the game."""

import random

import pytest

from editor.analysis.transfers import links_of
from editor.document.edits.cutscene_edits import with_script
from editor.document.edits.script_edits import ScriptLine
from editor.document.edits.subjects import OnMap
from editor.session.modes import Tool
from editor.ui.cutscenes.state import Staging
from editor.ui.map_editor.tool import ToolInput
from engine.commands.dialogue import Choose, Option, Say
from engine.commands.entities import MoveRoute, WalkTo
from engine.commands.flow import Call, Stop, Wait
from engine.commands.party import Transfer
from engine.commands.stage import Pan
from engine.model.actors import Marker, Start
from engine.model.geometry import OrderedPair
from engine.model.scripts import SpecialEvent, Trigger
from engine.rules.entities.intelligences import Wander
from engine.scene.compose import camera_frame
from engine.state.threads import Address
from tests.editor.test_cutscene_timeline import route
from tests.session.scripted import new_session, run, steps
from tests.session.test_actions import drag, press
from tests.worlds import E, Game, N, drawn_map, event, npc, world

ROWS = ("." * 16, "." * 16, ".......#........", "." * 16, "." * 16, ".@" + "." * 14, *["." * 16] * 4)


def staged(*script, others=(), records=(), source="event", **fields):
    """The event is at (1, 4), just north of the start."""
    actors = (npc((4, 0), name="ann", speed=15), npc((4, 2), name="bob", speed=30), *others)
    project = world(*ROWS, actors=actors, events=(event((1, 4), Trigger.ENTER, *script),), **fields)
    session = new_session(project.put(*records).with_settings(screen_cells=(7, 7)))
    session.said = []
    session.requests.message.connect(session.said.append)
    staging = Staging.of(session)
    staging.stage(source, 0)
    staging.ready_timeline()
    return session, staging


def lines(staging):
    project = staging.session.project
    return [each.summary(project) + " &" * (not getattr(each, "wait", True)) for each in staging.script]


def played(session):
    """Up to the tick at which the player has the party again."""
    game = Game(session.project).wait(direction=N)
    return game.until(lambda: not game.seat.busy)


def test_routes_run_together_and_the_longest_is_waited_for():
    session, staging = staged()
    drag(session, (4, 0), (9, 0))
    drag(session, (4, 2), (4, 4))
    assert lines(staging) == ["Move bob: south ×2 &", "Move ann: east ×5"]
    assert list(staging.timeline.movers.values()) == ["Ann", "Bob"]
    drag(session, (4, 4), (6, 4))
    assert lines(staging)[2:] == ["Move bob: east ×2"]
    assert steps(session) == ["Draw a route for ann", *["Draw a route for bob"] * 2]


def test_routes_run_one_after_another_and_can_be_joined_and_parted():
    session, staging = staged()
    run(session, "cutscene.together")
    drag(session, (4, 0), (9, 0))
    drag(session, (4, 2), (4, 4))
    apart = ["Move ann: east ×5", "Move bob: south ×2"]
    assert lines(staging) == apart
    run(session, "cutscene.join")
    assert lines(staging) == ["Move bob: south ×2 &", "Move ann: east ×5"]
    run(session, "cutscene.part")
    assert lines(staging) == apart


def test_a_route_goes_round_a_wall_and_going_back_rubs_out():
    session, staging = staged()
    drag(session, (4, 2), (5, 2), (6, 2), (7, 2), (8, 2), (9, 2), (10, 2), (9, 2))
    game = played(session)
    assert (game.npc("bob").current_location, game.npc("bob").steps_taken, game.faults) == ((9, 2), 7, [])
    drag(session, (4, 0), (7, 2))
    assert (len(staging.script), session.said) == (1, ["There is no way there for ann."])


def test_a_route_is_redrawn_from_any_of_its_cells_and_keeps_its_pauses():
    session, staging = staged(route("ann", ("east", 1), ("pause", 2), ("east", 4), ("turn_left", 1)))
    drag(session, (6, 0), (6, 1))
    assert lines(staging) == ["Move ann: east, pause ×2, east, south, turn left"]
    run(session, "cutscene.rewind")
    drag(session, (4, 0), (2, 0))
    assert lines(staging) == ["Move ann: west ×2, turn left"]


def test_delete_removes_the_route_and_never_the_event():
    session, staging = staged(route("bob", ("south", 1), wait=False), route("ann", ("east", 5)))
    drag(session, (7, 0))
    run(session, "edit.delete")
    assert lines(staging) == ["Move bob: south"]
    with pytest.raises(AssertionError):
        run(session, "edit.delete")
    assert session.map.events


def test_a_pan_comes_with_a_pan_back_and_leaves_nothing_behind():
    session, staging = staged(Wait(seconds=0.1), Stop())
    before = session.project
    drag(session, (2, 6), (8, 7))
    assert lines(staging) == ["Pan to here › Camera", "Wait 0.1 s", "Pan to the party", "Stop this script"]
    assert [marker.position for marker in session.map.markers] == [(9, 5)]
    assert not links_of(session.project)
    staging.select(staging.timeline.clips[0])
    drag(session, (2, 6), (5, 6))
    assert [marker.position for marker in session.map.markers] == [(6, 4)]
    run(session, "cutscene.remove")
    assert session.project == before


def test_a_marker_of_the_designers_own_stays():
    session, staging = staged(Pan(marker="well"), markers=(Marker(id="well", name="Well", position=(9, 5)),))
    staging.select(staging.timeline.clips[0])
    run(session, "cutscene.remove")
    assert (staging.script, len(session.map.markers)) == ((), 1)


def test_a_marker_stays_while_another_event_uses_it():
    other = SpecialEvent(id="look", name="Look", script=(Pan(marker="spot"),))
    markers = (Marker(id="spot", name="Camera", position=(9, 5)),)
    session, staging = staged(Pan(marker="spot"), records=[other], markers=markers)
    staging.select(staging.timeline.clips[0])
    run(session, "cutscene.remove")
    assert (staging.script, session.map.markers) == ((), markers)


def test_the_camera_does_not_go_past_the_edge():
    session, staging = staged()
    drag(session, (5, 6), (2, 6))
    assert not staging.script
    assert "never looks past the edge" in session.said[0]


def test_the_partys_route_is_the_same_from_whichever_side_it_speaks():
    session, staging = staged(others=[npc((10, 5), name="host")], source="host")
    drag(session, (10, 6), (10, 8), (12, 8))
    assert [type(command) for command in staging.script] == [WalkTo, MoveRoute]
    game = Game(session.project.with_settings(start=Start(map="here", position=(9, 5)))).walk(E).act()
    assert game.until(lambda: not game.seat.busy).at == (12, 8)
    run(session, "cutscene.rewind")
    drag(session, (10, 6), (13, 6))
    assert lines(staging)[1:] == ["Move the party: east ×3"]
    run(session, "cutscene.remove")
    assert (staging.script, session.map.markers) == ((), ())


def test_a_pan_ends_where_the_frame_was_dropped_though_the_party_walks():
    session, staging = staged()
    drag(session, (1, 4), (5, 4))
    before = camera_frame(session.project, staging.state)
    drag(session, (7, 6), (11, 7))
    assert camera_frame(session.project, staging.state) == before.moved(4 * 16, 16)


def test_a_drag_into_a_wall_leaves_the_route_as_it_was():
    session, _ = staged(route("ann", ("east", 3)))
    drag(session, (4, 0), (7, 2))
    assert not steps(session)


def test_the_party_on_an_event_needs_only_its_route():
    session, staging = staged()
    drag(session, (1, 4), (1, 1))
    assert (lines(staging), played(session).at) == (["Move the party: north ×3"], (1, 1))


def test_the_partys_route_is_the_same_wherever_it_steps_into_an_area():
    session, staging = staged()
    session.put("Widen", session.map.evolve(events=(session.map.events[0].evolve(size=(5, 1)),)))
    assert staging.ready_timeline().state_at(0).party().current_location == (3, 4)
    drag(session, (3, 4), (3, 1))
    assert played(session).at == (3, 1)


def test_one_who_wanders_and_a_drag_with_shift_find_their_own_way():
    session, staging = staged(others=[npc((12, 7), Wander(), name="cat")])
    drag(session, staging.state.entities["here/cat"].current_location, (9, 8))
    session.pointer.shift = True
    drag(session, (4, 0), (9, 0))
    assert sorted(lines(staging)) == ["Walk ann to here › Stop 2 &", "Walk cat to here › Stop"]


def test_a_route_goes_into_the_branch_that_the_timeline_follows():
    session, staging = staged(Choose(options=(Option(text="A"), Option(text="B"))))
    staging.choose_branch(Address("event"), "1")
    staging.scrub(staging.ready_timeline().length)
    drag(session, (4, 0), (6, 0))
    assert [len(option.script) for option in staging.script[0].options] == [0, 1]


def test_choosing_a_command_in_the_script_leads_the_timeline_there():
    options = Option(text="A"), Option(text="B", script=(Wait(seconds=0.5), route("ann", ("east", 1))))
    session, staging = staged(Choose(options=options))
    session.requests.follow_command.emit(Address("event", 0, ((0, "1"),), 1))
    staging.ready_timeline()
    assert (staging.selected_clip.track, staging.tick) == ("here/ann", staging.selected_clip.start)
    assert staging.tick > 30


def test_the_stage_follows_edits_undo_and_the_loss_of_its_event():
    session, staging = staged(route("ann", ("east", 1)))
    staging.select(staging.timeline.clips[0])
    session.document.commit("Edit", with_script(session.project, "event", 0, (Wait(), *staging.script)))
    assert (staging.ready_timeline().clips[1].start, staging.selected) == (60, ScriptLine((), 1))
    session.document.undo()
    assert (staging.ready_timeline().clips[0].track, staging.selected) == ("here/ann", ScriptLine((), 0))
    session.document.commit("Delete", session.project.put(session.map.evolve(events=())))
    assert (staging.staged, staging.timeline) == (None, None)


def test_a_cancelled_drag_writes_nothing():
    session, staging = staged()
    press(session, (4, 0), (8, 0))
    run(session, "edit.deselect")
    ToolInput.of(session).release()
    assert (steps(session), session.tools.tool) == ([], Tool.STAGE)
    run(session, "edit.deselect")
    assert staging.staged is None


def test_scrubbing_follows_a_transfer_and_routes_are_drawn_there():
    guard = npc((3, 0), name="guard")
    there = drawn_map(
        "......", name="there", actors=(guard,), markers=(Marker(id="in", name="In", position=(0, 0)),)
    )
    session, staging = staged(Transfer(marker="in"), records=[there])
    staging.scrub(1)
    assert session.view.map_id == "there"
    drag(session, (0, 0), (1, 0))
    drag(session, (3, 0), (5, 0))
    assert lines(staging)[1:] == ["Move the party: east &", "Move guard: east ×2"]
    staging.scrub(0)
    assert session.selection.subject == OnMap("here", "event")


def test_a_called_route_is_redrawn_only_in_its_own_event():
    walk = SpecialEvent(id="walk", name="Walk", script=(route("ann", ("east", 3)),))
    session, staging = staged(Call(event="walk"), records=[walk])
    drag(session, (4, 0), (2, 0))
    assert not steps(session)
    assert "shared event" in session.said[0]
    staging.stage("walk", 0)
    drag(session, (4, 0), (2, 0))
    assert lines(staging) == ["Move ann: west ×2"]


def test_delete_on_a_called_route_does_not_take_the_whole_call():
    walk = SpecialEvent(id="walk", name="Walk", script=(route("ann", ("east", 3)), Say(text="Hi")))
    session, staging = staged(Call(event="walk"), records=[walk])
    drag(session, (6, 0))
    run(session, "edit.delete")
    assert (staging.script, len(session.said)) == ((Call(event="walk"),), 1)
    staging.select(staging.timeline.clips[0])
    run(session, "edit.delete")
    assert staging.script == ()


def test_someone_who_walks_in_the_background_is_still_not_waited_for():
    patrol = route("ann", ("east", 11), wait=False)
    session, staging = staged(patrol, route("bob", ("south", 1)), Say(text="Hi"))
    drag(session, (4, 2), (4, 4))
    assert lines(staging)[:2] == ["Move ann: east ×11 &", "Move bob: south ×2"]
    drag(session, (14, 0), (14, 1))
    assert lines(staging)[:2] == ["Move ann: east ×10, south &", "Move bob: south ×2"]
    drag(session, (4, 3))
    run(session, "edit.delete")
    assert lines(staging)[0] == "Move ann: east ×10, south &"


def test_someone_in_the_background_can_be_made_to_be_waited_for():
    session, staging = staged(route("ann", ("east", 11), wait=False), route("bob", ("south", 1)))
    drag(session, (9, 0))
    run(session, "cutscene.part")
    run(session, "cutscene.join")
    assert lines(staging) == ["Move bob: south &", "Move ann: east ×11"]


def test_two_pans_in_a_row_keep_their_order():
    markers = (Marker(id="well", name="Well", position=(9, 5)),)
    session, staging = staged(Pan(marker="well", seconds=3, wait=False), Pan(), markers=markers)
    drag(session, (4, 0), (5, 0))
    assert [each.marker for each in staging.script if isinstance(each, Pan)] == ["well", None]


def test_a_pan_back_stays_if_it_is_still_needed_or_the_designer_has_timed_it():
    markers = (Marker(id="well", name="Well", position=(9, 5)),)
    look = SpecialEvent(id="look", name="Look", script=(Pan(marker="well"),))
    for first, back in ((Call(event="look"), Pan()), (Wait(), Pan(seconds=4))):
        session, staging = staged(first, Pan(marker="well"), back, records=[look], markers=markers)
        staging.select(staging.timeline.clip_at(ScriptLine((), 1)))
        run(session, "cutscene.remove")
        assert staging.script == (first, back)


def test_a_drag_that_comes_back_leaves_a_route_on_the_spot():
    session, _ = staged(route("ann", ("turn_left", 1), ("pause", 2)))
    drag(session, (4, 0), (5, 0), (4, 0))
    assert not steps(session)


def test_a_line_of_dialogue_goes_after_the_walks_and_before_the_pan_back():
    session, staging = staged()
    drag(session, (4, 0), (9, 0))
    drag(session, (2, 6), (8, 7))
    run(session, "cutscene.say")
    assert [type(command) for command in staging.script[2:]] == [Say, Pan]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_whatever_is_drawn_is_walked_and_each_gesture_is_one_undo_step(seed):
    dice = random.Random(seed)
    cells = {f"walker{row}": OrderedPair(8, row) for row in (6, 7, 8)}
    walkers = [npc(cell, name=name, speed=dice.randint(10, 30)) for name, cell in cells.items()]
    session, staging = staged(others=walkers)
    versions = [session.project]
    for _ in range(6):
        if dice.random() < 0.3:
            run(session, "cutscene.together")
        name = dice.choice(list(cells))
        goal = OrderedPair(dice.choice([x for x in range(3, 16) if x != cells[name].x]), cells[name].y)
        drag(session, cells[name], goal)
        cells[name] = goal
        versions.append(session.project)
    game = played(session)
    assert {name: game.npc(name).current_location for name in cells} == cells
    assert not any(game.npc(name).forced_route for name in cells)
    for version in reversed(versions):
        assert session.project == version
        session.document.undo()
    assert not staging.ready_timeline().clips
